package repl

import (
	"errors"
	"fmt"
	"regexp"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
)

// changeSeats gives the screen to the person who is to decide, with nothing on it of the last one's.
func (s *session) changeSeats() error {
	seat := s.screen.Next()
	if seat == nobody {
		return nil
	}
	if s.screen.TakesTurns() && (s.screen.Seated() != nobody || s.resumed) {
		s.showNews()
		s.print("")
		s.print("Hand over the keyboard, or to play alone, type 'judge on'.")
		for {
			line, err := s.terminal.read(match.SeatName(seat) + ", press Enter> ")
			if errors.Is(err, errCancelled) {
				continue
			} else if err != nil {
				return err
			}
			if word := folded(line); word == "quit" {
				return errQuit
			} else if word == "judgeon" {
				s.screen.Judge = true
			}
			break
		}
		s.terminal.handTo(seat)
		s.position = ""
	} else if s.terminal != nil && s.screen.Seated() == nobody {
		s.terminal.seat = seat
	}
	s.screen.HandTo(seat)
	return nil
}

// needJudge refuses a command that could show one seat what only another knows.
func (s *session) needJudge(what string) error {
	if s.screen.MaySeeAll() {
		return nil
	}
	return fmt.Errorf("%s can show the other seats' secrets, so it needs 'judge on'", what)
}

// concede is for the person at the screen, unless another seat is named.
func (s *session) concede(who string) error {
	seat, rest := s.cutSeat(plain(who) + " ")
	switch {
	case s.game().Over():
		return fmt.Errorf("there is nothing to concede; %s", s.howToChoose())
	case who == "" && s.screen.Seated() != nobody:
		seat = s.screen.Seated()
	case who == "":
		return errors.New("say who concedes, as in 'concede p1'")
	case seat == nobody || rest != "":
		return fmt.Errorf("there is no seat '%s'; type 'concede', or 'concede p1' for that seat", fit.Short(who))
	case !s.match.IsPerson(seat) && !s.screen.Judge:
		return fmt.Errorf("a bot plays %s, so conceding for it needs 'judge on'", match.SeatName(seat))
	}
	if err := s.match.Concede(seat); err != nil {
		return err
	}
	s.moved, s.played = true, true
	return nil
}

// cutSeat splits "p2 hand", "p2's hand", "p2.hand" or "p2: play".
func (s *session) cutSeat(text string) (seat int, rest string) {
	if parts := seatFirst.FindStringSubmatch(text); parts != nil {
		for seat := range s.game().Players() {
			if folded(parts[1]) == match.SeatName(seat) {
				return seat, parts[2]
			}
		}
	}
	return nobody, text
}

var seatFirst = regexp.MustCompile(`^([pP]\d+)(?:'s)?[ .:]+(.*)`)
