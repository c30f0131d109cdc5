package zone

import (
	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// Move moves an object, if it exists. Without a log, the move may be a shift.
func (z *Zones) Move(ref, zone int64, faceDown, logged bool) {
	if faceDown || logged || !z.s.Shift(ref, zone) {
		if !z.s.Exists(ref) {
			return
		}
		z.settle()
		z.move(state.SlotOf(ref), zone, faceDown, nil)
	}
	z.spill()
}

// MoveAll moves a set. The cards keep their order wherever it can matter: in a zone that
// some player cannot see, the order of slots would tell them apart.
func (z *Zones) MoveAll(set bc.Addr, zone int64, faceDown, logged bool) {
	z.settle()
	z.charge(z.s.Wide(set))
	to, everyone := z.s.Place(zone), z.s.Everyone()
	inOrder := to.Ordered || faceDown || to.Audience&everyone != everyone
	if inOrder {
		z.FixOrder(set)
	}
	if faceDown || logged || !z.s.ShiftAll(z.s.Wide(set), zone, inOrder) {
		z.moveEach(set, zone, faceDown, inOrder)
	}
	z.spill()
}

func (z *Zones) moveEach(set bc.Addr, zone int64, faceDown, inOrder bool) {
	mark := len(z.scratch)
	for slot := range state.Bits(z.s.Wide(set)) {
		z.scratch = append(z.scratch, z.s.At(slot).Ref())
	}
	if inOrder {
		z.s.SortByPosition(z.scratch[mark:])
	} else if z.s.AnyMingled(z.s.Wide(set)) {
		z.s.SortByName(z.scratch[mark:])
	}
	for i := mark; i < len(z.scratch); i++ {
		if ref := z.scratch[i]; z.s.Exists(ref) {
			z.move(state.SlotOf(ref), zone, faceDown, z.s.Wide(set))
		}
	}
	z.scratch = z.scratch[:mark]
}

// move does nothing if the zone is none or full. If the card is one of several, together is their set.
func (z *Zones) move(slot int, zone int64, faceDown bool, together []int64) {
	o := z.s.At(slot)
	if z.s.Place(zone).Family {
		zone = z.ownersZone(o, zone)
	}
	from, to := z.s.Place(int64(o.Place())), z.s.Place(zone)
	stays := from == to && (!to.PerCard || o.Link() == state.HostOf(zone))
	if (zone == 0 || to.Capacity != 0 || to.PerCard) && !stays && !z.HasRoom(zone) {
		return
	}
	old := o.Ref()
	if z.s.Everyone()&^from.Audience != 0 && state.IsHeap(from) {
		z.leaveHeap(o, uint16(zone), z.seers(o, zone, faceDown), together)
		z.s.HandOver(o.Place(), uint16(zone))
	}
	renewed := !stays && !(from.KeepsObject && to.KeepsObject) && o.IsCard()
	if renewed {
		z.s.Renew(slot)
	}
	z.s.Depart(slot)
	z.arrive(slot, zone, faceDown, renewed)
	if to.Private && from.Audience == 0 {
		z.s.CountDrawn(o)
	}
	z.machine.Log().Learn(old, o.Known())
}

func (z *Zones) ownersZone(o *state.Object, family int64) int64 {
	place, owner := z.s.Place(family), o.Owner()
	if owner == 0 {
		owner = o.Controller()
	}
	if owner == 0 {
		state.Fail("this card belongs to nobody; say whose %s it goes to", z.s.Program.Zones[place.Zone].Name.Text)
	}
	return Of(z.s.Program, int32(place.Zone), int64(owner), int64(place.Slot))
}

// holder is who controls the cards that come to a zone, or 0.
func (z *Zones) holder(zone int64) uint8 {
	if z.s.Place(zone).PerCard {
		return z.s.Facts(state.HostOf(zone)).Controller()
	}
	return z.s.Place(zone).Player
}

func (z *Zones) arrive(slot int, zone int64, faceDown, isNew bool) {
	o := z.s.At(slot)
	seers := z.seers(o, zone, faceDown)
	z.s.Arrive(slot, zone, z.holder(zone), isNew)
	if faceDown {
		z.s.SetFlag(o.Ref(), z.s.Layout().FaceDown, true)
	}
	if isNew {
		z.s.Show(slot, seers)
	} else {
		z.s.SetKnown(slot, o.Known()|seers)
	}
}

// spill empties the zones of cards that have left, bottom card first.
func (z *Zones) spill() {
	if len(z.s.Program.Spilling) > 0 {
		z.spillAll()
	}
}

func (z *Zones) spillAll() {
	for spilt := true; spilt; {
		spilt = false
		for _, zone := range z.s.Program.Spilling {
			decl := &z.s.Program.Zones[zone]
			if slot := z.lowestOrphan(decl); slot >= 0 {
				z.move(slot, int64(decl.Spill), false, nil)
				spilt = spilt || int(z.s.Program.Places[z.s.At(slot).Place()].Zone) != zone
			}
		}
	}
}

func (z *Zones) lowestOrphan(decl *bc.ZoneDecl) int {
	lowest := -1
	for place := int(decl.First); place < int(decl.First)+decl.Slots; place++ {
		for slot := range state.Bits(z.s.Wide(z.s.Program.Places[place].Set)[:z.s.WordsInUse()]) {
			if o := z.s.At(slot); !z.s.Exists(o.Link()) && (lowest < 0 || o.Position() < z.s.At(lowest).Position()) {
				lowest = slot
			}
		}
	}
	return lowest
}
