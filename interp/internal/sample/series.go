package sample

import "github.com/fuda/fuda/interp/internal/vm"

// A seat that picks any number of cards in secret is asked one question again and again, and nothing
// shows until it is done. How often is then a secret too, so such a series is played again as a whole.

const (
	seriesProbes = 8
	maxSeries    = 64 // answers
	maxWalks     = 32
)

// asksAgain reports whether a game has come back to the question that was open in another.
func asksAgain(m, before *vm.Machine) bool {
	return m.Status() == vm.Deciding && m.Decision().Player == before.Decision().Player && m.Prompt() == before.Prompt()
}

// noteSeries comes after a step. If it has ended a series that could have had another length, it marks
// the records, and returns where the series began. Otherwise it returns -1.
func (w *witness) noteSeries(at int, r *record) (first int) {
	step := w.steps[at]
	if step.Act != nil || step.Seat == w.player || !w.small && w.before.Prompt().Menu {
		w.answers = 0
		return -1
	}
	if asksAgain(&w.now, &w.before) && r.picks == nil && w.now.Outline(w.player) == w.before.Outline(w.player) {
		w.other.CopyFrom(&w.before)
		if idle := sum(w.position(&w.before, &w.cramp)); w.shown(&w.other, step) == idle {
			if w.answers++; w.answers == 1 {
				w.series.CopyFrom(&w.before)
			}
			return -1
		}
	}
	answers, start := w.answers, &w.series
	if w.answers = 0; answers == 0 && !w.couldRepeat {
		return -1
	} else if answers == 0 {
		start.CopyFrom(&w.before)
	}
	w.other.CopyFrom(&w.before)
	idle, want, random := sum(w.position(start, &w.cramp)), w.shown(&w.other, step), vm.Generator(0, 0)
	for range seriesProbes {
		w.other.CopyFrom(start)
		for n := 0; n < maxSeries; n++ {
			step.Option = vm.Below(random.Uint64(), w.other.Decision().Options)
			shown := w.shown(&w.other, step)
			if shown == want && n != answers && (w.small || w.lasts(at, &w.other)) {
				for i := at - answers; i < at; i++ {
					w.records[i].seriesEnd, w.records[i].secretChoice = at, true
				}
				r.seriesEnd, r.secretChoice = at, true
				return at - answers
			}
			if shown != idle || !asksAgain(&w.other, start) {
				break
			}
		}
	}
	return -1
}

// inSeries reports whether a step is played again as part of a whole series.
func (r *replay) inSeries(at int) bool { return r.witness.records[at].seriesEnd != 0 }

// walk gives a series' answers at random, until they show what the true ones did. Its guess is a seed.
func (r *replay) walk(at int, before, m *vm.Machine) (least int) {
	random, idle := r.mixer(spot{at, 0}), sum(r.position(before, &r.cramp))
	least = far
	for range maxWalks {
		m.CopyFrom(before)
		for r.lead[at] = nil; len(r.lead[at]) < maxSeries; {
			option := vm.Below(random.Uint64(), m.Decision().Options)
			if !r.small {
				option = r.trueCardFor(at, m, option)
			}
			distance := r.try(at, m, option)
			if least = min(least, distance); least == 0 {
				return 0
			}
			taken := r.taken[at-r.from]
			if distance == far || sum(r.facts) != idle || !asksAgain(m, before) || len(taken.Chance) > 0 {
				break
			}
			r.lead[at] = append(r.lead[at], Step{Seat: taken.Seat, Option: taken.Option})
		}
	}
	return least
}

// trueCardFor replaces the pick of an unseen card by that of one which the series has truly picked, if there is
// one left. That tells nothing, since they are dealt anew, and the card may yet be shown.
func (r *replay) trueCardFor(end int, m *vm.Machine, option int) int {
	picked, first := describe(m, option), end
	for first > r.from && r.witness.records[first-1].seriesEnd == end {
		first--
	}
	for at := first; at <= end && isUnseen(m, picked.ref, r.player); at++ {
		for number := range m.Decision().Options {
			o := describe(m, number)
			if o.ref == r.witness.records[at].choice.ref && o.place == picked.place && isUnseen(m, o.ref, r.player) {
				return number
			}
		}
	}
	return option
}

// steps lists what it has last played.
func (r *replay) steps() (steps []Step) {
	for i, step := range r.taken {
		at := r.from + i
		if r.inSeries(at) && r.witness.records[at].seriesEnd != at {
			continue
		}
		step.Chance = append([]int(nil), step.Chance...)
		steps = append(append(steps, r.lead[at]...), step)
	}
	return steps
}
