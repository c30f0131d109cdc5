package interp

import (
	"context"
	"sort"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/seating"
)

// Reload returns the same game under another program, such as the ruleset after an edit, and
// leaves g as it is. What Add and Do were given is compiled anew with it. The error is a
// *DivergedError, or one of New's if the players cannot be seated.
func (g *Game) Reload(program *dsl.Program) (*Game, error) {
	if g.origin == nil {
		return nil, errSample
	}
	if program == g.program {
		program = g.origin.program // the other has the added declarations already
	}
	steps := g.journal().steps()
	reloaded, err := (&origin{program, g.origin.setup}).replay(g.machine.Context, steps)
	if diverged, ok := err.(*DivergedError); ok && diverged.Game != nil {
		diverged.Game.language, diverged.Game.notes = g.language, g.notes
	} else if err == nil {
		reloaded.language, reloaded.notes = g.language, g.notes
	}
	return reloaded, err
}

// follower takes steps in a game that has yet to start. If one fails, the game stops before it.
type follower func(g *Game, steps []step) (at int, err error)

func repeatAll(g *Game, steps []step) (at int, err error) {
	for i, s := range steps {
		if err := g.repeat(s); err != nil {
			return i, err
		}
	}
	return len(steps), nil
}

// replay builds a game from its steps, the start included.
func (o *origin) replay(ctx context.Context, steps []step) (*Game, error) {
	return o.replayBy(ctx, repeatAll, steps)
}

func (o *origin) replayBy(ctx context.Context, follow follower, steps []step) (*Game, error) {
	program, err := withBench(o.program, steps)
	if err == nil {
		return o.replayInto(ctx, program, follow, steps)
	}
	bad := sort.Search(len(steps), func(i int) bool {
		_, err := withBench(o.program, steps[:i+1])
		return err != nil
	})
	g, earlier := o.replayBy(ctx, follow, steps[:bad])
	if earlier != nil {
		return nil, earlier
	}
	return nil, &DivergedError{Step: bad, What: steps[bad].String(), Err: err, Game: g}
}

// replayInto is replay, for a program that has the steps' sources.
func (o *origin) replayInto(ctx context.Context, program *dsl.Program, follow follower, steps []step) (*Game, error) {
	var g *Game
	var at int
	err := seating.WithRoom(program, bytecode.Unwrap(program), func(code *bytecode.Program) (err error) {
		if g, err = seated(ctx, o, program, code); err != nil {
			return err
		}
		return interruptible(func() (err error) {
			at, err = follow(g, steps)
			return err
		})
	})
	if interrupted(err) {
		return nil, err
	}
	if g != nil && err != nil {
		return nil, o.diverged(g, steps, at, err)
	}
	return g, err
}

// diverged describes a step that g has failed to take.
func (o *origin) diverged(g *Game, steps []step, at int, reason error) error {
	report := &DivergedError{Step: at, What: steps[at].String(), Err: reason}
	if at == 0 {
		return report
	}
	for _, later := range steps[at:] {
		if later.Add != "" {
			// The game that is handed back must not have cards that its journal lacks.
			var err error
			if g, err = o.replay(g.machine.Context, g.last.steps()); err != nil {
				return err
			}
			break
		}
	}
	report.Game = g
	return report
}
