package sample

import (
	"math"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A choice or a die can be kept in any register or private variable, and memory is untyped, so a secret
// cannot be found there. It is found where it is made: it is secret if another would have shown the same.
// In a large game it must also have left something else: see differs.

const (
	maxAlternatives = 1024
	// maxPairs is how many times two dice of a step are thrown again together.
	maxPairs       = 128
	maxStretchRuns = 2000
	// maxStretch is how many of a seat's decisions in a row are followed, to see whether a choice shows.
	maxStretch = 16
	// maxMisses is how many cards of a group are tried in a large game, if each plainly shows.
	maxMisses = 2
	// maxPassMisses is how often in all an action is tried there in place of a pass, if it has always shown.
	maxPassMisses = 4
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
func (w *witness) isSecretChoice(at int, r *record) bool {
	step, m := w.steps[at], &w.before
	if step.Act != nil || step.Seat == w.player {
		return false
	}
	blind := isUnseen(m, r.choice.ref, w.player) && (!w.small || r.definition == 0)
	var group *bc.OptionGroup
	misses := 0
	for number := range alternatives(step.Option, r.options) {
		other := describe(m, number)
		if other.group != group {
			group, misses = other.group, 0
		}
		alike := false
		if group == r.choice.group && other.ref != 0 && other.place == r.choice.place {
			if blind && isUnseen(m, other.ref, w.player) || other.value == r.choice.value && areCopies(m, other.ref, r.choice.ref) {
				continue
			}
			alike = m.Facts(other.ref).Definition() == r.trueName
		}
		pass := !w.small && r.choice.group.Decline && m.Prompt().Menu
		if misses >= maxMisses && !alike || pass && w.unlikePass[group] >= maxPassMisses {
			continue
		}
		changed := step
		changed.Option = number
		passes, shows := w.passes(at, changed, r)
		if pass && shows {
			w.unlikePass[group]++
		} else if pass {
			w.unlikePass[group] = math.MinInt32
		}
		if passes {
			return true
		}
		// What is chosen from the true group could show in part, unless nothing of it is left.
		aboutCards := other.ref != 0 || group.Options.Type.Base == bc.Definition
		if !w.small && shows && aboutCards && (group != r.choice.group || w.leaves(&w.other) == r.residue) {
			misses++
		}
	}
	return false
}

// differs reports whether two games that look the same would still differ once both were dealt anew.
func (w *witness) differs(a, b *vm.Machine) bool {
	return w.leaves(a) != w.leaves(b) || pool(a, w.player) != pool(b, w.player)
}

// lasts reports whether a game that has shown what the last step did can go on so, and then differs.
func (w *witness) lasts(at int, m *vm.Machine) bool {
	w.noteStretch(at)
	return w.goesOn(at, 1, m, w.runs+maxStretchRuns, false, false)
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
	var dice, truth []int
	for _, p := range r.picks {
		truth = append(truth, p.number)
	}
	changed := w.steps[at]
	for i, p := range r.picks {
		if p.ref == 0 && p.options > 1 {
			if p.shown = p.ofName && !w.small && w.makesShownCard(changed, truth, i, p); !p.shown {
				dice = append(dice, i)
			}
		}
	}
	passes := func() bool {
		passes, _ := w.passes(at, changed, r)
		return passes && !w.reorders(changed, r)
	}
	random, tries := vm.Generator(0, 0), 0
	// A set-up that picks many names, as of a market's piles, is slow to repeat. Their order is probed apart.
	names := len(dice) > 3 && !slices.ContainsFunc(dice, func(die int) bool { return !r.picks[die].ofName })
	for _, die := range dice {
		for number := range alternatives(truth[die], r.picks[die].options) {
			if names && number != (truth[die]+1)%r.picks[die].options {
				break
			}
			changed.Chance = slices.Clone(truth)
			changed.Chance[die] = number
			if tries++; tries > 8*maxAlternatives || passes() {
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
		if !slices.Equal(changed.Chance, truth) && passes() {
			return true
		}
	}
	return false
}

// makesShownCard reports whether a die of names has made a card that the player sees: with another throw,
// they see fewer of that name.
func (w *witness) makesShownCard(step Step, truth []int, die int, p *pick) bool {
	const tries = 6 // a later die may throw the name instead
	count := func(m *vm.Machine) (cards int64) {
		for slot := range m.Slots() {
			o := m.At(slot)
			cards += state.Truth(o.Definition() == p.definition && o.Ref() != 0 && o.Known()>>w.player&1 != 0)
		}
		return cards
	}
	cards := count(&w.now)
	for try := 1; try < min(p.options, tries) && cards > count(&w.before); try++ {
		step.Chance = slices.Clone(truth)
		step.Chance[die] = (p.number + max(try, try*p.options/tries)) % p.options
		w.other.CopyFrom(&w.before)
		if w.run(&w.other, step, step.Option, false, step.outcomes(&w.other)) && count(&w.other) < cards {
			return true
		}
	}
	return false
}

// passes reports whether another step would have shown what the true one did. An action may show only once
// its questions are answered, so it follows the same seat's next decisions too. shows says that the step
// itself is plainly another, and leaves it in w.other.
func (w *witness) passes(at int, changed Step, r *record) (passes, shows bool) {
	other := &w.other
	other.CopyFrom(&w.before)
	sound := w.run(other, changed, changed.Option, false, changed.outcomes(other))
	w.couldRepeat = w.couldRepeat || sound && changed.Act == nil && asksAgain(other, &w.before)
	// Most differ at a glance, which needs no log.
	if !sound || !asksAs(other, &w.now) || other.Outline(w.player) != w.now.Outline(w.player) {
		return false, sound
	}
	if !w.small && !w.differs(other, &w.now) {
		return false, false
	}
	if sum(w.position(other, &w.cramp)) != w.glance(r) {
		return false, true
	}
	w.noteStretch(at)
	other.CopyFrom(&w.before)
	if !w.run(other, changed, changed.Option, true, changed.outcomes(other)) || w.outline(other) != w.stretch[0] {
		return false, true
	}
	ofNumbers := changed.Act != nil || r.choice.ref == 0
	if passes = w.goesOn(at, 1, other, w.runs+maxStretchRuns, w.small, ofNumbers); !passes && len(w.stretch) > 1 {
		w.noteLate(at, changed, r)
	}
	return passes, false
}

// shown takes a step, and sums what it shows.
func (w *witness) shown(m *vm.Machine, step Step) uint64 {
	if !w.run(m, step, step.Option, true, step.outcomes(m)) {
		return 0
	}
	return sum(w.step(m, &w.cramp))
}

// noteStretch outlines a step, and those that the same other seat takes in a row from there; in a large
// game, the other seats' answers up to the next menu. It leaves their end in w.truth.
func (w *witness) noteStretch(at int) {
	if len(w.stretch) > 0 {
		return
	}
	steps, m := w.steps[at:], &w.truth
	m.CopyFrom(&w.before)
	w.truePicks, w.sightedSoon = w.truePicks[:0], w.sightedSoon[:0]
	for i, step := range steps[:min(len(steps), maxStretch)] {
		ends := w.small && step.Seat != steps[0].Seat || !w.small && i > 0 && m.Prompt().Menu
		if i > 0 && (step.Act != nil || step.Seat == w.player || ends) {
			break
		}
		if w.truePicks = append(w.truePicks, offer{}); step.Act == nil {
			w.truePicks[i] = describe(m, step.Option)
		}
		w.run(m, step, step.Option, true, step.outcomes(m))
		w.stretch = append(w.stretch, w.outline(m))
	}
}

// goesOn looks for answers with which a game shows the rest of the stretch. If there are too many to try, there
// may well be some. Unless it is to try all, or all that are no cards, it stays as near the true ones as it can.
func (w *witness) goesOn(at, done int, m *vm.Machine, limit int, all, allNumbers bool) bool {
	if w.runs > limit {
		return true
	} else if done == len(w.stretch) {
		return (all || w.differs(m, &w.truth)) && sum(w.position(m, &w.cramp)) == sum(w.position(&w.truth, &w.cramp))
	}
	for len(w.deeper) < done {
		w.deeper = append(w.deeper, &vm.Machine{})
	}
	step, options, next := w.steps[at+done], m.Decision().Options, w.deeper[done-1]
	first, tries := w.nearest(m, done), 1
	if all || allNumbers && w.truePicks[done].ref == 0 {
		tries = options
	}
	for i := range tries {
		step.Option = (first + i) % options
		next.CopyFrom(m)
		if w.run(next, step, step.Option, true, step.outcomes(next)) && w.outline(next) == w.stretch[done] &&
			w.goesOn(at, done+1, next, limit, all, allNumbers) {
			return true
		}
	}
	return false
}

// nearest returns the option that is the true answer to a step of the stretch, or else one to an earlier step.
func (w *witness) nearest(m *vm.Machine, done int) (best int) {
	latest := -1
	for number := range m.Decision().Options {
		o := describe(m, number)
		for i := done; i > latest; i-- {
			if truth := w.truePicks[i]; truth.ref == o.ref && truth.value == o.value && (truth.group == o.group || o.ref != 0) {
				best, latest = number, i
			}
		}
	}
	return best
}

func asksAs(a, b *vm.Machine) bool {
	return a.Status() == b.Status() && (a.Status() != vm.Deciding || a.Decision().Player == b.Decision().Player)
}
