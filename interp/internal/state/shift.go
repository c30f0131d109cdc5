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

// Shift moves a card, if that is a shift and the stats are current.
func (w Writer) Shift(ref, zone int64) (done bool) {
	o, slot := w.Current(ref), SlotOf(ref)
	if o == nil || !o.fresh() {
		return false
	}
	from, to := &w.Program.Places[o.place], w.Place(zone)
	if !w.simpleWay(from, to) || w.Stale() {
		return false
	}
	older := w.reserve(1)
	w.glimpsed |= o.known &^ to.Audience
	o.shift(&w.snapshots[older], older, zone, w.tick())
	o.land(&w.snapshots[older], to.Audience, to.Player)
	w.shiftSets(slot>>6, 1<<(slot&63), from, to)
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
	older, start := w.reserve(int(size)), w.Now()+1
	w.mem[w.layout.Clock] += size
	snapshots, now, knowers := w.snapshots, start, uint16(0)
	for i, word := range set {
		if word != 0 {
			w.shiftSets(i, word, from, to)
		}
		for ; word != 0; word &= word - 1 {
			o, past := &objects[i<<6+bits.TrailingZeros64(uint64(word))], &snapshots[older]
			if inOrder {
				now = start + o.position - lowest
			}
			o.shift(past, older, zone, now)
			knowers |= o.known
			o.land(past, to.Audience, to.Player)
			older, now = older+1, now+1
		}
	}
	w.glimpsed |= knowers &^ to.Audience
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

// reserve adds the snapshots of so many shifts, and returns the index of the first.
func (w Writer) reserve(shifts int) (first int) {
	first = len(w.snapshots)
	if cap(w.snapshots)-first < shifts {
		w.snapshots = slices.Grow(w.snapshots, shifts)
	}
	w.snapshots = w.snapshots[:first+shifts]
	w.room -= int32(shifts) * snapshotWords
	return first
}

// shift makes a card a new object in a zone. past is the snapshot with that index.
func (o *Object) shift(past *Facts, index int, zone, now int64) {
	*past = o.Facts // first: the copy would wait for narrow writes before it
	o.older = int32(index + 1)
	o.ref += 1 << bc.SlotBits
	o.since, o.position, o.link, o.place = int32(now), placed+now, 0, uint16(zone)
}

// land is the rest of a shift, apart so that Go inlines both: the zone's audience sees the card come,
// and its player controls it.
func (o *Object) land(past *Facts, audience uint16, player uint8) {
	o.known |= audience
	past.known = o.known
	if player != 0 {
		o.controller, o.base, o.mingled = player, player, false
	}
}
