package repl

import (
	"errors"
	"fmt"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// present shows what has happened, the position, and the decision or the result.
func (s *session) present() error {
	if err := s.changeSeats(); err != nil {
		return err
	}
	s.showNews()
	s.showPosition()
	s.showFailure()
	s.showDecision()
	if s.game().Over() && s.terminal != nil && len(s.match.People()) > 0 {
		s.print(s.Say("You can still ask 'why', 'undo', 'save' or 'record'; 'quit' leaves."))
	}
	return nil
}

// showFailure says, once, why the game has stopped where it is.
func (s *session) showFailure() {
	if diverged, ok := errors.AsType[*interp.DivergedError](s.Failure); ok {
		s.complain(s.showLater(diverged, s.screen.Judge))
		s.print("", s.Say("The save opens only as far as before step {n}.", diverged.Step),
			s.Say("It stays as it is; save under another name to go on."))
	} else if s.Failure != nil {
		s.print("", s.Say("The game failed here:"))
		s.complain(s.Failure)
	}
	s.Failure = nil
}

// converse obeys lines until one has changed the game.
func (s *session) converse() error {
	s.moved = false
	for refused := 0; !s.moved; {
		if refused == maxRefused {
			return fmt.Errorf("%d lines in a row were refused, which is the limit; this input is not for the prompt", maxRefused)
		}
		// A pipe cannot know when the game will end, so it may hold spare moves.
		if piped, ok := s.input.(pipe); ok && s.game().Over() && !piped.hasCommand() {
			return errEnd
		}
		line, err := s.input.read(s.prompt())
		if err == nil {
			err = s.obey(strings.TrimSpace(line))
		} else if !errors.Is(err, errCancelled) && !errors.Is(err, errLongLine) {
			return err
		}
		switch {
		case errors.Is(err, errQuit) || errors.Is(err, errEnd):
			return err
		case err != nil && !errors.Is(err, errCancelled):
			s.complain(err)
			refused++
		case line != "":
			refused = 0
		}
	}
	return nil
}

func (s *session) prompt() string {
	switch {
	case s.game().Over():
		return s.Say("over") + "> "
	case s.screen.Deciding():
		return match.SeatName(s.screen.Seated()) + "> "
	}
	return s.Say("paused") + "> "
}

// obey takes a line as a command or as a move.
func (s *session) obey(line string) error {
	if line == "" {
		if s.moved = !s.game().Over() && !s.screen.Deciding(); !s.moved {
			s.showDecision()
		}
		return nil
	}
	name, argument := cutWord(line)
	c, isCommand := s.findCommand(name)
	if isCommand && !s.isMove(line) {
		err := s.run(c, argument)
		if err != nil && argument != "" && !errors.Is(err, errQuit) && !errors.Is(err, errEnd) && s.isAction(name) {
			return errors.Join(s.unknown(line), err) // either may have been meant
		}
		return err
	}
	if !s.screen.Deciding() {
		return s.unknown(line)
	}
	return s.move(plain(line))
}

// move plays a line. One that fails changes nothing.
func (s *session) move(line string) error {
	before := s.game().Steps()
	err := s.match.Play(func(game *interp.Game) error {
		err := s.newAnswerer(game).answer(line)
		if vague, ok := errors.AsType[*vagueError](err); ok && game.Steps() > before {
			s.complain(vague) // the question is asked next, which is the best way to settle it
			return nil
		}
		return err
	})
	if errors.Is(err, errNoOption) {
		return s.unknown(line)
	} else if _, ok := errors.AsType[*dsl.Error](err); ok {
		s.complain(err)
		s.print(s.Say("That option failed, so the game is still at this decision."))
		s.showDecision()
		return nil
	} else if err != nil {
		return err
	}
	s.moved, s.played = true, true
	return nil
}

func (s *session) howToChoose() string {
	switch options, _ := offered(s.game().Decision()); {
	case s.game().Over():
		return s.Say("the game is over, so type 'undo', 'quit' or 'help'")
	case !s.screen.Deciding():
		return s.Say("press Enter to go on, or type 'help'")
	case len(options) > 1:
		return s.Say("type a number from 1 to {n}, or 'help'", len(options))
	}
	return s.Say("type 1, or 'help'")
}

// unknown words the error for a line that is neither a command nor an option.
func (s *session) unknown(line string) error {
	name, _ := cutWord(line)
	if isNumber(plain(name)) {
		return s.Fail("there is no option {typed}; {advice}", fit.Short(line), s.howToChoose())
	}
	var texts, names []string
	if s.screen.Deciding() {
		for _, option := range s.game().Decision().Options {
			texts = append(texts, option.Text, option.Card)
		}
	}
	for _, c := range commands() {
		names = append(names, s.Say(c.name))
	}
	words := splitWords(line)
	hint := s.nearest(words, texts)
	if _, _, err := s.cutAction(words); err == nil && s.screen.Deciding() {
		if !s.game().Decision().Menu {
			hint = s.Say("; answer the open question first, or 'undo'")
		} else if hint == "" || !s.misspeltCard(words) {
			hint = s.Say("; ask 'why not {typed}'", fit.Short(line))
		}
		return s.Fail("'{typed}' is not an option{hint}", fit.Short(line), hint)
	}
	if hint == "" {
		hint = s.nearest([]word{{text: name}}, names)
	}
	if hint == "" {
		hint = s.Say("; {advice}", s.howToChoose())
	}
	return s.Fail("there is no command or option '{typed}'{hint}", fit.Short(line), hint)
}

// misspeltCard reports whether no run of the words is a card's name.
func (s *session) misspeltCard(words []word) bool {
	names := s.cardNames()
	for i := range words {
		if nameLength(words[i:], names) > 0 {
			return false
		}
	}
	return true
}

func (s *session) complain(err error) {
	for line := range strings.SplitSeq(err.Error(), "\n") {
		fmt.Fprintln(s.Err, fit.Printable(line))
	}
}
