package vm

import (
	"math/bits"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// execute runs from pc until the machine stops. It holds the opcodes that need no more than
// memory; the rest are a call away, which keeps this loop's variables in registers.
func (m *Machine) execute(pc int32) {
	code, mem := m.code.Instrs, m.mem
	for {
		in := &code[pc]
		pc++
		switch in.Op {
		case bc.Halt:
			return
		case bc.Copy:
			mem[in.A] = mem[in.B]
		case bc.CopyN:
			for i := range int(in.K) {
				mem[int(in.A)+i] = mem[int(in.B)+i]
			}
		case bc.Const:
			mem[in.A] = int64(in.K)
		case bc.Add:
			mem[in.A] = m.inRange(mem[in.B]+mem[in.C], pc)
		case bc.Sub:
			mem[in.A] = m.inRange(mem[in.B]-mem[in.C], pc)
		case bc.Mul:
			mem[in.A] = m.inRange(mem[in.B]*mem[in.C], pc)
		case bc.And:
			mem[in.A] = mem[in.B] & mem[in.C]
		case bc.Or:
			mem[in.A] = mem[in.B] | mem[in.C]
		case bc.AndNot:
			mem[in.A] = mem[in.B] &^ mem[in.C]
		case bc.OrElse:
			first, second := mem[in.B], mem[in.C]
			if first == 0 {
				first = second
			}
			mem[in.A] = first
		case bc.Count:
			mem[in.A] = int64(bits.OnesCount64(uint64(mem[in.B])))
		case bc.Load:
			mem[in.A] = mem[int64(in.K)+m.player(mem[in.B], pc)]
		case bc.LoadN:
			copyWords(mem, int(in.A), int(in.K)+int(m.player(mem[in.B], pc))*int(in.C), int(in.C))
		case bc.Lookup:
			mem[in.A] = mem[int64(in.K)+mem[in.B]]
		case bc.LookupN:
			copyWords(mem, int(in.A), int(in.K)+int(mem[in.B])*int(in.C), int(in.C))
		case bc.Store:
			mem[int64(in.K)+m.player(mem[in.B], pc)] = mem[in.A]

		case bc.Jump:
			pc = in.K
		case bc.Loop:
			if m.steps--; m.steps < 0 {
				m.pc = pc
				m.step()
			}
			pc = in.K
		case bc.JumpZero:
			if mem[in.B] == 0 {
				pc = in.K
			}
		case bc.JumpNonZero:
			if mem[in.B] != 0 {
				pc = in.K
			}
		case bc.JumpEq:
			if mem[in.B] == mem[in.C] {
				pc = in.K
			}
		case bc.JumpNe:
			if mem[in.B] != mem[in.C] {
				pc = in.K
			}
		case bc.JumpLt:
			if mem[in.B] < mem[in.C] {
				pc = in.K
			}
		case bc.JumpLe:
			if mem[in.B] <= mem[in.C] {
				pc = in.K
			}
		case bc.JumpBit, bc.JumpNoBit:
			if (uint64(mem[in.C])>>uint64(mem[in.B])&1 != 0) == (in.Op == bc.JumpBit) {
				pc = in.K
			}
		case bc.JumpHas, bc.JumpLacks:
			if ref := mem[in.B]; (m.has(bc.Addr(in.C), slotOf(ref)) && m.Exists(ref)) == (in.Op == bc.JumpHas) {
				pc = in.K
			}
		case bc.JumpEmpty, bc.JumpAny:
			var members int64
			for i := range m.layout.Width {
				members |= mem[int(in.B)+i]
			}
			if (members == 0) == (in.Op == bc.JumpEmpty) {
				pc = in.K
			}
		case bc.JumpUntraced:
			if m.Trace == nil {
				pc = in.K
			}
		case bc.TraceOut:
			if m.Trace != nil {
				m.Trace.leave()
			}

		case bc.WideAnd:
			for i := range m.layout.Width {
				mem[int(in.A)+i] = mem[int(in.B)+i] & mem[int(in.C)+i]
			}
		case bc.WideOr:
			for i := range m.layout.Width {
				mem[int(in.A)+i] = mem[int(in.B)+i] | mem[int(in.C)+i]
			}
		case bc.WideAndNot:
			for i := range m.layout.Width {
				mem[int(in.A)+i] = mem[int(in.B)+i] &^ mem[int(in.C)+i]
			}
		case bc.QuadAnd:
			a, b, c := quad(mem, in.A), quad(mem, in.B), quad(mem, in.C)
			a[0], a[1], a[2], a[3] = b[0]&c[0], b[1]&c[1], b[2]&c[2], b[3]&c[3]
		case bc.QuadOr:
			a, b, c := quad(mem, in.A), quad(mem, in.B), quad(mem, in.C)
			a[0], a[1], a[2], a[3] = b[0]|c[0], b[1]|c[1], b[2]|c[2], b[3]|c[3]
		case bc.QuadAndNot:
			a, b, c := quad(mem, in.A), quad(mem, in.B), quad(mem, in.C)
			a[0], a[1], a[2], a[3] = b[0]&^c[0], b[1]&^c[1], b[2]&^c[2], b[3]&^c[3]
		case bc.QuadCopy:
			a, b := quad(mem, in.A), quad(mem, in.B)
			a[0], a[1], a[2], a[3] = b[0], b[1], b[2], b[3]
		case bc.QuadLoad:
			a, b := quad(mem, in.A), quad(mem, uint16(int64(in.K)+4*m.player(mem[in.B], pc)))
			a[0], a[1], a[2], a[3] = b[0], b[1], b[2], b[3]
		case bc.QuadJumpEmpty:
			if b := quad(mem, in.B); b[0]|b[1]|b[2]|b[3] == 0 {
				pc = in.K
			}
		case bc.QuadJumpAny:
			if b := quad(mem, in.B); b[0]|b[1]|b[2]|b[3] != 0 {
				pc = in.K
			}
		case bc.NextObject:
			if mem[in.A] = m.takeFirst(bc.Addr(in.B), mem[in.C]); mem[in.A] == 0 {
				pc = in.K
			}
		case bc.NextBit:
			if set := mem[in.B]; set == 0 {
				pc = in.K
			} else {
				mem[in.B] = set & (set - 1)
				mem[in.A] = int64(bits.TrailingZeros64(uint64(set)))
			}

		case bc.Printed:
			m.pc = pc
			if printed := m.definition(m.need(mem[in.B])).Printed; in.C == 1 {
				mem[in.A] = printed[in.K]
			} else {
				copy(mem[in.A:], printed[in.K:][:in.C])
			}
		case bc.DefinitionOf:
			m.pc = pc
			mem[in.A] = int64(m.definitionID(m.need(mem[in.B])))
		case bc.Move:
			if m.pc = pc; m.Exists(mem[in.B]) {
				m.beforeMoving()
				m.move(slotOf(mem[in.B]), mem[in.C], mem[in.A] != 0)
				m.spillOrphans()
			}
		case bc.NextPlayer:
			m.pc = pc
			mem[in.A] = m.neighbour(mem[in.B], true)
		case bc.Ask:
			if m.pc = pc; m.ask(in.K) {
				return
			}
		case bc.Call:
			m.pc = pc
			args := mem[in.B : int32(in.B)+m.Program.Funcs[in.K].Args]
			pc = m.enter(bc.FuncID(in.K), in.A, args, pc)
		case bc.Return:
			pc = m.leave(in.B)
		default:
			m.pc = pc
			if stop := m.instruction(in); stop {
				return
			}
			pc = m.pc
		}
	}
}

func quad(mem []int64, at uint16) *[4]int64 { return (*[4]int64)(mem[at:]) }

// copyWords beats copy for the few words of a set.
func copyWords(mem []int64, to, from, n int) {
	for i := range n {
		mem[to+i] = mem[from+i]
	}
}

func (m *Machine) inRange(n int64, pc int32) int64 {
	if n != int64(int32(n)) {
		m.faultAt(pc, "this number is out of range: numbers run from -2147483648 to 2147483647")
	}
	return n
}

func (m *Machine) player(p int64, pc int32) int64 {
	if p == 0 {
		m.faultAt(pc, "this needs a player, but there is none")
	}
	return p
}

//go:noinline
func (m *Machine) faultAt(pc int32, message string) {
	m.pc = pc
	m.fault("%s", message)
}
