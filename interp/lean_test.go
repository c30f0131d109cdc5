package interp_test

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/gamegen"
)

// wantSame is cmp.Diff, which is slow on views, only where they differ.
func wantSame(t *testing.T, what string, want, got any) {
	t.Helper()
	if !reflect.DeepEqual(want, got) {
		t.Fatalf("%s (-want +got):\n%s", what, cmp.Diff(want, got))
	}
}

func savedSteps(t *testing.T, g *interp.Game) any {
	var save struct{ Steps any }
	must(t, json.Unmarshal([]byte(saveText(t, g)), &save))
	return save.Steps
}

// playsAsTheReference compares a lean game and a playout with the reference mode, until a rule fails.
func playsAsTheReference(t *testing.T, program *dsl.Program, setup interp.Setup, steps int) {
	reference, err := interp.NewInReference(program, setup)
	if err != nil {
		return
	}
	lean, random := start(t, program, setup), rand.New(rand.NewPCG(setup.Seed, 1))
	playout, err := interp.NewPlayout(program, setup)
	must(t, err)
	for step := 0; step < steps && !reference.Over(); step++ {
		at, viewer := fmt.Sprint("step ", step), interp.Viewer(random.IntN(lean.Players()+2)-2)
		want, err := reference.View(viewer)
		if err != nil {
			return
		}
		wantSame(t, at, want, viewOf(t, lean, viewer))
		decision := reference.Decision()
		if step%2 == 0 { // or Choose has to find the option by itself
			wantSame(t, at, decision, lean.Decision())
		}
		option := random.IntN(len(decision.Options))
		seat, options := playout.Asked()
		action, card := playout.Option(option)
		chosen := decision.Options[option]
		wantSame(t, at, []any{decision.Seat, len(decision.Options), chosen.Action, chosen.Card}, []any{seat, options, action, card})
		if reference.Choose(option) != nil {
			return
		}
		must(t, lean.Choose(option))
		must(t, playout.Choose(option))
	}
	wantSame(t, "the playout's result", reference.Result(), playout.Result())
	wantSame(t, "the journal", savedSteps(t, reference), savedSteps(t, lean))
	replayed, err := playout.Game()
	must(t, err)
	wantSame(t, "the playout's log", reference.Log(interp.Judge, 0), replayed.Log(interp.Judge, 0))
}

func TestShortcutsOfAStepAgreeWithTheReference(t *testing.T) {
	t.Parallel()
	eachShippedTable(t, func(t *testing.T, program *dsl.Program, players int) {
		playsAsTheReference(t, program, interp.Setup{Players: players, Seed: 1}, 80)
	})
	small, _ := inBothRooms(t, swarm)
	playsAsTheReference(t, small, interp.Setup{Seed: 2}, 10)
	secrets, err := filepath.Glob("testdata/corpus/secrets/*.fuda")
	must(t, err)
	for _, path := range secrets {
		name := strings.TrimSuffix(filepath.Base(path), ".fuda")
		t.Run(name, func(t *testing.T) {
			playsAsTheReference(t, compile(t, secretSource(t, name)), interp.Setup{Seed: 1}, 20)
		})
	}
	for seed := range uint64(15) {
		t.Run(fmt.Sprint("generated ", seed), func(t *testing.T) {
			playsAsTheReference(t, compile(t, gamegen.Game(seed)), interp.Setup{Seed: seed}, 40)
		})
	}
}

const brittle = `game "Brittle"
use drawing
kind chip { worth: int }
card "C{n}" for n in 1..9: chip { worth n }
deck chips { deck: "C1", "C2", "C3", "C4", "C5", "C6", "C7", "C8", "C9" }
menu main
var zero: int
action take at main { draw 1; you.score += sum(chip in you.hand, it.worth) }
action drop at main { draw 1; you.score += 1 / zero }
phase game {
  for p in seats { shuffle p.deck }
  repeat 4 { for p in seats { ask p for main } }
}
`

