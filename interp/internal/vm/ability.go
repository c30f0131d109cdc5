package vm

import (
	"iter"
	"math/bits"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// listener is an ability value: the object that has it, and which ability it is.
type listener = int64

func abilityValue(holder int64, ability int32) int64 { return holder<<bc.AbilityShift | int64(ability) }

// Holder is the object that has an ability, or none for a rule of the game.
func Holder(ability int64) int64 { return ability >> bc.AbilityShift }

// AbilityID indexes Program.Abilities.
func AbilityID(ability int64) int32 { return int32(ability & (1<<bc.AbilityShift - 1)) }

func (m *Machine) ability(value int64) *bc.AbilityInfo { return &m.Program.Abilities[AbilityID(value)] }

func (m *Machine) worksNow(slot int, info *bc.AbilityInfo) bool {
	return !m.isBlank(slot, info) && info.Zones>>m.Program.Places[m.objects[slot].place].Zone&1 != 0 &&
		(info.Once == 0 || !m.has(m.Program.Flags[info.Once].Set, slot))
}

// isBlank reports whether a card has lost an ability of its own.
func (m *Machine) isBlank(slot int, info *bc.AbilityInfo) bool {
	return m.layout.Blank != 0 && info.Own && m.has(m.Program.Flags[m.layout.Blank].Set, slot)
}

func (m *Machine) useUp(ability int64) {
	if once := m.ability(ability).Once; once != 0 {
		m.setFlag(Holder(ability), once, true)
	}
}

func (m *Machine) reach(channel *bc.Channel, word int) (zones int64) {
	for _, set := range channel.Zones {
		zones |= m.mem[int(set)+word]
	}
	return zones
}

// quiet is a fast test that nothing listens on a channel.
func (m *Machine) quiet(id int32) bool {
	channel := &m.Program.Channels[id]
	if len(channel.Rules) > 0 {
		return false
	}
	if channel.Derived {
		m.refresh()
	}
	for word := range m.layout.Width {
		holders := m.mem[int(channel.Own)+word]
		for _, shared := range channel.Shared {
			holders |= m.mem[int(shared.Holders)+word]
		}
		if holders != 0 && holders&m.reach(channel, word) != 0 {
			return false
		}
	}
	return true
}

// listen stacks the abilities that work on a channel now, and returns where they start in
// m.listeners. The caller cuts the stack back.
func (m *Machine) listen(id int32) (start int) {
	channel := &m.Program.Channels[id]
	if channel.Derived {
		m.refresh()
	}
	start = len(m.listeners)
	for _, rule := range channel.Rules {
		m.listeners = append(m.listeners, abilityValue(0, rule))
	}
	for word := range m.layout.Width {
		zones := m.reach(channel, word)
		for set := m.mem[int(channel.Own)+word] & zones; set != 0; set &= set - 1 {
			slot := word<<6 + bits.TrailingZeros64(uint64(set))
			for _, ability := range m.Program.Definitions[m.objects[slot].definition].Abilities {
				if info := &m.Program.Abilities[ability]; info.Role != bc.RoleHook && info.Channel == id && m.worksNow(slot, info) {
					m.listeners = append(m.listeners, abilityValue(m.objects[slot].ref, ability))
				}
			}
		}
		for _, shared := range channel.Shared {
			for set := m.mem[int(shared.Holders)+word] & zones; set != 0; set &= set - 1 {
				if slot := word<<6 + bits.TrailingZeros64(uint64(set)); m.worksNow(slot, &m.Program.Abilities[shared.Ability]) {
					m.listeners = append(m.listeners, abilityValue(m.objects[slot].ref, shared.Ability))
				}
			}
		}
	}
	return start
}

func (m *Machine) matches(ability int64, args []int64) bool {
	match := m.ability(ability).Match
	return match == 0 || m.invokeOn(match, Holder(ability), args) != 0
}

// hooked yields an object's abilities of one hook: its own, then its keywords' and kinds'.
func (m *Machine) hooked(ref int64, hook int32) iter.Seq[int64] {
	return func(yield func(int64) bool) {
		if m.Program.Hooks[hook].Derived {
			m.refresh()
		}
		for _, ability := range m.definition(ref).Abilities {
			info := &m.Program.Abilities[ability]
			if info.Role == bc.RoleHook && info.Channel == hook && !m.isBlank(slotOf(ref), info) && !yield(abilityValue(ref, ability)) {
				return
			}
		}
		for _, shared := range m.Program.Hooks[hook].Shared {
			if m.has(shared.Holders, slotOf(ref)) && !yield(abilityValue(ref, shared.Ability)) {
				return
			}
		}
	}
}

func (m *Machine) abilityOf(ref int64, hook int32) int64 {
	for ability := range m.hooked(m.need(ref), hook) {
		return ability
	}
	return 0
}

func (m *Machine) abilities(list, set bc.Addr, hook int32) {
	m.mem[list] = 0
	for slot := range Bits(m.wide(set)) {
		for ability := range m.hooked(m.objects[slot].ref, hook) {
			m.push(list, ability)
		}
	}
}

func (m *Machine) usable(ability int64) bool {
	holder := Holder(ability)
	return m.Exists(holder) && m.worksNow(slotOf(holder), m.ability(ability)) && m.matches(ability, nil)
}

func (m *Machine) newItem(ability, zone int64) int64 {
	if ability == 0 || zone == 0 {
		return 0
	}
	m.useUp(ability)
	m.refresh()
	holder := Holder(ability)
	return m.spawn(m.ability(ability).Item, zone, holder, int64(m.controller(holder)))
}

// itemAbility returns what an item runs; for one that has gone, an ability that does nothing.
func (m *Machine) itemAbility(item int64) int64 {
	if !m.Exists(item) {
		return 0
	}
	return abilityValue(item, m.definition(item).Abilities[0])
}

func (m *Machine) perform(item int64) {
	ability := m.itemAbility(item)
	m.noteRun(ability)
	m.callOn(m.ability(ability).Body, item)
}

func (m *Machine) noteRun(ability int64) {
	if m.Ran != nil {
		m.Ran[AbilityID(ability)] = true
	}
}
