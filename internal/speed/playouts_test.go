//go:build unix

package speed

import (
	"encoding/json"
	"math"
	"path"
	"strconv"
	"testing"
)

// BenchmarkPlayouts times a decision of `fuda sim`, with its start-up and all its statistics.
func BenchmarkPlayouts(b *testing.B) {
	playouts := func(ruleset string, games int) (ratio float64) {
		b.Run(path.Base(ruleset), func(b *testing.B) {
			ratio = timesAsFast(b, func(v version) float64 {
				output, seconds := run(b, v.fuda(b, "sim", released(b, ruleset), "--games", strconv.Itoa(games), "--jobs", "1", "--json"))
				var result struct{ Decisions float64 }
				if err := json.Unmarshal(output, &result); err != nil {
					b.Fatal(err)
				}
				return seconds / result.Decisions
			})
		})
		return ratio
	}
	playouts("examples/leduc", 1_000_000)
	product := playouts("examples/hearts", 400_000) * playouts("rulesets/gate-ruler", 6000) * playouts("rulesets/ange-unite", 6000) *
		playouts("rulesets/kona-spiel", 2000) * playouts("rulesets/dimension-zero", 600)
	if product > 0 {
		b.Logf("the geometric mean of Hearts and the four card games is %.2f", math.Pow(product, 1.0/5))
	}
}
