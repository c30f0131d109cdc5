package vm

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// One cost can be vouched for by its condition. Several may compete for the same cards, so
// an option with several is rehearsed: a copy of the game tries every way through the
// choices until one ends with everything paid. While such a payment is being made, each of
// its choices is rehearsed too, so a player never meets a dead end.

// MaxRehearsals bounds the choices tried for one option.
const MaxRehearsals = 100_000

type rehearsal struct{ tried int }

// HasRehearsed reports whether any game in this storage has had an option rehearsed.
func (m *Machine) HasRehearsed() bool { return m.costTrial != nil }

// doubtful reports whether an option has costs that only a rehearsal can vouch for.
func (m *Machine) doubtful(option Option) bool {
	costs := option.Group.Costs
	switch base := option.Group.Options.Type.Base; {
	case !option.Group.Announces || option.Value == 0:
	case base == bc.Ability:
		costs += m.Ability(option.Value).Costs
	case base == bc.Object && m.Has(m.layout.Costly, state.SlotOf(option.Value)):
		costs += m.greatestCost(option.Value)
	}
	return costs > 1
}

func (m *Machine) greatestCost(ref int64) (costs int) {
	for hook := range m.Program.Hooks {
		for ability := range m.abilities.Hooked(ref, int32(hook)) {
			costs = max(costs, m.Ability(ability).Costs)
		}
	}
	return costs
}

// dropDeadEnds removes from a group what cannot be completed, and returns its new size.
func (m *Machine) dropDeadEnds(index, size int) int {
	group := &m.Prompt().Groups[index]
	at, t := group.Options.Addr, group.Options.Type
	if !m.paying && group.Costs < 2 && t.Wide() && !m.Overlap(at, m.layout.Costly) {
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
			m.Writer().Exclude(at, state.SlotOf(option.Value))
		case t.Shape == bc.Set:
			m.Writer().Exclude(at, int(option.Value))
		case t.Shape == bc.Range && option.Value == m.mem[at+1]:
			m.mem[at+1]--
		case t.Shape == bc.List:
			m.mem[at] = int64(len(slices.Delete(m.List(at), n, n+1)))
		}
	}
	return m.groupSize(group)
}

func (m *Machine) completes(option Option) bool {
	if m.costTrial == nil {
		m.costTrial = &Machine{rehearsal: m.rehearsal}
		if m.rehearsal == nil {
			m.costTrial.rehearsal = &rehearsal{}
		}
	}
	trial := m.costTrial
	if m.rehearsal == nil {
		trial.rehearsal.tried = 0
	}
	if trial.rehearsal.tried++; trial.rehearsal.tried > MaxRehearsals {
		state.Fail("there are more than %d ways to try to pay this; add a 'require' that rules out hopeless payments", MaxRehearsals)
	}
	trial.CopyFrom(m)
	trial.steps, trial.AskChance, trial.paying = m.steps, false, true
	m.running = trial
	trial.take(option)
	done := trial.status != Deciding && trial.status != unpaid
	first := 0
	if trial.status == Deciding && trial.Prompt().Round {
		first = trial.decision.Options - 1 // to stop here, if that is allowed
	}
	for n := first; !done && trial.status == Deciding && n < trial.decision.Options; n++ {
		done = trial.completes(trial.Option(n))
	}
	m.running = nil
	return done
}

// endPayment ends a payment, and with it a rehearsal.
func (m *Machine) endPayment(inFull bool) (stop bool) {
	m.paying = false
	switch {
	case m.rehearsal != nil && inFull:
		m.status = paid
	case m.rehearsal != nil:
		m.status = unpaid
	case !inFull:
		state.Fail("this cost cannot be paid; test it with 'usable' or 'can' first")
	}
	return m.rehearsal != nil
}
