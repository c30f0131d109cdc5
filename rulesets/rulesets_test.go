package rulesets_test

import (
	"flag"
	"io/fs"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/scenario"
	"github.com/fuda/fuda/interp/sim"
	"github.com/fuda/fuda/rulesets"
)

var games = flag.Int("games", 200, "random games for each ruleset and variant")

// eachGame runs a test on every folder that holds a game.
func eachGame(t *testing.T, fsys fs.FS, test func(*testing.T, *dsl.Ruleset)) {
	folders, err := fs.ReadDir(fsys, ".")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		if !folder.IsDir() {
			continue
		}
		t.Run(folder.Name(), func(t *testing.T) {
			t.Parallel()
			test(t, load(t, fsys, folder.Name()))
		})
	}
}

func load(t testing.TB, fsys fs.FS, name string) *dsl.Ruleset {
	files, err := dsl.ReadDir(fsys, name)
	if err != nil {
		t.Fatal(err)
	}
	return dsl.Parse(files...)
}

func compile(t testing.TB, ruleset *dsl.Ruleset, variants ...string) *dsl.Program {
	program, err := ruleset.Compile(variants...)
	if err != nil {
		t.Fatal(err)
	}
	return program
}

// choices lists the base game, and each variant alone.
func choices(ruleset *dsl.Ruleset) [][]string {
	all := [][]string{nil}
	for _, variant := range ruleset.Variants() {
		all = append(all, []string{variant.Name})
	}
	return all
}

func scenariosPass(t *testing.T, ruleset *dsl.Ruleset) {
	for _, variants := range choices(ruleset) {
		results, err := scenario.Run(ruleset, variants, nil)
		if err != nil || len(results) == 0 {
			t.Fatalf("under %v, %d scenarios ran: %v", variants, len(results), err)
		}
		for _, result := range results {
			if result.Failure != nil {
				t.Errorf("%s, under %v:\n%s\n%s", result.Name, result.Variants, result.Failure, strings.Join(result.Log, "\n"))
			}
		}
	}
}

func TestEverySourceIsEmbedded(t *testing.T) {
	onDisk, diskErr := dsl.ReadDir(os.DirFS("."), ".")
	embedded, embedErr := dsl.ReadDir(rulesets.Files, ".")
	if diff := cmp.Diff(onDisk, embedded); diff != "" || diskErr != nil || embedErr != nil {
		t.Errorf("the embedded rulesets differ from the folders (%v, %v):\n%s", diskErr, embedErr, diff)
	}
}

func TestScenariosPass(t *testing.T) {
	eachGame(t, rulesets.Files, scenariosPass)
	eachGame(t, examples.Files, scenariosPass)
}

func lintIsClean(t *testing.T, ruleset *dsl.Ruleset) {
	for _, variants := range choices(ruleset) {
		warnings, err := ruleset.Lint(variants...)
		if err != nil {
			t.Fatal(err)
		}
		for _, warning := range warnings {
			t.Errorf("under %v: %s", variants, warning)
		}
	}
}

func TestLintIsClean(t *testing.T) {
	eachGame(t, rulesets.Files, lintIsClean)
	eachGame(t, examples.Files, lintIsClean)
}

func TestScenariosCoverEverything(t *testing.T) {
	eachGame(t, rulesets.Files, func(t *testing.T, ruleset *dsl.Ruleset) {
		_, gaps, err := scenario.Cover(ruleset, nil, nil)
		if err != nil {
			t.Fatal(err)
		}
		for _, gap := range gaps {
			t.Errorf("%s:%d: no scenario runs the %s %s", gap.File, gap.Line, gap.Sort, gap.Name)
		}
	})
}

func simulate(t *testing.T, program *dsl.Program, players, games int) sim.Result {
	result, err := sim.Run(t.Context(), program, sim.Options{Setup: interp.Setup{Players: players, Seed: 1}, Games: games, Jobs: 1})
	if err != nil {
		t.Fatal(err)
	}
	if result.Finished != games {
		t.Fatalf("under %v, %d of %d games finished: %v", program.Variants(), result.Finished, games, result.Failures)
	}
	return result
}

func TestRandomGamesEnd(t *testing.T) {
	eachGame(t, rulesets.Files, func(t *testing.T, ruleset *dsl.Ruleset) {
		for _, variants := range choices(ruleset) {
			result, winners := simulate(t, compile(t, ruleset, variants...), 0, *games), 0
			for _, seat := range result.Seats {
				winners += min(seat.Wins, 1)
			}
			if t.Logf("%v: %+v", variants, result); winners == 1 && len(result.Seats) > 1 {
				t.Errorf("under %v, only one seat ever wins: %+v", variants, result.Seats)
			}
		}
	})
}

func TestBettingConservesChips(t *testing.T) {
	ruleset := load(t, rulesets.Files, "initiative-deck")
	for _, variant := range []string{"poker", "five_suits", "drax4", "drax5"} {
		program := compile(t, ruleset, variant)
		for players := 2; players <= 6; players++ {
			// The measure is never negative, so a mean of 0 is 0 in every game.
			if lost, ok := simulate(t, program, players, *games).Measures["chips_lost"]; !ok || lost.Mean != 0 {
				t.Errorf("%s for %d players: chips_lost is %+v (declared: %v)", variant, players, lost, ok)
			}
		}
	}
}
