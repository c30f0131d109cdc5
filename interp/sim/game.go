package sim

import (
	"context"
	"fmt"
	"slices"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// endlessShown is how much is kept of a game that never ends, whose journal would fill the memory.
const endlessShown = 5000

// Replay plays one game of a batch again, with its log and its journal. Games count from 1, and
// depend on neither Games, Jobs nor Shard. For one of a comparison's changed games, pass the
// changed program and set-up; Compare is not read.
//
// A game that failed comes with its error, as it stood before the choice that fails. It is nil if
// it failed before any choice.
func Replay(program *dsl.Program, options Options, number int) (*interp.Game, error) {
	if number < 1 {
		return nil, refuse("there is no game %d; games count from 1", number)
	}
	s, err := newSide(program, options)
	if err != nil {
		return nil, err
	}
	deal, rotation := (number-1)/s.settings.rotations(), (number-1)%s.settings.rotations()
	p := newPlayer(context.Background(), s)
	var begun *vm.Machine // the game at its first decision
	var choices []int
	failure := p.rooms.play(rotation, func(start *vm.Machine) (err error) {
		if err = p.open(start, deal); err == nil {
			begun = p.game.Clone()
			choices, err = p.record(rotation)
		}
		return err
	})
	if begun == nil {
		return nil, failure
	}

	game, err := interp.New(program, interp.Setup{Players: s.settings.Players, Decks: s.decksIn(rotation), Params: options.Params, Seed: s.seedOf(deal)})
	if err != nil {
		return nil, err
	}
	// The machine plays along, to turn its numbers for the options into the game's.
	for _, choice := range choices {
		if err := game.Choose(slices.IndexFunc(worded(begun), func(o wording.Option) bool { return o.Number == choice })); err != nil {
			return game, err
		}
		if err := begun.Choose(choice); err != nil {
			return game, err
		}
	}
	return game, failure
}

// record plays a game out, and returns the choices before any that failed.
func (p *player) record(rotation int) (choices []int, failure error) {
	var before vm.Machine
	for p.game.Status() == vm.Deciding {
		if len(choices) == maxDecisions {
			return choices[:endlessShown], fmt.Errorf("%w; these are the first %d", errEndless, endlessShown)
		}
		choice, err := p.choose(rotation)
		if err != nil {
			return choices, err
		}
		before.CopyFrom(&p.game)
		if err := p.game.Choose(choice); err != nil {
			options := worded(&before)
			i := slices.IndexFunc(options, func(o wording.Option) bool { return o.Number == choice })
			return choices, fmt.Errorf("%s went on to choose '%s':\n%w", wording.Player(int64(before.Decision().Player)), options[i].Text, seating.Located(p.program, err))
		}
		choices = append(choices, choice)
	}
	return choices, p.measure(&p.game)
}

// worded lists the options as a Game does.
func worded(m *vm.Machine) []wording.Option {
	return wording.Reader{Program: m.Program, Seats: 1 << m.Decision().Player}.Options(m)
}
