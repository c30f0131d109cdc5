package sample

import (
	"slices"

	"github.com/fuda/fuda/interp/internal/audit"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A replay with every guess drawn at random seldom shows what the true game did. So the search changes a
// guess or two at a time, and keeps a change unless the replay then fails earlier, or by more. It starts
// from no true secret, so where it ends tells none.

const (
	// short is the most steps of a history that is searched without trusting the true game or learning bans.
	short = 8
	// firstPatience is how many changes in a row may bring no progress. It doubles with each new start.
	firstPatience = 400
)

type search struct {
	replay
	auditor  audit.Auditor
	promises bool         // whether the ruleset's invariants must hold at the end
	asked    map[int]bool // the steps from which bans have been learnt after a change
	learning bool
	lost     bool // it has been carried on to a step that it could not be made to fit
	saved    [][]guess
	free     []spot
	probe    [2]vm.Machine

	route     route
	savedWays []uint32
	names     []int32
}

// begin takes some steps, from a checkpoint on.
func (s *search) begin(w *witness, from, end int, small bool) {
	steps := end - from
	s.end, s.lead, s.news, s.stats = end, map[int][]Step{}, resized(s.news, steps), w.stats
	s.witness, s.from, s.small, s.player, s.context = w, from, small, w.player, w.context
	s.lost, s.fruitless, s.fruitlessLate, s.turns = false, map[int]int{}, map[int]int{}, map[int]int{}
	s.runs, s.cramp, s.banned, s.asked = 0, vm.Cramp{}, map[spot][]int32{}, map[int]bool{}
	s.trusting, s.learning = !small || steps > short && !w.hasSecrets, small && steps > short
	s.guesses, s.saved, s.taken = resized(s.guesses, steps), resized(s.saved, steps), resized(s.taken, steps)
	if s.before = resized(s.before, steps); !small {
		clear(s.before[1:])
	}
	if s.before[0] == nil {
		s.before[0] = &vm.Machine{}
	}
	s.promises = small && w.cramp.Sound(s.auditor.Promises(&w.now))
}

func resized[T any](list []T, n int) []T {
	return append(list[:cap(list)], make([]T, max(n-cap(list), 0))...)[:n]
}

// find looks for a replay that shows what the true game did, and leaves its end in s.now. It gives up
// once so many steps have been played in all.
func (s *search) find(seed uint64, limit int) bool {
	s.random, s.dealer = vm.Generator(seed, 0), vm.Generator(seed, 1)
	for patience := firstPatience; s.runs < limit && s.cramp.Err == nil; patience *= 2 {
		s.before[0].CopyFrom(s.witness.checkpoints[s.from])
		s.before[0].Seed(seed, 2)
		for i := range s.guesses {
			s.guesses[i] = s.guesses[i][:0]
		}
		if s.small {
			s.beginRoute()
		}
		stop := limit
		if !s.trusting {
			stop = s.runs + (limit-s.runs)/3
		}
		if s.climb(patience, stop) {
			return true
		}
		// What helps may also be what stands in the way.
		s.trusting = s.trusting || s.runs >= stop || len(s.guesses) > short || patience > firstPatience
		if len(s.banned) > 0 {
			s.banned, s.asked, s.learning = map[spot][]int32{}, map[int]bool{}, patience == firstPatience
		}
	}
	return false
}

// extend takes a replay of a large game on to a later step. It reports whether the replay still fits.
func (s *search) extend(end, budget int) bool {
	s.context = s.witness.context
	for !s.lost && s.end < end {
		s.end++
		s.guesses, s.saved = append(s.guesses, nil), append(s.saved, nil)
		s.taken, s.before = append(s.taken, Step{}), append(s.before, nil)
		s.news = append(s.news, nil)
		if s.advance(s.end-1) > 0 {
			s.lost = !s.climb(firstPatience, s.runs+budget)
		}
	}
	return !s.lost
}

// score is play, with the invariants as a last step.
func (s *search) score(from int) (failed, distance int) {
	failed, distance = s.play(from)
	if distance == 0 && s.promises && !s.cramp.Sound(s.auditor.Promises(&s.now)) {
		return failed - 1, 1
	}
	return failed, distance
}

func (s *search) climb(patience, limit int) (found bool) {
	const beforeLearning = 2
	failed, distance := s.score(s.from)
	valid := failed // the steps up to this one start as the guesses say
	for stuck := 0; distance > 0; stuck++ {
		if stuck == patience || s.runs >= limit || s.cramp.Err != nil {
			return false
		}
		if stuck == beforeLearning && s.learning && valid < failed {
			if failed, distance = s.score(valid); distance == 0 {
				return true // a guess that was drawn again has fitted
			}
			valid = failed
		}
		copyGuesses(s.saved, s.guesses)
		if stuck == beforeLearning && s.learning {
			s.learn(failed)
			copyGuesses(s.guesses, s.saved)
		}
		changed, rerouted, ok := failed, false, false
		if s.savedWays = append(s.savedWays[:0], s.route.ways...); s.small && stuck%3 == 2 {
			changed, rerouted = s.reroute(failed)
		}
		if !rerouted {
			changed, ok = s.mend(failed)
		}
		if !rerouted && (!ok || stuck%2 == 1) {
			if changed, ok = s.change(failed, changed); !ok && (!s.small || len(s.route.telling) == 0) {
				return false
			}
		}
		changed = min(changed, valid)
		at, by := s.score(changed)
		switch {
		case at < failed || at == failed && by > distance:
			// A step that was passed by luck has its own objections to the new cards.
			if at < failed && len(s.banned) > 0 && !s.asked[at] {
				s.asked[at] = true
				s.learn(at)
			}
			if rerouted {
				copy(s.route.ways, s.savedWays)
				s.takeRoute(failed)
			}
			copyGuesses(s.guesses, s.saved)
			valid = changed
			continue
		case at > failed:
			stuck = -1
		}
		failed, distance, valid = at, by, at
	}
	return true
}

func copyGuesses(to, from [][]guess) {
	for i := range from {
		to[i] = append(to[i][:0], from[i]...)
	}
}

// listFree lists the guesses up to a step that could be others, the latest last.
func (s *search) listFree(failed int, wanted func(spot, *guess) bool) {
	s.free = s.free[:0]
	for step := s.from; step <= failed; step++ {
		for index := range s.guesses[step-s.from] {
			if at := (spot{step, index}); s.guess(at).free && wanted(at, s.guess(at)) {
				s.free = append(s.free, at)
			}
		}
	}
}

// change has some guesses drawn again, recent ones more often. It returns the first step that is then
// changed, if that is before another.
func (s *search) change(failed, first int) (_ int, ok bool) {
	// Every option of the step that fails has been tried.
	s.listFree(failed, func(at spot, _ *guess) bool { return at != spot{failed, 0} || s.inSeries(failed) })
	for more := len(s.free) > 0; more; more = s.below(4) == 0 {
		i := s.below(len(s.free))
		if s.below(2) == 0 {
			for i = len(s.free) - 1; i > 0 && s.below(2) == 0; {
				i--
			}
		}
		s.guess(s.free[i]).value, first = 0, min(first, s.free[i].step)
	}
	return first, len(s.free) > 0
}

// mend has the drawn cards change places, so that none is banned where it is. It returns the first step
// that is changed, or the one that fails.
func (s *search) mend(failed int) (first int, changed bool) {
	if first = failed; len(s.banned) == 0 {
		return first, false
	}
	s.listFree(failed, func(_ spot, g *guess) bool { return g.slot != 0 })
	allows := func(at spot, definition int32) bool { return !slices.Contains(s.banned[at], definition) }
	for round, wrong := 0, true; wrong && round < 8; round++ {
		wrong = false
		for _, at := range s.free {
			g := s.guess(at)
			if g.value == 0 || allows(at, g.value) {
				continue
			}
			changed, first = true, min(first, at.step)
			// A partner that takes this card is best; any other passes the trouble on.
			partner, fits, start := spot{}, false, s.below(len(s.free))
			for i := 0; i < len(s.free) && !fits; i++ {
				if other := s.free[(start+i)%len(s.free)]; s.guess(other).value != 0 && allows(at, s.guess(other).value) {
					partner, fits = other, allows(other, g.value)
				}
			}
			if partner.index == 0 || s.hasUndrawn() && (!fits || s.below(2) == 0) {
				g.value = 0
				continue
			}
			other := s.guess(partner)
			g.value, other.value, wrong, first = other.value, g.value, wrong || !fits, min(first, partner.step)
		}
	}
	return first, changed
}

// hasUndrawn reports whether any shuffled cards are left, for which a banned one can be changed.
func (s *search) hasUndrawn() bool {
	m := &s.witness.now
	return m.Overlap(m.Layout().Loose, m.Layout().Loose)
}
