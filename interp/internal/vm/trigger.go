package vm

import bc "github.com/fuda/fuda/internal/bytecode"

func (m *Machine) arguments(event int32, at bc.Addr) []int64 {
	return m.mem[at : int32(at)+m.Program.Events[event].ArgWords]
}

// notice makes an item for each trigger that an event sets off. The item keeps the event's
// arguments, and what a lasting effect had captured.
func (m *Machine) notice(event *bc.Event, args []int64) {
	start := m.listen(event.Triggers)
	for i, end := start, len(m.listeners); i < end; i++ {
		ability := m.listeners[i]
		if !m.matches(ability, args) {
			continue
		}
		info, holder := m.ability(ability), Holder(ability)
		zone, source, controller := m.layout.Pending, holder, int64(0)
		if info.AtOnce {
			zone = m.layout.Urgent
		}
		lasting := holder != 0 && !m.definition(holder).IsCard
		if holder != 0 {
			controller = int64(m.controller(holder))
		}
		if lasting {
			source = m.Link(holder)
		}
		if info.Together != 0 && m.joinItem(info, zone, source, args[event.Subject]) {
			continue
		}
		item := m.spawn(info.Item, int64(zone), source, controller)
		row := m.row(slotOf(item))
		if copy(row[info.Args:], args); info.Together != 0 {
			m.joinItem(info, zone, source, args[event.Subject])
		}
		if row[m.layout.Depth] = m.mem[m.layout.Chain] + 1; m.mem[m.layout.Resolving] != 0 {
			row[m.layout.Cause] = m.Link(m.mem[m.layout.Resolving])
		}
		if m.useUp(ability); lasting {
			from, to := info.Captures[0], info.Captures[1]
			copy(row[from:to], m.Row(holder)[from:to])
		}
		if m.Trace != nil && !info.AtOnce {
			m.recordAbility(Triggered, ability)
			m.objects[slotOf(item)].origin = int32(len(m.Trace.Entries))
		}
		if info.Next {
			m.delete(holder)
		}
	}
	m.listeners = m.listeners[:start]
}

// joinItem adds a card to the item that this same event has made for an ability, if it has.
func (m *Machine) joinItem(info *bc.AbilityInfo, zone uint16, source, card int64) (found bool) {
	for slot := range Bits(m.wide(m.Program.Places[zone].Set)) {
		if o := &m.objects[slot]; o.definition == info.Item && o.link == source && o.created > m.noticed {
			m.row(slot)[int(info.Together)+slotOf(card)>>6] |= 1 << (slotOf(card) & 63)
			return true
		}
	}
	return false
}
