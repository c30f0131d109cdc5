// Package repl plays one game at a prompt. It knows no game: all that it shows comes from the
// game's view, decision and log. Package match does the playing; this one reads lines and prints.
package repl

import (
	"errors"
	"io"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/interp"
)

const (
	// maxRefused ends the reading of a file that was piped in by mistake.
	maxRefused = 5000
	// nobody owns a shared zone.
	nobody = match.Nobody
)

// Config says who plays, and where.
type Config struct {
	In       io.Reader
	Out, Err io.Writer
	// Players has match.Human or a bot's name for each seat. The last fills the rest; with none, people play all.
	Players []string
	// Named has more bots for Players and `hint` to name.
	Named map[string]*interp.Bot
	Seed  uint64
	Judge bool
	Files Files
	// Language is the code of the language that everything is shown in; "" is English.
	Language string
	// Failure is why the game has stopped where it is, if it was played elsewhere or its save diverges.
	Failure error
}

type session struct {
	Config
	match  *match.Match
	screen *match.Screen
	input  lineReader
	// terminal is nil for a pipe.
	terminal *terminal

	// resumed says that the game was under way, so whoever started it may not be the one to decide.
	resumed bool
	// position is the last one shown, so that a follow-up question does not repeat it.
	position string
	// steady is the steady phase, if any, of the last question.
	steady string

	// moved says that the last command changed the game, and played that a person has made a move in it.
	moved, played bool
	// warned says that a failure to keep the game has been reported.
	warned bool
}

var (
	// errQuit and errEnd leave the game unfinished, which is no failure.
	errQuit = errors.New("quit")
	errEnd  = errors.New("the input has ended")
)

// Play runs a game until a person quits or the input ends. A game of bots alone runs to its end.
func Play(game *interp.Game, config Config) error {
	m := match.New(game, match.Config{Players: config.Players, Named: config.Named, Seed: config.Seed})
	s := &session{Config: config, match: m, screen: m.Screen(), resumed: game.Steps() > 0}
	s.screen.Judge = config.Judge
	if err := s.setLanguage(s.Language); err != nil {
		return err
	}
	if s.terminal = openTerminal(s.In, s.Out, s.completions); s.terminal != nil {
		defer s.terminal.close()
		s.input, s.screen.Clears = s.terminal, true
	} else {
		s.input = newPipe(s.In, s.Out)
	}
	if len(s.match.People()) > 0 {
		s.print(s.Say("Type an option's number or its words, or 'help'."))
	}
	err := s.play()
	if !errors.Is(err, errQuit) && !errors.Is(err, errEnd) {
		return err
	}
	s.played = s.played || len(s.match.People()) == 0 && s.game().Steps() > 0 // the bots were paused
	if !s.game().Over() && s.keep() {
		s.print(s.Say("Go on with this game by 'fuda repl --resume'."))
	}
	return nil
}

func (s *session) game() *interp.Game { return s.match.Game() }

func (s *session) play() error {
	for {
		s.keep() // now, because a closed terminal gives no time for it, and a bot may think for long
		steps := s.game().Steps()
		if err := s.advance(); err != nil {
			return err
		}
		if s.game().Steps() > steps {
			s.keep()
		}
		if err := s.present(); err != nil {
			return err
		}
		if s.game().Over() && len(s.match.People()) == 0 {
			return nil
		}
		if err := s.converse(); err != nil {
			return err
		}
	}
}

// advance plays the bots' moves and the forced ones, until a person is needed or presses Ctrl-C.
func (s *session) advance() error {
	if s.Failure != nil {
		return nil // no bot moves before that is shown
	}
	failures, err := s.match.Advance(func() bool { return !s.terminal.interrupted() })
	for _, failure := range failures {
		s.complain(failure)
	}
	if err != nil && failures != nil {
		s.showNews()
	}
	return err
}
