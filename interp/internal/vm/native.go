package vm

import (
	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// native is the function behind a `native` of the prelude. It gets the declaration's arguments,
// and the words for its result if it has one.
type native func(m *Machine, result []int64, b, c int64)

// natives go by the names of their rows. A few that playouts use all the time are in sprint instead.
var natives = map[string]native{
	"previous_player": func(m *Machine, result []int64, player, _ int64) {
		result[0] = state.Before(uint64(m.mem[m.layout.Players]), state.NeedPlayer(player))
	},

	"room":    func(m *Machine, result []int64, zone, _ int64) { result[0] = state.Truth(m.zones.HasRoom(zone)) },
	"shuffle": func(m *Machine, _ []int64, zone, _ int64) { m.zones.Shuffle(zone) },
	"sink": func(m *Machine, _ []int64, card, _ int64) {
		if m.Exists(card) {
			m.Writer().Sink(state.SlotOf(card))
		}
	},

	"is_in_play": func(m *Machine, result []int64, zone, _ int64) { result[0] = state.Truth(m.Place(zone).InPlay) },
	"same_zone": func(m *Machine, result []int64, a, b int64) {
		result[0] = state.Truth(m.Place(a).Zone == m.Place(b).Zone)
	},
	"landed":         func(m *Machine, result []int64, card, _ int64) { result[0] = m.Landed(card) },
	"copy_variables": func(m *Machine, _ []int64, model, card int64) { m.Writer().Imitate(card, model) },

	"reveal":  func(m *Machine, _ []int64, card, players int64) { m.zones.Reveal(card, uint16(players)) },
	"conceal": func(m *Machine, _ []int64, card, players int64) { m.zones.Conceal(card, uint16(players)) },
	"knows": func(m *Machine, result []int64, player, card int64) {
		result[0] = int64(m.Facts(state.Need(card)).Known() >> player & 1)
	},
	"is_undeclared": func(m *Machine, result []int64, item, _ int64) { result[0] = state.Truth(m.Undeclared(item) != 0) },

	"create": func(m *Machine, result []int64, definition, zone int64) { result[0] = m.zones.Create(definition, zone) },
	"transform": func(m *Machine, _ []int64, card, definition int64) {
		if m.Exists(card) && definition != 0 {
			m.Writer().Transform(state.SlotOf(card), int32(definition))
		}
	},
	"imprint": func(m *Machine, _ []int64, card, _ int64) {
		if m.Exists(card) {
			m.Writer().Imprint(state.SlotOf(card))
		}
	},
	"delete": func(m *Machine, _ []int64, object, _ int64) {
		m.zones.Delete(object)
		m.collect()
	},

	"affects": func(m *Machine, result []int64, effect, card int64) { result[0] = state.Truth(m.Affects(effect, card)) },
	"affix":   func(m *Machine, _ []int64, effect, card int64) { m.Writer().Affix(effect, card) },
	"strip":   func(m *Machine, _ []int64, card, _ int64) { m.Writer().Strip(card) },
	"awaits_event": func(m *Machine, result []int64, effect, _ int64) {
		result[0] = state.Truth(m.abilities.AwaitsEvent(effect))
	},
	"has_duration": func(m *Machine, result []int64, effect, _ int64) {
		result[0] = state.Truth(m.abilities.HasDuration(effect))
	},
	"singles_out": func(m *Machine, result []int64, effect, card int64) {
		result[0] = state.Truth(m.SinglesOut(effect, card))
	},

	"usable": func(m *Machine, result []int64, ability, _ int64) {
		result[0] = state.Truth(m.abilities.Usable(ability))
	},
	"usable_by": func(m *Machine, result []int64, ability, player int64) {
		m.refresh()
		m.Writer().Lend(m.Holder(ability), uint8(player), func() { result[0] = state.Truth(m.abilities.Usable(ability)) })
	},
	"new_item":   func(m *Machine, result []int64, ability, zone int64) { result[0] = m.abilities.NewItem(ability, zone) },
	"copy_item":  func(m *Machine, result []int64, item, zone int64) { result[0] = m.abilities.CopyItem(item, zone) },
	"set_source": func(m *Machine, _ []int64, item, card int64) { m.Writer().SetSource(item, card) },
	"prepare": func(m *Machine, _ []int64, item, _ int64) {
		m.callOn(m.Ability(m.abilities.OfItem(item)).Prepare, item)
	},
	"perform": func(m *Machine, _ []int64, item, _ int64) {
		ability := m.abilities.OfItem(item)
		host{m}.NoteRun(ability)
		m.callOn(m.Ability(ability).Body, item)
	},

	"repeats":        func(m *Machine, result []int64, item, _ int64) { result[0] = state.Truth(m.repeats(item)) },
	"loop_abilities": func(m *Machine, result []int64, _, _ int64) { m.chain.list(result) },

	"count_drawn": func(m *Machine, _ []int64, card, _ int64) {
		if o := m.Current(card); o != nil {
			m.Writer().CountDrawn(o)
			if m.Draws != nil {
				m.Draws.Counted(card)
			}
		}
	},
	"end_game": func(m *Machine, _ []int64, winners, _ int64) { m.status, m.winners = Over, winners },
}

// nativeOf is by opcode.
var nativeOf [256]native

func init() {
	for name, function := range natives {
		if row := bc.Named(name); row != nil {
			nativeOf[row.Opcode()] = function
		}
	}
}
