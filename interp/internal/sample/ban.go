package sample

import (
	"slices"

	"github.com/fuda/fuda/interp/internal/state"
)

// A late step can rule out many early draws at once, as a void does at Hearts, and changes at random would
// take long to find them all. So the search asks that step alone which cards it objects to, by making
// them others just before it. A ban is only advice: the whole replay is still what decides.

// maxProbes is the most cards times definitions that are tried one by one.
const maxProbes = 300

// learn bans definitions from the draws whose cards make a step fail.
func (s *search) learn(failed int) {
	from := failed
	if m := s.before[failed-s.from]; failed > s.from && !m.Prompt().Menu {
		from-- // only a menu's options can be worked out anew
	}
	m := s.before[from-s.from]
	draws, slots := map[int]spot{}, []int(nil)
	s.listFree(from-1, func(_ spot, g *guess) bool { return g.slot != 0 })
	for _, at := range s.free {
		draws[int(s.guess(at).slot-1)] = at
	}
	var definitions []int32
	for slot := range m.Slots() {
		if !isUnseen(m, m.At(slot).Ref(), s.player) {
			continue
		}
		at, drawn := draws[slot]
		loose := m.Has(m.Layout().Loose, slot)
		if drawn = drawn && !loose && s.guess(at).value == m.At(slot).Definition(); drawn {
			slots = append(slots, slot)
		}
		if drawn || loose {
			definitions = append(definitions, m.At(slot).Definition())
		}
	}
	if slots == nil {
		return
	}
	slices.Sort(definitions)
	definitions = slices.Compact(definitions)

	// The others are all made one card, the one that does least harm, so that they hide nothing.
	var distances []int
	for _, d := range definitions {
		distances = append(distances, s.distanceIf(from, failed, slots, d, -1, 0))
	}
	least, most := slices.Min(distances), slices.Max(distances)
	best, worst := definitions[slices.Index(distances, least)], definitions[slices.Index(distances, most)]
	for _, slot := range slots {
		if least == most {
			return
		} else if len(slots)*len(definitions) <= maxProbes && (least > 0 || len(slots) <= 6) {
			for i, d := range definitions {
				distances[i] = s.distanceIf(from, failed, slots, best, slot, d)
			}
		} else if least > 0 || s.distanceIf(from, failed, slots, best, slot, worst) == 0 {
			continue
		}
		for i, d := range definitions {
			if at := draws[slot]; distances[i] > slices.Min(distances) && !slices.Contains(s.banned[at], d) {
				s.banned[at] = append(s.banned[at], d)
			}
		}
	}
}

// distanceIf plays some steps with some cards all of one definition, but for one that is of another.
func (s *search) distanceIf(from, to int, slots []int, all int32, one int, other int32) int {
	before, m := &s.probe[0], &s.probe[1]
	m.CopyFrom(s.before[from-s.from])
	m.Trace, m.Context = nil, s.context
	for _, slot := range slots {
		if slot == one {
			m.Writer().Substitute(slot, other)
		} else {
			m.Writer().Substitute(slot, all)
		}
	}
	if m.Reoffer() != nil {
		return 3 * far
	}
	// A game that could never be must not be what asks for more room.
	defer func(err error) { s.cramp.Err = err }(s.cramp.Err)
	for at := from; at <= to; at++ {
		before.CopyFrom(m)
		if distance := s.take(at, before, m); distance > 0 {
			return distance + far*int(state.Truth(at < to))
		}
	}
	return 0
}
