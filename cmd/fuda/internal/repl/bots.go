package repl

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/interp"
)

// Human stands for a person among the bots' names.
const Human = "human"

const (
	randomBot = "random"
	hintBot   = "mcts:200"
	// hintLines is how many options a hint compares.
	hintLines = 4
	// botStream keeps the bots' numbers apart from the game's own chance.
	botStream = 0x626f74 << 32
)

func (s *session) player(seat int) string {
	if len(s.Players) == 0 {
		return Human
	}
	return s.Players[min(seat, len(s.Players)-1)]
}

// botRandom depends on the seed and the step alone, so that bots repeat themselves after an undo.
func (s *session) botRandom() *rand.Rand {
	return rand.New(rand.NewPCG(s.Seed, botStream+uint64(s.game.Steps())))
}

// consult has a bot rank the open decision's options.
func (s *session) consult(name string) ([]interp.Move, error) {
	if s.bots[name] == nil {
		bot, err := interp.NewBot(name)
		if err != nil {
			return nil, err
		}
		s.bots[name] = bot
	}
	return s.bots[name].Moves(s.game, s.botRandom().Uint64()), nil
}

// playBot goes on to the bot's next option if a rule fails, for the sake of the people in the game.
func (s *session) playBot(decision interp.Decision) error {
	var options []int
	if name := s.player(decision.Seat); name == randomBot {
		options = s.botRandom().Perm(len(decision.Options))
	} else {
		moves, err := s.consult(name)
		if err != nil {
			return err
		}
		for _, move := range moves {
			options = append(options, move.Option)
		}
	}
	for _, option := range options {
		if s.choose(option) {
			return nil
		}
		if len(s.humans) == 0 {
			break
		}
	}
	s.showNews()
	return fmt.Errorf("the game stops here, because a rule failed on %s's move", seatName(decision.Seat))
}

func (s *session) hint(name string) error {
	if !s.deciding() {
		return fmt.Errorf("there is nothing to hint at; %s", s.howToChoose())
	}
	if name = plain(name); name == "" {
		name = hintBot
	}
	moves, err := s.consult(name)
	if err != nil {
		return err
	}
	decision := s.game.Decision()
	number, text := shownAs(decision, moves[0].Option)
	if len(moves) == 1 {
		s.print(fit.Text("", "  ", fmt.Sprintf("There is only option %s: %s.", number, text))...)
		return nil
	}
	s.print(fit.Text("", "  ", fmt.Sprintf("%s would take option %s: %s.", name, number, text))...)
	if moves[0].Tries == 0 {
		return nil
	}
	s.print("  tries  wins  evaluation  option")
	for _, move := range moves[:min(len(moves), hintLines)] {
		if number, text := shownAs(decision, move.Option); move.Tries > 0 {
			lead := fmt.Sprintf("  %5d  %4d  %10.1f  ", move.Tries, move.Wins, move.Evaluation)
			s.print(fit.Text(lead, fmt.Sprintf("%*s", len(lead)+2, ""), number+"  "+text)...)
		}
	}
	return nil
}

// shownAs gives the number and words under which an option, or the one that it repeats, is listed.
func shownAs(decision interp.Decision, option int) (number, text string) {
	options, indexes := offered(decision)
	at, listed := slices.BinarySearch(indexes, option)
	for !listed && at > 0 {
		at--
		listed = options[at].Card == decision.Options[option].Card
	}
	return strconv.Itoa(at + 1), options[at].Text
}
