package vm

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Refusal is something that stands in the way of an action.
type Refusal struct {
	bc.Reason
	// Ability is the one whose condition it is, or the one that forbids; 0 if none.
	Ability int64
}

// Refusals runs one of an action's conditions, and returns why it does not hold.
func (m *Machine) Refusals(condition bc.FuncID, args []int64) ([]Refusal, error) {
	m.refusals = nil
	_, err := m.Eval(condition, args...)
	return m.refusals, err
}

func (m *Machine) refuse(reason int32, ability int64) {
	known := len(m.refusals)
	if m.Exists(Holder(ability)) {
		for _, condition := range m.ability(ability).Conditions {
			if m.invokeOn(condition, Holder(ability), nil); len(m.refusals) > known {
				if m.refusals[known].Ability == 0 {
					m.refusals[known].Ability = ability
				}
				return
			}
		}
	}
	m.refusals = append(m.refusals, Refusal{m.Program.Reasons[reason], ability})
}

func (m *Machine) refuseForbidden(event *bc.Event, args []int64) {
	start := m.listen(event.Forbid)
	for i, end := start, len(m.listeners); i < end; i++ {
		if ability := m.listeners[i]; m.matches(ability, args) {
			info := m.ability(ability)
			m.refusals = append(m.refusals, Refusal{bc.Reason{Kind: bc.ReasonForbidden, Site: info.Site, Rules: info.Rules}, ability})
		}
	}
	m.listeners = m.listeners[:start]
}

// WatchEffects derives all stats anew, and calls after when each continuous effect has applied.
func (m *Machine) WatchEffects(after func(ability int64)) error {
	m.mem[m.layout.Dirty] |= bc.DirtyStats
	m.afterEffect = after
	defer func() { m.afterEffect = nil }()
	return m.Settle()
}

// Interchangeable reports whether choosing one object must have the same result as choosing
// the other: copies with equal state in one pile, or equal triggers that do not use their source.
// Cards in play never are, since other cards can tell them apart.
func (m *Machine) Interchangeable(a, b int64) bool {
	if !m.Exists(a) || !m.Exists(b) {
		return false
	}
	first, second := &m.objects[slotOf(a)], &m.objects[slotOf(b)]
	info, place := m.definition(a), m.place(int64(first.place))
	switch {
	case first.definition != second.definition || first.place != second.place || first.controller != second.controller || first.known != second.known:
		return false
	case info.IsCard && (place.InPlay || place.Ordered || first.link != second.link || m.isReferredTo(a) || m.isReferredTo(b)):
		return false
	case !info.IsCard && (first.place != m.layout.Pending || first.link != second.link && m.Program.Abilities[info.Abilities[0]].ReadsSelf):
		return false
	}
	for _, flag := range m.Program.Flags[1:] {
		if m.has(flag.Set, slotOf(a)) != m.has(flag.Set, slotOf(b)) {
			return false
		}
	}
	return slices.Equal(m.row(slotOf(a)), m.row(slotOf(b)))
}

// isReferredTo reports whether some item, effect or card has a card as its source or in its row.
func (m *Machine) isReferredTo(card int64) bool {
	for slot, o := range m.objects {
		if o.ref != 0 && (o.link == card || slices.Contains(m.row(slot), card)) {
			return true
		}
	}
	return false
}
