package vm

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// One cost can be vouched for by its condition. Several may compete for the same cards, so
// an option with several is rehearsed: a copy of the game tries every way through the
// choices until one ends with everything paid. While such a payment is being made, each of
// its choices is rehearsed too, so a player never meets a dead end.

// MaxRehearsals bounds the choices tried for one option.
const MaxRehearsals = 100_000

type rehearsal struct{ tried int }

// doubtful reports whether an option has costs that only a rehearsal can vouch for.
func (m *Machine) doubtful(option Option) bool {
	costs := option.Group.Costs
	switch base := option.Group.Options.Type.Base; {
	case !option.Group.Announces || option.Value == 0:
	case base == bc.Ability:
		costs += m.ability(option.Value).Costs
	case base == bc.Object && m.has(m.layout.Costly, slotOf(option.Value)):
		costs += m.greatestCost(option.Value)
	}
	return costs > 1
}

func (m *Machine) greatestCost(ref int64) (costs int) {
	for hook := range m.Program.Hooks {
		for ability := range m.hooked(ref, int32(hook)) {
			costs = max(costs, m.ability(ability).Costs)
		}
	}
	return costs
}

// dropDeadEnds removes from a group what cannot be completed, and returns its new size.
func (m *Machine) dropDeadEnds(index, size int) int {
	group := &m.Prompt().Groups[index]
	at, t := group.Options.Addr, group.Options.Type
	if !m.paying && group.Costs < 2 && t.Wide() && !m.overlap(at, m.layout.Costly) {
		return size
	}
	for n := size - 1; n >= 0; n-- {
		option := Option{group, m.groupValue(group, n), index}
		if !m.paying && !m.doubtful(option) || m.completes(option) {
			continue
		}
		switch {
		case group.Domain == bc.Labelled:
			m.mem[at] = 0
		case t.Wide():
			m.exclude(at, slotOf(option.Value))
		case t.Shape == bc.Set:
			m.mem[at] &^= 1 << option.Value
		case t.Shape == bc.Range && option.Value == m.mem[at+1]:
			m.mem[at+1]--
		case t.Shape == bc.List:
			m.mem[at] = int64(len(slices.Delete(m.list(at), n, n+1)))
		}
	}
	return m.groupSize(group)
}

func (m *Machine) overlap(a, b bc.Addr) bool {
	for i, word := range m.wide(a) {
		if word&m.mem[int(b)+i] != 0 {
			return true
		}
	}
	return false
}

func (m *Machine) completes(option Option) bool {
	if m.understudy == nil {
		m.understudy = &Machine{rehearsal: m.rehearsal}
		if m.rehearsal == nil {
			m.understudy.rehearsal = &rehearsal{}
		}
	}
	trial := m.understudy
	if m.rehearsal == nil {
		trial.rehearsal.tried = 0
	}
	if trial.rehearsal.tried++; trial.rehearsal.tried > MaxRehearsals {
		m.fault("there are more than %d ways to try to pay this; add a 'require' that rules out hopeless payments", MaxRehearsals)
	}
	trial.CopyFrom(m)
	trial.steps, trial.AskChance, trial.paying = m.steps, false, true
	trial.take(option)
	if trial.status != Deciding {
		return trial.status != unpaid
	}
	for n := range trial.decision.Options {
		if trial.completes(trial.Option(n)) {
			return true
		}
	}
	return false
}

// settle ends a payment, and with it a rehearsal.
func (m *Machine) settle(inFull bool) (stop bool) {
	m.paying = false
	switch {
	case m.rehearsal != nil && inFull:
		m.status = paid
	case m.rehearsal != nil:
		m.status = unpaid
	case !inFull:
		m.fault("this cost cannot be paid; test it with 'usable' or 'can' first")
	}
	return m.rehearsal != nil
}
