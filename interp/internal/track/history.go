package track

import (
	"sort"

	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
)

// History holds the changes to a table over some steps, by slot, for the log of those steps.
type History map[int][]change

type change struct {
	at            int32
	before, after *tag
}

// ID is the number that an object had for the reader in one entry of the trace, which counts from 0.
// The table is the one that the history has led to.
func (h History) ID(t *Table, entries []trace.Entry, entry int, ref int64) int {
	changes := h[state.SlotOf(ref)]
	if changes == nil {
		return t.entry(ref).tag.mentionOf(ref)
	}
	i := sort.Search(len(changes), func(i int) bool { return int(changes[i].at) > entry })
	if i == len(changes) {
		return changes[i-1].after.mentionOf(ref)
	}
	// An event is logged before its body brings the card into sight.
	now, next := changes[i].before, changes[i].after
	renews := next != nil && next.renews
	if next == nil && i+1 < len(changes) && changes[i+1].at == changes[i].at {
		next, renews = changes[i+1].after, true // it is shown among cards that could be its copies
	}
	if next != nil && next.first == ref && int(next.stepStart) <= entry {
		if now == nil || renews && within(entries, int(next.gained.at), entry) {
			return next.id
		}
	}
	return now.mentionOf(ref)
}

// within reports whether the entry with an ID is part of the event that has a row at an index.
func within(entries []trace.Entry, id, row int) bool {
	for ; id > row; id = entries[id-1].Cause {
		if entries[id-1].Info == entries[row].Info && entries[id-1].Cause == entries[row].Cause {
			return true
		}
	}
	return false
}
