package state

import (
	bc "github.com/fuda/fuda/internal/bytecode"
)

// When an object ends, by changing zone or altogether, a snapshot keeps its last known values, and
// serves every read through an old reference. A slot's snapshots are a chain, newest first.
//
// A snapshot lives while anything holds its reference. Memory has no types, so Collect keeps all that
// any word could name; to keep too many changes nothing that a rule can see.

const (
	snapshotWords = 5
	// minRoom is enough that a short game never collects.
	minRoom = 1100
)

var forgotten Facts

// Facts returns the object that ref names, as it is or as it last was.
func (s *State) Facts(ref int64) *Facts {
	if o := &s.objects[SlotOf(ref)]; o.ref == ref {
		return &o.Facts
	}
	return s.pastFacts(ref)
}

func (s *State) pastFacts(ref int64) *Facts {
	o := &s.objects[SlotOf(ref)]
	if o.ref == ref&^ghost {
		return &o.Facts
	}
	if at := s.snapshotOf(ref); at != 0 {
		return &s.snapshots[at-1]
	}
	if s.hasty && ref != 0 {
		ByEngine.Fail("a game that was played in haste has read what a card was")
	}
	// Only a reader outside the game can hold a reference that the game has let go.
	if o.ref != 0 && generation(ref) >= int64(o.born) {
		return &o.Facts
	}
	return &forgotten
}

// snapshotOf counts from 1.
func (s *State) snapshotOf(ref int64) int32 {
	ref &^= ghost
	at := s.objects[SlotOf(ref)].older
	for at != 0 && s.snapshots[at-1].ref > ref {
		at = s.snapshots[at-1].older
	}
	if at != 0 && s.snapshots[at-1].ref == ref {
		return at
	}
	return 0
}

// takeSnapshot takes over an object's row and grants. One that is not plain has its flags and derived
// stats put in that row.
func (w Writer) takeSnapshot(slot int) {
	o := &w.objects[slot]
	if !o.plain {
		flags := w.ownRow(slot)[w.layout.FlagsAt:]
		clear(flags)
		for i := 1; i < len(w.Program.Flags); i++ {
			flags[i>>6] |= Truth(w.Has(w.Program.Flags[i].Set, slot)) << (i & 63)
		}
		if o.isCard && !w.Has(w.layout.Changed, slot) {
			w.copyPrinted(slot)
		}
		w.room -= int32(w.layout.RowSize)
	}
	w.snapshots = append(w.snapshots, o.Facts)
	o.older, o.row, o.grants = int32(len(w.snapshots)), 0, 0
	w.Exclude(w.layout.Rowed, slot)
	w.room -= snapshotWords
	w.mark(bc.StateIdentity)
}

// CollectSeldom is for a game that nobody will clone, and that can so afford more garbage.
func (w Writer) CollectSeldom() { w.room += 8 * minRoom }

// Crowded reports whether it is time to Collect.
func (s *State) Crowded() bool { return s.room < 0 }

// Collect drops the snapshots and grants that nothing holds. The roots are all the other words
// that may hold references.
func (w Writer) Collect(roots ...[]int64) {
	w.marks = append(w.marks[:0], make([]bool, 1+len(w.snapshots)+len(w.grants))...)
	c := &collector{w.State, w.marks[:1+len(w.snapshots)], w.marks[len(w.snapshots):], max(len(w.objects), len(w.grants))}
	c.scan(w.mem)
	c.scan(w.history)
	for _, words := range roots {
		c.scan(words)
	}
	for slot := range w.objects {
		if o := &w.objects[slot]; o.ref != 0 {
			c.scanFacts(&o.Facts)
		}
	}
	w.sweepGrants(c.grantKept)
	w.sweepSnapshots(c.snapshotKept)
	// In proportion to what is scanned, so that collecting takes a bounded share of the time.
	w.room = int32(max(minRoom, len(w.snapshots)*(snapshotWords+w.layout.RowSize)+(len(w.mem)+len(w.history))/4))
}

type collector struct {
	*State
	snapshotKept, grantKept []bool // from 1
	lastNumber              int    // of a slot or a grant
}

func (c *collector) scan(words []int64) {
	for _, word := range words {
		if word >= 1<<bc.SlotBits {
			c.keepIfNamed(word)
			c.keepIfNamed(word >> bc.SlotBits) // as a card's zone
			c.keepIfNamed(word >> bc.AbilityShift)
		}
	}
}

// keepIfNamed passes over most words that are sets, without a call.
func (c *collector) keepIfNamed(ref int64) {
	if uint64(ref-1) < 2*ghost-1 && SlotOf(ref) <= c.lastNumber {
		c.keep(ref)
	}
}

func (c *collector) scanFacts(f *Facts) {
	c.keep(f.link)
	if f.row != 0 {
		c.scan(c.rowAt(f.row))
	}
	for at := f.grants; at != 0; at = c.grants[at-1].next {
		if g := &c.grants[at-1]; g.active || g.used != 0 {
			c.keep(int64(at))
		}
	}
}

func (c *collector) keep(ref int64) {
	switch {
	case ref == 0 || ref >= 2*ghost:
	case isGrant(ref):
		if int(ref) <= len(c.grants) && !c.grantKept[ref] && c.grants[ref-1].holder != 0 {
			c.grantKept[ref] = true
			c.keep(c.grants[ref-1].holder)
			c.keep(c.grants[ref-1].grantor >> bc.AbilityShift)
			c.scan(c.rowAt(c.grants[ref-1].row))
		}
	case SlotOf(ref) < len(c.objects) && c.objects[SlotOf(ref)].ref != ref:
		if at := c.snapshotOf(ref); at != 0 && !c.snapshotKept[at] {
			c.snapshotKept[at] = true
			c.scanFacts(&c.snapshots[at-1])
		}
	}
}

// sweepSnapshots closes the gaps, and chains what is left anew. The oldest come first.
func (w Writer) sweepSnapshots(kept []bool) {
	for slot := range w.objects {
		w.objects[slot].older = 0
	}
	left := w.snapshots[:0]
	for i, snapshot := range w.snapshots {
		if !kept[i+1] {
			w.giveUpRow(snapshot.row)
			continue
		}
		o := &w.objects[SlotOf(snapshot.ref)]
		snapshot.older, o.older = o.older, int32(len(left)+1)
		left = append(left, snapshot)
	}
	w.snapshots = left
}
