package interp

import (
	"slices"

	"github.com/fuda/fuda/interp/internal/trace"
	"github.com/fuda/fuda/interp/internal/vm"
)

// checkpointEvery bounds the steps that an undo replays.
const checkpointEvery = 20

type checkpoint struct {
	machine vm.Machine
	trace   trace.Trace // without its entries, which the game still has
	entries int
}

func checkpointOf(m *vm.Machine) *checkpoint {
	c := &checkpoint{trace: *m.Trace, entries: len(m.Trace.Entries)}
	c.trace.Entries = nil
	c.machine.CopyFrom(m)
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
	return &Game{program: g.program, machine: m, last: past}
}

// Undo takes back the last step, with all that followed from it. The same choice then meets the
// same chance. At the start of a game, the error is [ErrNothingToUndo].
func (g *Game) Undo() error {
	target := g.last.before
	if target == nil {
		return ErrNothingToUndo
	}
	if g.last.Add != "" {
		return g.become(g.origin.replay(target.steps()))
	}
	from := target.lastCheckpoint()
	entries := g.machine.Trace.Entries[:from.checkpoint.entries]
	if len(entries) < g.shared {
		entries, g.shared = slices.Clone(entries), 0
	}
	g.machine.CopyFrom(&from.checkpoint.machine)
	*g.machine.Trace = from.checkpoint.trace
	g.machine.Trace.Entries, g.last, g.options = entries, from, nil
	for _, past := range target.since(from) {
		if err := g.repeat(past.step); err != nil {
			return err
		}
	}
	return nil
}
