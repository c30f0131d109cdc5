package wording

import (
	"cmp"
	"math/bits"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A reader's options come group by group, and within a group, cards are listed by where they lie. The machine's
// order follows their identities, which could give a hidden card away.

// List gives the open decision's options in the reader's order, with no words yet.
func (r Reader) List(m *vm.Machine) []Option { return r.list(m, nil) }

// list is List in some storage.
func (r Reader) list(m *vm.Machine, options []Option) []Option {
	count := m.Decision().Options
	options = slices.Grow(options[:0], count)
	for len(options) < count {
		first, offered := len(options), m.Option(len(options))
		if !offered.Group.Cards {
			options = append(options, Option{Number: first, group: offered.Group, value: offered.Value})
			continue
		}
		for slot := range state.Bits(m.Wide(offered.Group.Options.Addr)) {
			options = append(options, Option{Number: len(options), group: offered.Group, value: m.At(slot).Ref()})
		}
	}
	for rest := options; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[size].group == rest[0].group {
			size++
		}
		r.order(m, rest[:size])
		rest = rest[size:]
	}
	return options
}

// order finds the objects of one group's options, and sorts those.
func (r Reader) order(m *vm.Machine, options []Option) {
	base := options[0].group.Options.Type.Base
	if options[0].group.Domain == bytecode.Labelled || base != bytecode.Object && base != bytecode.Ability {
		return
	}
	var positions []int32 // by slot and from 1, for the places that have had to be listed
	last, byPosition := uint16(0), false
	for i := range options {
		o := &options[i]
		if o.object = o.value; base == bytecode.Ability {
			o.object = m.Holder(o.value)
		}
		card := m.Current(o.object)
		if card == nil {
			o.object = m.Look(o.object).Ref
			card = m.Current(o.object)
		}
		if card == nil {
			continue
		} else if !card.IsCard() {
			o.rank = card.Created() // its slot can be one that a hidden object has left
			continue
		}
		o.zone = m.ZoneOf(o.object)
		if card.Place() != last {
			last, byPosition = card.Place(), r.seesInOrder(m, card.Place())
		}
		if byPosition {
			o.rank = rankOf(m, card)
			continue
		}
		if positions == nil {
			positions = make([]int32, m.Slots())
		}
		if positions[state.SlotOf(o.object)] == 0 {
			for i, card := range m.CardsFor(int(last), r.Seats) {
				positions[state.SlotOf(card)] = int32(i + 1)
			}
		}
		o.rank = int64(positions[state.SlotOf(o.object)])
	}
	if len(options) == 1 {
		return
	}
	compare := func(a, b *Option) int {
		if uint16(a.zone) != uint16(b.zone) {
			return int(uint16(a.zone)) - int(uint16(b.zone))
		}
		return cmp.Compare(a.rank, b.rank)
	}
	// Options are large, so it is their indexes that are sorted.
	var few [64]int32
	from := few[:0]
	for i := range options {
		from = append(from, int32(i))
	}
	slices.SortFunc(from, func(a, b int32) int { return cmp.Or(compare(&options[a], &options[b]), int(a-b)) })
	permute(options, from)
}

// permute puts at each index the option that was at from[index]. It uses from up.
func permute(options []Option, from []int32) {
	for start := range from {
		if int(from[start]) == start {
			continue
		}
		at, held := start, options[start]
		for next := int(from[at]); next != start; at, next = next, int(from[next]) {
			options[at], from[at] = options[next], int32(at)
		}
		options[at], from[at] = held, int32(at)
	}
}

// seesInOrder reports whether the reader's order of a place is that of its cards' positions, so that
// some of them can be sorted without the rest.
func (r *Reader) seesInOrder(m *vm.Machine, id uint16) bool {
	place := &m.Program.Places[id]
	unseenHeap := state.IsHeap(place) && r.Seats&^place.Audience != 0
	return !unseenHeap && !m.Overlap(place.Set, m.Layout().Loose) && !m.Program.Reference
}

// rankOf rises along [state.State.Cards].
func rankOf(m *vm.Machine, card *state.Object) int64 {
	rank := card.Position()<<bytecode.SlotBits | int64(state.SlotOf(card.Ref()))
	if m.Program.Places[card.Place()].Ordered {
		return -rank
	}
	return rank
}

// Number is the machine's number for the option that List has at an index. For cards of one place it lists nothing.
func (r *Reader) Number(m *vm.Machine, index int) int {
	offered := m.Option(index) // which is of the same group
	group := offered.Group
	if base := group.Options.Type.Base; group.Domain == bytecode.Labelled || base != bytecode.Object && base != bytecode.Ability {
		return index
	}
	if group.Cards {
		if number, ok := r.amongCards(m, m.Wide(group.Options.Addr), state.SlotOf(offered.Value), index); ok {
			return number
		}
	}
	var few [8]Option
	return r.list(m, few[:0])[index].Number
}

// amongCards is Number for a set of cards, in which a slot has the machine's number index.
func (r *Reader) amongCards(m *vm.Machine, set []int64, slot, index int) (number int, ok bool) {
	var few [32]int64
	keys, first, sorted := few[:0], index, true
	id := m.At(slot).Place()
	for i, word := range set {
		for word := uint64(word); word != 0; word &= word - 1 {
			member := i<<6 + bits.TrailingZeros64(word)
			card := m.At(member)
			if card.Place() != id || !card.IsCard() || card.Ref() == 0 {
				return 0, false
			}
			if member == slot {
				first = index - len(keys)
			}
			key := card.Position()<<bytecode.SlotBits | int64(len(keys))
			sorted = sorted && (len(keys) == 0 || key > keys[len(keys)-1])
			keys = append(keys, key)
		}
	}
	if len(keys) == 1 {
		return index, true
	} else if !r.seesInOrder(m, id) {
		return 0, false
	}
	if !sorted {
		slices.Sort(keys)
	}
	at := index - first
	if m.Program.Places[id].Ordered {
		at = len(keys) - 1 - at
	}
	return first + int(uint16(keys[at])), true
}
