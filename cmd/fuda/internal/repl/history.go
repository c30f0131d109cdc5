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
		if err := s.undoOne(); errors.Is(err, interp.ErrNothingToUndo) && undone > 0 {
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

// undoOne goes back to where a person was last asked. Before the start of this session, that is
// wherever they would be asked now.
func (s *session) undoOne() error {
	earlier, known := s.game.Clone(), len(s.asked)
	for {
		if err := earlier.Undo(); err != nil {
			return err
		}
		if known > 0 && earlier.Steps() <= s.asked[known-1] || known == 0 && s.asks(earlier) {
			s.game, s.asked = earlier, s.asked[:max(known-1, 0)]
			return nil
		}
	}
}

// jumped shows the game afresh, after a change that its log does not tell.
func (s *session) jumped() {
	for seat := nobody; seat < s.game.Players(); seat++ {
		s.marks[seat] = s.game.Steps() + 1
	}
	s.position, s.moved, s.held = "", true, true
}
