package vm

import (
	"iter"
	"math/bits"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// The methods in this file tell readers outside the game what it is doing, and why.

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
	if m.Exists(m.Holder(ability)) {
		for _, condition := range m.Ability(ability).Conditions {
			m.invokeOn(condition, m.abilities.Receiver(ability), nil)
			if len(m.refusals) == known {
				continue
			}
			if m.refusals[known].Ability == 0 {
				m.refusals[known].Ability = ability
			}
			return
		}
	}
	m.refusals = append(m.refusals, Refusal{m.Program.Reasons[reason], ability})
}

func (m *Machine) refuseForbidden(event *bc.Event, args []int64) {
	for ability := range m.abilities.Prohibitions(event, args) {
		info := m.Ability(ability)
		m.refusals = append(m.refusals, Refusal{bc.Reason{Kind: bc.ReasonForbidden, Site: info.Site, Rules: info.Rules}, ability})
	}
}

// WatchEffects derives all stats anew, and calls after when each continuous effect has applied.
func (m *Machine) WatchEffects(after func(ability int64)) error {
	m.Writer().Invalidate()
	m.layers.Watch = after
	defer func() { m.layers.Watch = nil }()
	return m.Settle()
}

// Phases lists the phases that are running, outermost first.
func (m *Machine) Phases() (phases []int64) {
	for _, frame := range m.frames {
		if phase := m.Program.Funcs[frame.fn].Phase; phase != 0 {
			phases = append(phases, phase)
		}
	}
	return phases
}

// Seeking reports whether the game has yet to reach the phase that it was started at.
func (m *Machine) Seeking() bool { return m.mem[m.layout.Seeking] != 0 }

// Registers yields the words of the functions that are running.
func (m *Machine) Registers() iter.Seq[int64] {
	return func(yield func(int64) bool) {
		for _, frame := range m.frames {
			f := &m.Program.Funcs[frame.fn]
			for _, word := range m.mem[f.Base:][:f.Size] {
				if !yield(word) {
					return
				}
			}
		}
	}
}

// Locals yields, for each running function of a game that waits, the instruction at which it does, and the
// values that it has yet to read. Those are appended to a buffer.
func (m *Machine) Locals(buffer *[]int64) iter.Seq2[int32, []int64] {
	return func(yield func(int32, []int64) bool) {
		mem, spill, pc := m.mem, m.spill, m.pc
		if len(spill) > 0 {
			mem = slices.Clone(mem)
		}
		for _, frame := range slices.Backward(m.frames) {
			f, words := &m.Program.Funcs[frame.fn], (*buffer)[:0]
			registers := mem[f.Base:][:f.Size]
			if live := m.code.Live[max(pc-1, 0)]; live == 0 {
				words = append(words, registers...)
			} else {
				for i, set := range m.code.LiveSets[live-1:][:f.Size/64+1] {
					for ; set != 0; set &= set - 1 {
						words = append(words, registers[min(64*i+bits.TrailingZeros64(set), len(registers)-1)])
					}
				}
			}
			*buffer = words
			if !yield(pc, words) {
				return
			}
			if pc = frame.resume; len(spill) > 0 {
				mem[f.Busy]--
				if mem[f.Busy] > 0 {
					kept := len(spill) - len(registers)
					copy(registers, spill[kept:])
					spill = spill[:kept]
				}
			}
		}
	}
}

// Ending is how a game ended: with neither field set, the phase `game` ran out and scores decided.
type Ending struct {
	StateRule string
	Site      bc.Site // the author's line, if no state rule was being applied
}

// Ending says how a game that is over has ended.
func (m *Machine) Ending() Ending {
	if rule := m.mem[m.layout.StateRule]; rule != 0 {
		return Ending{StateRule: m.Program.StateRules[rule].Name}
	}
	for _, running := range m.Words(m.layout.Phases) {
		if running != 0 {
			return Ending{Site: m.authorsSite()}
		}
	}
	return Ending{}
}

// LostByAll reports whether a game is over with no winner, and is no draw: nobody is left in it, or it had one seat.
func (m *Machine) LostByAll() bool {
	return m.status == Over && m.winners == 0 && (m.mem[m.layout.Players] == 0 || m.Seats() == 1)
}

// Evaluate is the ruleset's `evaluation` of the position for a player.
func (m *Machine) Evaluate(player int) (int64, error) {
	value, err := m.Eval(m.Program.Evaluation, int64(player))
	if err != nil {
		return 0, err
	}
	return value[0], nil
}
