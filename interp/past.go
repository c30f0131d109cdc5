package interp

import (
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/vm"
)

// past is a journal in the form that samples are made from. It is kept while the same game goes on, since
// what each step has shown a seat is then worked out only once.
type past struct {
	history *sample.History
	code    *bytecode.Program
	last    *moment
}

// of returns the history of a game.
func (p *past) of(g *Game) (*sample.History, error) {
	known := g.last
	for known != nil && known != p.last {
		known = known.before
	}
	if known == nil || p.code != g.machine.Program {
		start := &g.last.since(nil)[0].checkpoint.machine
		if g.deal == nil {
			unstarted, err := seated(g.machine.Context, g.origin, g.program, g.machine.Program)
			if err != nil {
				return nil, err
			}
			start = unstarted.machine
		}
		p.history, p.code, known = &sample.History{}, g.machine.Program, nil
		p.history.Begin(start)
	}
	for _, m := range g.last.since(known) {
		step := m.replayable()
		step.Staged = step.Staged || g.deal != nil
		p.history.Note(step)
	}
	p.last = g.last
	return p.history, nil
}

func (m *moment) replayable() sample.Step {
	step := sample.Step{Seat: m.Seat, Option: m.option, Gist: m.gist, Chance: m.numbers, Staged: m.Do != "", Pause: m.pause}
	switch {
	case m.Seat != 0:
	case m.Concede != 0:
		step.Act = func(game *vm.Machine) error { return game.Concede(m.Concede) }
	case m.Do != "":
		step.Act = func(game *vm.Machine) error { return game.Interject(benchSteps(game.Program)[m.dos-1].Func) }
	default: // after the start, this does nothing
		step.Act = sample.Start
	}
	return step
}

// samples returns a source of games that a player cannot tell from this one.
func (g *Game) samples(player int, seed uint64) (*sample.Source, error) {
	history, err := g.past.of(g)
	if err != nil {
		return nil, err
	}
	source := &sample.Source{}
	return source, source.Begin(g.machine, history, player, seed)
}
