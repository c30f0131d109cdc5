package sim

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"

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
	options.Trials = NoTrials
	s, err := newSide(context.Background(), program, options)
	if err != nil {
		return nil, err
	}
	deal, rotation := (number-1)/s.settings.rotations(), (number-1)%s.settings.rotations()
	p := newPlayer(context.Background(), s)
	var begun *vm.Machine // the game at its first decision
	failure := p.rooms.play(rotation, func(start *vm.Machine) (err error) {
		if err = p.open(start, deal); err == nil {
			begun, p.choices = p.game.Clone(), []int{}
			_, err = p.playFrom(start, deal, rotation)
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
	if _, endless := errors.AsType[*endlessError](failure); endless && len(p.choices) > endlessShown {
		p.choices, failure = p.choices[:endlessShown], fmt.Errorf("%w; these are the first %d", failure, endlessShown)
	}
	// The machine plays along, to turn its numbers for the options into the game's.
	var before vm.Machine
	for _, choice := range p.choices {
		reader := wording.Reader{Program: begun.Program, Seats: 1 << begun.Decision().Player}
		listed := slices.IndexFunc(reader.List(begun), func(o wording.Option) bool { return o.Number == choice })
		before.CopyFrom(begun)
		if err := begun.Choose(choice); err != nil {
			seat, text := bytecode.PlayerName(int64(before.Decision().Player)), reader.Options(&before)[listed].Text
			return game, fmt.Errorf("%s went on to choose '%s':\n%w", seat, text, seating.Located(program, err))
		}
		if err := game.Choose(listed); err != nil {
			return game, err
		}
	}
	return game, failure
}
