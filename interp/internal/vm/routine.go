package vm

import (
	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// Only an ability's own code knows which targets are legal for it, and what it would do. So the
// compiler gives it a routine for each such question that the game asks, and these find that routine.

func (m *Machine) routine(ability int64, number int32) bc.FuncID {
	if routines := m.Ability(ability).Routines; int(number) < len(routines) {
		return routines[number]
	}
	return 0
}

func (m *Machine) amend(number int32, args []int64) {
	if fn := m.routine(m.abilities.OfItem(args[0]), number); fn != 0 {
		m.pc = m.enter(fn, 0, args, m.pc)
	}
}

// consultItem lets the routine read `resolving` as the item's effect will.
func (m *Machine) consultItem(number int32, args []int64) int64 {
	fn := m.routine(m.abilities.OfItem(args[0]), number)
	if fn == 0 {
		return 0
	}
	if !m.Deriving() {
		m.refresh()
	}
	outer := m.mem[m.layout.Resolving]
	m.mem[m.layout.Resolving] = args[0]
	answer := m.consult(fn, args[0], args[1:])
	m.mem[m.layout.Resolving] = outer
	return answer
}

func (m *Machine) consultAbility(number int32, args []int64) int64 {
	fn := m.routine(args[0], number)
	if fn == 0 || !m.Exists(m.Holder(args[0])) {
		return 0
	}
	return m.consult(fn, m.abilities.Receiver(args[0]), args[1:])
}

// consult says yes if the routine fails. It works out values ahead of their time, such as a card
// that the ability has yet to make, and what cannot be known counts as possible.
func (m *Machine) consult(fn bc.FuncID, holder int64, args []int64) (answer int64) {
	pc, depth, scratch, deriving := m.pc, len(m.frames), len(m.scratch), m.Deriving()
	defer func() {
		thrown := recover()
		if thrown == nil {
			return
		}
		failure, ok := thrown.(*state.Failure)
		if !ok || failure.Cause != state.ByRules || failure.Needs != nil || m.Deriving() != deriving {
			panic(thrown)
		}
		for len(m.frames) > depth {
			m.leave(0)
		}
		m.pc, m.scratch, answer = pc, m.scratch[:scratch], 1
	}()
	return m.invokeOn(fn, holder, args)
}
