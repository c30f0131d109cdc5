package bot

import (
	"math/bits"

	"github.com/fuda/fuda/interp/internal/vm"
)

// result is what one playout has given one player. The zero value is a playout that failed, which
// is worth as little as a loss.
type result struct {
	ended, cut        bool
	won               bool
	outcome           float64 // 1 for a win, and an even share for a draw
	score, evaluation int64
}

// tally adds up results.
type tally struct {
	tries, ended, cut, wins int
	outcomes                float64
	scores, evaluations     int64
	finalEvaluations        int64 // of the games that ended, which only people read
}

func (t *tally) add(r result) {
	t.tries++
	switch {
	case r.ended:
		t.ended, t.outcomes, t.scores = t.ended+1, t.outcomes+r.outcome, t.scores+r.score
		t.finalEvaluations += r.evaluation
	case r.cut:
		t.cut, t.evaluations = t.cut+1, t.evaluations+r.evaluation
	}
	if r.won {
		t.wins++
	}
}

// scale has the extremes of a player's results in this search. Rulesets count in units of their
// own, so nothing else says what is much.
type scale struct {
	scores, evaluations span
	// upset says that some game was not won by its highest scores.
	upset  bool
	latest result
}

type span struct {
	seen      bool
	low, high int64
}

func (s *span) cover(n int64) {
	if !s.seen {
		*s = span{true, n, n}
	}
	s.low, s.high = min(s.low, n), max(s.high, n)
}

// shares maps each of so many numbers to 0..1, given their sum, and returns the new sum.
func (s span) shares(sum int64, count int, ifLevel float64) float64 {
	if s.low == s.high {
		return ifLevel
	}
	return float64(sum-int64(count)*s.low) / float64(s.high-s.low)
}

// value is a tally's mean, from 0 to 1. Where scores alone decide the game, a player plays
// mostly for its score. Otherwise any win is above any unfinished game, and that above any loss.
func (s *scale) value(t *tally) float64 {
	if t.tries == 0 {
		return 0
	}
	forScore := 0.875
	if s.upset || s.evaluations.seen {
		forScore = 0.25
	}
	ended := float64((1-forScore)*t.outcomes) + float64(forScore*s.scores.shares(t.scores, t.ended, t.outcomes))
	cut := float64(float64(t.cut)/4) + float64(s.evaluations.shares(t.evaluations, t.cut, float64(t.cut)/2)/2)
	return (ended + cut) / float64(t.tries)
}

func (s *scale) rate(move *Move, t *tally) {
	move.Tries, move.Wins, move.Value = t.tries, t.wins, s.value(t)
	move.Evaluation = float64(t.evaluations+t.finalEvaluations) / float64(max(t.ended+t.cut, 1))
}

// judge gives a player the result of the game as it stands. The game may have failed before, and
// the evaluation can fail it too.
func (s *search) judge(player int, sound bool) (stillSound bool) {
	m, scale := &s.game, &s.scales[player]
	if scale.latest = (result{}); !sound {
		return false
	}
	if m.Status() != vm.Over {
		points, err := m.Evaluate(player)
		if err == nil {
			scale.evaluations.cover(points)
			scale.latest = result{cut: true, evaluation: points}
		}
		return s.cramp.Sound(err)
	}
	if m.Winners() == 0 && !m.LostByAll() {
		// Where a game has its own idea of a good position, as one that all win or lose together has, that
		// tells a good end from a bad one.
		if points, err := m.Evaluate(player); s.cramp.Sound(err) && points != m.Score(player) {
			scale.evaluations.cover(points)
			scale.latest = result{cut: true, evaluation: points}
			return true
		}
	}
	r := result{ended: true, won: m.Winners()>>player&1 != 0, score: m.Score(player)}
	if player == s.player {
		if points, err := m.Evaluate(player); s.cramp.Sound(err) { // the result stands without it
			r.evaluation = points
		}
	}
	if r.won {
		r.outcome = 1
	} else if m.Winners() == 0 && !m.LostByAll() {
		r.outcome = 1 / float64(m.Seats())
	}
	scale.scores.cover(r.score)
	scale.latest, scale.upset = r, scale.upset || isUpset(m)
	return true
}

func isUpset(m *vm.Machine) bool {
	if m.Winners() == 0 {
		return false
	}
	winning := m.Score(bits.TrailingZeros64(uint64(m.Winners())))
	for player := 1; player <= m.Seats(); player++ {
		if m.Winners()>>player&1 == 0 && m.Score(player) >= winning {
			return true
		}
	}
	return false
}
