package interp

import (
	"fmt"
	"slices"

	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/wording"
)

// The journal lists a game's steps by their meaning. Undo, saves, reloading and the workbench
// are all one thing: replaying it, from a checkpoint or into another program.

// step is a choice, a use of the workbench, or with none of these the start of the game. It
// lasts until a seat is asked again.
type step struct {
	Seat   int    `json:"seat,omitempty"` // from 1
	Option string `json:"option,omitempty"`
	Do     string `json:"do,omitempty"`
	Add    string `json:"add,omitempty"`
	Fix    string `json:"fix,omitempty"`

	Chance []string `json:"chance,omitempty"`
	Rolls  []roll   `json:"rolls,omitempty"`
}

func (s step) String() string {
	switch {
	case s.Seat != 0:
		return wording.Player(int64(s.Seat)) + ": " + s.Option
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

	waiting []string // outcomes that Fix has asked for, and chance has yet to offer
	fixed   []string // those of the step's outcomes that it asked for
	// unseeded says that the seed would have given the step other outcomes.
	unseeded bool

	checkpoint *checkpoint // or nil
}

// since lists the moments after an earlier one, or with nil all, up to m.
func (m *moment) since(earlier *moment) (moments []*moment) {
	for ; m != earlier; m = m.before {
		moments = append(moments, m)
	}
	slices.Reverse(moments)
	return moments
}

func (m *moment) steps() (steps []step) {
	for _, past := range m.since(nil) {
		steps = append(steps, past.step)
	}
	return steps
}

// Steps counts the choices and uses of the workbench so far.
func (g *Game) Steps() int { return g.last.number }

// become turns g into a game that has been built anew, unless building it failed.
func (g *Game) become(other *Game, err error) error {
	if err == nil {
		other.language = g.language
		*g = *other
	}
	return err
}

// play takes a new step, and repeat one that comes with its outcomes.
func (g *Game) play(s step) error   { return g.advance(s, false, func() error { return g.begin(s) }) }
func (g *Game) repeat(s step) error { return g.advance(s, true, func() error { return g.begin(s) }) }

// begin runs a step until anyone is asked, chance included.
func (g *Game) begin(s step) error {
	m := g.machine
	switch {
	case g.last == nil:
		return m.Start(0)
	case s.Add != "" || s.Fix != "":
		return nil
	case g.Over():
		return ErrOver
	case s.Do != "" && !m.Prompt().Menu:
		return errQuestionOpen
	case s.Do != "":
		return m.Interject(benchSteps(g.program)[g.last.dos].Func)
	}
	if offered := offerAt(m); m.Decision().Player == s.Seat {
		if number := offered.number(s.Option); number >= 0 {
			return m.Choose(number)
		}
	}
	return fmt.Errorf("this is not offered: %s", asked(m))
}

// advance takes a step and notes it, or fails and leaves the game as it was.
func (g *Game) advance(s step, replaying bool, begin func() error) error {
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
	g.backup.CopyFrom(m)
	trace, luck := *m.Trace, &luck{m: m, now: now, replaying: replaying}
	if err := luck.run(begin); err != nil {
		m.CopyFrom(&g.backup)
		*m.Trace = trace
		return seating.Located(g.program, err)
	}
	m.Trace.Seal()
	now.events = len(m.Trace.Entries)
	if now.number%checkpointEvery == 0 {
		now.checkpoint = checkpointOf(m)
	}
	g.last, g.options = now, nil
	return nil
}
