package vm

import (
	"math/bits"
	"strings"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// A chain is triggers that set one another off, or rounds of state rules, with no real choice
// between. Once one is long, the prelude asks at each link whether the state has been seen
// before. By Brent's method one earlier state is enough: the one at the last power of two.

// MaxChain bounds a chain that never repeats a state.
const MaxChain = 2000

type loopWatch struct {
	links, savedAt int32
	recalled       bool // a rule has read the history since, which grows in any loop
	saved          uint64
	// The chain's latest abilities, and the link at which each last ran.
	abilities [8]int64
	ranAt     [8]int32
}

func (w *loopWatch) note(ability int64) {
	at := 0
	for i, known := range w.abilities {
		if AbilityID(known) == AbilityID(ability) {
			at = i
			break
		}
		if w.ranAt[i] < w.ranAt[at] {
			at = i
		}
	}
	w.abilities[at], w.ranAt[at] = ability, w.links
}

func (m *Machine) repeats(item int64) bool {
	w := &m.loop
	if w.links++; m.Exists(item) {
		w.note(abilityValue(m.Link(item), AbilityID(m.itemAbility(item))))
	}
	if w.links > MaxChain {
		m.fault("more than %d abilities or state rules have followed one another without a choice", MaxChain)
	}
	state := mix(m.fingerprint(), m.itemAbility(item)&(1<<bc.AbilityShift-1))
	if state == w.saved && !w.recalled {
		w.saved = 0
		return true
	}
	if bits.OnesCount32(uint32(w.links)) == 1 {
		w.saved, w.savedAt, w.recalled = state, w.links, false
	}
	return false
}

func (m *Machine) loopAbilities(list bc.Addr) {
	m.mem[list] = 0
	for i, ability := range m.loop.abilities {
		if ability != 0 && m.loop.ranAt[i] >= m.loop.savedAt {
			m.push(list, ability)
		}
	}
}

// chainInWords ends the message of an error in a long chain.
func (m *Machine) chainInWords() string {
	var names []string
	for _, ability := range m.loop.abilities {
		if ability == 0 {
			continue
		}
		name := m.ability(ability).Label
		if holder := Holder(ability); holder != 0 && m.identity(holder).known&m.everyone() == m.everyone() {
			name = m.definition(holder).Name.Text + " (" + name + ")"
		}
		names = append(names, name)
	}
	if names == nil {
		return ""
	}
	return "; these abilities keep setting one another off: " + strings.Join(names, ", ")
}

func mix(hash uint64, value int64) uint64 {
	high, low := bits.Mul64(hash^0x9e3779b97f4a7c15, uint64(value)^0xd1b54a32d192ed03)
	return high ^ low
}

// fingerprint hashes what the rules can tell of a position. Times and generations, which
// grow in any loop, are left out.
func (m *Machine) fingerprint() uint64 {
	hash := uint64(m.mem[m.layout.Phases])
	for _, stat := range m.Program.State {
		switch stat.Storage {
		case bc.InGame:
			hash = m.mixStat(hash, 0, stat)
		case bc.InPlayer:
			for player := range m.Seats() {
				hash = m.mixStat(hash, int64(player+1), stat)
			}
		}
	}
	var objects uint64
	for slot, o := range m.objects {
		if o.ref != 0 && (o.place == m.layout.Urgent || !m.Program.Zones[m.Program.Places[o.place].Zone].Internal) {
			objects += m.objectPrint(slot)
		}
	}
	return mix(hash, int64(objects))
}

func (m *Machine) objectPrint(slot int) uint64 {
	o := &m.objects[slot]
	info := &m.Program.Definitions[o.definition]
	hash := mix(mix(mix(uint64(o.definition), int64(o.place)), int64(o.holder)), int64(slotOf(o.link)))
	if info.IsCard {
		hash = mix(hash, int64(slot))
	} else if len(info.Abilities) > 0 {
		for _, at := range m.Program.Abilities[info.Abilities[0]].Numbers {
			hash = mix(hash, m.row(slot)[at])
		}
	}
	for i := 0; i < len(m.Program.State) && o.marked; i++ {
		if stat := m.Program.State[i]; stat.Kinds>>info.Kind&1 != 0 {
			hash = m.mixStat(hash, o.ref, stat)
		}
	}
	return hash
}

// mixStat leaves the hash alone for a stat at its default, which a card that was never
// written to also has.
func (m *Machine) mixStat(hash uint64, holder int64, stat bc.Stat) uint64 {
	words := m.StatOf(holder, stat)
	if stat.Type.Shape == bc.List {
		words = words[:1+words[0]]
	}
	for i, word := range words {
		if stat.Type.Base == bc.Object && !stat.Type.Wide() {
			word = int64(slotOf(word)) + truth(word != 0)
		}
		if word != stat.Default {
			hash = mix(mix(hash, int64(stat.Index)<<16+int64(stat.Storage)<<12+int64(i)+holder&15<<8), word)
		}
	}
	return hash
}
