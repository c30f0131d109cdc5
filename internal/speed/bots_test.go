//go:build unix

package speed

import (
	"encoding/json"
	"strconv"
	"testing"
)

// BenchmarkBots times a decision of `fuda sim` with a bot that searches. The versions' bots play other games, so
// whole runs cannot be compared.
func BenchmarkBots(b *testing.B) {
	search := func(b *testing.B, ruleset, bots string, games int) {
		timesAsFast(b, func(v version) float64 {
			output, seconds := run(b, v.fuda(b, "sim", ruleset, "--bots", bots, "--games", strconv.Itoa(games), "--jobs", "1", "--json"))
			var result struct{ Decisions float64 }
			if err := json.Unmarshal(output, &result); err != nil {
				b.Fatal(err)
			}
			return seconds / result.Decisions
		})
	}
	b.Run("gate-ruler/greedy", func(b *testing.B) { search(b, released(b, "rulesets/gate-ruler"), "greedy", 100) })
	b.Run("gate-ruler/mcts", func(b *testing.B) { search(b, released(b, "rulesets/gate-ruler"), "mcts:50", 16) })
	// Two of the release's greedy bots can go on for minutes without ending a game.
	b.Run("dominion/greedy", func(b *testing.B) { search(b, dominion(b), "greedy,random", 24) })
}
