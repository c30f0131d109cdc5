package interp

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/internal/naming"
	"github.com/fuda/fuda/interp/internal/version1"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A save is replayed step for step, and after each the digests must be those that it holds. If that fails,
// the reason may be only that this engine passes over a question with one answer which the save's engine
// asked, or the other way round. So a second, lenient replay takes each real step together with the forced
// ones after it: they share their chance, a forced step that is not asked is left out, a question with one
// answer gets it, and the digests must agree at the end of the run.
//
// Version 1 has no digests, and does not say which steps were forced. There, only a step that declines
// can be left out, and the lenient replay counts only if it reaches the end.

// restore replays a save into the program that its sources have given.
func (s *save) restore(ctx context.Context, program *dsl.Program) (*Game, error) {
	from := &origin{program, Setup(s.saveSetup)}
	steps := mapped(s.Steps, func(saved savedStep) step { return saved.step })
	r := &restoring{save: s}
	g, err := from.replayBy(ctx, r.follow, steps)
	diverged, ok := err.(*DivergedError)
	if !ok {
		return g, err
	}
	diverged.Corrections = r.corrections
	r = &restoring{save: s, lenient: true}
	if g, err = from.replayBy(ctx, r.follow, steps); err == nil || interrupted(err) {
		return g, err
	}
	if further, ok := err.(*DivergedError); ok && s.hasDigests() && further.Step > diverged.Step {
		diverged, further.Corrections = further, r.corrections
	}
	if s.Revision > revision() {
		diverged.Err = fmt.Errorf("%w; a newer fuda played it, so update fuda", diverged.Err)
	}
	for i, saved := range s.Steps[diverged.Step:] {
		later := SavedStep{Step: diverged.Step + i, Seat: max(saved.Seat, saved.Concede, 0) - 1, What: saved.String()}
		later.Log, later.PublicLog = saved.logs()
		diverged.Later = append(diverged.Later, later)
	}
	return nil, diverged
}

func (s *save) hasDigests() bool { return s.Version > 1 }

// restoring is one replay of a save.
type restoring struct {
	*save
	lenient bool

	game        *Game
	digester    *naming.Digester
	events      naming.Digest
	digested    int      // entries of the trace
	corrections []string // that may be why it stopped
}

func (r *restoring) follow(g *Game, steps []step) (at int, err error) {
	r.game, r.digester = g, naming.NewDigester(g.machine.Program, r.Scope)
	r.events, r.digested = naming.Digest{}, 0
	for at < len(steps) {
		end := at + 1
		for end < len(steps) && r.mayLeaveOut(end) {
			end++
		}
		before := g.last
		if err := r.run(r.Steps[at:end]); err != nil {
			r.corrections = correctionsSince(r.Revision, g.machine.Program)
			for before != nil && g.Steps() > before.number {
				if err := g.Undo(); err != nil {
					return 0, err
				}
			}
			return at, err
		}
		at = end
	}
	return at, nil
}

func (r *restoring) mayLeaveOut(i int) bool {
	if s := r.Steps[i]; !r.lenient || r.hasDigests() {
		return r.lenient && s.Forced
	}
	// No later step would bear out that the last was left out rightly.
	return i < len(r.Steps)-1 && version1.Declines(r.game.machine.Program, r.Steps[i].Option.words)
}

// maxUnasked bounds the questions in a row that a lenient replay answers by itself.
const maxUnasked = 1000

// run takes a step, and those after it that may be left out.
func (r *restoring) run(steps []savedStep) error {
	g, t := r.game, &tape{shared: true}
	for _, s := range steps {
		t.chance, t.rolls = append(t.chance, s.Chance...), append(t.rolls, s.Rolls...)
	}
	for i, s := range steps {
		// The new question may come before the real step or, in version 1, before one that declines.
		fits := func() bool { return g.find(s.step) >= 0 || i > 0 && i+1 < len(steps) && g.find(steps[i+1].step) >= 0 }
		if s.Seat != 0 && (i == 0 || !r.hasDigests()) {
			if err := r.answerUntil(t, fits); err != nil {
				return err
			}
		}
		if i > 0 && (g.find(s.step) < 0 || s.Forced && !g.forced()) {
			continue
		}
		if err := g.take(s.step, t); err != nil {
			return err
		}
	}
	last := steps[len(steps)-1]
	var difference error
	err := r.answerUntil(t, func() bool {
		if difference = t.leftOver(); difference == nil {
			difference = r.compare(last)
		}
		return difference == nil || vm.Cramped(difference)
	})
	if err != nil {
		return err
	}
	return difference
}

// answerUntil answers questions with one answer, if the replay is lenient, until something holds.
func (r *restoring) answerUntil(t *tape, done func() bool) error {
	for n := 0; !done() && r.lenient && r.game.forced() && n < maxUnasked; n++ {
		if err := r.game.choose(0, t); err != nil {
			return err
		}
	}
	return nil
}

// compare reports how the game differs from what it was after a step.
func (r *restoring) compare(s savedStep) error {
	m := r.game.machine
	if !r.hasDigests() {
		return nil
	}
	r.events, r.digested = r.digester.Events(r.events, m.Trace.Entries[r.digested:]), len(m.Trace.Entries)
	if !strings.HasPrefix(s.Check, r.events.String()) {
		return errors.New("what happens is not what happened when it was played")
	}
	position, err := r.digester.Position(m)
	if err == nil && s.Check != checkOf(r.events, position) {
		return errors.New("the position is not what it was when it was played")
	}
	return err
}
