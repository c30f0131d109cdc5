package vm

import (
	"cmp"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// refresh derives current stats from printed ones, if anything that they depend on has
// changed: layer by layer, and within a layer oldest effect first.
func (m *Machine) refresh() {
	if m.stale() {
		m.derive()
	}
}

func (m *Machine) stale() bool { return m.mem[m.layout.Dirty]&bc.DirtyStats != 0 && !m.refreshing }

func (m *Machine) derive() {
	m.refreshing = true
	for slot := range Bits(m.wide(m.layout.Changed)) {
		if o := &m.objects[slot]; o.controller != o.holder {
			m.showController(slot, o.holder)
		}
	}
	clear(m.wide(m.layout.Changed))
	for _, flag := range m.Program.Flags {
		if flag.Printed != 0 {
			copyWords(m.mem, int(flag.Set), int(flag.Printed), m.layout.Width)
		}
	}
	for _, layer := range m.Program.Layers {
		m.applyLayer(layer)
	}
	m.mem[m.layout.Dirty] &^= bc.DirtyStats
	m.refreshing = false
}

// applyLayer goes round again for the abilities of keywords that the layer itself grants.
func (m *Machine) applyLayer(layer int32) {
	first := len(m.listeners)
	for again := true; again; {
		start := m.listen(layer)
		fresh := slices.DeleteFunc(m.listeners[start:], func(a listener) bool { return slices.Contains(m.listeners[first:start], a) })
		slices.SortStableFunc(fresh, func(a, b listener) int { return cmp.Compare(m.age(a), m.age(b)) })
		m.listeners = m.listeners[:start+len(fresh)]
		for i := range fresh {
			if m.Program.Dependent[layer] {
				m.putIndependentFirst(m.listeners[start+i:])
			}
			m.applyEffect(m.listeners[start+i])
		}
		again = len(fresh) > 0 && m.Program.Channels[layer].Derived
	}
	m.listeners = m.listeners[:first]
}

// applyEffect does nothing if an earlier effect has taken the ability away.
func (m *Machine) applyEffect(ability listener) {
	info, slot := m.ability(ability), slotOf(Holder(ability))
	if m.isBlank(slot, info) || info.Holders != 0 && !m.has(info.Holders, slot) {
		return
	}
	m.noteRun(ability)
	if m.invokeOn(info.Body, Holder(ability), nil); m.afterEffect != nil {
		m.afterEffect(ability)
	}
}

// putIndependentFirst moves up the oldest effect that depends on no other. If all do, in a
// circle, age decides.
func (m *Machine) putIndependentFirst(effects []listener) {
	for i := 0; i < len(effects) && len(effects) > 1; i++ {
		effect, alone := effects[i], m.footprintAfter(effects[i], nil)
		independent := true
		for j := 0; j < len(effects) && independent; j++ {
			independent = j == i || m.footprintAfter(effect, effects[j:j+1]) == alone
		}
		if independent {
			copy(effects[1:], effects[:i])
			effects[0] = effect
			return
		}
	}
}

// footprintAfter tells which stats of which cards an effect would change after some others.
// One effect depends on another if that makes a difference.
func (m *Machine) footprintAfter(effect listener, others []listener) uint64 {
	if m.sketch == nil {
		m.sketch = &Machine{}
	}
	sketch := m.sketch
	sketch.CopyFrom(m)
	sketch.refreshing, sketch.steps = true, m.steps
	for _, other := range others {
		sketch.applyEffect(other)
	}
	sketch.footprint = 0
	sketch.applyEffect(effect)
	m.steps = sketch.steps
	return sketch.footprint
}

func (m *Machine) leaveFootprint(ref int64, stat int32) { m.footprint += mix(uint64(ref), int64(stat)) }

func (m *Machine) age(ability listener) int32 {
	if holder := Holder(ability); holder != 0 {
		return m.objects[slotOf(holder)].since
	}
	return 0
}

// Settle brings derived stats up to date, for a reader outside the game.
func (m *Machine) Settle() (err error) {
	defer m.catch(&err)
	m.steps = MaxSteps
	m.refresh()
	return nil
}

// Derived returns the current or last known value of a stat that effects change.
func (m *Machine) Derived(ref int64, stat int32) int64 {
	info := m.Program.Derived[stat]
	switch o, past := m.lastKnown(ref); {
	case past != 0 && m.past[past-1].changed, past == 0 && o != nil && m.has(m.layout.Changed, slotOf(ref)):
		return m.Row(ref)[info.Row]
	}
	return m.definition(ref).Printed[info.Printed]
}

// change sets a derived stat. Only changed objects keep such stats in their rows.
func (m *Machine) change(ref int64, stat int32, value int64) {
	if m.Exists(ref) {
		m.markChanged(ref)
		m.row(slotOf(ref))[m.Program.Derived[stat].Row] = value
		m.leaveFootprint(ref, stat+1)
	}
}

func (m *Machine) takeControl(ref int64, player uint8) {
	if m.Exists(ref) && player != 0 {
		m.markChanged(ref)
		m.showController(slotOf(ref), player)
		m.leaveFootprint(ref, 0)
	}
}

func (m *Machine) markChanged(ref int64) {
	if slot := slotOf(ref); !m.has(m.layout.Changed, slot) {
		m.include(m.layout.Changed, slot)
		for _, info := range m.Program.Derived {
			m.ownRow(slot)[info.Row] = m.definition(ref).Printed[info.Printed]
		}
	}
}

// sweep runs before an effect is made. If that is a continuous effect, older ones whose cards
// have all gone make room, since one without a duration would stay for ever.
func (m *Machine) sweep(definition int32) {
	continuous := func(definition int32) (*bc.AbilityInfo, bool) {
		abilities := m.Program.Definitions[definition].Abilities
		if len(abilities) == 0 {
			return nil, false
		}
		return &m.Program.Abilities[abilities[0]], m.Program.Abilities[abilities[0]].Role == bc.RoleLayer
	}
	if _, ok := continuous(definition); !ok {
		return
	}
	for slot := range Bits(m.wide(m.Program.Places[m.layout.Lasting].Set)) {
		// Its cards are the first thing that such an effect keeps.
		if info, ok := continuous(m.objects[slot].definition); ok && m.allGone(m.row(slot)[info.Captures[0]:]) {
			m.delete(m.objects[slot].ref)
		}
	}
}

func (m *Machine) allGone(stored []int64) bool {
	for slot := range Bits(stored[:m.layout.Width]) {
		if o := &m.objects[slot]; o.ref != 0 && int64(o.since) <= stored[m.layout.Width] {
			return false
		}
	}
	return true
}
