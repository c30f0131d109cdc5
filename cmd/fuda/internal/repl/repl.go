// Package repl plays one game at a prompt. It knows no game: all that it shows comes from the
// game's view, decision and log.
package repl

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"

	"github.com/fuda/fuda/interp"
)

const (
	// maxUnattended ends a game that goes on for ever without asking a person.
	maxUnattended = 100_000
	// botStream keeps the bots' numbers apart from the game's own chance.
	botStream = 0x626f74
)

// Config says who plays, and where.
type Config struct {
	In       io.Reader
	Out, Err io.Writer
	// Humans are the seats that people play. The random bot plays the others.
	Humans []int
	Seed   uint64
}

type session struct {
	Config
	game    *interp.Game
	input   *bufio.Reader
	random  *rand.Rand
	logMark int
	// position is the last one shown, so that a follow-up question does not repeat it.
	position string
}

// errQuit leaves the game unfinished, which is no failure.
var errQuit = errors.New("quit")

// Play runs a game until it ends, a person quits or the input ends.
func Play(game *interp.Game, config Config) error {
	s := &session{Config: config, game: game, input: bufio.NewReader(config.In), random: rand.New(rand.NewPCG(config.Seed, botStream))}
	if len(s.Humans) > 0 {
		s.print("Type an option's number, or 'help'.")
	}
	if err := s.play(); !errors.Is(err, errQuit) {
		return err
	}
	return nil
}

func (s *session) play() error {
	for unattended := 0; !s.game.Over(); unattended++ {
		if unattended > maxUnattended {
			return fmt.Errorf("the game has not ended or asked anyone after %d decisions; its rules may loop", maxUnattended)
		}
		decision := s.game.Decision()
		if !slices.Contains(s.Humans, decision.Seat) {
			if err := s.playBot(decision); err != nil {
				return err
			}
			continue
		}
		if len(decision.Options) == 1 && s.choose(0) {
			continue
		}
		if err := s.ask(decision); err != nil {
			return err
		}
		unattended = 0
	}
	s.showNews()
	s.showPosition()
	s.showResult()
	return nil
}

// choose takes an option. If a rule fails, it says so, and the game is where it was.
func (s *session) choose(option int) (ok bool) {
	err := s.game.Choose(option)
	if err != nil {
		s.showNews()
		fmt.Fprintln(s.Err, err)
	}
	return err == nil
}

// playBot picks at random. For the sake of the people in the game, it goes on to another option
// if a rule fails.
func (s *session) playBot(decision interp.Decision) error {
	for _, option := range s.random.Perm(len(decision.Options)) {
		if s.choose(option) {
			return nil
		}
		if len(s.Humans) == 0 {
			break
		}
	}
	return fmt.Errorf("the game stops here, because a rule failed on %s's move", seatName(decision.Seat))
}

// logViewer is whose log the terminal shows. People who share one see only what all know.
func (s *session) logViewer() interp.Viewer {
	if len(s.Humans) == 1 {
		return interp.Seat(s.Humans[0])
	}
	return interp.Spectator
}

// boardViewer is whose view the terminal shows. Only people are asked, so it is never a bot's.
func (s *session) boardViewer() interp.Viewer {
	if s.game.Over() {
		return s.logViewer()
	}
	return interp.Seat(s.game.Decision().Seat)
}

func seatName(seat int) string { return fmt.Sprintf("p%d", seat+1) }
