package repl

import (
	"errors"
	"fmt"
	"regexp"
	"slices"

	"github.com/fuda/fuda/interp"
)

// viewer is whose eyes the screen is for.
func (s *session) viewer() interp.Viewer {
	switch {
	case s.Judge:
		return interp.Judge
	case len(s.humans) == 1:
		return interp.Seat(s.humans[0])
	case s.seated == nobody || s.game.Over():
		return interp.Spectator
	}
	return interp.Seat(s.seated)
}

// takesTurns reports whether people have the screen one at a time.
func (s *session) takesTurns() bool { return s.terminal != nil && len(s.humans) > 1 && !s.Judge }

// deciding reports whether the open decision is for the person at the screen.
func (s *session) deciding() bool { return !s.game.Over() && s.game.Decision().Seat == s.seated }

// changeSeats gives the screen to the person who is to decide, with nothing on it of the last one's.
func (s *session) changeSeats() error {
	seat := s.game.Decision().Seat
	if s.game.Over() || seat == s.seated || !slices.Contains(s.humans, seat) {
		return nil
	}
	if s.takesTurns() && (s.seated != nobody || s.resumed) {
		s.showNews()
		s.print("")
		s.print("Hand over the keyboard, or to play alone, type 'judge on'.")
		for {
			line, err := s.terminal.read(seatName(seat) + ", press Enter> ")
			if errors.Is(err, errCancelled) {
				continue
			} else if err != nil {
				return err
			}
			if word := folded(line); word == "quit" {
				return errQuit
			} else if word == "judgeon" {
				s.Judge = true
			}
			break
		}
		s.terminal.handTo(seat)
		s.position = ""
	} else if s.terminal != nil && s.seated == nobody {
		s.terminal.seat = seat
	}
	s.seated = seat
	return nil
}

// needJudge refuses a command that could show one seat what only another knows.
func (s *session) needJudge(what string) error {
	if s.Judge || s.game.Players() == 1 && len(s.humans) == 1 {
		return nil
	}
	return fmt.Errorf("%s can show the other seats' secrets, so it needs 'judge on'", what)
}

// cutSeat splits "p2 hand", "p2's hand", "p2.hand" or "p2: play".
func (s *session) cutSeat(text string) (seat int, rest string) {
	if parts := seatFirst.FindStringSubmatch(text); parts != nil {
		for seat := range s.game.Players() {
			if folded(parts[1]) == seatName(seat) {
				return seat, parts[2]
			}
		}
	}
	return nobody, text
}

var seatFirst = regexp.MustCompile(`^([pP]\d+)(?:'s)?[ .:]+(.*)`)
