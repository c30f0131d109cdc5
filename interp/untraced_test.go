package interp_test

import (
	"io/fs"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/rulesets"
)

// outline plays at random, and lists each decision's seat and size, then the scores.
func outline(t *testing.T, program *dsl.Program, seed uint64, logged bool) (steps []int) {
	m, err := seating.Set(program, 0, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	if logged {
		m.KeepTrace()
	}
	m.Seed(seed, 0)
	random := rand.New(rand.NewPCG(seed, 0))
	for err = m.Start(0); err == nil && m.Status() == vm.Deciding; err = m.Choose(random.IntN(m.Decision().Options)) {
		if steps = append(steps, m.Decision().Player, m.Decision().Options); logged {
			m.Trace.Seal()
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	for seat := range m.Seats() {
		steps = append(steps, int(m.Score(seat+1)))
	}
	return steps
}

// Playouts run a second assembly of the program, without the log's code.
func TestPlayoutsPlayTheSameGame(t *testing.T) {
	games, err := fs.ReadDir(rulesets.Files, ".")
	if err != nil {
		t.Fatal(err)
	}
	for _, game := range games {
		t.Run(game.Name(), func(t *testing.T) {
			t.Parallel()
			program := compileDir(t, rulesets.Files, game.Name())
			for seed := range uint64(5) {
				if diff := cmp.Diff(outline(t, program, seed, true), outline(t, program, seed, false)); diff != "" {
					t.Fatalf("seed %d (-logged +playout):\n%.500s", seed, diff)
				}
			}
		})
	}
}
