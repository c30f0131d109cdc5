package repl

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/input"
	"github.com/fuda/fuda/dsl/source"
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

func (s *session) save(path string) error {
	if path = unquoted(path); input.IsSource(path) {
		return fmt.Errorf("a name that ends in %s is for source files; give the save another, such as game.save", filepath.Ext(path))
	}
	data, err := s.game.Save()
	if err != nil {
		return err
	}
	if err := s.Files.Write(path, data, s.game.Program()); err != nil {
		return err
	}
	s.print("Saved " + path + ".")
	return nil
}

func (s *session) load(path string) error {
	game, err := s.Files.Load(unquoted(path))
	if err != nil {
		return err
	}
	s.adopt(game)
	s.print("Loaded " + Title(game.Program()) + ".")
	s.jumped()
	return nil
}

func (s *session) record(path string) error {
	if path = unquoted(path); !source.IsFuda(path) {
		return errors.New("a scenario is source, so its file's name must end in .fuda")
	}
	text, err := s.game.Record(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if err != nil {
		return err
	}
	if err := s.Files.Write(path, []byte(text), s.game.Program()); err != nil {
		return err
	}
	s.print("Recorded " + path + "; run it with 'fuda test RULESET --with " + path + "'.")
	return nil
}

// reload gives up the choices that no longer fit only when it is told to.
func (s *session) reload(how string) error {
	if how != "" && folded(how) != "anyway" {
		return errors.New("type 'reload', or 'reload anyway' to give up the choices that no longer fit")
	}
	program, err := s.Files.Recompile(s.game.Program())
	if err != nil {
		return fmt.Errorf("%w\nthe game goes on under the rules that it had", err)
	}
	game, err := s.game.Reload(program)
	if diverged, ok := errors.AsType[*interp.DivergedError](err); ok && diverged.Game != nil {
		if how == "" {
			return fmt.Errorf("%w\nnothing has changed; 'reload anyway' goes on from before that step", err)
		}
		game = diverged.Game
		s.print(fmt.Sprintf("Reloaded, as far as before step %d.", diverged.Step))
	} else if err != nil {
		return err
	} else {
		s.print("Reloaded.")
	}
	asked := slices.DeleteFunc(s.asked, func(step int) bool { return step >= game.Steps() })
	s.adopt(game)
	s.asked = asked
	s.jumped()
	return nil
}

// keep stores a game at a terminal for --resume, and reports whether it did.
func (s *session) keep() bool {
	if s.unkept = false; s.terminal == nil {
		return false
	}
	data, err := s.game.Save()
	if err == nil {
		err = s.Files.Keep(data)
	}
	if err != nil && !s.warned {
		s.warned = true
		s.complain(fmt.Errorf("this game cannot be kept for --resume, so use 'save': %w", err))
	}
	return err == nil
}

func unquoted(text string) string { return strings.Trim(text, `"`) }
