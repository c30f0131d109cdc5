package sim_test

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/interp/sim"
)

// gamble offers its action only if a rehearsal's die shows 1, and nothing else rolls until it is taken.
const gamble = `game "Gamble"
players 1
menu main
action bet at main {
  cost { let die = random(0..1); require die == 1 }
  you.score = 1
}
action wait at main { you.score = 2 }
phase game { ask first(seats) for main }
`

// A shard of one deal has no earlier game to go by, so all of its games are played.
func TestKnownPathsCountAsPlayedGames(t *testing.T) {
	const deals = 300
	for name, c := range map[string]struct {
		program *dsl.Program
		options sim.Options
	}{
		"leduc":     {compile(t, examples.Files, "leduc"), sim.Options{Games: deals}},
		"copies":    {race(t, `deck few { pile: 3 "Ant", "Elk" }`), sim.Options{Setup: decks("few", "ants"), Games: 2 * deals, SwapSeats: true}},
		"rehearsal": {compileFiles(t, dsl.File{Name: "gamble.fuda", Text: gamble}), sim.Options{Games: deals}},
	} {
		c.options.Jobs = 1
		var shards []sim.Result
		for deal := range deals {
			shards = append(shards, shardOf(t, c.program, c.options, deal+1, deals))
		}
		played, err := sim.Merge(shards...)
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(asJSON(t, played), asJSON(t, run(t, c.program, c.options))); diff != "" {
			t.Errorf("%s (-played +followed):\n%s", name, diff)
		}
	}
}

func TestARehearsalAtTheFirstMenuRollsByEachGamesSeed(t *testing.T) {
	checkOpened(t, compileFiles(t, dsl.File{Name: "gamble.fuda", Text: gamble}), sim.Options{Games: 100})
}
