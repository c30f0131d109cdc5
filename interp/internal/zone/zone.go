// Package zone has the rules of zones: what fits where, what a move does to a card, who sees it, and
// how chance settles the order of shuffled cards. It decides; the store does the writing.
package zone

import (
	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
)

// Machine is what zones need of the game that they are in.
type Machine interface {
	// Invoke calls a pure function, with one word before the other arguments.
	Invoke(fn bc.FuncID, first int64, args []int64) int64
	// Derive brings stale stats up to date.
	Derive()
	// Below is chance's number under n.
	Below(n int) int
	// Pick is Below for the number of some slots.
	Pick(slots []int64) int
	// Charge counts steps of work.
	Charge(steps int)
	Log() *trace.Trace
}

// Zones are those of one game.
type Zones struct {
	s       state.Writer
	machine Machine
	scratch []int64
}

// New returns the zones of a game.
func New(s state.Writer, machine Machine) Zones { return Zones{s: s, machine: machine} }

// Of is the zone that a player or a card has, as a value.
func Of(program *bc.Program, zone int32, holder, slot int64) int64 {
	decl := &program.Zones[zone]
	if decl.Index != 0 && slot == 0 {
		state.Fail("this needs one of the slots of %s, but there is none", decl.Name.Text)
	}
	place := int64(decl.First) + max(slot-1, 0)
	switch decl.Per {
	case bc.PerPlayer:
		return place + (state.NeedPlayer(holder)-1)*int64(decl.Slots)
	case bc.PerCard:
		return state.Need(holder)<<bc.SlotBits | place
	}
	return place
}

// Contents puts the objects of a zone in a set.
func (z *Zones) Contents(set bc.Addr, zone int64) {
	place := z.s.Place(zone)
	copy(z.s.Wide(set), z.s.Wide(place.Set))
	if place.PerCard {
		for slot := range state.Bits(z.s.Wide(set)) {
			z.s.Assign(set, slot, z.s.At(slot).Link() == state.HostOf(zone))
		}
	}
}

// HasRoom reports whether a zone can take another card.
func (z *Zones) HasRoom(zone int64) bool {
	place := z.s.Place(zone)
	if zone == 0 || place.PerCard && !z.s.Exists(state.HostOf(zone)) {
		return false
	}
	if place.Capacity == 0 {
		return true
	}
	var size int32
	for slot := range state.Bits(z.s.Wide(place.Set)) {
		size += int32(state.Truth(!place.PerCard || z.s.At(slot).Link() == state.HostOf(zone)))
	}
	return size < place.Capacity
}

// charge counts steps for going through the cards of a large game, where that can take as long as
// many rounds of a loop. It goes by the cards alone, so that a game's room does not matter.
func (z *Zones) charge(cards []int64) {
	const few = 256
	if len(cards) > few/64 {
		if n := state.CountBits(cards); n > few {
			z.machine.Charge(n / 8)
		}
	}
}

// Spawn makes an object in a zone. An item or effect has a source and a controller of its own.
func (z *Zones) Spawn(definition int32, zone, source int64, controller uint8) (ref int64) {
	if z.s.Place(zone).PerCard {
		z.settle() // its host's controller
	}
	slot := z.s.Spawn(definition, source, controller, int32(z.machine.Log().Cause()))
	z.arrive(slot, zone, false, true)
	o := z.s.At(slot)
	z.s.Own(slot, o.Controller())
	return o.Ref()
}

// Create makes a card, unless its zone is none or full.
func (z *Zones) Create(definition, zone int64) (ref int64) {
	if definition == 0 || !z.HasRoom(zone) {
		return 0
	}
	if z.s.Place(zone).Family {
		state.Fail("a new card has no owner yet; say whose zone it goes to")
	}
	return z.Spawn(int32(definition), zone, 0, 0)
}

// Delete takes an object out of the game, if it exists.
func (z *Zones) Delete(ref int64) {
	o := z.s.Current(ref)
	if o == nil {
		return
	}
	if o.IsCard() {
		z.settle()
		z.leaveHeap(o, 0, 0, nil)
	}
	z.s.Delete(state.SlotOf(ref))
	if z.s.Definition(ref).Copy != 0 && !z.s.AllGone(z.s.Subjects(ref)) {
		z.s.ApplyCopies()
	}
	z.spill()
}

// Expire ends the effects that last for a phase.
func (z *Zones) Expire(phase int64) {
	for slot := range state.Bits(z.s.Lasting()) {
		if o := z.s.At(slot); z.s.Program.Definitions[o.Definition()].Expires == phase {
			z.Delete(o.Ref())
		}
	}
}

// Sweep ends the continuous effects whose cards have all gone, since one without a duration would
// stay for ever.
func (z *Zones) Sweep() {
	for slot := range state.Bits(z.s.Lasting()) {
		ref := z.s.At(slot).Ref()
		if subjects := z.s.Subjects(ref); subjects != nil && z.s.AllGone(subjects) {
			z.Delete(ref)
		}
	}
}

// settle comes before cards leave, since their last known values include derived stats.
func (z *Zones) settle() {
	if z.s.Stale() {
		z.machine.Derive()
	}
}
