package vm

import (
	"math/bits"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Position orders the objects of a zone: greater is nearer the top, or newer.
func (m *Machine) Position(ref int64) int64 { return m.identity(ref).position }

// RunningPhases has a bit for each phase that is running.
func (m *Machine) RunningPhases() int64 { return m.mem[m.layout.Phases] }

// Logs reports whether a game runs the code that can keep a trace.
func (m *Machine) Logs() bool { return m.code == &m.Program.Traced }

// Glance hashes what a player sees of a position, to compare it with other courses of the same
// game. Private variables and registers are no part of it.
func (m *Machine) Glance(player int) uint64 {
	hash := mix(uint64(m.status), m.RunningPhases())
	for slot := range m.objects {
		o := &m.objects[slot]
		if o.ref == 0 {
			continue
		}
		object := uint64(o.place)<<8 | uint64(o.holder)
		if m.shows(o, player) {
			object = mix(object<<32|uint64(o.definition), o.ref<<bc.SlotBits^o.link)
			if m.Program.Places[o.place].Ordered {
				object = mix(object, o.position)
			}
			if o.marked {
				object = m.mixVariables(object, slot)
			}
		}
		hash += mix(object, 0)
	}
	for i := range m.Program.Stats {
		stat, holders := &m.Program.Stats[i], uint64(1)
		if stat.Storage == bc.InPlayer {
			holders = uint64(m.everyone())
		} else if stat.Storage != bc.InGame {
			continue
		}
		for size := m.layout.Words(stat.Type) + int(truth(stat.Type.Wide())); holders != 0; holders &= holders - 1 {
			hash = m.mixValue(hash, stat.Type, m.mem[int(stat.Index)+bits.TrailingZeros64(holders)*size:])
		}
	}
	return hash
}

func (m *Machine) shows(o *object, player int) bool {
	if m.Program.Definitions[o.definition].IsCard {
		return o.known>>player&1 != 0
	}
	return !m.isSecretItem(o, player)
}

func (m *Machine) mixVariables(hash uint64, slot int) uint64 {
	kind := m.Program.Definitions[m.objects[slot].definition].Kind
	for i := range m.Program.Stats {
		switch stat := &m.Program.Stats[i]; {
		case stat.Printed || stat.Kinds>>kind&1 == 0:
		case stat.Storage == bc.InRow:
			hash = m.mixValue(hash, stat.Type, m.row(slot)[stat.Index:])
		case stat.Storage == bc.InFlag:
			hash = mix(hash, truth(m.has(m.Program.Flags[stat.Index].Set, slot)))
		}
	}
	return hash
}

func (m *Machine) mixValue(hash uint64, t bc.Type, words []int64) uint64 {
	size := m.layout.Words(t)
	if t.Shape == bc.List {
		size = 1 + int(words[0])
	}
	for _, word := range words[:size] {
		hash = mix(hash, word)
	}
	return hash
}
