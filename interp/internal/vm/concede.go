package vm

import (
	"math/bits"
	"slices"
)

// A player can concede at any decision, but rules are not written for a player to vanish between two
// of their lines: a payment would go unpaid, and a target would be gone before it is chosen. So the
// prelude's `concede` is first tried on a copy. If it ends the game, it happens at once. If not, it
// waits for the next menu, whose options can be worked out anew. From the concession on, the player's
// questions answer themselves.

type concessions struct {
	// conceded has a bit for each player who has, and leaving for those whose event has yet to happen.
	conceded, leaving uint16
}

// Conceded reports whether a player has conceded by Concede.
func (m *Machine) Conceded(player int) bool { return m.conceded>>player&1 != 0 }

// Concede has a player give up at the open decision, and runs to the next stop.
func (m *Machine) Concede(player int) (err error) {
	defer m.catch(&err)
	m.steps = MaxSteps
	m.conceded, m.leaving = m.conceded|1<<player, m.leaving|1<<player
	m.breakChain()
	if m.Prompt().Menu && !m.paying {
		m.status = Idle
		m.proceed(m.withdraw(m.code.Restarts[m.decision.prompt]))
		return nil
	}
	cause := m.Trace.SetCause(0) // it is no part of the event that asks
	if m.leavingEndsGame() {
		m.withdrawAll()
	} else {
		pc := m.pc
		m.proceed(m.enter(m.Program.GiveNotice, 0, []int64{int64(player)}, 0))
		m.pc = pc
	}
	m.Trace.SetCause(cause)
	if m.status == Deciding && m.Conceded(m.decision.Player) {
		m.take(m.leastOption())
	}
	return nil
}

// withdraw starts the event of the first player who is leaving, and returns its first instruction.
func (m *Machine) withdraw(resume int32) int32 {
	player := bits.TrailingZeros16(m.leaving)
	m.leaving &^= 1 << player
	return m.enter(m.Program.Withdraw, 0, []int64{int64(player)}, resume)
}

func (m *Machine) withdrawAll() {
	m.status, m.paying = Idle, false
	for m.leaving != 0 && m.status == Idle {
		m.proceed(m.withdraw(0))
	}
}

// leavingEndsGame reports whether the game would be over without anyone, or chance, being asked.
func (m *Machine) leavingEndsGame() bool {
	trial := &Machine{}
	trial.CopyFrom(m)
	trial.steps, trial.AskChance, m.running = m.steps, true, trial
	trial.withdrawAll()
	m.running = nil
	return trial.status == Over
}

// leastOption is the answer of a player who has conceded: to decline, or else the first.
func (m *Machine) leastOption() Option {
	if last := m.Option(m.decision.Options - 1); last.Group.Decline {
		return last
	}
	return m.Option(0)
}

// conceding reports whether a concession is happening, which no effect can forbid or replace.
func (m *Machine) conceding() bool {
	return m.conceded != 0 && !m.Deriving() &&
		slices.ContainsFunc(m.frames, func(f frame) bool { return f.fn == m.Program.Withdraw })
}
