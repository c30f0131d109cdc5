package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// Go starts to collect at a heap of 4 MB, and again each time that it has doubled. Most commands make
// less garbage than smallHeap, and are better off with no collection at all.
const (
	smallHeap  = 64 << 20
	firstCycle = 4 << 20
)

// growth is the percentage by which the heap may grow between collections.
func growth(live uint64) int { return int(max(200, 100*smallHeap/max(live, firstCycle))) }

// softLimit keeps a huge card pool under 500 MB where it can. A fixed limit would make a still larger
// pool do nothing but collect.
func softLimit(live uint64) int64 { return int64(max(460<<20, live+live/2+50<<20)) }

// saveMemory paces the collector, unless the user has.
func saveMemory() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		followHeap(struct{}{})
	}
}

// followHeap runs again after each collection.
func followHeap(struct{}) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	debug.SetGCPercent(growth(live[0].Value.Uint64()))
	debug.SetMemoryLimit(softLimit(live[0].Value.Uint64()))
	sentinel := new(*int) // with a pointer, since tiny objects without one are freed in batches
	runtime.AddCleanup(sentinel, followHeap, struct{}{})
}
