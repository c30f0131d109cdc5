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
	trace   trace.Trace // without its entries, which the game still has
	entries int
	ids     [readers]atomic.Pointer[track.Table] // of those who have asked
}

func checkpointOf(m *vm.Machine) *checkpoint {
	c := &checkpoint{trace: m.Trace.Mark(), entries: len(m.Trace.Entries)}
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
	from, log := target.lastCheckpoint(), g.machine.Trace.Entries
	past, kept := g.at(from), from.checkpoint.entries
	past.machine.CopyFrom(&from.checkpoint.machine) // with its origins
	past.machine.Context, *past.machine.Trace = g.machine.Context, from.checkpoint.trace
	past.origin, past.deal, past.shared = g.origin, g.deal, g.shared
	if kept < g.shared {
		past.machine.Trace.Entries, past.shared = slices.Clone(log[:kept]), 0
		return g.become(past, past.repeatUpTo(target))
	}
	// The replay writes over the log's end, which a context that stops it must find whole.
	end := slices.Clone(log[kept:target.events])
	past.machine.Trace.Entries = log[:kept]
	err := past.repeatUpTo(target)
	if err != nil {
		copy(log[kept:], end)
	}
	return g.become(past, err)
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
