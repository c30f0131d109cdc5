package lint_test

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/fuda/fuda/dsl"
)

// shapes are cards for the duel that give every check work. Each takes a name, an amount and an earlier card.
var shapes = []string{
	`card "%[1]s": unit { cost %[2]d, needs [red], atk %[2]d, hp 2; on arrive self { draw 1 } }`,
	`card "%[1]s": spell { text "Deal %[2]d damage.", cost 2, needs [blue, blue]; play { deal %[2]d to target unit where it.atk > %[2]d } }`,
	`card "%[1]s": unit { hp 3; on deal to self { gain_life %[2]d } }`,
	`card "%[1]s": relic { on gain_life for you { deal %[2]d to target unit } }`,
	`card "%[1]s": relic { modify gain_life ?n for you { n += %[2]d } }`,
	`card "%[1]s": unit { hp 1; on destroy self { summon %[2]d of "%[3]s" } }`,
	`card "%[1]s": spell { play { let u = target unit in you.graveyard; enter u; if you.life < %[2]d { grow now(u) by 1 } } }`,
	`card "%[1]s": unit { hp 1; each your other unit gets atk += %[2]d; activated { cost rest self; cost pay %[2]d; draw 1 } }`,
	`card "%[1]s": spell { play { let c = top(you.deck); reveal c; if c.cost > %[2]d { move c to hand } } }`,
	`card "%[1]s": spell { instant; play { target unit gets hp += %[2]d this turn; on next begin end_step { draw 1 } } }`,
}

func pool(size int) dsl.File {
	var text strings.Builder
	for i := range size {
		fmt.Fprintf(&text, shapes[i%len(shapes)]+"\n", fmt.Sprint("Card ", i), i%97+1, fmt.Sprint("Card ", i-i%len(shapes)))
	}
	return dsl.File{Name: "pool.fuda", Text: text.String()}
}

// BenchmarkPool parses, compiles and lints a small and a large pool, and reports the ratio.
func BenchmarkPool(b *testing.B) {
	duel := shipped(b, "duel")
	var took [2]time.Duration
	var allocated [2]uint64
	for b.Loop() {
		for i, size := range []int{3_000, 30_000} {
			cards := pool(size)
			var before, after runtime.MemStats
			runtime.GC()
			runtime.ReadMemStats(&before)
			start := time.Now()
			for _, d := range warnings(b, duel.With(cards)) {
				if d.Severity == dsl.SeverityError {
					b.Fatal(d)
				}
			}
			took[i] += time.Since(start)
			runtime.ReadMemStats(&after)
			allocated[i] += after.TotalAlloc - before.TotalAlloc
		}
	}
	b.ReportMetric(float64(took[1])/float64(took[0]), "time-ratio")
	b.ReportMetric(float64(allocated[1])/float64(allocated[0]), "bytes-ratio")
}
