package repl

import (
	"errors"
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
		s.print(s.Say("Hand over the keyboard, or to play alone, type 'judge on'."))
		for {
			line, err := s.terminal.read(s.Say("{seat}, press Enter", match.SeatName(seat)) + "> ")
			if errors.Is(err, errCancelled) {
				continue
			} else if err != nil {
				return err
			}
			if s.is(line, "quit") {
				return errQuit
			} else if folded(line) == "judgeon" || folded(line) == folded(s.Say("judge")+s.Say("on")) {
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
	return s.Fail("{what} can show the other seats' secrets, so it needs 'judge on'", what)
}

// concede is for the person at the screen, unless another seat is named.
func (s *session) concede(who string) error {
	seat, rest := s.cutSeat(plain(who) + " ")
	switch {
	case s.game().Over():
		return s.Fail("there is nothing to concede; {advice}", s.howToChoose())
	case who == "" && s.screen.Seated() != nobody:
		seat = s.screen.Seated()
	case who == "":
		return s.Fail("say who concedes, as in 'concede p1'")
	case seat == nobody || rest != "":
		return s.Fail("there is no seat '{name}'; type 'concede', or 'concede p1' for that seat", fit.Short(who))
	case !s.match.IsPerson(seat) && !s.screen.Judge:
		return s.Fail("a bot plays {seat}, so conceding for it needs 'judge on'", match.SeatName(seat))
	}
	if err := s.match.Concede(seat); err != nil {
		return err
	}
	s.moved, s.played = true, true
	return nil
}

// cutSeat splits "p2 hand", "p2's hand", "p2.hand", "p2: play" or "p2の手札".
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

var seatFirst = regexp.MustCompile(`^([pP]\d+)(?:(?:'s)?[ .:]+|の *)(.*)`)
