package vm

import (
	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// execute runs from pc until the machine stops.
func (m *Machine) execute(pc int32) {
	code, mem := instructions{&m.code.Instrs[0]}, operands{&m.mem[0]}
	careful := m.Program.Reference || m.Context != nil
	if m.Context != nil {
		m.poll()
	}
	for m.pc = pc; m.pc != 0; {
		stop := false
		switch in := m.sprint(code, mem); {
		case in.Op == bc.Halt:
			return
		case in.Op == bc.Ask:
			prompt := m.Program.Prompts[in.K]
			quick := m.playout.left > 0 && (prompt.OneWord && !m.playout.onlyPasses && m.pickAtOnce(prompt) || prompt.Passable && m.passAtOnce(prompt))
			stop = !quick && m.ask(in.K)
		case careful:
			stop = m.carefully(in)
		case in.Op == bc.Move:
			m.zones.Move(mem.get(in.B), mem.get(in.C), mem.get(in.A) != 0, m.Trace != nil)
			m.moved()
		default:
			stop = m.instruction(in)
		}
		if stop {
			return
		}
	}
}

func (m *Machine) carefully(in *bc.Instr) (stop bool) {
	if m.Context != nil {
		m.poll()
	}
	if m.Program.Reference {
		return m.checked(in)
	}
	return m.instruction(in)
}

// checked runs an instruction and holds it to its row. In the reference mode the store's setters mark
// a bit for each aspect, and whatever an action on the store has marked or not, it leaves the stats stale.
func (m *Machine) checked(in *bc.Instr) (stop bool) {
	dirty, writes := &m.mem[m.layout.Dirty], in.Op.Row().Writes()
	outer := *dirty &^ bc.DirtyStats
	*dirty &= bc.DirtyStats
	stop = m.instruction(in)
	unstated := bc.Aspects(*dirty>>1) & bc.Everything &^ writes
	*dirty = outer | *dirty&bc.DirtyStats
	if writes&^bc.StateMachine != 0 && in.Op != bc.Call {
		*dirty |= bc.DirtyStats
	}
	for aspect := range state.Bits([]int64{int64(unstated)}) {
		state.ByEngine.Fail("the operation '%s' has written %s, which its row does not state", in.Op, bc.AspectNames[aspect])
	}
	return stop
}

func (m *Machine) moved() {
	if m.Draws != nil || m.Crowded() {
		m.afterMove()
	}
}

func (m *Machine) afterMove() {
	if m.Draws != nil {
		m.Draws.Moved()
	}
	m.collect()
}

// collect comes after objects have ended, when no Go code holds a reference.
func (m *Machine) collect() {
	if m.Crowded() {
		rows, applied := m.events.Roots()
		m.Writer().Collect(m.spill, rows, applied, m.chain.abilities[:])
	}
}
