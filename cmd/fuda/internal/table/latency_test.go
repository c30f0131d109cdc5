package table

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/time/rate"

	"github.com/fuda/fuda/interp"
)

// BenchmarkMove times a move from one seat's request until the other seat's page has it, and gives the 95th percentile.
func BenchmarkMove(b *testing.B) {
	for _, c := range []struct{ move, spectators int }{{20, 0}, {2000, 0}, {20, 50}, {2000, 50}} {
		b.Run(fmt.Sprintf("move %d, %d spectators", c.move, c.spectators), func(b *testing.B) {
			played := newGame(b, "testdata/endless", interp.Setup{})
			for played.Steps() < c.move {
				played.Choose(0)
			}
			table, _ := served(b, Config{})
			if err := table.Start(Order{Ruleset: "testdata/endless", Language: "en"}, played, false, nil); err != nil {
				b.Fatal(err)
			}
			links := table.Links()
			seats := []*client{connect(b, links.Seats[0].URL), connect(b, links.Seats[1].URL)}
			for range c.spectators {
				connect(b, links.Spectator).forget()
			}
			for _, s := range *table.screens.Load() {
				s.rate.SetLimit(rate.Inf)
			}
			var times []time.Duration
			for turn := c.move; b.Loop(); turn++ {
				mover, other := seats[turn%2], seats[(turn+1)%2]
				number, start := mover.question(), time.Now()
				mover.do("choose", request{Question: number})
				other.until("the move", func(p map[string]string) bool { return strings.Contains(p["ask"], `id="question"`) })
				times = append(times, time.Since(start))
				mover.await("ask", "Waiting")
			}
			slices.Sort(times)
			b.ReportMetric(float64(times[len(times)*95/100].Microseconds())/1000, "p95-ms")
		})
	}
}
