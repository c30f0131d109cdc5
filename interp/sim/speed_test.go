//go:build unix

package sim_test

import (
	"io/fs"
	"slices"
	"syscall"
	"testing"
	"time"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/interp/sim"
	"github.com/fuda/fuda/rulesets"
)

func cpuSeconds(b *testing.B, work func()) float64 {
	used := func() float64 {
		var usage syscall.Rusage
		if err := syscall.Getrusage(syscall.RUSAGE_SELF, &usage); err != nil {
			b.Fatal(err)
		}
		return float64(usage.Utime.Nano()+usage.Stime.Nano()) / 1e9
	}
	start := used()
	work()
	return used() - start
}

// againstYardstick alternates the two, since CPU time drifts, and reports the median of how many
// times longer a decision takes than one of the yardstick's.
func againstYardstick(b *testing.B, program *dsl.Program) {
	const yardstickGames, decisions = 200_000, 400_000
	sample := run(b, program, sim.Options{Games: 20, Jobs: 1})
	options := sim.Options{Games: int(decisions * 20 / sample.Decisions), Jobs: 1}
	var ratios, costs []float64
	for b.Loop() {
		var result sim.Result
		theirs := cpuSeconds(b, func() { playYardstick(yardstickGames) }) / (52 * yardstickGames)
		ours := cpuSeconds(b, func() { result = run(b, program, options) }) / float64(result.Decisions)
		ratios, costs = append(ratios, ours/theirs), append(costs, ours*1e9)
	}
	slices.Sort(ratios)
	slices.Sort(costs)
	b.ReportMetric(ratios[len(ratios)/2], "yardsticks/decision")
	b.ReportMetric(costs[len(costs)/2], "ns/decision")
	b.ReportMetric(0, "ns/op")
}

func eachRuleset(b *testing.B, measure func(b *testing.B, name string)) {
	folders, err := fs.ReadDir(rulesets.Files, ".")
	if err != nil {
		b.Fatal(err)
	}
	for _, folder := range folders {
		b.Run(folder.Name(), func(b *testing.B) { measure(b, folder.Name()) })
	}
}

func BenchmarkPlayouts(b *testing.B) {
	b.Run("hearts", func(b *testing.B) { againstYardstick(b, compile(b, examples.Files, "hearts")) })
	eachRuleset(b, func(b *testing.B, name string) { againstYardstick(b, compile(b, rulesets.Files, name)) })
}

// BenchmarkJobs reports how many times as fast two jobs are as one, by the clock.
func BenchmarkJobs(b *testing.B) {
	program := compile(b, rulesets.Files, "gate-ruler")
	seconds := func(jobs int) float64 {
		start := time.Now()
		run(b, program, sim.Options{Games: 4000, Jobs: jobs})
		return time.Since(start).Seconds()
	}
	var ratios []float64
	for b.Loop() {
		ratios = append(ratios, seconds(1)/seconds(2))
	}
	slices.Sort(ratios)
	b.ReportMetric(ratios[len(ratios)/2], "speed-up")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkCheck is what `fuda check` does: the base game and each variant, scenarios included.
func BenchmarkCheck(b *testing.B) {
	eachRuleset(b, func(b *testing.B, name string) {
		files, err := dsl.ReadDir(rulesets.Files, name)
		if err != nil {
			b.Fatal(err)
		}
		for b.Loop() {
			if mistakes, err := dsl.Parse(files...).Check(); err != nil || len(mistakes) > 0 {
				b.Fatal(mistakes, err)
			}
		}
	})
}
