package interp_test

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/rulesets"
)

// eachShippedTable runs a test for each shipped game and variant, with the fewest and the most players.
func eachShippedTable(t *testing.T, test func(t *testing.T, program *dsl.Program, players int)) {
	for _, files := range []fs.FS{rulesets.Files, examples.Files} {
		folders, _ := fs.ReadDir(files, ".")
		for _, folder := range folders {
			sources, err := dsl.ReadDir(files, folder.Name())
			succeeds(t, err)
			ruleset := dsl.Parse(sources...)
			variants := [][]string{nil}
			if folder.Name() == "dimension-zero" {
				variants = append(variants, []string{"duel"})
			}
			for _, variant := range variants {
				program, err := ruleset.Compile(variant...)
				succeeds(t, err)
				least, most, _ := program.Players()
				for _, players := range slices.Compact([]int{least, most}) {
					t.Run(fmt.Sprint(folder.Name(), variant, players), func(t *testing.T) { test(t, program, players) })
				}
			}
		}
	}
}

func succeeds(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func playAtRandom(t *testing.T, g *interp.Game, random *rand.Rand, steps int, conceded []int) {
	t.Helper()
	for ; steps > 0 && !g.Over(); steps-- {
		decision := g.Decision()
		if slices.Contains(conceded, decision.Seat) {
			t.Fatalf("seat %d has conceded, and is asked: %s", decision.Seat, decision.Prompt)
		}
		succeeds(t, g.Choose(random.IntN(len(decision.Options))))
	}
}

func TestAnySeatConcedesAtAnyDecision(t *testing.T) {
	eachShippedTable(t, func(t *testing.T, program *dsl.Program, players int) {
		for seed := range uint64(12) {
			random := rand.New(rand.NewPCG(seed, 1))
			g, err := interp.New(program, interp.Setup{Players: players, Seed: seed})
			succeeds(t, err)
			playAtRandom(t, g, random, random.IntN(1<<(seed%9)), nil)
			for seed%2 == 1 && !g.Over() && g.Decision().Menu {
				playAtRandom(t, g, random, 1, nil)
			}
			var conceded []int
			for _, seat := range random.Perm(players) {
				if g.Over() || !g.Playing(seat) {
					continue
				}
				before := g.Decision()
				succeeds(t, g.Concede(seat))
				succeeds(t, g.Undo())
				if diff := cmp.Diff(before, g.Decision()); diff != "" {
					t.Fatalf("seed %d: undo gives another decision:\n%s", seed, diff)
				}
				succeeds(t, g.Concede(seat))
				conceded = append(conceded, seat)
				if len(conceded) >= players-1 && !g.Over() {
					t.Fatalf("seed %d: the game goes on after %v have conceded", seed, conceded)
				}
				playAtRandom(t, g, random, random.IntN(1<<(seed%8)), conceded)
			}
			winners := g.Result().Winners
			if slices.ContainsFunc(winners, func(seat int) bool { return slices.Contains(conceded, seat) }) {
				t.Errorf("seed %d: %v won, though %v conceded", seed, winners, conceded)
			}
			if players == 2 && len(conceded) == 1 && !slices.Equal(winners, []int{1 - conceded[0]}) {
				t.Errorf("seed %d: %v won after %v conceded", seed, winners, conceded)
			}
			if seed == 5 {
				survivesStoring(t, g)
			}
		}
	})
}

func survivesStoring(t *testing.T, g *interp.Game) {
	t.Helper()
	data, err := g.Save()
	succeeds(t, err)
	loaded, err := interp.LoadWith(data, func([]byte) (*dsl.Program, error) { return g.Program(), nil })
	succeeds(t, err)
	if diff := cmp.Diff(g.Log(interp.Judge, 0), loaded.Log(interp.Judge, 0)); diff != "" {
		t.Errorf("the loaded game differs:\n%s", diff)
	}
	_, err = g.Record("conceded") // which runs the scenario
	succeeds(t, err)
}

func gameOf(t *testing.T, players int, source string) *interp.Game {
	t.Helper()
	program, err := dsl.Parse(dsl.File{Name: "game.fuda", Text: "game \"G\"\nplayers 2..4\n" + source}).Compile()
	succeeds(t, err)
	g, err := interp.New(program, interp.Setup{Players: players})
	succeeds(t, err)
	return g
}

func TestNoEffectStopsAConcession(t *testing.T) {
	for _, rule := range []string{"forbid lose", "replace lose { }", "forbid concede"} {
		g := gameOf(t, 2, "use turns\nalways immortal { "+rule+" }\noverride phase turn { let n = choose 1..2 by active }")
		succeeds(t, g.Concede(1))
		if diff := cmp.Diff(interp.Result{Scores: []int{1, 0}, Winners: []int{0}}, g.Result()); diff != "" {
			t.Errorf("%s:\n%s", rule, diff)
		}
	}
}

func TestTheLastTeamWinsByConcession(t *testing.T) {
	g := gameOf(t, 4, "use teams\nmenu m\naction wait at m { }\noverride phase turn { ask active for m }")
	succeeds(t, g.Concede(0))
	if err := g.Concede(0); !errors.Is(err, interp.ErrOut) || g.Over() || g.Decision().Seat != 1 {
		t.Fatalf("a second concession gives %v, and seat %d is asked", err, g.Decision().Seat)
	}
	succeeds(t, g.Concede(2))
	if winners := g.Result().Winners; !slices.Equal(winners, []int{1, 3}) {
		t.Errorf("%v won", winners)
	}
}

func TestWhoeverConcedesInTheLastQuestionDoesNotWin(t *testing.T) {
	g := gameOf(t, 3, "phase game { first(seats).score = 9; last(seats).score = choose 1..2 by last(seats) }")
	succeeds(t, g.Concede(0))
	succeeds(t, g.Choose(0))
	if winners := g.Result().Winners; !slices.Equal(winners, []int{2}) {
		t.Errorf("%v won", winners)
	}
}
