package vm_test

import (
	"runtime"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/rulesets"
)

func seated(t *testing.T, files ...dsl.File) *vm.Machine {
	t.Helper()
	program, err := dsl.Parse(files...).Compile()
	if err != nil {
		t.Fatal(err)
	}
	m, err := seating.Set(program, 0, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	return m
}

func TestAGateRulerStateIsSmall(t *testing.T) {
	files, err := dsl.ReadDir(rulesets.Files, "gate-ruler")
	if err != nil {
		t.Fatal(err)
	}
	start := seated(t, files...)
	var bytes, slices uint64
	for seed := range uint64(20) {
		m, random := start.Clone(), vm.Generator(seed, 1)
		m.Seed(seed, 0)
		if err := m.Start(0); err != nil {
			t.Fatal(err)
		}
		for m.Status() == vm.Deciding {
			var before, after runtime.MemStats
			runtime.ReadMemStats(&before)
			m = m.Clone()
			runtime.ReadMemStats(&after)
			bytes, slices = max(bytes, after.TotalAlloc-before.TotalAlloc), max(slices, after.Mallocs-before.Mallocs)
			if _, err := m.PlayOut(&random, 25); err != nil {
				t.Fatal(err)
			}
		}
	}
	if t.Logf("a clone takes %d bytes in %d pieces", bytes, slices); bytes > 40<<10 || slices > 11 {
		t.Error("that is more than 40 KB, or more than one piece for the machine and each of its 10 slices")
	}
}

func TestALongEndlessLoopMeetsTheLimitInFewerRounds(t *testing.T) {
	const statements = 300
	for name, loop := range map[string]string{"while": "while true { %s }", "repeat": "repeat 2000000000 { %s }", "calls": "while true { long; long }"} {
		body := "first(seats).score += 1\n" + strings.Repeat("n = n * 3 % 7\n", statements)
		source := "game \"Endless\"\nplayers 1\nvar n: int\neffect long { " + body + " }\nphase game { " + strings.Replace(loop, "%s", body, 1) + " }"
		m := seated(t, dsl.File{Name: "endless.fuda", Text: source})
		if err := m.Start(0); err == nil || !strings.Contains(err.Error(), "loop for ever") {
			t.Errorf("%s: %v", name, err)
		}
		// A step stands for at most 32 instructions, and a statement is at least one.
		if done := m.Score(1) * statements; done == 0 || done > 32*vm.MaxSteps {
			t.Errorf("%s: it ran %d statements", name, done)
		}
	}
}

func TestAnEndlessLoopOverManyCardsMeetsTheLimitInFewerRounds(t *testing.T) {
	const cards = 900
	for _, work := range []string{"shuffle pile", "n = count(top(pile, 500))", "move each pile to heap; move each heap to pile"} {
		m := seated(t, dsl.File{Name: "heavy.fuda", Text: `game "Heavy"
players 1
limit objects 1024
var n: int
zone pile shared, hidden, ordered
zone heap shared, hidden, ordered
card "A": card
phase game { pile: 900 "A"; while true { first(seats).score += 1; ` + work + " } }"})
		if err := m.Start(0); err == nil || !strings.Contains(err.Error(), "loop for ever") {
			t.Errorf("%s: %v", work, err)
		}
		if handled := m.Score(1) * cards; handled == 0 || handled > 32*vm.MaxSteps {
			t.Errorf("%s: it went through %d cards", work, handled)
		}
	}
}
