package vm

import (
	"math"
	"math/bits"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// A shift is a move with nothing to reset, remember, log or forget, which most moves of a
// playout are. It does what move would, to the sets a word at a time.

// simpleWay reports whether cards with no state can be shifted between two places.
func (m *Machine) simpleWay(from, to *bc.Place) bool {
	return from.Simple && to.Simple && from != to && m.Trace == nil && (from.Ordered || m.everyone()&^(from.Audience|to.Audience) == 0)
}

func (o *object) fresh() bool { return o.isCard && !o.marked && o.generation() != maxGeneration }

// shiftAll shifts cards from one place, if they all can be. To be kept in order, they must have
// come there one after another.
func (m *Machine) shiftAll(set []int64, zone int64, inOrder bool) (done bool) {
	objects, changed := m.objects, m.wide(m.layout.Changed)
	lowest, highest, size, place := int64(math.MaxInt64), int64(math.MinInt64), int64(0), uint16(0)
	for i, word := range set {
		if word&changed[i] != 0 {
			return false
		}
		for ; word != 0; word &= word - 1 {
			o := &objects[i<<6+bits.TrailingZeros64(uint64(word))]
			if size++; o.ref == 0 || !o.fresh() || size > 1 && o.place != place {
				return false
			}
			lowest, highest, place = min(lowest, o.position), max(highest, o.position), o.place
		}
	}
	from, to := m.place(int64(place)), m.place(zone)
	if !m.simpleWay(from, to) || inOrder && highest-lowest != size-1 {
		return false
	}
	start := m.mem[m.layout.Clock] + 1
	m.mem[m.layout.Clock] += size
	now := start
	for i, word := range set {
		if word != 0 {
			m.shiftSets(i, word, from, to)
		}
		for ; word != 0; word &= word - 1 {
			o := &objects[i<<6+bits.TrailingZeros64(uint64(word))]
			if inOrder {
				now = start + o.position - lowest
			}
			o.shift(zone, to, now)
			now++
		}
	}
	return true
}

// shiftSets moves some members of one word of the sets.
func (m *Machine) shiftSets(word int, members int64, from, to *bc.Place) {
	sets, l := m.mem[word:], m.layout
	sets[from.Set] &^= members
	sets[to.Set] |= members
	if from.Ordered {
		sets[l.Loose] &^= members
	}
	if from.Union != 0 {
		sets[from.Union] &^= members
	}
	if to.Union != 0 {
		sets[to.Union] |= members
	}
	if dirty := from.Dirty | to.Dirty; dirty != 0 {
		m.mem[l.Dirty] |= dirty
	}
	if to.Player == 0 {
		return
	}
	for player := range uint8(m.Program.MaxPlayers + 1) {
		sets[m.playerSet(l.Controlled, player)] &^= members
	}
	if sets[m.playerSet(l.Controlled, to.Player)] |= members; to.Private && from.Audience == 0 {
		sets[m.playerSet(l.Drawn, to.Player)] |= members
	}
}

func (o *object) shift(zone int64, to *bc.Place, now int64) {
	o.ref += 1 << bc.SlotBits
	o.since, o.position, o.link, o.place = int32(now), placed+now, 0, uint16(zone)
	if o.known |= to.Audience; to.Player != 0 {
		o.controller, o.holder = to.Player, to.Player
	}
}
