package vm

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

type frame struct {
	resume int32 // 0, which holds Halt, returns to Go
	fn     bc.FuncID
	result uint16
}

// enter pushes a call and returns the function's first instruction.
func (m *Machine) enter(fn bc.FuncID, result uint16, args []int64, resume int32) int32 {
	if len(m.frames) >= MaxCallDepth {
		m.fault("calls are nested more than %d deep; this rule seems to set itself off without end", MaxCallDepth)
	}
	m.step()
	f := &m.Program.Funcs[fn]
	registers := m.mem[f.Base : int32(f.Base)+f.Size]
	if m.mem[f.Busy] != 0 {
		m.spill = append(m.spill, registers...)
	}
	m.mem[f.Busy]++
	copy(registers, args)
	m.frames = append(m.frames, frame{resume, fn, result})
	return m.code.Entries[fn]
}

// leave pops a call and returns where to go on. The result also stays just past the end of
// scratch, for callers in Go.
func (m *Machine) leave(value uint16) int32 {
	top := m.frames[len(m.frames)-1]
	m.frames = m.frames[:len(m.frames)-1]
	f := &m.Program.Funcs[top.fn]
	m.scratch = slices.Grow(m.scratch, int(f.Result)+1)
	result := m.scratch[len(m.scratch):][:f.Result]
	for i := range result {
		result[i] = m.mem[int(value)+i]
	}
	if m.mem[f.Busy]--; m.mem[f.Busy] != 0 {
		kept := len(m.spill) - int(f.Size)
		copy(m.mem[f.Base:], m.spill[kept:])
		m.spill = m.spill[:kept]
	}
	if top.result != 0 {
		for i, word := range result {
			m.mem[int(top.result)+i] = word
		}
	}
	return top.resume
}

// invoke runs a pure function to its end, and returns the first word of its result.
func (m *Machine) invoke(fn bc.FuncID, args []int64) int64 {
	pc := m.pc
	m.execute(m.enter(fn, 0, args, 0))
	m.pc = pc
	return m.scratch[len(m.scratch):][:1][0]
}

// invokeOn calls a pure function with one word before the other arguments.
func (m *Machine) invokeOn(fn bc.FuncID, first int64, args []int64) int64 {
	mark := len(m.scratch)
	m.scratch = append(append(m.scratch, first), args...)
	result := m.invoke(fn, m.scratch[mark:])
	m.scratch = m.scratch[:mark]
	return result
}

// callOn makes the instruction after this one the start of a function that may stop.
func (m *Machine) callOn(fn bc.FuncID, holder int64) {
	if fn != 0 {
		m.pc = m.enter(fn, 0, []int64{holder}, m.pc)
	}
}

func (m *Machine) step() {
	if m.steps--; m.steps < 0 {
		m.tooManySteps()
	}
}

func (m *Machine) tooManySteps() {
	m.fault("more than %d steps without a decision; this seems to loop for ever", MaxSteps)
}
