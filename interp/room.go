package interp

import (
	"context"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A game that outgrows its program moves to a roomier build of it, by replaying its journal there.
// So the machine's program need not be the one inside Game.program, but it is that of all the game's
// checkpoints, and a step that has been taken never outgrows it.

// withRoom does something that may outgrow the game's program. If it does, try is called again with
// the same game in more room. A try that fails in the end leaves g in the room that it had.
func (g *Game) withRoom(try func(*Game) error) error {
	if err := g.keepJournal(g.machine.Context); err != nil {
		return err
	}
	tried := g
	err := seating.WithRoom(g.program, g.machine.Program, func(code *bytecode.Program) (err error) {
		if code != g.machine.Program {
			err = interruptible(func() (err error) {
				tried, err = g.in(g.machine.Context, code)
				return err
			})
			if err != nil {
				return err
			}
		}
		return interruptible(func() error { return try(tried) })
	})
	if tried == g {
		return err
	}
	return g.become(tried, err)
}

// reading is withRoom for something that changes nothing and needs no journal.
func (g *Game) reading(try func(*Game) error) error {
	if g.lean != nil {
		if err := interruptible(func() error { return try(g) }); !vm.Cramped(err) {
			return seating.Located(g.program, err)
		}
	}
	return g.withRoom(try)
}

// in returns the same game in another build of its program. It reads the journal, and not the machine.
func (g *Game) in(ctx context.Context, code *bytecode.Program) (again *Game, err error) {
	steps := g.last.steps()
	if g.deal != nil {
		again, err = g.deal.in(ctx, code)
		steps = steps[1:]
	} else {
		again, err = seated(ctx, g.origin, g.program, code)
	}
	if err != nil {
		return nil, err
	}
	again.language = g.language
	_, err = repeatAll(again, steps)
	return again, err
}
