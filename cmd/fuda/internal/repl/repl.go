// Package repl plays one game at a prompt. It knows no game: all that it shows comes from the
// game's view, decision and log.
package repl

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/fuda/fuda/interp"
)

const (
	// maxUnattended ends a game that goes on for ever without asking a person.
	maxUnattended = 100_000
	// maxRefused ends the reading of a file that was piped in by mistake.
	maxRefused = 5000
	// nobody owns a shared zone.
	nobody = -1
)

// Config says who plays, and where.
type Config struct {
	In       io.Reader
	Out, Err io.Writer
	// Players has Human or a bot's name for each seat. The last fills the rest; with none, people play all.
	Players []string
	Seed    uint64
	Judge   bool
	Files   Files
	// Failure is why the game has stopped where it is, if it was played elsewhere or its save diverges.
	Failure error
}

type session struct {
	Config
	game   *interp.Game
	humans []int
	bots   map[string]*interp.Bot
	input  lineReader
	// terminal is nil for a pipe.
	terminal *terminal

	language string
	stops    stops

	// seated is the person who has the screen.
	seated int
	// resumed says that the game was under way, so whoever started it may not be the one to decide.
	resumed bool
	// marks hold the first step whose log each seat has yet to be shown.
	marks map[int]int
	// position is the last one shown, so that a follow-up question does not repeat it.
	position string
	// steady is the steady phase, if any, of the last question.
	steady string

	// asked holds the game's steps before each line that changed it, for undo.
	asked []int
	// held asks the next decision even if it is forced, since a person has just set it up.
	held bool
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
	s := &session{Config: config, bots: map[string]*interp.Bot{}, seated: nobody, resumed: game.Steps() > 0}
	s.adopt(game)
	if s.terminal = openTerminal(s.In, s.Out, s.completions); s.terminal != nil {
		defer s.terminal.close()
		s.input = s.terminal
	} else {
		s.input = newPipe(s.In, s.Out)
	}
	if len(s.humans) > 0 {
		s.print("Type an option's number or its words, or 'help'.")
	}
	err := s.play()
	if !errors.Is(err, errQuit) && !errors.Is(err, errEnd) {
		return err
	}
	s.played = s.played || len(s.humans) == 0 && s.game.Steps() > 0 // the bots were paused
	if !s.game.Over() && s.keep() {
		s.print("Go on with this game by 'fuda repl --resume'.")
	}
	return nil
}

// adopt changes to another game, whose log has not been shown.
func (s *session) adopt(game *interp.Game) {
	s.game, s.humans, s.marks, s.asked = game, nil, map[int]int{}, nil
	for seat := range game.Players() {
		if s.player(seat) == Human {
			s.humans = append(s.humans, seat)
		}
	}
	game.SetLanguage(s.language)
	if !slices.Contains(s.humans, s.seated) {
		s.seated = nobody
	}
}

func (s *session) play() error {
	for {
		s.keep() // now, because a closed terminal gives no time for it, and a bot may think for long
		steps := s.game.Steps()
		if err := s.advance(); err != nil {
			return err
		}
		if s.game.Steps() > steps {
			s.keep()
		}
		if err := s.present(); err != nil {
			return err
		}
		if s.game.Over() && len(s.humans) == 0 {
			return nil
		}
		if err := s.converse(); err != nil {
			return err
		}
	}
}

// advance plays the bots' moves and the forced ones, until a person is needed or presses Ctrl-C.
func (s *session) advance() error {
	held := s.held
	s.held = false
	if s.Failure != nil {
		return nil // no bot moves before that is shown
	}
	for unattended := 0; !s.game.Over() && !s.terminal.interrupted(); unattended++ {
		if unattended > maxUnattended {
			return fmt.Errorf("the game has not ended or asked anyone after %d decisions; its rules may loop", maxUnattended)
		}
		if decision := s.game.Decision(); !slices.Contains(s.humans, decision.Seat) {
			if err := s.playBot(decision); err != nil {
				return err
			}
		} else if held && unattended == 0 || s.asks(s.game) || !s.choose(0) {
			break
		}
	}
	return nil
}

// asks reports whether a game's open decision is put to a person.
func (s *session) asks(game *interp.Game) bool {
	decision := game.Decision()
	options, _ := offered(decision)
	return slices.Contains(s.humans, decision.Seat) && (len(options) > 1 || s.stops.at(game))
}

// choose takes an option. If a rule fails, it says so, and the game is where it was.
func (s *session) choose(option int) (ok bool) {
	err := s.game.Choose(option)
	if err != nil {
		s.complain(err)
	}
	return err == nil
}

func seatName(seat int) string { return fmt.Sprintf("p%d", seat+1) }