// Each method must give in a lean game what it gives with a journal, since any may be the first to need one.
func TestAnyCallMayEndAGamesBeingLean(t *testing.T) {
	program := compile(t, brittle)
	arguments := map[reflect.Type]any{
		reflect.TypeFor[int](): 1, reflect.TypeFor[string](): "1", reflect.TypeFor[*dsl.Program](): program,
		reflect.TypeFor[interp.CardID](): interp.CardID(1),
	}
	for method := range reflect.TypeFor[*interp.Game]().Methods() {
		if method.Name == "IsLean" || method.Name == "Size" {
			continue
		}
		var outcomes [2][]any
		for i := range outcomes {
			g := start(t, program, interp.Setup{Seed: 1})
			choose(t, g, "take", "take", "take")
			if i == 0 {
				g.Log(interp.Judge, 0)
			}
			wantSame(t, "lean", i == 1, g.IsLean())
			in := []reflect.Value{reflect.ValueOf(g)}
			for at := 1; at < method.Type.NumIn(); at++ {
				value := reflect.Zero(method.Type.In(at))
				if given, ok := arguments[value.Type()]; ok {
					value = reflect.ValueOf(given)
				}
				in = append(in, value)
			}
			for _, out := range method.Func.Call(in) {
				result := out.Interface()
				if other, ok := result.(*interp.Game); ok && other != nil {
					result = look(t, other, interp.Judge)
				} else if err, ok := result.(error); ok {
					result = err.Error()
				}
				outcomes[i] = append(outcomes[i], result)
			}
			outcomes[i] = append(outcomes[i], look(t, g, interp.Seat(0)))
		}
		wantSame(t, method.Name, outcomes[0], outcomes[1])
	}
}

func TestAFailureLeavesALeanGameAndAPlayoutAsTheyWere(t *testing.T) {
	program, setup := compile(t, brittle), interp.Setup{Seed: 3}
	want := start(t, program, setup)
	playout, err := interp.NewPlayout(program, interp.Setup{})
	must(t, err)
	must(t, playout.Restart(setup.Seed))
	watched := start(t, program, setup)
	watched.SetContext(t.Context())
	games := []interface {
		Choose(int) error
		Result() interp.Result
	}{start(t, program, setup), watched, playout, playout.Clone()}
	for !want.Over() {
		take, drop := option(t, want, "take"), option(t, want, "drop")
		must(t, want.Choose(take))
		for i, g := range games {
			if _, failed := errors.AsType[*dsl.Error](g.Choose(drop)); !failed {
				t.Fatalf("game %d divided by zero", i)
			}
			if err := g.Choose(2); !errors.Is(err, interp.ErrNoOption) {
				t.Fatalf("game %d gave %v for a third option", i, err)
			}
			must(t, g.Choose(take))
			wantSame(t, fmt.Sprint("game ", i), want.Result(), g.Result())
		}
	}
	if err := playout.Choose(0); !errors.Is(err, interp.ErrOver) {
		t.Errorf("after the end, a playout gave %v", err)
	}
}

func TestAStoppedCallLeavesALeanGameWhole(t *testing.T) {
	program := compile(t, brittle)
	g, want := start(t, program, interp.Setup{}), start(t, program, interp.Setup{})
	choose(t, g, "take", "take")
	choose(t, want, "take", "take")
	done, cancel := context.WithCancel(t.Context())
	cancel()
	g.SetContext(done)
	_, saving := g.Save()
	for _, err := range []error{g.Choose(0), g.Undo(), saving} {
		if !errors.Is(err, context.Canceled) {
			t.Errorf("got %v, want the context's error", err)
		}
	}
	wantSame(t, "the log", want.Log(interp.Judge, 0), g.Log(interp.Judge, 0))
	g.SetContext(t.Context())
	sameGame(t, "after the context", look(t, want, interp.Judge), g)
}

func TestAPlayoutAllocatesNothingPerStep(t *testing.T) {
	playout, err := interp.NewPlayout(compileDir(t, examples.Files, "hearts"), interp.Setup{})
	must(t, err)
	seed := uint64(0)
	perGame := testing.AllocsPerRun(20, func() {
		seed++
		must(t, playout.Restart(seed))
		for !playout.Over() {
			_, options := playout.Asked()
			must(t, playout.Choose(options/2))
		}
	})
	if perGame > 0 {
		t.Errorf("a game of Hearts makes %v allocations", perGame)
	}
}
