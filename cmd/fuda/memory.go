package main

import (
	"os"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
)

// softLimit keeps a huge card pool under a gigabyte where it can. Go would let the heap double
// between collections; a fixed limit would make a still larger pool do nothing but collect.
func softLimit(live uint64) int64 { return int64(max(850<<20, live+live/3+100<<20)) }

// saveMemory sets the collector's soft limit, unless the user has.
func saveMemory() {
	if os.Getenv("GOGC") == "" && os.Getenv("GOMEMLIMIT") == "" {
		followHeap(0)
	}
}

// followHeap runs again after each collection.
func followHeap(limit int64) {
	live := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	metrics.Read(live)
	if wanted := softLimit(live[0].Value.Uint64()); wanted != limit {
		limit = wanted
		debug.SetMemoryLimit(limit)
	}
	sentinel := new(*int) // with a pointer, since tiny objects without one are freed in batches
	runtime.AddCleanup(sentinel, followHeap, limit)
}
