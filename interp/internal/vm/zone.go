package vm

import (
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (m *Machine) place(zone int64) *bc.Place { return &m.Program.Places[uint16(zone)] }

func hostOf(zone int64) int64 { return zone >> bc.SlotBits }

func (m *Machine) placeOf(zone int32, holder, slot int64) int64 {
	decl := &m.Program.Zones[zone]
	if decl.Index != 0 && slot == 0 {
		m.fault("this needs one of the slots of %s, but there is none", decl.Name.Text)
	}
	place := int64(decl.First) + max(slot-1, 0)
	switch decl.Per {
	case bc.PerPlayer:
		return place + (m.player(holder)-1)*int64(decl.Slots)
	case bc.PerCard:
		return m.need(holder)<<bc.SlotBits | place
	}
	return place
}

func (m *Machine) contents(set bc.Addr, zone int64) {
	place := m.place(zone)
	copyWords(m.mem, int(set), int(place.Set), m.layout.Width)
	if place.PerCard {
		for slot := range Bits(m.wide(set)) {
			m.assign(set, slot, m.objects[slot].link == hostOf(zone))
		}
	}
}

func (m *Machine) room(zone int64) bool {
	place := m.place(zone)
	if zone == 0 || place.PerCard && !m.Exists(hostOf(zone)) {
		return false
	}
	if place.Capacity == 0 {
		return true
	}
	var size int32
	for slot := range Bits(m.wide(place.Set)) {
		size += int32(truth(!place.PerCard || m.objects[slot].link == hostOf(zone)))
	}
	return size < place.Capacity
}

// beforeMoving settles derived stats, which a leaving card's last known values include.
func (m *Machine) beforeMoving() {
	if len(m.Program.Layers) > 0 {
		m.refresh()
	}
}

func (m *Machine) moveOne(ref, zone int64, faceDown bool) {
	if o := m.current(ref); o != nil {
		m.beforeMoving()
		from, to, slot := m.place(int64(o.place)), m.place(zone), slotOf(ref)
		if !faceDown && m.simpleWay(from, to) && o.fresh() && !m.has(m.layout.Changed, slot) {
			m.shiftSets(slot>>6, 1<<(slot&63), from, to)
			o.shift(zone, to, m.tick())
		} else {
			m.move(slot, zone, faceDown)
		}
		m.spillOrphans()
	}
}

// moveAll moves a set. The cards keep their order wherever it can matter: in a zone that
// some player cannot see, the order of slots would tell them apart.
func (m *Machine) moveAll(set bc.Addr, zone int64, faceDown bool) {
	m.beforeMoving()
	m.charge(m.wide(set))
	to := m.place(zone)
	inOrder := to.Ordered || faceDown || to.Audience&m.everyone() != m.everyone()
	if inOrder {
		m.fixOrder(set)
	}
	if !faceDown && m.shiftAll(m.wide(set), zone, inOrder) {
		m.spillOrphans()
		return
	}
	mark := len(m.scratch)
	for slot := range Bits(m.wide(set)) {
		m.scratch = append(m.scratch, m.objects[slot].ref)
	}
	if inOrder {
		m.sortByPosition(m.scratch[mark:])
	}
	for i := mark; i < len(m.scratch); i++ {
		if ref := m.scratch[i]; m.Exists(ref) {
			m.move(slotOf(ref), zone, faceDown)
		}
	}
	m.scratch = m.scratch[:mark]
	m.spillOrphans()
}

// move does nothing if the zone is none or full.
func (m *Machine) move(slot int, zone int64, faceDown bool) {
	o := &m.objects[slot]
	from, to := m.place(int64(o.place)), m.place(zone)
	if to.Family {
		owner := o.owner
		if owner == 0 {
			owner = o.controller
		}
		if owner == 0 {
			m.fault("this card belongs to nobody; say whose %s it goes to", m.Program.Zones[to.Zone].Name.Text)
		}
		zone = m.placeOf(int32(to.Zone), int64(owner), int64(to.Slot))
		to = m.place(zone)
	}
	stays := from == to && (!to.PerCard || o.link == hostOf(zone))
	if (zone == 0 || to.Capacity != 0 || to.PerCard) && !stays && !m.room(zone) {
		return
	}
	old, now := o.ref, m.tick()
	renewed := !stays && !(from.InPlay && to.InPlay) && o.isCard
	if renewed {
		if from.InPlay || o.marked || m.has(m.layout.Changed, slot) {
			if m.remember(slot); o.original != 0 {
				m.redefine(slot, o.original)
				o.original = 0
			}
			m.resetState(slot)
		}
		m.nextGeneration(slot, now)
		o.link = 0
	}
	m.depart(slot)
	m.arrive(slot, zone, now, faceDown)
	if to.Private && from.Audience == 0 {
		m.include(m.playerSet(m.layout.Drawn, o.controller), slot)
	}
	if unseen := m.everyone() &^ from.Audience &^ m.audience(o, to, faceDown); unseen != 0 && !from.Ordered && !from.InPlay && m.count(from.Set) > 0 {
		m.loseTrack(from, o, unseen&^m.onlookers(from, from.Player)&^m.onlookers(to, o.controller))
	}
	if m.Trace != nil {
		m.Trace.learn(old, o.known)
	}
}

func (m *Machine) depart(slot int) {
	from := m.place(int64(m.objects[slot].place))
	word, keep := m.mem[slot>>6:], ^(int64(1) << (slot & 63))
	word[from.Set] &= keep
	if from.InPlay {
		word[m.layout.InPlay] &= keep
	}
	if from.Ordered {
		word[m.layout.Loose] &= keep
	}
	if from.Union != 0 {
		word[from.Union] &= keep
	}
	if from.Dirty != 0 {
		m.mem[m.layout.Dirty] |= from.Dirty
	}
}

func (m *Machine) arrive(slot int, zone, now int64, faceDown bool) {
	o, to := &m.objects[slot], m.place(zone)
	o.place, o.position = uint16(zone), placed+now
	m.include(to.Set, slot)
	if to.InPlay {
		m.include(m.layout.InPlay, slot)
	}
	if to.Union != 0 {
		m.include(to.Union, slot)
	}
	if to.Dirty != 0 {
		m.mem[m.layout.Dirty] |= to.Dirty
	}
	player := to.Player
	if to.PerCard {
		o.link = hostOf(zone)
		player = m.controller(o.link)
	}
	if player != 0 && (player != o.controller || player != o.holder) {
		m.setController(slot, player)
	}
	if faceDown {
		m.setFlag(o.ref, m.layout.FaceDown, true)
	}
	if o.known |= m.audience(o, to, faceDown); to.Watched {
		o.known |= m.onlookers(to, player)
	}
}

// onlookers are the players who see a zone by its `seen by`.
func (m *Machine) onlookers(place *bc.Place, player uint8) uint16 {
	if !place.Watched {
		return 0
	}
	return uint16(m.invokeOn(m.Program.Zones[place.Zone].SeenBy, int64(player), nil))
}

// spillOrphans empties the zones of cards that have left, bottom card first.
func (m *Machine) spillOrphans() {
	if len(m.Program.Spilling) > 0 {
		m.spillAll()
	}
}

func (m *Machine) spillAll() {
	for spilt := true; spilt; {
		spilt = false
		for _, zone := range m.Program.Spilling {
			decl, lowest := &m.Program.Zones[zone], -1
			for slot := range Bits(m.wide(m.Program.Places[decl.First].Set)) {
				if o := &m.objects[slot]; !m.Exists(o.link) && (lowest < 0 || o.position < m.objects[lowest].position) {
					lowest = slot
				}
			}
			if lowest >= 0 {
				m.move(lowest, int64(decl.Spill), false)
				spilt = spilt || m.objects[lowest].place != decl.First
			}
		}
	}
}
