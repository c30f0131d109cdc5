package interp

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/fuda/fuda/interp/internal/trace"
	"github.com/fuda/fuda/interp/internal/track"
	"github.com/fuda/fuda/interp/internal/vm"
)

// checkpointEvery bounds the steps that an undo replays.
const checkpointEvery = 20

type checkpoint struct {
	machine vm.Machine
	trace   trace.Trace                          // without its entries, which the game still has
	ids     [readers]atomic.Pointer[track.Table] // of those who have asked
}

func checkpointOf(m *vm.Machine) *checkpoint {
	c := &checkpoint{trace: m.Trace.Mark()}
	c.machine.CopyFrom(m)
	c.machine.Context = nil
	return c
}

// lastCheckpoint returns the latest moment up to m that has a checkpoint.
func (m *moment) lastCheckpoint() *moment {
	for m.checkpoint == nil {
		m = m.before
	}
	return m
}

// at returns the game as it was at a moment with a checkpoint, but with an empty log.
func (g *Game) at(past *moment) *Game {
	m := &vm.Machine{Trace: past.checkpoint.trace.Sequel()}
	m.CopyFrom(&past.checkpoint.machine)
	m.ForgetOrigins()
	m.Context = g.machine.Context
	return &Game{program: g.program, machine: m, last: past}
}

// Undo takes back the last step, with all that followed from it. The same choice then meets the
// same chance. At the start of a game, the error is [ErrNothingToUndo].
func (g *Game) Undo() error {
	if g.Steps() == 0 {
		return ErrNothingToUndo
	}
	return g.Rewind(g.Steps() - 1)
}

// Rewind takes back all but the first so many steps, as Undo would one by one. To look at the past
// and keep the present, rewind a [Game.Clone].
func (g *Game) Rewind(steps int) error {
	if steps < 0 || steps > g.Steps() {
		return fmt.Errorf("there is no step %d; they run from 0 to %d", steps, g.Steps())
	}
	if steps == g.Steps() {
		return nil
	} else if err := g.keepJournal(g.machine.Context); err != nil {
		return err
	}
	target := g.last
	for target.number > steps {
		target = target.before
	}
	if target.adds != g.last.adds {
		return g.become(g.origin.replay(g.machine.Context, target.steps()))
	}
	// The log has these steps already, so their replay only counts.
	from, log := target.lastCheckpoint(), g.machine.Trace.Entries
	past, trace := &Game{program: g.program, machine: &vm.Machine{}, last: from}, from.checkpoint.trace
	past.machine.CopyFrom(&from.checkpoint.machine)
	past.machine.Context, past.machine.Trace, trace.Entries = g.machine.Context, &trace, log[:from.events]
	trace.CountOnly()
	if err := past.repeatUpTo(target); err != nil {
		return err
	}
	trace = trace.Mark()
	trace.Entries = log[:target.events]
	if target.events < g.shared {
		trace.Entries = slices.Clip(trace.Entries) // a clone reads what comes after
	}
	past.origin, past.deal, past.shared, past.sightlines = g.origin, g.deal, g.shared, g.sightlines
	return g.become(past, nil)
}

// repeatUpTo takes the steps from the game's moment up to a later one.
func (g *Game) repeatUpTo(target *moment) error {
	for _, past := range target.since(g.last) {
		if err := g.repeat(past.step); err != nil {
			return err
		}
		g.last = past // the same, but for what it has had worked out
	}
	return nil
}
