package vm

import bc "github.com/fuda/fuda/internal/bytecode"

// What this file keeps and reads is for simulations and bots. No rule can see it.

// forgetUsage keeps a slot's next object from inheriting what a deleted card did.
func (m *Machine) forgetUsage(slot int) {
	for player := range uint8(m.Program.MaxPlayers + 1) {
		m.exclude(m.playerSet(m.layout.Drawn, player), slot)
		m.exclude(m.playerSet(m.layout.Played, player), slot)
	}
}

// CreditUsage gives what was counted for nobody, as in a shared market, to whoever has the card now.
func (m *Machine) CreditUsage() {
	for _, sets := range [...]bc.Addr{m.layout.Drawn, m.layout.Played} {
		for slot := range Bits(m.wide(sets)) {
			m.include(m.playerSet(sets, m.objects[slot].controller), slot)
		}
	}
}

// Drawn is the set of slots, for Bits, of the cards that a player has drawn.
func (m *Machine) Drawn(player int) []int64 {
	return m.wide(m.playerSet(m.layout.Drawn, uint8(player)))
}

// Played is the same for the cards that a player has played.
func (m *Machine) Played(player int) []int64 {
	return m.wide(m.playerSet(m.layout.Played, uint8(player)))
}

// DefinitionAt is what the object in a slot is, or was before it was transformed.
func (m *Machine) DefinitionAt(slot int) int32 {
	if o := &m.objects[slot]; o.original != 0 {
		return o.original
	}
	return m.objects[slot].definition
}

// Ending is how a game ended: with neither field set, the phase `game` ran out and scores decided.
type Ending struct {
	StateRule string
	Site      bc.Site // the author's line, if no state rule was being applied
}

// Ending says how a game that is over has ended.
func (m *Machine) Ending() Ending {
	switch rule := m.mem[m.layout.StateRule]; {
	case rule != 0:
		return Ending{StateRule: m.Program.StateRules[rule]}
	case m.mem[m.layout.Phases] == 0:
		return Ending{}
	}
	return Ending{Site: m.authorsSite()}
}

// Evaluate is the ruleset's `evaluation` of the position for a player.
func (m *Machine) Evaluate(player int) (int64, error) {
	value, err := m.Eval(m.Program.Evaluation, int64(player))
	if err != nil {
		return 0, err
	}
	return value[0], nil
}
