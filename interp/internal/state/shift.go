package state

import (
	"math"
	"math/bits"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// A shift is a move with nothing to reset, log or forget, which most moves of a playout are. It
// does what Renew, Depart, Arrive and Show would, to the sets a word at a time.

// simpleWay reports whether cards with no state can be shifted between two places.
func (s *State) simpleWay(from, to *bc.Place) bool {
	if !from.Simple || !to.Simple || from == to || s.watch != nil {
		return false
	}
	blind := s.Everyone() &^ from.Audience
	return from.Ordered || blind == 0 || from.Player != 0 && blind&(^to.Audience|s.glimpsed) == 0
}

func (o *Object) fresh() bool { return o.plain && uint64(o.ref-1) < maxGeneration<<bc.SlotBits-1 }

// Shift moves a card, if that is a shift and the stats are current.
func (w Writer) Shift(ref, zone int64) (done bool) {
	o := w.Current(ref)
	if o == nil || !o.fresh() {
		return false
	}
	places := w.Program.Places
	from, to := &places[o.place], &places[uint16(zone)]
	if !w.simpleWay(from, to) || w.Stale() {
		return false
	}
	if !w.hasty {
		w.keepPast(o, to.Audience)
	}
	w.glimpsed |= o.known &^ to.Audience
	o.shift(zone, w.tick(), to.Audience, to.Player)
	w.shiftSets(SlotOf(ref)>>6, 1<<(ref&63), from, to)
	return true
}

// ShiftAll shifts cards from one place, if they all can be. To be kept in order, they must have
// come there one after another.
func (w Writer) ShiftAll(set []int64, zone int64, inOrder bool) (done bool) {
	var from *bc.Place
	for i, word := range set {
		if word != 0 {
			from = &w.Program.Places[w.objects[i<<6+bits.TrailingZeros64(uint64(word))].place]
		}
	}
	to := w.Place(zone)
	if from == nil || !w.simpleWay(from, to) {
		return false
	}
	lowest, highest, size := int64(math.MaxInt64), int64(math.MinInt64), int64(0)
	for i, word := range set {
		if word == 0 {
			continue
		}
		if word&^w.mem[int(from.Set)+i] != 0 {
			return false
		}
		low, high, ok := span(w.objects[i<<6:], uint64(word), inOrder)
		if !ok {
			return false
		}
		lowest, highest, size = min(lowest, low), max(highest, high), size+int64(bits.OnesCount64(uint64(word)))
	}
	if inOrder && highest-lowest != size-1 {
		return false
	}
	now, mask := w.Now()+1, int64(0) // a card comes at now + position&mask
	if inOrder {
		now, mask = now-lowest, -1
	}
	w.mem[w.layout.Clock] += size
	for i, word := range set {
		if word == 0 {
			continue
		}
		for members := uint64(word); members != 0 && !w.hasty; members &= members - 1 {
			w.keepPast(&w.objects[i<<6+bits.TrailingZeros64(members)], to.Audience)
		}
		w.shiftSets(i, word, from, to)
		var knowers uint16
		now, knowers = shiftEach(w.objects[i<<6:], uint64(word), zone, now, mask, to.Audience, to.Player)
		w.glimpsed |= knowers &^ to.Audience
	}
	return true
}

// span is the least and the greatest position of some cards, unless one cannot be shifted.
func span(objects []Object, members uint64, inOrder bool) (lowest, highest int64, ok bool) {
	for lowest, highest = math.MaxInt64, math.MinInt64; members != 0; members &= members - 1 {
		o := &objects[bits.TrailingZeros64(members)]
		if !o.fresh() || o.mingled && !inOrder {
			return 0, 0, false
		}
		lowest, highest = min(lowest, o.position), max(highest, o.position)
	}
	return lowest, highest, true
}

// shiftEach is apart so that its loop has the registers to itself. It returns those who knew any of the cards.
func shiftEach(objects []Object, members uint64, zone, now, mask int64, audience uint16, player uint8) (next int64, knowers uint16) {
	for ; members != 0; members &= members - 1 {
		o := &objects[bits.TrailingZeros64(members)]
		knowers |= o.known
		o.shift(zone, now+o.position&mask, audience, player)
		now += 1 + mask
	}
	return now, knowers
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

// keepPast takes the snapshot of a card that is about to be shifted, and so be seen by an audience.
func (w Writer) keepPast(o *Object, audience uint16) {
	w.snapshots = append(w.snapshots, o.Facts)
	w.snapshots[len(w.snapshots)-1].known |= audience
	o.older = int32(len(w.snapshots))
	w.room -= snapshotWords
}

// Hurry has shifts take no snapshots, which many games never read. One that does then fails, and must be
// played again without haste.
func (w Writer) Hurry(hasty bool) { w.hasty = hasty }

// shift makes a card a new object in a zone, whose audience sees it come and whose player controls it.
func (o *Object) shift(zone, now int64, audience uint16, player uint8) {
	o.ref += 1 << bc.SlotBits
	o.since, o.position, o.link, o.place = int32(now), placed+now, 0, uint16(zone)
	o.known |= audience
	if player != 0 {
		o.controller, o.base, o.mingled = player, player, false
	}
}
