package sample

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Dice can pick cards' names that all then see, while the order of the throws stays a secret. Guessing each die
// would seldom come to the same names, so a replay guesses their order alone.

// nameOn returns the name on a side of the die that chance is throwing, if it has names.
func nameOn(m *vm.Machine, side int) (name int32, ok bool) {
	switch {
	case !asksChance(m):
	case m.Prompt().Pool != nil:
		return int32(m.Prompt().Pool[side]), true
	case m.Option(0).Group.Options.Type.Base == bc.Definition:
		return int32(m.Option(side).Value), true
	}
	return 0, false
}

// sideWith is the side of that die which has a name, or -1.
func sideWith(m *vm.Machine, sides int, name int32) int {
	for side := range sides {
		if on, _ := nameOn(m, side); on == name {
			return side
		}
	}
	return -1
}

// thrown lists the names that some of a step's dice have thrown.
func (r *record) thrown(counts func(*pick) bool) (thrown names) {
	for _, p := range r.picks {
		if p.ofName && counts(p) {
			thrown = append(thrown, p.definition)
		}
	}
	return thrown
}

// isOpenName reports whether a die has thrown a name that the player knows to have been thrown.
func (r *record) isOpenName(p *pick) bool { return p.ofName && (p.shown || !r.secretDice) }

func (r *record) reordered(p *pick) bool { return r.secretOrder != nil && r.isOpenName(p) }

// reorders reports whether a step with other numbers throws the true names, in another order.
func (w *witness) reorders(changed Step, r *record) bool {
	truth := r.thrown(func(*pick) bool { return true })
	if len(truth) < 2 {
		return false
	}
	var thrown names
	m := &w.other
	m.CopyFrom(&w.before)
	outcome := changed.outcomes(m)
	w.run(m, changed, changed.Option, false, func(sides int) int {
		side := outcome(sides)
		if name, ok := nameOn(m, side); ok {
			thrown = append(thrown, name)
		}
		return side
	})
	return !slices.Equal(thrown, truth) && slices.Equal(sortedNames(thrown), sortedNames(truth))
}

// noteSecretOrder has each open name change places with the next.
func (w *witness) noteSecretOrder(at int, r *record) {
	truth := r.thrown(r.isOpenName)
	for i := 1; i < min(len(truth), maxNames) && r.secretOrder == nil; i++ {
		left, changed, m := slices.Clone(truth), w.steps[at], &w.other
		if left[i-1], left[i] = left[i], left[i-1]; left[i] == left[i-1] {
			continue
		}
		m.CopyFrom(&w.before)
		changed.Chance = nil
		w.run(m, w.steps[at], changed.Option, false, func(sides int) (side int) {
			if n := len(changed.Chance); n < len(r.picks) && r.isOpenName(r.picks[n]) {
				side, left = max(sideWith(m, sides, left[0]), 0), left[1:]
			} else if n < len(r.picks) {
				side = r.picks[n].number % sides
			}
			changed.Chance = append(changed.Chance, side)
			return side
		})
		if passes, _ := w.passes(at, changed, r); passes {
			r.secretOrder = sortedNames(truth)
		}
	}
}

// reorder throws one of the step's names that are left.
func (r *replay) reorder(g *guess, m *vm.Machine, sides int) int {
	if g.free = len(r.unthrown) > 1; g.value == 0 {
		g.value = int32(r.below(1<<30) + 1)
	}
	for i := range r.unthrown {
		at := (int(g.value) + i) % len(r.unthrown)
		if side := sideWith(m, sides, r.unthrown[at]); side >= 0 {
			r.unthrown = slices.Delete(r.unthrown, at, at+1)
			return side
		}
	}
	return 0
}
