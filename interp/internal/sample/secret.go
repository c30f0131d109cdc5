package sample

import (
	"slices"

	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A choice or a die can be kept in any register or private variable, and memory is untyped, so a secret
// cannot be found there. It is found where it is made: it is secret if another would have shown the same.

const (
	maxAlternatives = 1024
	// maxPairs is how many times two dice of a step are thrown again together.
	maxPairs       = 128
	maxStretchRuns = 2000
	// maxStretch is how many of a seat's decisions in a row are followed, to see whether a choice shows.
	maxStretch               = 16
	maxRivals, maxRivalSteps = 16, 200
)

// alternatives yields numbers under n other than one: all, or its neighbours and some spread over the rest.
func alternatives(number, n int) func(yield func(int) bool) {
	return func(yield func(int) bool) {
		for i := 1; i < min(n, maxAlternatives); i++ {
			offset := i
			if n > maxAlternatives && i == 2 {
				offset = n - 1
			} else if n > maxAlternatives && i > 2 {
				offset = i * (n - 1) / maxAlternatives
			}
			if !yield((number + offset) % n) {
				return
			}
		}
	}
}

// isSecretChoice leaves out a choice between unseen cards of one zone, which any new deal makes again.
func (w *witness) isSecretChoice(at int, r *record) (secret bool) {
	step, m := w.history.steps[at], &w.before
	if step.Act != nil || step.Seat == w.player {
		return false
	}
	blind := isUnseen(m, r.choice.ref, w.player) && (!w.small || r.definition == 0)
	for number := range alternatives(step.Option, r.options) {
		other := describe(m, number)
		if other.group == r.choice.group && other.ref != 0 && other.place == r.choice.place {
			if blind && isUnseen(m, other.ref, w.player) || other.value == r.choice.value && areCopies(m, other.ref, r.choice.ref) {
				continue
			}
		}
		changed := step
		changed.Option = number
		if !w.passes(at, changed, r) || !w.small && r.choice.ref != 0 && w.onlyReorders(at) {
			continue
		}
		if secret = true; w.small || w.lasting || len(w.rivals) == maxRivals {
			w.lasting = true
			break
		}
		w.rivals = append(w.rivals, rival{&vm.Machine{}, w.reached})
		w.rivals[len(w.rivals)-1].game.CopyFrom(&w.other)
	}
	return secret
}

// onlyReorders reports whether the course that has just passed picks the same objects as the true one, as
// in paying a cost, and leaves every variable and card the same.
func (w *witness) onlyReorders(at int) bool {
	return w.reached == at+len(w.stretch) && w.otherPicks == w.truePicks && w.other.Fingerprint(0) == w.truth.Fingerprint(0)
}

// picked stands for an option in a sum that does not depend on order.
func picked(m *vm.Machine, step Step) uint64 {
	if step.Act != nil {
		return 0
	}
	o := describe(m, step.Option)
	return state.Mix(uint64(o.ref), o.value)
}

// rival is a course of a large game in which a secret choice went another way. Many such choices, as of
// the order of two targets, soon make no difference, and then nothing need be replayed for them.
type rival struct {
	game *vm.Machine
	next int // the step that it has yet to take
}

// followRivals has them take a step, and forgets the secrets once all have come to the true position.
func (w *witness) followRivals(at int) {
	step := w.history.steps[at]
	w.rivals = slices.DeleteFunc(w.rivals, func(r rival) bool {
		if r.next > at+1 || w.lasting {
			return w.lasting
		}
		if r.next <= at {
			fits := r.game.Status() == vm.Deciding && r.game.Decision() == w.before.Decision() && at < r.next+maxRivalSteps
			w.lasting = !fits || !w.run(r.game, step, step.Option, false, step.outcomes(r.game))
		}
		return w.lasting || r.game.Converged(&w.now)
	})
	if len(w.rivals) == 0 && !w.lasting && w.firstSecret >= 0 {
		delete(w.checkpoints, w.firstSecret)
		w.firstSecret, w.carried = -1, nil
	}
}

// areCopies reports whether it cannot matter which of two objects of one zone is chosen.
func areCopies(m *vm.Machine, a, b int64) bool {
	x, y := m.Current(a), m.Current(b)
	if x == nil || y == nil || !x.IsCard() || !state.IsHeap(&m.Program.Places[x.Place()]) {
		return m.Interchangeable(a, b)
	}
	return x.Definition() == y.Definition() && x.Owner() == y.Owner() && x.Link() == y.Link() && m.SameVariables(a, b)
}

// hasSecretDice changes each die alone, and then pairs of them, since only their sum may be told.
func (w *witness) hasSecretDice(at int, r *record) bool {
	var dice []int
	for i, p := range r.picks {
		if p.ref == 0 && p.options > 1 {
			dice = append(dice, i)
		}
	}
	if dice == nil {
		return false
	}
	changed := w.history.steps[at]
	var truth []int
	for _, p := range r.picks {
		truth = append(truth, p.number)
	}
	random, tries := vm.Generator(0, 0), 0
	// A set-up that picks many names, as of a market's piles, is slow to repeat, and their order is no secret.
	names := len(dice) > 3 && !slices.ContainsFunc(dice, func(die int) bool { return !r.picks[die].ofName })
	for _, die := range dice {
		for number := range alternatives(truth[die], r.picks[die].options) {
			if names && number != (truth[die]+1)%r.picks[die].options {
				break
			}
			changed.Chance = slices.Clone(truth)
			changed.Chance[die] = number
			if tries++; tries > 8*maxAlternatives || w.passes(at, changed, r) {
				return true
			}
		}
	}
	for try := 0; len(dice) > 1 && !names && try < maxPairs; try++ {
		changed.Chance = slices.Clone(truth)
		for range 2 {
			die := dice[vm.Below(random.Uint64(), len(dice))]
			changed.Chance[die] = vm.Below(random.Uint64(), r.picks[die].options)
		}
		if !slices.Equal(changed.Chance, truth) && w.passes(at, changed, r) {
			return true
		}
	}
	return false
}

// passes reports whether another step would have shown what the true one did. An action may show only once
// its questions are answered, so it follows the same seat's next decisions too.
func (w *witness) passes(at int, changed Step, r *record) bool {
	other := &w.other
	other.CopyFrom(&w.before)
	sound := w.run(other, changed, changed.Option, false, changed.outcomes(other))
	w.couldRepeat = w.couldRepeat || sound && changed.Act == nil && asksAgain(other, &w.before)
	if !sound || !asksAs(other, &w.now) || sum(w.position(other, &w.cramp)) != r.glance {
		return false // most differ at a glance, which needs no log
	}
	w.noteStretch(at)
	other = &vm.Machine{}
	other.CopyFrom(&w.before)
	limit := w.runs + maxStretchRuns
	w.otherPicks = picked(other, changed)
	return w.shown(other, changed) == w.stretch[0] && w.goesOn(at, 1, other, limit)
}

// shown takes a step, and sums what it shows.
func (w *witness) shown(m *vm.Machine, step Step) uint64 {
	if !w.run(m, step, step.Option, true, step.outcomes(m)) {
		return 0
	}
	return sum(w.step(m, &w.cramp))
}

// noteStretch lists what is shown by a step, and by those that another seat takes in a row from there.
func (w *witness) noteStretch(at int) {
	if len(w.stretch) > 0 {
		return
	}
	steps := w.history.steps[at:]
	w.truth.CopyFrom(&w.before)
	w.truePicks = 0
	for i, step := range steps[:min(len(steps), maxStretch)] {
		if i > 0 && (step.Act != nil || step.Seat != steps[0].Seat || step.Seat == w.player) {
			break
		}
		w.truePicks += picked(&w.truth, step)
		w.stretch = append(w.stretch, w.shown(&w.truth, step))
	}
}

// goesOn looks for answers with which a game shows the rest of the stretch, and leaves their end in w.other.
// If there are too many to try, there may well be some.
func (w *witness) goesOn(at, done int, m *vm.Machine, limit int) bool {
	if done == len(w.stretch) || w.runs > limit {
		w.other.CopyFrom(m)
		w.reached = at + done
		return true
	}
	step, options, next := w.history.steps[at+done], m.Decision().Options, &vm.Machine{}
	for first, i := step.Option, 0; i < options; i++ {
		step.Option = (first + i) % options
		next.CopyFrom(m)
		if w.shown(next, step) == w.stretch[done] && w.goesOn(at, done+1, next, limit) {
			w.otherPicks += picked(m, step)
			return true
		}
	}
	return false
}

func asksAs(a, b *vm.Machine) bool {
	return a.Status() == b.Status() && (a.Status() != vm.Deciding || a.Decision().Player == b.Decision().Player)
}
