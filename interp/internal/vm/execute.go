package vm

import (
	bc "github.com/fuda/fuda/internal/bytecode"
)

// execute runs from pc until the machine stops.
func (m *Machine) execute(pc int32) {
	code, mem := instructions{&m.code.Instrs[0]}, operands{&m.mem[0]}
	for m.pc = pc; m.pc != 0; {
		switch in := m.sprint(code, mem); in.Op {
		case bc.Halt:
			return
		case bc.Ask:
			if prompt := m.Program.Prompts[in.K]; !(prompt.OneWord && m.playout.left > 0 && m.pickAtOnce(prompt)) && m.ask(in.K) {
				return
			}
		case bc.Move:
			m.moveOne(mem.get(in.B), mem.get(in.C), mem.get(in.A) != 0)
		default:
			if m.instruction(in) {
				return
			}
		}
	}
}
