package interp

import (
	"fmt"
	"slices"
	"sync/atomic"

	"github.com/fuda/fuda/internal/bytecode"

	"github.com/fuda/fuda/interp/internal/naming"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/track"
	"github.com/fuda/fuda/interp/internal/vm"
)

// The journal lists a game's steps by their meaning. Undo, saves, reloading and the workbench
// are all one thing: replaying it, from a checkpoint or into another program.

// step is a choice, a concession, a use of the workbench, or with none of these the start of the game. It
// lasts until a seat is asked again.
type step struct {
	Seat    int    `json:"seat,omitempty"` // from 1
	Option  answer `json:"option,omitzero"`
	Forced  bool   `json:"forced,omitempty"`  // it was the only option
	Concede int    `json:"concede,omitempty"` // a seat, from 1
	Do      string `json:"do,omitempty"`
	Add     string `json:"add,omitempty"`
	Fix     string `json:"fix,omitempty"`

	Chance []answer `json:"chance,omitempty"`
	Rolls  []roll   `json:"rolls,omitempty"`
}

func (s step) String() string {
	switch {
	case s.Seat != 0:
		return bytecode.PlayerName(int64(s.Seat)) + ": " + s.Option.String()
	case s.Concede != 0:
		return bytecode.PlayerName(int64(s.Concede)) + ": concede"
	case s.Do != "":
		return "do " + s.Do
	case s.Add != "":
		return "add " + s.Add
	case s.Fix != "":
		return "fix " + s.Fix
	}
	return "the start"
}

// moment is the game after a step. It never changes, so clones share their past.
type moment struct {
	step
	before *moment
	number int // of steps since the start
	dos    int // how many of them are Do
	adds   int // and Add
	events int // the length of the trace
	size   int // of the journal so far, in bytes

	atMenu    bool         // the step is a choice at one
	pause     sample.Pause // of the decision before the step
	sightings []track.Sighting

	// numbers are the machine's for the option, and for each of chance's outcomes and rolls in turn.
	option  int
	numbers []int
	gist    vm.Gist

	waiting []string // outcomes that Fix has asked for, and chance has yet to offer
	// unseeded says that the seed would have given the step other outcomes.
	unseeded bool

	checkpoint *checkpoint // or nil
	// account is the exception: Save fills it in, with the same whichever clone does so.
	account atomic.Pointer[account]
}

// logged is the length of the trace after a moment, or with nil before the start.
func (m *moment) logged() int {
	if m == nil {
		return 0
	}
	return m.events
}

// since lists the moments after an earlier one, or with nil all, up to m.
func (m *moment) since(earlier *moment) []*moment { return m.appendSince(nil, earlier) }

// appendSince is since in some empty storage.
func (m *moment) appendSince(moments []*moment, earlier *moment) []*moment {
	for ; m != earlier; m = m.before {
		moments = append(moments, m)
	}
	slices.Reverse(moments)
	return moments
}

// commonPast returns the latest moment that two courses of a game share, or nil.
func commonPast(a, b *moment) *moment {
	for a != b && a != nil && b != nil {
		if a.number > b.number {
			a = a.before
		} else {
			b = b.before
		}
	}
	if a != b {
		return nil
	}
	return a
}

func (m *moment) steps() (steps []step) {
	for _, past := range m.since(nil) {
		steps = append(steps, past.step)
	}
	return steps
}

// Steps counts the choices, concessions and uses of the workbench so far.
func (g *Game) Steps() int {
	if g.lean != nil {
		return len(g.lean.steps) - 1
	}
	return g.last.number
}

// become turns g into a game that has been built anew, unless building it failed.
func (g *Game) become(other *Game, err error) error {
	if err == nil {
		other.language, other.notes = g.language, notesUpTo(g.notes, other.Steps())
		other.styles = g.styles
		*g = *other
	}
	return err
}

// play takes a new step.
func (g *Game) play(s step) error {
	return g.withRoom(func(g *Game) error { return g.take(s, nil) })
}

// repeat takes a step that comes with its outcomes.
func (g *Game) repeat(s step) error { return g.take(s, tapeOf(s)) }

// take takes a step, with the outcomes on a tape, or without one with new ones.
func (g *Game) take(s step, t *tape) error {
	if s.Seat == 0 {
		return g.advance(step{Concede: s.Concede, Do: s.Do, Add: s.Add, Fix: s.Fix}, t, func() error { return g.begin(s) })
	}
	if g.Over() {
		return ErrOver
	}
	number := g.find(s)
	if number < 0 {
		return fmt.Errorf("this is not offered: %s", asked(g.machine))
	}
	return g.choose(number, t)
}

// find returns the machine's number for a step's choice, or -1 if that is not on offer.
func (g *Game) find(s step) int {
	if g.Over() || g.machine.Decision().Player != s.Seat {
		return -1
	}
	return s.Option.find(g.machine)
}

// forced reports whether the open decision has just one option.
func (g *Game) forced() bool { return !g.Over() && g.machine.Decision().Options == 1 }

// choose takes an option by the machine's number for it. It words nothing.
func (g *Game) choose(number int, t *tape) error {
	m := g.machine
	s := step{Seat: m.Decision().Player, Option: answer{Option: naming.Of(m, number)}, Forced: g.forced()}
	gist := m.Gist(number)
	err := g.advance(s, t, func() error { return m.Choose(number) })
	if err == nil {
		g.last.option, g.last.gist = number, gist
	}
	return err
}

// begin runs a step that is no choice until anyone is asked, chance included.
func (g *Game) begin(s step) error {
	m := g.machine
	switch {
	case g.last == nil:
		return m.Start(0)
	case s.Concede != 0:
		return g.concede(s.Concede)
	case s.Do == "":
		return nil
	case g.Over():
		return ErrOver
	case !m.Prompt().Menu:
		return errQuestionOpen
	}
	return m.Interject(benchSteps(m.Program)[g.last.dos].Func)
}

// advance takes a step and notes it, or fails and leaves the game as it was.
func (g *Game) advance(s step, t *tape, begin func() error) error {
	m, now := g.machine, &moment{step: s, before: g.last}
	if g.last != nil {
		if err := g.last.roomFor(s); err != nil {
			return err
		}
		now.number, now.dos, now.adds, now.waiting = g.last.number+1, g.last.dos, g.last.adds, g.last.waiting
	}
	if s.Add != "" {
		now.adds++
	}
	if s.Do != "" {
		now.dos++
	}
	if s.Fix != "" {
		now.waiting = append(slices.Clip(now.waiting), s.Fix)
	}
	if g.last == nil {
		now.sightings = track.All(&m.State)
	} else {
		now.size, now.atMenu = g.last.size, s.Seat != 0 && m.Prompt().Menu
	}
	now.pause = sample.PauseIn(m)
	if g.last != nil {
		g.backup.CopyFrom(m)
	}
	trace := *m.Trace
	if err := runStep(m, now, t, begin); err != nil {
		if g.last != nil { // a game that fails to start is not kept
			m.CopyFrom(&g.backup)
		}
		*m.Trace = trace
		return seating.Located(g.program, err)
	}
	m.Trace.Seal()
	track.Veil(&m.State, now.sightings)
	now.events = m.Trace.Len()
	if cap(m.Trace.Entries) != cap(trace.Entries) {
		g.shared = 0 // the log has moved to storage of its own
	}
	if now.number%checkpointEvery == 0 {
		now.checkpoint = checkpointOf(m)
	}
	now.size += now.ownSize()
	g.last, g.options = now, g.options[:0]
	return nil
}
