package sim_test

import (
	"context"
	"errors"
	"io/fs"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/sim"
	"github.com/fuda/fuda/rulesets"
)

func compileFiles(t testing.TB, files ...dsl.File) *dsl.Program {
	program, err := dsl.Parse(files...).Compile()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func compile(t testing.TB, fsys fs.FS, name string) *dsl.Program {
	files, err := dsl.ReadDir(fsys, name)
	if err != nil {
		t.Fatal(err)
	}
	return compileFiles(t, files...)
}

func run(t testing.TB, program *dsl.Program, options sim.Options) sim.Result {
	result, err := sim.Run(t.Context(), program, options)
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func TestHeartsAgreesWithOpenSpiel(t *testing.T) {
	const games = 50_000
	result := run(t, compile(t, examples.Files, "hearts"), sim.Options{Games: games})
	if result.Decisions != 52*games {
		t.Errorf("%d games took %d decisions, not 52 each", games, result.Decisions)
	}
	// Measured on OpenSpiel 2.0.1, over 1,000,000 games.
	for name, want := range map[string]sim.Estimate{"moon": {Mean: 0.01071, Stderr: 0.00010}, "queen_trick": {Mean: 6.6902, Stderr: 0.0035}} {
		got := result.Measures[name]
		if math.Abs(got.Mean-want.Mean) > 4*math.Hypot(got.Stderr, want.Stderr) {
			t.Errorf("%s is %+v; OpenSpiel has %+v", name, got, want)
		}
		if scaled := got.Stderr * math.Sqrt(games/1e6); math.Abs(scaled/want.Stderr-1) > 0.1 {
			t.Errorf("%s would have a standard error of %g in a million games; OpenSpiel has %g", name, scaled, want.Stderr)
		}
	}
}

func TestResultDependsOnTheSeedAlone(t *testing.T) {
	program := compile(t, rulesets.Files, "gate-ruler")
	play := func(seed uint64, jobs int) sim.Result {
		return run(t, program, sim.Options{Setup: interp.Setup{Seed: seed}, Games: 200, Jobs: jobs})
	}
	one := play(7, 1)
	if diff := cmp.Diff(one, play(7, 3)); diff != "" {
		t.Errorf("one job and three differ:\n%s", diff)
	}
	if one.Decisions == play(8, 1).Decisions {
		t.Error("another seed played the same games")
	}
}

func TestPlayoutsAllocateNothing(t *testing.T) {
	programs := map[string]*dsl.Program{"hearts": compile(t, examples.Files, "hearts")}
	folders, err := fs.ReadDir(rulesets.Files, ".")
	if err != nil {
		t.Fatal(err)
	}
	for _, folder := range folders {
		programs[folder.Name()] = compile(t, rulesets.Files, folder.Name())
	}
	for name, program := range programs {
		allocations := func(games int) float64 {
			return testing.AllocsPerRun(1, func() { run(t, program, sim.Options{Games: games, Jobs: 1}) })
		}
		// Storage grows a few times, to the size of the largest game so far.
		if few, many := allocations(20), allocations(60); many-few >= 30 {
			t.Errorf("%s: 40 more games made %.0f more allocations", name, many-few)
		}
	}
}

func TestFailedGamesAreCountedAndNamed(t *testing.T) {
	program := compileFiles(t, dsl.File{Name: "coin.fuda", Text: `game "Coin"
phase game { first(seats).score = 1 / random(0..1) }`})
	result := run(t, program, sim.Options{Games: 400})
	if result.Games != 400 || result.Finished+result.Errors != 400 || result.Errors < 150 || result.Errors > 250 {
		t.Errorf("about half of 400 games divide by zero, but the result is %+v", result)
	}
	if result.Seats[0].Wins != result.Finished || result.Seats[0].MeanScore != 1 {
		t.Errorf("p1 wins each finished game with a score of 1, but the result is %+v", result)
	}
	if message := result.Failures[0].Message; !strings.HasPrefix(message, "coin.fuda:2:") || !strings.Contains(message, "division by zero") {
		t.Errorf("the first failure is %q", message)
	}
}

func TestCancelledRunSaysSo(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	result, err := sim.Run(ctx, compile(t, examples.Files, "hearts"), sim.Options{Games: 1000})
	if !errors.Is(err, context.Canceled) || result.Games != 0 || !result.Partial {
		t.Errorf("got %d games and the error %v", result.Games, err)
	}
}

func TestProgressEndsAtTheShardsLastGame(t *testing.T) {
	var last [2]int
	run(t, race(t, ""), sim.Options{
		Games: 1000, SwapSeats: true, Shard: sim.Shard{Index: 2, Count: 4},
		Progress: func(played, planned int) { last = [2]int{played, planned} },
	})
	if last != [2]int{250, 250} {
		t.Errorf("the last call had %v", last)
	}
}

// Playouts start by keeping no last known values, and must notice the rule that reads one.
func TestPlayoutsReadWhatACardWas(t *testing.T) {
	program := compileFiles(t, dsl.File{Name: "game.fuda", Text: `fuda 1
game "Past"
players 2
kind coin {}
card "Coin": coin {}
zone purse per player, public, of card
zone pot shared, public, of card
var gift: card
var from_purse: bool
phase game {
  create "Coin" into first(players).purse
  let n = choose 1..2 by first(players)
  gift = the(first(players).purse)
  move gift to pot
  from_purse = gift.zone == first(players).purse
}
measure remembered = from_purse
`})
	result := run(t, program, sim.Options{Games: 20})
	if got := result.Measures["remembered"].Mean; result.Errors != 0 || got != 1 {
		t.Errorf("the old reference was in the purse in %v of the games, with %d errors; want all, and none", got, result.Errors)
	}
}
