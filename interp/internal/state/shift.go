package state

import (
	"math"
	"math/bits"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// A shift is a move with nothing to reset, log or forget, which most moves of a playout are. It
// does what Renew, Depart, Arrive and Show would, to the sets a word at a time.

// simpleWay reports whether cards with no state can be shifted between two places.
func (s *State) simpleWay(from, to *bc.Place) bool {
	if !from.Simple || !to.Simple || from == to {
		return false
	}
	blind := s.Everyone() &^ from.Audience
	return from.Ordered || blind == 0 || from.Player != 0 && blind&(^to.Audience|s.glimpsed) == 0
}

func (o *Object) fresh() bool { return o.plain && uint64(o.ref-1) < maxGeneration<<bc.SlotBits-1 }

// Shift moves a card, if that is a shift.
func (w Writer) Shift(o *Object, zone int64) (done bool) {
	from, to, slot := &w.Program.Places[o.place], w.Place(zone), SlotOf(o.ref)
	if !w.simpleWay(from, to) || !o.fresh() {
		return false
	}
	w.shiftSets(slot>>6, 1<<(slot&63), from, to)
	w.reserve(1)
	w.shift(o, zone, to, w.tick())
	return true
}

// ShiftAll shifts cards from one place, if they all can be. To be kept in order, they must have
// come there one after another.
func (w Writer) ShiftAll(set []int64, zone int64, inOrder bool) (done bool) {
	objects := w.objects
	lowest, highest, size, place := int64(math.MaxInt64), int64(math.MinInt64), int64(0), uint16(0)
	for i, word := range set {
		for ; word != 0; word &= word - 1 {
			o := &objects[i<<6+bits.TrailingZeros64(uint64(word))]
			size++
			if !o.fresh() || o.mingled && !inOrder || size > 1 && o.place != place {
				return false
			}
			lowest, highest, place = min(lowest, o.position), max(highest, o.position), o.place
		}
	}
	from, to := &w.Program.Places[place], w.Place(zone)
	if !w.simpleWay(from, to) || inOrder && highest-lowest != size-1 {
		return false
	}
	w.reserve(int(size))
	start := w.Now() + 1
	w.mem[w.layout.Clock] += size
	now := start
	for i, word := range set {
		if word != 0 {
			w.shiftSets(i, word, from, to)
		}
		for ; word != 0; word &= word - 1 {
			o := &objects[i<<6+bits.TrailingZeros64(uint64(word))]
			if inOrder {
				now = start + o.position - lowest
			}
			w.shift(o, zone, to, now)
			now++
		}
	}
	return true
}

// shiftSets moves some members of one word of the sets.
func (w Writer) shiftSets(word int, members int64, from, to *bc.Place) {
	sets, l := w.mem[word:], w.layout
	sets[from.Set] &^= members
	sets[from.Union] &^= members
	sets[l.Loose] &^= members
	sets[to.Set] |= members
	sets[to.Union] |= members
	w.markReaders(from.Readers | to.Readers | w.readersOf(bc.StateIdentity) | w.readersOf(bc.StateKnowledge))
	if to.Player == 0 {
		return
	}
	for at, end := int(l.Controlled), int(l.Owned); at < end; at += l.Width {
		sets[at] &^= members
	}
	sets[w.playerSet(l.Controlled, to.Player)] |= members
	if to.Private && from.Audience == 0 {
		sets[w.playerSet(l.Drawn, to.Player)] |= members
	}
}

// reserve makes room for the snapshots of so many shifts.
func (w Writer) reserve(shifts int) {
	if cap(w.snapshots)-len(w.snapshots) < shifts {
		w.snapshots = slices.Grow(w.snapshots, shifts)
	}
	w.room -= int32(shifts) * snapshotWords
}

func (w Writer) shift(o *Object, zone int64, to *bc.Place, now int64) {
	n := len(w.snapshots)
	w.snapshots = w.snapshots[:n+1]
	past := &w.snapshots[n]
	*past = o.Facts // first: the copy would wait for narrow writes before it
	w.glimpsed |= o.known &^ to.Audience
	o.known |= to.Audience
	o.older, past.known = int32(n+1), o.known
	o.ref += 1 << bc.SlotBits
	o.since, o.position, o.link, o.place = int32(now), placed+now, 0, uint16(zone)
	if to.Player != 0 {
		o.controller, o.base, o.mingled = to.Player, to.Player, false
	}
}
