package zone

import (
	"cmp"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// Each card records who knows what it is. A player learns a card by seeing it, and forgets
// it on losing track: at a shuffle, or when cards that the player cannot see change places.

// seers are the players who would see a card arrive in a zone.
func (z *Zones) seers(o *state.Object, zone int64, faceDown bool) uint16 {
	place, holder := z.s.Place(zone), z.holder(zone)
	audience, controller := place.Audience, cmp.Or(holder, o.Controller())
	if faceDown {
		audience &= 1 << controller
	} else if place.PerCard && place.Private {
		audience = 1 << controller
	}
	return audience | z.onlookers(place, holder)
}

// onlookers are the players who see a zone by its `seen by`.
func (z *Zones) onlookers(place *bc.Place, player uint8) uint16 {
	if !place.Watched {
		return 0
	}
	return uint16(z.machine.Invoke(z.s.Program.Zones[place.Zone].SeenBy, int64(player), nil))
}

// leaveHeap comes before a card leaves a heap for a place, where some players will see it. With it go
// the rest of a set, if one is given. Those who do not see the heap cannot tell which of its cards this is.
func (z *Zones) leaveHeap(o *state.Object, to, seers uint16, together []int64) {
	from := z.s.Place(int64(o.Place()))
	blind := z.s.Everyone() &^ from.Audience
	if blind == 0 || !state.IsHeap(from) || !o.IsCard() {
		return
	}
	blind &^= z.onlookers(from, from.Player)
	z.s.Mingle(from)
	// In an exchange, the cards that have just come from the other side are not among those that go.
	exchange, moved := !z.s.JustHanded(o, to), state.SlotOf(o.Ref())
	ordered, unsure := z.s.Place(int64(to)).Ordered, false
	for slot := range state.Bits(z.s.Wide(from.Set)) {
		goesToo := together != nil && together[slot>>6]>>(slot&63)&1 != 0
		unsure = unsure || slot != moved && !(goesToo && !ordered) && !(exchange && z.s.JustHanded(z.s.At(slot), to))
	}
	if !unsure {
		return
	}
	// One who sees it arrive takes it for a copy that they knew, if they knew any.
	lost, mistaken := blind&^seers, blind&seers&^o.Known()
	if lost&o.Known() != 0 {
		z.machine.Log().Forget(o.Ref(), lost)
	}
	for slot := range state.Bits(z.s.Wide(from.Set)) {
		other := z.s.At(slot)
		known := other.Known() &^ lost
		if slot != moved && other.Definition() == o.Definition() && other.Link() == o.Link() {
			known, mistaken = known&^mistaken, mistaken&^known
			z.s.SetKnown(slot, known&^blind) // so that its id does not tell which copy has stayed
		}
		z.s.SetKnown(slot, known)
	}
}

// Reveal shows a card to more players.
func (z *Zones) Reveal(ref int64, players uint16) {
	if o := z.s.Current(ref); o != nil {
		known := players | o.Known()
		if place := z.s.Place(int64(o.Place())); o.IsCard() && state.IsHeap(place) {
			z.showInHeap(o, place, players&^place.Audience)
		}
		z.Conceal(ref, known)
	}
}

// showInHeap comes before a card is shown to players who do not see its heap. They take it for a copy that they
// knew, unless that is being shown with it. They lose track of all the copies, so that no id tells which it was.
func (z *Zones) showInHeap(o *state.Object, heap *bc.Place, blind uint16) {
	if blind &^= z.onlookers(heap, heap.Player); blind == 0 || o.Held() {
		return
	}
	z.settle() // what effects do to a card tells it from its copies
	shown := state.SlotOf(o.Ref())
	z.s.Hold(shown)
	var unsure uint16
	var copies []int
	for slot := range state.Bits(z.s.Wide(heap.Set)) {
		if other := z.s.At(slot); !other.Held() && other.Link() == o.Link() {
			unsure |= blind &^ other.Known()
			if other.Definition() == o.Definition() && z.s.SameVariables(o.Ref(), other.Ref()) {
				unsure, copies = blind, append(copies, slot)
			}
		}
	}
	known, mistaken := o.Known(), blind&^o.Known()
	z.s.SetKnown(shown, known&^unsure)
	z.s.SetKnown(shown, known|blind)
	for _, slot := range copies {
		known := z.s.At(slot).Known()
		known, mistaken = known&^mistaken, mistaken&^known
		z.s.SetKnown(slot, known&^blind)
		z.s.SetKnown(slot, known)
	}
}

// Conceal leaves only some players knowing a card.
func (z *Zones) Conceal(ref int64, keepers uint16) {
	if z.s.Exists(ref) {
		z.s.SetKnown(state.SlotOf(ref), keepers)
		z.machine.Log().Learn(ref, keepers)
	}
}
