package sample

import (
	"math/rand/v2"
	"slices"

	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A rule can copy something from an unseen card into a variable, where a new deal would not reach it. Such
// a step is found by taking it with other unseen cards: it shows the same, and leaves other values. That is
// too slow for every step. It is done when a value is new in a place that has seldom had one, or that has
// been found to get them so.

// probes says, by keeper, how often a place is given a new value before it is taken to be harmless, and how
// many tries each probe has.
var probes = [...]struct{ values, tries int }{
	state.Elsewhere: {1, 4}, state.OnTable: {8, 8}, state.OnObject: {2, 4}, state.Unsuspected: {},
}

const (
	// manyTries is for a probe in which some try has left other values, but has not shown the same.
	manyTries = 24
	always    = -1
)

// probeCards comes after each step, and marks its record if it copies from unseen cards.
func (w *witness) probeCards(at int, r *record) {
	tries, sure := 0, false
	if w.places = w.places[:0]; w.copying[r.choice.group] {
		tries = manyTries
	}
	for _, now := range w.residue {
		if probe := probes[now.Keeper]; !slices.Contains(w.lastResidue, now) && w.probes[now.Where] < probe.values {
			tries, w.places = max(tries, probe.tries), append(w.places, now.Where)
			sure = sure || w.probes[now.Where] == always
		}
	}
	if tries == 0 {
		return
	}
	sighted := w.sighted
	if w.small || questionsOther(&w.now, w.player) {
		w.noteStretch(at)
		sighted = w.sightedSoon
	}
	before := listUnseen(nil, &w.before, w.player)
	for i := range before {
		before[i].shown = slices.Contains(sighted, int(before[i].slot))
	}
	if len(before) < 2 && !slices.ContainsFunc(r.picks, func(p *pick) bool { return p.ref != 0 && !p.shown }) {
		return
	}
	if sure {
		r.before = before
		return
	}
	for _, where := range w.places {
		w.probes[where]++
	}
	random := vm.Generator(uint64(at), 0)
	for try := 0; try < tries; try++ {
		start := random
		if !w.runScrambled(at, r, before, false, &random) || w.leaves(&w.other) == r.residue {
			continue
		}
		tries = manyTries
		w.noteStretch(at)
		if asksAs(&w.other, &w.now) && w.runScrambled(at, r, before, true, &start) && w.outline(&w.other) == w.stretch[0] &&
			w.lasts(at, &w.other) {
			w.suspect(r)
			r.before = before
			return
		}
	}
}

// suspect takes each variable in which w.other differs for a copy from now on. Steps of the same kind are probed,
// since they may write a value that was there before; but not for the marks of cards, which come and go all the time.
func (w *witness) suspect(r *record) {
	w.leaves(&w.other)
	for _, pair := range [][2][]state.Unshown{{w.residue, w.unshown}, {w.unshown, w.residue}} {
		for _, part := range pair[0] {
			if slices.Contains(pair[1], part) {
				continue
			}
			if part.Keeper == state.OnTable || part.Keeper == state.OnObject {
				w.probes[part.Where] = always
			}
			if part.Keeper != state.OnObject {
				w.copying[r.choice.group] = true
			}
		}
	}
}

// runScrambled takes the last step in w.other, with other unseen cards.
func (w *witness) runScrambled(at int, r *record, before []unseenCard, logged bool, random *rand.PCG) bool {
	// A game that could never be must not be what asks for more room.
	defer func(err error) { w.cramp.Err = err }(w.cramp.Err)
	m, step, picks := &w.other, w.steps[at], r.picks
	m.CopyFrom(&w.before)
	w.unseen = append(w.unseen[:0], before...)
	w.guessLists(m, w.unseen, before, random)
	scramble(m, w.unseen, before, false, random)
	return w.run(m, step, step.Option, logged, func(options int) (number int) {
		if w.cards, _ = drawnFrom(w.cards[:0], m, w.player); len(w.cards) > 0 {
			number = drawAs(m, w.cards, picks, random)
		} else if len(picks) > 0 {
			number = picks[0].number % options
		}
		picks = picks[min(1, len(picks)):]
		return number
	})
}
