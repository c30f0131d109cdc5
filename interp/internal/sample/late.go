package sample

import "math"

// A die or an answer may show only after the same seat's next answers. A replay that has it as it was then fails at
// a later step, where it could have made up for another secret. So the replay goes back, and tries the others there.

// late is a step whose number shows only in a later one.
type late struct {
	step, until int
	ofDice      bool // or of its choice
}

// noteLate comes when another number has shown what a step did, but not what the rest of its stretch did.
func (w *witness) noteLate(at int, changed Step, r *record) {
	ofDice := changed.Option == w.steps[at].Option
	if ofDice || r.choice.ref == 0 && !w.before.Prompt().Menu {
		r.late = late{at, at + len(w.stretch), ofDice}
	}
}

// lateBefore finds the nearest such step of the replay whose number may show in another.
func (r *replay) lateBefore(failed int) (l late, found bool) {
	for at := failed - 1; at >= max(r.from, failed-maxStretch); at-- {
		record := &r.witness.records[at]
		guessed := record.late.ofDice && record.secretDice || !record.late.ofDice && record.secretChoice
		if failed < record.late.until && !guessed && r.before[at-r.from] != nil {
			return record.late, true
		}
	}
	return l, false
}

// goBack reports whether the replay now fits up to a step that has failed. If not, it is as it was but for r.now.
func (r *replay) goBack(failed int) bool {
	l, found := r.lateBefore(failed)
	if !found || r.fruitlessLate[failed] >= maxFruitless {
		return false
	}
	ways, was := r.witness.records[l.step].options, r.turns[l.step]
	if l.ofDice {
		ways = r.witness.records[l.step].throws()
	}
	if !r.trusting && ways <= fewWays {
		return false // the search guesses it
	}
	fits := func(turn int) bool {
		r.turns[l.step] = turn
		r.now.CopyFrom(r.before[l.step-r.from])
		for at := l.step; at <= failed; at++ {
			if r.advance(at) > 0 {
				return false
			}
		}
		return true
	}
	for turn := range alternatives(was, ways) {
		if fits(turn) {
			r.fruitlessLate[failed] = math.MinInt32
			return true
		}
	}
	r.fruitlessLate[failed]++
	return fits(was)
}
