//go:build unix

package dsl_test

import (
	"runtime"
	"runtime/debug"
	"slices"
	"syscall"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/sim"
)

func usage(b *testing.B) (used syscall.Rusage) {
	if err := syscall.Getrusage(syscall.RUSAGE_SELF, &used); err != nil {
		b.Fatal(err)
	}
	return used
}

// cpuSeconds counts all threads, the collector's too.
func cpuSeconds(b *testing.B, work func()) float64 {
	before := usage(b)
	work()
	after := usage(b)
	return float64(after.Utime.Nano()+after.Stime.Nano()-before.Utime.Nano()-before.Stime.Nano()) / 1e9
}

// peakMegabytes is the most that this process has ever had resident.
func peakMegabytes(b *testing.B) float64 {
	if runtime.GOOS == "darwin" {
		return float64(usage(b).Maxrss) / 1e6
	}
	return float64(usage(b).Maxrss) * 1024 / 1e6
}

func median(values []float64) float64 { return slices.Sorted(slices.Values(values))[len(values)/2] }

// BenchmarkPoolBuild parses, compiles and lints Gate Ruler with 3,000 more cards and with 30,000.
// The peak is the process's, so the case that needs more memory comes last.
func BenchmarkPoolBuild(b *testing.B) {
	b.Run("loaded", func(b *testing.B) { buildPools(b, "") })
	// Here any card can come into a game, so every one gets code.
	b.Run("reachable", func(b *testing.B) {
		buildPools(b, `card "Wish": event { timing normal; play { create random(definitions(card)) into you.hand } }
deck wishes { deck: "Wish" }`)
	})
}

func buildPools(b *testing.B, rule string) {
	build := func(cards dsl.File) float64 {
		debug.FreeOSMemory()
		return cpuSeconds(b, func() {
			ruleset := gateRuler(b, cards, dsl.File{Name: "rule.fuda", Text: rule})
			program := mustCompile(b, ruleset)
			if _, err := ruleset.Lint(); err != nil {
				b.Fatal(err)
			}
			runtime.KeepAlive(program)
		})
	}
	small, large := pool(3_000), pool(30_000)
	var ratios, seconds []float64
	for b.Loop() {
		before, took, after := build(small), build(large), build(small)
		ratios, seconds = append(ratios, 2*took/(before+after)), append(seconds, took)
	}
	b.ReportMetric(median(ratios), "times-as-long")
	b.ReportMetric(median(seconds), "cpu-s")
	b.ReportMetric(peakMegabytes(b), "peak-MB")
	b.ReportMetric(0, "ns/op")
}

// BenchmarkPoolPlay plays the same random games with 30,000 more cards loaded and without. It
// alternates the two, since CPU time drifts.
func BenchmarkPoolPlay(b *testing.B) {
	usual, loaded := mustCompile(b, gateRuler(b)), mustCompile(b, gateRuler(b, pool(30_000)))
	debug.FreeOSMemory()
	play := func(program *dsl.Program) float64 {
		return cpuSeconds(b, func() { playOut(b, program, sim.Options{Games: 1_000, Jobs: 1}) })
	}
	var ratios []float64
	for b.Loop() {
		before, took, after := play(usual), play(loaded), play(usual)
		ratios = append(ratios, 2*took/(before+after))
	}
	b.ReportMetric(median(ratios), "times-as-long")
	b.ReportMetric(0, "ns/op")
}
