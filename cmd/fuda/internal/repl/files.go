package repl

import (
	"errors"
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/fuda/fuda/cmd/fuda/internal/input"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

// Files is what the prompt needs to know of the disk.
type Files interface {
	// Inputs lists the paths that no command may write.
	Inputs(*dsl.Program) []string
	// Load gives both a game and an error for a save that replays only in part.
	Load(path string) (*interp.Game, error)
	// Keep stores a game where a later run can resume it.
	Keep(*interp.Game) error
	// Recompile reads a program's files again, with one more file or folder unless that is "".
	// The notes tell of files that have come or gone, or were left out.
	Recompile(old *dsl.Program, with string) (program *dsl.Program, notes []string, err error)
}

// cutAnyway reads the argument "FILE anyway", of which either part may be missing.
func (s *session) cutAnyway(argument string) (path string, anyway bool) {
	rest := strings.TrimRightFunc(argument, func(r rune) bool { return !unicode.IsSpace(r) })
	if s.is(argument[len(rest):], "anyway") && !strings.HasSuffix(argument, `"`) {
		return unquoted(strings.TrimSpace(rest)), true
	}
	return unquoted(argument), false
}

func unquoted(text string) string { return strings.Trim(text, `"`) }

// write makes a file's content only once it knows that the file can be written.
func (s *session) write(command bytecode.Message, file store.Output, content func() ([]byte, error)) error {
	if file.Path == "" {
		return s.Fail("type '{command} FILE', with the file's name", s.Say(command))
	}
	file.Inputs = s.Files.Inputs(s.game().Program())
	err := file.Check()
	if refused, ok := errors.AsType[*store.RefusedError](err); ok && refused.Forcible {
		advice := s.Say("choose another name, or type '{command} {file} anyway' to replace it", s.Say(command), file.Path)
		return fmt.Errorf("%s: %w\n%s", file.Path, err, advice)
	} else if ok {
		return fmt.Errorf("%s: %w", file.Path, err)
	} else if err != nil {
		return err
	}
	data, err := content()
	if err != nil {
		return err
	}
	return file.Write(data)
}

func (s *session) save(argument string) error {
	path, anyway := s.cutAnyway(argument)
	if input.IsSource(path) {
		return s.Fail("a name that ends in {ending} is for source files; give the save another, such as game.save",
			filepath.Ext(path))
	}
	if err := s.write("save", store.Output{Path: path, Sort: store.Save, Force: anyway}, s.game().Save); err != nil {
		return err
	}
	s.print(s.Say("Saved {file}.", path))
	return nil
}

func (s *session) record(argument string) error {
	path, anyway := s.cutAnyway(argument)
	if !source.IsFuda(path) {
		return s.Fail("a scenario is source, so its file's name must end in .fuda")
	}
	err := s.write("record", store.Output{Path: path, Sort: store.Recording, Force: anyway}, func() ([]byte, error) {
		text, err := s.game().Record(strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
		return store.Seal(text), err
	})
	if err != nil {
		return err
	}
	s.print(s.Say("Recorded {file}; run it with:", path), "  fuda test RULESET --with "+usage.ShellPath(path))
	return nil
}

func (s *session) load(path string) error {
	game, err := s.Files.Load(unquoted(path))
	if game == nil {
		return err
	}
	s.match.Open(game)
	s.played, s.Failure = false, err
	s.print(s.Say("Loaded {game}.", Title(game.Program(), s.Language)))
	s.jumped()
	return nil
}

// reload gives up the choices that no longer fit only when it is told to.
func (s *session) reload(argument string) error {
	with, anyway := s.cutAnyway(argument)
	program, notes, err := s.Files.Recompile(s.game().Program(), with)
	defer s.print(notes...) // whatever the outcome, which they may explain
	if err != nil {
		return fmt.Errorf("%w\n%s", err, s.Say("the game goes on under the rules that it had"))
	}
	lost, err := s.match.Reload(program, anyway)
	if diverged, ok := errors.AsType[*interp.DivergedError](err); ok && diverged.Game != nil {
		typed := strings.TrimSpace(s.Say("reload") + " " + argument)
		return errors.Join(err, s.Fail("nothing has changed; '{typed} anyway' goes on from before that step", typed))
	} else if err != nil {
		return err
	} else if lost != nil {
		s.print(s.Say("Reloaded, as far as before step {n}.", lost.Step))
	} else {
		s.print(s.Say("Reloaded."))
	}
	s.jumped()
	return nil
}

// keep stores a game at a terminal for --resume, and reports whether it did. One that nobody has
// played is not kept, so that it displaces no other.
func (s *session) keep() bool {
	if s.terminal == nil || !s.played {
		return false
	}
	err := s.Files.Keep(s.game())
	if err != nil && !s.warned {
		s.warned = true
		s.complain(s.Fail("this game cannot be kept for --resume, so use 'save': {error}", err))
	}
	return err == nil
}
