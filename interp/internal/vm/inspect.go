package vm

import (
	"math/bits"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// The methods in this file are for readers outside the game, and may allocate.

// Seats is the number of seats.
func (m *Machine) Seats() int { return bits.OnesCount64(uint64(m.mem[m.layout.Seats])) }

// Phases lists the phases that are running, outermost first.
func (m *Machine) Phases() (phases []int64) {
	for _, frame := range m.frames {
		if phase := m.Program.Funcs[frame.fn].Phase; phase != 0 {
			phases = append(phases, phase)
		}
	}
	return phases
}

// Seeking reports whether the game has yet to reach the phase that it was started at.
func (m *Machine) Seeking() bool { return m.mem[m.layout.Seeking] != 0 }

// StatOf reads a stat of an object, of a player or of the game.
func (m *Machine) StatOf(holder int64, stat bc.Stat) []int64 {
	size, stamp := m.layout.Words(stat.Type), int(truth(stat.Type.Wide()))
	var words []int64
	switch stat.Storage {
	case bc.InDefinition:
		words = m.definition(holder).Printed[stat.Index:]
	case bc.InRow:
		words = m.Row(holder)[stat.Index:]
	case bc.InFlag:
		words = []int64{truth(m.Flag(holder, stat.Index))}
	case bc.InDerived:
		words = []int64{m.Derived(holder, stat.Index)}
	default:
		words = m.mem[int(stat.Index)+int(holder)*(size+stamp):]
	}
	value := slices.Clone(words[:size])
	if stat.Type.Wide() {
		for slot := range Bits(value) {
			if int64(m.objects[slot].since) > words[size] {
				value[slot>>6] &^= 1 << (slot & 63)
			}
		}
	}
	return value
}

// Sight is an object as it can be described at one moment.
type Sight struct {
	Ref               int64
	Definition        int32
	Origin            int32 // the ID of the trace entry that made an item or effect
	Controller, Owner uint8
	Known             uint16
	// Source is the card behind an item or effect; its Definition is 0 if there is none.
	Source struct {
		Ref        int64
		Definition int32
		Known      uint16
	}
}

// Look describes an object.
func (m *Machine) Look(ref int64) Sight {
	if ref == 0 {
		return Sight{}
	}
	o := m.identity(ref)
	sight := Sight{Ref: ref &^ ghost, Definition: o.definition, Controller: o.controller, Owner: o.owner, Origin: o.origin, Known: o.known}
	if !m.definition(ref).IsCard && o.link != 0 {
		source := m.identity(o.link)
		sight.Source.Ref, sight.Source.Definition, sight.Source.Known = o.link, source.definition, source.known
	}
	return sight
}

// Members returns the objects of a set.
func (m *Machine) Members(set []int64) (refs []int64) {
	for slot := range Bits(set) {
		if ref := m.objects[slot].ref; ref != 0 {
			refs = append(refs, ref)
		}
	}
	return refs
}

// Cards returns the objects in a place: top first if it is ordered, else as they came. Cards
// in no fixed order come between those at the top and those at the bottom.
func (m *Machine) Cards(place int) []int64 {
	refs := m.Members(m.wide(m.Program.Places[place].Set))
	m.sortByPosition(refs)
	if m.Program.Places[place].Ordered {
		slices.Reverse(refs)
	}
	return refs
}

// Items counts the abilities that wait to resolve.
func (m *Machine) Items() (n int) {
	for _, o := range m.objects {
		n += int(truth(o.ref != 0 && o.place != m.layout.Lasting && !m.Program.Definitions[o.definition].IsCard))
	}
	return n
}

// PrintedStat is the first word of a stat as it is printed.
func (m *Machine) PrintedStat(ref int64, stat bc.Stat) int64 {
	return m.definition(ref).Printed[stat.Offset]
}

// Objects returns every object in the game.
func (m *Machine) Objects() []int64 { return m.Members(m.wide(m.layout.Alive)) }

// Affected returns the cards that a lasting `gets` still applies to.
func (m *Machine) Affected(effect int64) (cards Value, ok bool) {
	info := m.definition(effect)
	if info.IsCard || len(info.Abilities) == 0 || m.Program.Abilities[info.Abilities[0]].Role != bc.RoleLayer {
		return Value{}, false
	}
	set := bc.Type{Base: bc.Object, Shape: bc.Set}
	stat := bc.Stat{Type: set, Storage: bc.InRow, Index: m.Program.Abilities[info.Abilities[0]].Captures[0]}
	return m.Capture(set, m.StatOf(effect, stat)), true
}
