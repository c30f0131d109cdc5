package sim_test

import (
	"encoding/json"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/sim"
)

// faulty fails a tenth of the games, by a measure.
const faulty = `measure risky = 1 / (speed(last(seats)) - 9)`

// busyBatch has something in every part of its result.
func busyBatch(t testing.TB, games int) (*dsl.Program, sim.Options) {
	program := race(t, faulty)
	return program, sim.Options{
		Setup: decks("plain", "better"), Games: games, Bots: []string{"greedy", "random"}, SwapSeats: true,
		Compare: &sim.Change{Program: program, Decks: []string{"better", "better"}},
	}
}

func shardOf(t testing.TB, program *dsl.Program, options sim.Options, index, count int) sim.Result {
	options.Shard = sim.Shard{Index: index, Count: count}
	return run(t, program, options)
}

func asJSON(t testing.TB, result sim.Result) string {
	data, err := json.MarshalIndent(result, "", " ")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestMergedShardsEqualOneRun(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for _, size := range []struct{ games, shards int }{{3001, 7}, {6, 9}, {50, 1}} {
		program, options := busyBatch(t, size.games)
		options.Jobs = 1
		whole := run(t, program, options)
		if size.games > 3000 && (whole.Errors <= 100 || whole.Comparison.Pairs >= whole.Finished) {
			t.Fatalf("the batch should have more failures than are named, and broken pairs: %d errors, %d pairs", whole.Errors, whole.Comparison.Pairs)
		}
		var shards []sim.Result
		for _, i := range random.Perm(size.shards) {
			options.Jobs = 1 + random.IntN(5)
			shards = append(shards, shardOf(t, program, options, i+1, size.shards))
		}
		for range 2 { // the first merge must leave the shards as they were
			merged, err := sim.Merge(shards...)
			if err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(asJSON(t, whole), asJSON(t, merged)); diff != "" {
				t.Errorf("%+v (-whole +merged):\n%s", size, diff)
			}
			random.Shuffle(len(shards), func(i, j int) { shards[i], shards[j] = shards[j], shards[i] })
		}
	}
}

func TestMergeRefusesOtherBatches(t *testing.T) {
	program, options := busyBatch(t, 12)
	first := shardOf(t, program, options, 1, 2)
	refuses := func(want string, second sim.Result) {
		t.Helper()
		if _, err := sim.Merge(first, second); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("want %q, got %v", want, err)
		}
	}
	for want, change := range map[string]func(*sim.Options){
		"result 2 has another seed (5, not 0) than result 1": func(o *sim.Options) { o.Seed = 5 },
		"another number of games (14, not 12)":               func(o *sim.Options) { o.Games = 14 },
		"other decks (twin better, not plain better)":        func(o *sim.Options) { o.Decks = []string{"twin", "better"} },
		"other bots (random random, not greedy random)":      func(o *sim.Options) { o.Bots = nil },
		"other parameters (head_start=1, not none)":          func(o *sim.Options) { o.Params = map[string]string{"head_start": "1"} },
		"another number of players (3, not 2)":               func(o *sim.Options) { o.Players = 3 },
		"swapping seats":                                     func(o *sim.Options) { o.SwapSeats = false },
		"another comparison":                                 func(o *sim.Options) { o.Compare = nil },
		"compares with a change that has other decks":        func(o *sim.Options) { o.Compare = &sim.Change{Program: program} },
	} {
		other := options
		change(&other)
		refuses(want, shardOf(t, program, other, 2, 2))
	}
	refuses("other sources", shardOf(t, race(t, faulty+" + 1"), options, 2, 2))
	refuses("another number of shards (3, not 2)", shardOf(t, program, options, 2, 3))
	refuses("result 2 is shard 1/2, which is given twice", first)
	for want, damage := range map[string]func(*sim.Result){
		"is partial":       func(r *sim.Result) { r.Partial = true },
		"format version 3": func(r *sim.Result) { r.Version = 3 },
		"numbers of games": func(r *sim.Result) { r.Games++ },
		"its sums":         func(r *sim.Result) { r.Seats[0].WinRate.Sums = "1 2 3" },
		"its seats":        func(r *sim.Result) { r.Decks = nil },
		"its cards":        func(r *sim.Result) { r.Comparison.Changed.Cards[0].Deck = "other" },
	} {
		second := shardOf(t, program, options, 2, 2)
		damage(&second)
		refuses(want, second)
	}
	if _, err := sim.Merge(shardOf(t, program, options, 2, 9), shardOf(t, program, options, 4, 9)); err == nil || err.Error() != "shards 1, 3, 5-9 of 9 are missing" {
		t.Errorf("with shards 2 and 4 of 9, got %v", err)
	}
}

func TestHostsMayDifferInFoldersAndLineEnds(t *testing.T) {
	here := compileFiles(t, dsl.File{Name: "games/race.fuda", Text: raceRules})
	there := compileFiles(t, dsl.File{Name: `C:\work\race.fuda`, Text: strings.ReplaceAll(raceRules, "\n", "\r\n")})
	if _, err := sim.Merge(shardOf(t, here, sim.Options{Games: 4}, 1, 2), shardOf(t, there, sim.Options{Games: 4}, 2, 2)); err != nil {
		t.Error(err)
	}
}
