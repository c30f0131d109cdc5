package vm

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Each card records who knows what it is. A player learns a card by seeing it, and forgets
// it on losing track: at a shuffle, or when cards that the player cannot see change places.

func (m *Machine) everyone() uint16 { return uint16(m.mem[m.layout.Seats]) }

func (m *Machine) audience(o *object, place *bc.Place, faceDown bool) uint16 {
	switch {
	case faceDown:
		return place.Audience & (1 << o.controller)
	case place.PerCard && m.Program.Zones[place.Zone].Visibility == bc.Private:
		return 1 << o.controller
	}
	return place.Audience
}

// loseTrack is for players who saw neither where a card left nor where it went: they cannot
// tell which card it was, nor so which ones stayed.
func (m *Machine) loseTrack(from *bc.Place, moved *object, players uint16) {
	moved.known &^= players
	for slot := range Bits(m.wide(from.Set)) {
		m.objects[slot].known &^= players
	}
}

func (m *Machine) setKnown(ref int64, players uint16, keepOthers bool) {
	if !m.Exists(ref) {
		return
	}
	o := &m.objects[slotOf(ref)]
	if keepOthers {
		players |= o.known
	}
	if o.known = players; m.Trace != nil {
		m.Trace.learn(ref, players)
	}
}

// CardsFor is Cards as some players see them. Among shuffled cards, those that they know come
// first: the order of slots is that of the deck list, and would tell which others are left.
func (m *Machine) CardsFor(place int, players uint16) []int64 {
	refs := m.Cards(place)
	isLoose := func(ref int64) bool { return m.has(m.layout.Loose, slotOf(ref)) }
	unknown := func(ref int64) int { return int(truth(m.objects[slotOf(ref)].known&players != players)) }
	if start := slices.IndexFunc(refs, isLoose); start >= 0 {
		end := start
		for end < len(refs) && isLoose(refs[end]) {
			end++
		}
		slices.SortStableFunc(refs[start:end], func(a, b int64) int { return unknown(a) - unknown(b) })
	}
	return refs
}
