package vm

import (
	bc "github.com/fuda/fuda/internal/bytecode"
)

// object is a card, an item or a lasting effect. A card that changes zone keeps its slot and
// gets the next generation, so that older references can tell that it has gone.
type object struct {
	ref        int64 // 0 in a free slot
	link       int64 // an item's source, or the card that this one lies under
	position   int64 // greater is nearer the top; a free slot keeps its last generation here
	definition int32
	since      int32 // when it became this object
	created    int32 // when it took the slot
	row        int32 // where its variables start in Machine.rows
	born       int32 // the generation at which this card took the slot
	original   int32 // its own definition, while it is transformed
	origin     int32 // the ID of the trace entry that made an item or effect
	place      uint16
	known      uint16 // the players who know what it is
	past       uint16 // its slot's entry in Machine.past, from 1
	owner      uint8
	controller uint8
	holder     uint8 // its controller, but for continuous effects
	kind       uint8 // its definition's, as is isCard
	isCard     bool
	marked     bool // some variable has been written
}

// pastObject is what a card was when it last left play, or left a zone with state on it.
type pastObject struct {
	object
	flags   uint64
	changed bool
}

func slotOf(ref int64) int { return int(ref & (1<<bc.SlotBits - 1)) }

// ghost is the bit that marks a target which is no longer legal: it can be read, not acted on.
const ghost = 1 << 38

// Exists reports whether ref is the object that its slot now holds.
func (m *Machine) Exists(ref int64) bool { return ref != 0 && m.objects[slotOf(ref)].ref == ref }

// current is the object that ref names, or nil if it does not exist.
func (m *Machine) current(ref int64) *object {
	if slot := slotOf(ref); slot < len(m.objects) && m.objects[slot].ref == ref && ref != 0 {
		return &m.objects[slot]
	}
	return nil
}

// Follow returns what a card has become, or none if it has ceased to be.
func (m *Machine) Follow(ref int64) int64 {
	if ref == 0 || int32(ref&^ghost>>bc.SlotBits) < m.objects[slotOf(ref)].born {
		return 0
	}
	return m.objects[slotOf(ref)].ref
}

// lastKnown returns the object that ref names, as it is or as it was, or nil if forgotten.
func (m *Machine) lastKnown(ref int64) (o *object, past int) {
	ref &^= ghost
	o = &m.objects[slotOf(ref)]
	if o.ref == ref {
		return o, 0
	}
	if o.past != 0 && m.past[o.past-1].ref == ref {
		return &m.past[o.past-1].object, int(o.past)
	}
	return nil, 0
}

// identity is lastKnown for what a change of zone leaves alone.
func (m *Machine) identity(ref int64) *object {
	if o := &m.objects[slotOf(ref)]; o.ref == ref {
		return o
	}
	return m.formerIdentity(ref)
}

func (m *Machine) formerIdentity(ref int64) *object {
	if o, _ := m.lastKnown(ref); o != nil {
		return o
	}
	if o := &m.objects[slotOf(ref)]; int32(ref&^ghost>>bc.SlotBits) >= o.born {
		return o
	}
	return &forgotten
}

var forgotten object

func (m *Machine) definitionID(ref int64) int32 { return m.identity(ref).definition }

func (m *Machine) definition(ref int64) *bc.DefinitionInfo {
	return &m.Program.Definitions[m.definitionID(ref)]
}

func (m *Machine) controller(ref int64) uint8 { return m.identity(ref).controller }

// Link is an item's or effect's source, or the card that a card lies under.
func (m *Machine) Link(ref int64) int64 { return m.identity(ref).link }

// ZoneOf is the zone where an object is, or last was.
func (m *Machine) ZoneOf(ref int64) int64 {
	o, _ := m.lastKnown(ref)
	switch {
	case o == nil:
		return 0
	case m.Program.Places[o.place].PerCard:
		return o.link<<bc.SlotBits | int64(o.place)
	}
	return int64(o.place)
}

// Flag returns a yes-or-no stat, or its last known value.
func (m *Machine) Flag(ref int64, flag int32) bool {
	info := &m.Program.Flags[flag]
	switch o, past := m.lastKnown(ref); {
	case past != 0:
		return m.past[past-1].flags>>flag&1 != 0
	case o != nil:
		return m.has(info.Set, slotOf(ref))
	case info.Printed != 0:
		return m.has(info.Printed, slotOf(ref))
	}
	return info.Default
}

func (m *Machine) setField(ref int64, at int32, words []int64) {
	if m.Exists(ref) {
		copy(m.ownRow(slotOf(ref))[at:], words)
		m.objects[slotOf(ref)].marked = true
	}
}

func (m *Machine) setFlag(ref int64, flag int32, on bool) {
	if m.Exists(ref) {
		m.assign(m.Program.Flags[flag].Set, slotOf(ref), on)
		m.objects[slotOf(ref)].marked = true
		m.leaveFootprint(ref, -flag)
	}
}

func (m *Machine) resetField(at int32, value int64) {
	for slot := range m.objects {
		if o := &m.objects[slot]; o.row != 0 && o.isCard {
			m.row(slot)[at] = value
		}
	}
}

func (m *Machine) playerSet(sets bc.Addr, player uint8) bc.Addr {
	return sets + bc.Addr(int(player)*m.layout.Width)
}

func (m *Machine) setController(slot int, player uint8) {
	m.objects[slot].holder = player
	m.showController(slot, player)
}

func (m *Machine) showController(slot int, player uint8) {
	o := &m.objects[slot]
	m.exclude(m.playerSet(m.layout.Controlled, o.controller), slot)
	m.include(m.playerSet(m.layout.Controlled, player), slot)
	o.controller = player
}

func (m *Machine) giveControl(ref, player int64) {
	if m.Exists(ref) {
		m.setController(slotOf(ref), uint8(player))
		m.mem[m.layout.Dirty] = -1
	}
}

// tick advances the clock that orders objects.
func (m *Machine) tick() int64 {
	m.mem[m.layout.Clock]++
	return m.mem[m.layout.Clock]
}

// maxGeneration keeps a reference clear of the ghost bit.
const maxGeneration = ghost>>bc.SlotBits - 1

func (o *object) generation() int64 { return o.ref >> bc.SlotBits }

func (m *Machine) nextGeneration(slot int, now int64) {
	o := &m.objects[slot]
	if o.generation() == maxGeneration {
		m.fault("one card has changed zone %d times; this game seems never to end", maxGeneration)
	}
	o.ref, o.since = o.ref+1<<bc.SlotBits, int32(now)
}

// remember keeps a leaving card's values for the references that outlive it, and takes its row.
func (m *Machine) remember(slot int) {
	o := &m.objects[slot]
	if o.past == 0 {
		m.past = append(m.past, pastObject{})
		o.past = uint16(len(m.past))
	}
	past := pastObject{object: *o, changed: m.has(m.layout.Changed, slot)}
	for i := 1; i < len(m.Program.Flags); i++ {
		past.flags |= uint64(truth(m.has(m.Program.Flags[i].Set, slot))) << i
	}
	m.giveUpRow(&m.past[o.past-1].object)
	m.past[o.past-1], o.row = past, 0
}

func (m *Machine) resetState(slot int) {
	for _, flag := range m.Program.Flags[1:] {
		m.assign(flag.Set, slot, flag.Default || flag.Printed != 0 && m.has(flag.Printed, slot))
	}
	m.exclude(m.layout.Changed, slot)
	o := &m.objects[slot]
	if o.marked = false; o.controller != o.holder {
		m.showController(slot, o.holder)
	}
}
