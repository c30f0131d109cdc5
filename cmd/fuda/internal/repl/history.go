package repl

import (
	"errors"
	"strconv"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/interp"
)

func (s *session) undo(count string) error {
	wanted := 1
	if count != "" {
		if wanted, _ = strconv.Atoi(plain(count)); wanted < 1 {
			return s.Fail("undo takes a number of steps from 1, not '{typed}'", fit.Short(count))
		}
	}
	undone := 0
	for ; undone < wanted; undone++ {
		if err := s.match.Undo(nobody); errors.Is(err, interp.ErrNothingToUndo) && undone > 0 {
			break
		} else if errors.Is(err, interp.ErrNothingToUndo) {
			return s.Fail("there is nothing to undo")
		} else if err != nil {
			return err
		}
	}
	if undone == 1 {
		s.print(s.Say("Took back 1 step."))
	} else {
		s.print(s.Say("Took back {n} steps.", undone))
	}
	s.played = true
	s.jumped()
	return nil
}

// jumped shows the game afresh, after a change that its log does not tell.
func (s *session) jumped() {
	s.screen.SkipNews()
	s.position, s.moved = "", true
}
