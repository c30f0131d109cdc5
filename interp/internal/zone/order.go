package zone

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// Shuffles are lazy. Chance picks a card when one is first asked for, so cards that are never drawn
// cost no time and add no branches to a game's tree. A condition must not ask chance, since when it
// is tested would then change the game; so a zone whose order one may read is settled at once.

// Shuffle shuffles a zone.
func (z *Zones) Shuffle(zone int64) {
	place := z.s.Place(zone)
	decl := &z.s.Program.Zones[place.Zone]
	if !decl.Ordered || decl.Visibility != bc.Hidden || place.Family || place.PerCard {
		state.Fail("only one player's or a shared zone that is hidden and ordered can be shuffled")
	}
	z.charge(z.s.Wide(place.Set))
	z.s.Loosen(place)
	if decl.Eager {
		z.fixPlace(place)
	}
}

// Take narrows a zone's contents down to so many cards at one end. If it is to wait for chance, it
// stops at the first loose card, leaves the loose ones in the set and returns their number. Run
// again after one is fixed, it gets further.
func (z *Zones) Take(set bc.Addr, wanted int, end state.End, waits bool) (options int) {
	cards, mark := z.s.Wide(set), len(z.scratch)
	z.scratch = append(append(z.scratch, cards...), cards...)
	fixed, loose := z.scratch[mark:][:len(cards)], z.scratch[mark+len(cards):]
	z.scratch = z.scratch[:mark]
	for i, word := range z.s.Wide(z.s.Layout().Loose) {
		fixed[i], loose[i] = fixed[i]&^word, loose[i]&word
	}
	clear(cards)
	for left := state.CountBits(loose); wanted > 0; wanted-- {
		from, slot := fixed, z.furthest(fixed, end)
		if left > 0 && (slot < 0 || z.s.At(slot).Position()*int64(end) < 0) {
			if waits {
				copy(cards, loose)
				return left
			}
			from, slot = loose, state.NthBit(loose, z.machine.Below(left))
			z.s.Fix(slot, end)
			left--
		}
		if slot < 0 {
			break
		}
		from[slot>>6] &^= 1 << (slot & 63)
		z.s.Include(set, slot)
	}
	return 0
}

// FixOrder is for code that needs the order of several cards at once. Where they are
// shuffled, chance settles their whole zone.
func (z *Zones) FixOrder(set bc.Addr) {
	loose := z.s.Layout().Loose
	if !z.s.Overlap(set, loose) || state.CountBits(z.s.Wide(set)) < 2 {
		return
	}
	for slot := range state.Bits(z.s.Wide(set)) {
		if z.s.Has(loose, slot) {
			z.fixPlace(&z.s.Program.Places[z.s.At(slot).Place()])
		}
	}
}

func (z *Zones) fixPlace(place *bc.Place) {
	mark := len(z.scratch)
	for slot := range state.Bits(z.s.Wide(place.Set)) {
		if z.s.Has(z.s.Layout().Loose, slot) {
			z.scratch = append(z.scratch, int64(slot))
		}
	}
	for left := z.scratch[mark:]; len(left) > 0; left = left[1:] {
		picked := z.machine.Pick(left)
		z.s.Fix(int(left[picked]), state.Top)
		left[picked] = left[0]
	}
	z.scratch = z.scratch[:mark]
}

// furthest returns the slot nearest one end, or -1.
func (z *Zones) furthest(set []int64, end state.End) int {
	best := -1
	z.charge(set)
	for slot := range state.Bits(set) {
		if best < 0 || z.s.At(slot).Position()*int64(end) > z.s.At(best).Position()*int64(end) {
			best = slot
		}
	}
	return best
}

// Furthest returns the member of a set that is nearest one end, or none.
func (z *Zones) Furthest(set bc.Addr, end state.End) int64 {
	z.FixOrder(set)
	if slot := z.furthest(z.s.Wide(set), end); slot >= 0 {
		return z.s.At(slot).Ref()
	}
	return 0
}

// InOrder lists a set from the top.
func (z *Zones) InOrder(list, set bc.Addr) {
	z.FixOrder(set)
	z.charge(z.s.Wide(set))
	z.s.Memory()[list] = 0
	for slot := range state.Bits(z.s.Wide(set)) {
		z.s.Push(list, z.s.At(slot).Ref())
	}
	z.s.SortByPosition(z.s.List(list))
	slices.Reverse(z.s.List(list))
}
