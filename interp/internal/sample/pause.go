package sample

import (
	"slices"

	"github.com/fuda/fuda/interp/internal/vm"
)

// A seat is asked whether to use an ability of a hidden card only if it has that card. So for the other
// players, a pause that ends in a no is a part of the step before it. A replay may then have other pauses than
// the true game, and answers no to each.

// declined is the option that leaves the ability unused.
const declined = 1

// Pause describes such a question. It is zero for any other.
type Pause struct {
	Unaware    uint16 // players
	definition int32
}

// PauseIn describes a game's open decision.
func PauseIn(m *vm.Machine) Pause {
	if unaware := m.Unaware(); unaware != 0 {
		return Pause{unaware, m.Facts(m.Asker()).Definition()}
	}
	return Pause{}
}

func (p Pause) hiddenFrom(player int) bool { return p.Unaware>>player&1 != 0 }

func (s Step) isRefusalHiddenFrom(player int) bool {
	return s.Pause.hiddenFrom(player) && s.Act == nil && s.Option == declined
}

// declines reports whether a step goes on through the open decision.
func (o *observer) declines(m *vm.Machine, step Step) bool {
	pause := PauseIn(m)
	return pause.hiddenFrom(o.player) && (!step.waits || step.waitsFor != 0 && step.waitsFor != pause.definition)
}

// joinSteps adds the history's new steps to the witness's. They have led to a decision with some pause.
func (w *witness) joinSteps(open Pause) {
	for steps := w.history.steps[w.joined:]; len(steps) > 0; {
		size := 1
		for size < len(steps) && steps[size].isRefusalHiddenFrom(w.player) {
			size++
		}
		next, used := open, size < len(steps) && steps[size].Act == nil
		if size < len(steps) {
			next = steps[size].Pause
		}
		step := steps[0]
		if step.waits = next.hiddenFrom(w.player); step.waits {
			alike := func(refusal Step) bool { return refusal.Pause.definition == next.definition }
			if used && !slices.ContainsFunc(steps[1:size], alike) {
				step.waitsFor = next.definition
			} else {
				size = 1
			}
		}
		for _, refusal := range steps[1:size] {
			step.Chance = slices.Concat(step.Chance, refusal.Chance)
		}
		w.steps, w.joined, steps = append(w.steps, step), w.joined+size, steps[size:]
	}
}

// apart plays steps like a witness's from the start, and returns them with each pause as a step of its own.
func (w *witness) apart(joined []Step) (steps []Step) {
	m := &vm.Machine{}
	m.CopyFrom(&w.history.start)
	for _, whole := range joined {
		outcome := whole.outcomes(m)
		for step := whole; ; step = Choice(m, declined) {
			step.Chance = nil
			err := play(m, step, step.Option, func(options int) int {
				step.Chance = append(step.Chance, outcome(options))
				return step.Chance[len(step.Chance)-1]
			})
			if !w.cramp.Sound(err) {
				return nil
			}
			steps = append(steps, step)
			if !w.declines(m, whole) {
				break
			}
		}
	}
	return steps
}
