package vm

import (
	"cmp"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// refresh derives current stats from printed ones, if anything that they depend on has
// changed: layer by layer, and within a layer oldest effect first.
func (m *Machine) refresh() {
	if m.mem[m.layout.Dirty]&bc.DirtyStats != 0 && !m.refreshing {
		m.derive()
	}
}

func (m *Machine) derive() {
	m.refreshing = true
	clear(m.wide(m.layout.Changed))
	for _, flag := range m.Program.Flags {
		if flag.Printed != 0 {
			copyWords(m.mem, int(flag.Set), int(flag.Printed), m.layout.Width)
		}
	}
	for _, layer := range m.Program.Layers {
		start := m.listen(layer)
		slices.SortStableFunc(m.listeners[start:], func(a, b listener) int { return cmp.Compare(m.age(a), m.age(b)) })
		for i, end := start, len(m.listeners); i < end; i++ {
			m.noteRun(m.listeners[i])
			m.invokeOn(m.ability(m.listeners[i]).Body, Holder(m.listeners[i]), nil)
		}
		m.listeners = m.listeners[:start]
	}
	m.mem[m.layout.Dirty] &^= bc.DirtyStats
	m.refreshing = false
}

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
	if !m.Exists(ref) {
		return
	}
	slot := slotOf(ref)
	if !m.has(m.layout.Changed, slot) {
		m.include(m.layout.Changed, slot)
		for _, info := range m.Program.Derived {
			m.row(slot)[info.Row] = m.definition(ref).Printed[info.Printed]
		}
	}
	m.row(slot)[m.Program.Derived[stat].Row] = value
}
