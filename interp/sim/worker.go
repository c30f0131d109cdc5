package sim

import (
	"fmt"
	"math/bits"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/internal/table"
	"github.com/fuda/fuda/interp/internal/vm"
)

// maxDecisions ends a game that random play would never end.
const maxDecisions = 1_000_000

// tally holds exact integers, so the order in which games are added does not matter.
type tally struct {
	finished, errors, draws int
	decisions               int64
	wins                    []int
	scores, sums            []int64
	squares                 []wideSum
	failures                []Failure
}

// wideSum is a sum of 128 bits.
type wideSum struct{ high, low uint64 }

func (s *wideSum) add(other wideSum) {
	var carry uint64
	s.low, carry = bits.Add64(s.low, other.low, 0)
	s.high += other.high + carry
}

func (s wideSum) value() float64 { return float64(float64(s.high)*(1<<64)) + float64(s.low) }

func (t *tally) add(other *tally) {
	t.finished, t.errors, t.draws = t.finished+other.finished, t.errors+other.errors, t.draws+other.draws
	t.decisions, t.failures = t.decisions+other.decisions, append(t.failures, other.failures...)
	for seat := range t.wins {
		t.wins[seat] += other.wins[seat]
		t.scores[seat] += other.scores[seat]
	}
	for i := range t.sums {
		t.sums[i] += other.sums[i]
		t.squares[i].add(other.squares[i])
	}
}

// worker plays games one after another in the same storage.
type worker struct {
	tally
	program  *dsl.Program
	start    *vm.Machine
	game     vm.Machine
	seed     uint64
	measured []int64
}

func newWorker(program *dsl.Program, start *vm.Machine, seed uint64) *worker {
	seats, measures := start.Seats(), len(start.Program.Measures)
	return &worker{
		tally:   tally{wins: make([]int, seats), scores: make([]int64, seats), sums: make([]int64, measures), squares: make([]wideSum, measures)},
		program: program, start: start, seed: seed, measured: make([]int64, measures),
	}
}

func (w *worker) play(number int) {
	m := &w.game
	if err := w.playOut(uint64(number)); err != nil {
		if w.errors++; len(w.failures) < maxFailures {
			w.failures = append(w.failures, Failure{number, table.Located(w.program, err).Error()})
		}
		return
	}
	if w.finished++; m.Winners() == 0 {
		w.draws++
	}
	for seat := range w.wins {
		w.wins[seat] += int(m.Winners() >> (seat + 1) & 1)
		w.scores[seat] += m.Score(seat + 1)
	}
	for i, value := range w.measured {
		w.sums[i] += value
		w.squares[i].add(wideSum{low: uint64(value * value)})
	}
}

// playOut plays the game of that number, which depends on the seed and the number alone.
func (w *worker) playOut(number uint64) (err error) {
	m, bots := &w.game, vm.Generator(w.seed, 2*number+1)
	m.CopyFrom(w.start)
	m.Seed(w.seed, 2*number)
	if m.AskChance = false; m.Status() == vm.Deciding && m.Decision().Player == 0 {
		err = m.Roll()
	}
	for left := maxDecisions; err == nil && m.Status() == vm.Deciding; left-- {
		if left == 0 {
			return fmt.Errorf("the game has not ended after %d decisions", maxDecisions)
		}
		w.decisions++
		err = m.Choose(vm.Below(bots.Uint64(), m.Decision().Options))
	}
	for i := 0; err == nil && i < len(w.measured); i++ {
		var value []int64
		if value, err = m.Eval(m.Program.Measures[i].Func); err == nil {
			w.measured[i] = value[0]
		}
	}
	return err
}
