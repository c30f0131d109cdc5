package interp

import (
	"context"
	"errors"

	"github.com/fuda/fuda/interp/internal/track"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A journal and a log cost more than the rules do, and many programs read only decisions and views. So a new
// game is lean: it keeps its choices, the sightings that ids come from, and a trace that only counts. The first
// call that needs more plays the game again with a journal, which it has from then on.
//
// Both run the same code within the same limits, so that replay cannot fail. Whatever goes wrong in a lean step,
// a want of room included, is left to the journal's step to report or mend.

// lean is what a game has in place of a journal.
type lean struct {
	steps     []leanStep       // the start is the first
	sightings []track.Sighting // of the step under way, with room for later ones
	sighted   int              // in all
	watch     func(slot int)
	tables    [readers]leanTable
	work      int
	// replay is the game with a journal, as far as it got before a context stopped it.
	replay *Game
}

type leanStep struct {
	sightings []track.Sighting
	number    int32 // the machine's for the option
	events    int32 // the length of the trace before it
}

// leanTable is a reader's ids after so many steps.
type leanTable struct {
	table *track.Table
	steps int
}

// A game stays lean only while its replay is short, since a call without an error cannot let a context stop that.
const (
	maxLeanWork = 10_000_000 // as in vm.MaxSteps
	workOfAStep = 1000       // besides its rules
)

// startLean takes a new game to its first decision, and reports whether that went well.
func (g *Game) startLean() bool {
	m := g.machine
	l := &lean{sightings: track.All(&m.State), steps: make([]leanStep, 0, 64)}
	l.watch = func(slot int) {
		if len(l.sightings) == cap(l.sightings) {
			l.sightings = append(make([]track.Sighting, 0, 2*len(l.sightings)+128), l.sightings...)
		}
		l.sightings = append(l.sightings, track.Sight(&m.State, slot, m.Trace.Len()))
	}
	g.lean = l
	m.Trace.CountOnly()
	return l.step(m, 0, func() error { return m.Start(0) }) == nil
}

// chooseLean takes an option if the game is lean, and can stay so. The error is a context's.
func (g *Game) chooseLean(number int) (done bool, err error) {
	l, m := g.lean, g.machine
	if l == nil || l.work > maxLeanWork || m.Trace.Len() >= maxGameEvents {
		return false, nil
	}
	trace := *m.Trace
	if m.Context != nil {
		g.backup.CopyFrom(m) // without one, the replay is sure to get back here
	}
	if err = l.step(m, number, func() error { return m.Choose(number) }); err == nil {
		g.options = g.options[:0]
		return true, nil
	}
	if m.Context != nil {
		m.CopyFrom(&g.backup)
		*m.Trace, l.sightings = trace, l.sightings[:0]
	}
	if interrupted(err) {
		return false, err
	}
	return false, nil
}

// errNearLimit is for a step that might just fail in a journal, which stops for chance and so counts its work otherwise.
var errNearLimit = errors.New("this step is too long for a lean game")

func (l *lean) step(m *vm.Machine, number int, run func() error) error {
	events := m.Trace.Len()
	m.Writer().Watch(l.watch)
	err := interruptible(run)
	m.Writer().Watch(nil)
	if err != nil {
		return err
	} else if m.Work() > vm.MaxSteps/2 {
		return errNearLimit
	}
	m.Trace.Seal()
	track.Veil(&m.State, l.sightings)
	l.steps = append(l.steps, leanStep{l.sightings, int32(number), int32(events)})
	l.sighted, l.sightings = l.sighted+len(l.sightings), l.sightings[len(l.sightings):]
	l.work += workOfAStep + m.Work()
	return nil
}

// table returns a reader's ids as they are now.
func (l *lean) table(m *vm.Machine, seats uint16) *track.Table {
	t := &l.tables[readerIndex(seats)]
	if t.table == nil {
		t.table = track.NewTable(seats, m.Slots())
	}
	for ; t.steps < len(l.steps); t.steps++ {
		t.table.Apply(m.Program, l.steps[t.steps].sightings, int(l.steps[t.steps].events), nil)
	}
	return t.table
}

// journal returns the last moment. Like every call that reads the past, it ends a game's being lean.
func (g *Game) journal() *moment {
	//lint:ignore SA1012 nil is none, and spares the machine its polling
	if err := g.keepJournal(nil); err != nil {
		panic("fuda: a game does not replay: " + err.Error())
	}
	return g.last
}

// keepJournal gives a lean game its journal. The error is that of the context, which may be nil.
func (g *Game) keepJournal(ctx context.Context) (err error) {
	l := g.lean
	if l == nil {
		return nil
	}
	if l.replay == nil {
		again, err := seated(ctx, g.origin, g.program, g.machine.Program)
		if err == nil {
			err = again.take(step{}, nil)
		}
		if err != nil {
			return err
		}
		l.replay = again
	}
	l.replay.SetContext(ctx)
	for _, s := range l.steps[l.replay.Steps()+1:] {
		if err := l.replay.choose(int(s.number), nil); err != nil {
			return err
		}
	}
	l.replay.SetContext(g.machine.Context)
	return g.become(l.replay, nil)
}
