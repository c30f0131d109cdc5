package vm

import (
	"math/bits"

	bc "github.com/fuda/fuda/internal/bytecode"
)

func (m *Machine) freeSlot() int {
	for i, word := range m.wide(m.layout.Alive) {
		if slot := i<<6 + bits.TrailingZeros64(^uint64(word)); word != -1 {
			if slot == len(m.objects) {
				m.objects = append(m.objects, object{})
			}
			return slot
		}
	}
	m.fault("the game has more than %d cards, abilities and effects at once; unless it makes them without end, raise that with 'limit objects N'", m.layout.Objects)
	return 0
}

// spawn makes an object. An item or effect has a source and a controller of its own.
func (m *Machine) spawn(definition int32, zone, source, controller int64) int64 {
	slot, now := m.freeSlot(), m.tick()
	info, o := &m.Program.Definitions[definition], &m.objects[slot]
	generation := o.position
	*o = object{
		ref: generation<<bc.SlotBits | int64(slot), born: int32(generation) + 1, past: o.past,
		definition: definition, kind: info.Kind, isCard: info.IsCard, link: source, created: int32(now),
	}
	if m.nextGeneration(slot, now); m.Trace != nil {
		o.origin = int32(m.Trace.cause)
	}
	m.include(m.layout.Alive, slot)
	for _, mask := range info.Masks {
		m.include(mask, slot)
	}
	if m.resetState(slot); !info.IsCard {
		o.row = m.newRow(m.layout.ItemRow)
	}
	m.setController(slot, uint8(controller))
	m.arrive(slot, zone, now, false)
	o.owner = o.controller
	m.include(m.playerSet(m.layout.Owned, o.owner), slot)
	return o.ref
}

func (m *Machine) createCard(definition, zone int64) int64 {
	if definition == 0 || !m.room(zone) {
		return 0
	}
	if m.place(zone).Family {
		m.fault("a new card has no owner yet; say whose zone it goes to")
	}
	return m.spawn(int32(definition), zone, 0, 0)
}

func (m *Machine) adopt(ref int64, player uint8) {
	if slot := slotOf(ref); m.Exists(ref) && m.objects[slot].owner == 0 {
		m.exclude(m.layout.Owned, slot)
		m.include(m.playerSet(m.layout.Owned, player), slot)
		m.objects[slot].owner = player
		m.setController(slot, player)
	}
}

func (m *Machine) delete(ref int64) {
	if !m.Exists(ref) {
		return
	}
	slot := slotOf(ref)
	o, info := &m.objects[slot], m.definition(ref)
	if info.IsCard {
		m.beforeMoving()
		m.remember(slot)
	}
	m.depart(slot)
	for _, mask := range info.Masks {
		m.exclude(mask, slot)
	}
	for _, flag := range m.Program.Flags[1:] {
		m.exclude(flag.Set, slot)
	}
	m.exclude(m.playerSet(m.layout.Controlled, o.controller), slot)
	m.exclude(m.playerSet(m.layout.Owned, o.owner), slot)
	m.exclude(m.layout.Alive, slot)
	m.giveUpRow(o)
	if o.ref, o.position = 0, o.generation(); info.IsCard {
		m.forgetUsage(slot)
		m.spillOrphans()
	}
}

func (m *Machine) expire(phase int64) {
	for slot := range Bits(m.wide(m.Program.Places[m.layout.Lasting].Set)) {
		if o := &m.objects[slot]; m.Program.Definitions[o.definition].Expires == phase {
			m.delete(o.ref)
		}
	}
}

func (m *Machine) redefine(slot int, definition int32) {
	o := &m.objects[slot]
	for _, mask := range m.Program.Definitions[o.definition].Masks {
		m.exclude(mask, slot)
	}
	for _, mask := range m.Program.Definitions[definition].Masks {
		m.include(mask, slot)
	}
	o.definition, o.kind, m.mem[m.layout.Dirty] = definition, m.Program.Definitions[definition].Kind, -1
}

func (m *Machine) transform(ref int64, definition int32) {
	if o := &m.objects[slotOf(ref)]; m.Exists(ref) && definition != 0 {
		if o.marked = true; o.original == 0 {
			o.original = o.definition
		}
		m.redefine(slotOf(ref), definition)
	}
}

func (m *Machine) copyItem(item, zone int64) int64 {
	if !m.Exists(item) || zone == 0 {
		return 0
	}
	twin := m.spawn(m.definitionID(item), zone, m.Link(item), int64(m.controller(item)))
	row := m.ownRow(slotOf(twin))
	copy(row, m.row(slotOf(item)))
	for _, flag := range m.Program.Flags[1:] {
		m.assign(flag.Set, slotOf(twin), m.has(flag.Set, slotOf(item)))
	}
	return twin
}
