package repl

import (
	"errors"
	"fmt"
	"strconv"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/interp"
)

func (s *session) undo(count string) error {
	wanted := 1
	if count != "" {
		if wanted, _ = strconv.Atoi(plain(count)); wanted < 1 {
			return fmt.Errorf("undo takes a number of steps from 1, not '%s'", fit.Short(count))
		}
	}
	undone := 0
	for ; undone < wanted; undone++ {
		if err := s.match.Undo(nobody); errors.Is(err, interp.ErrNothingToUndo) && undone > 0 {
			break
		} else if err != nil {
			return err
		}
	}
	if undone == 1 {
		s.print("Took back 1 step.")
	} else {
		s.print(fmt.Sprintf("Took back %d steps.", undone))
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
