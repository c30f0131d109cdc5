package vm

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

type frame struct {
	resume int32 // 0, which holds Halt, returns to Go
	fn     bc.FuncID
	result bc.Addr
	on     int64 // the first argument, if the function is part of an ability
}

// enter pushes a call and returns the function's first instruction.
func (m *Machine) enter(fn bc.FuncID, result bc.Addr, args []int64, resume int32) int32 {
	f := &m.Program.Funcs[fn]
	if m.steps -= f.Steps; m.steps < 0 || len(m.frames) >= MaxCallDepth && m.tooDeep() {
		m.tooManySteps()
	}
	registers, busy := m.mem[f.Base:][:f.Size], &m.mem[f.Busy]
	if *busy++; *busy > 1 {
		m.spill = append(m.spill, registers...)
		copy(registers, args) // which may be in the same bank
	} else {
		copyFew(registers, args)
	}
	m.frames = append(m.frames, frame{resume, fn, result, 0})
	return m.code.Entries[fn]
}

// tooDeep counts calls from the innermost trigger that resolves at once. How deep those nest is a
// matter of the limits on chains and on objects.
func (m *Machine) tooDeep() bool {
	for _, call := range slices.Backward(m.frames[len(m.frames)-MaxCallDepth:]) {
		if call.fn == m.Program.ResolveUrgent {
			return false
		}
	}
	return true
}

// leave pops a call and returns where to go on. For a caller in Go, a result of several words
// stays just past the end of scratch.
func (m *Machine) leave(value bc.Addr) int32 {
	top := m.frames[len(m.frames)-1]
	m.frames = m.frames[:len(m.frames)-1]
	f := &m.Program.Funcs[top.fn]
	busy, result := &m.mem[f.Busy], m.mem[value:][:f.Result]
	m.returned[0] = m.mem[value]
	if *busy--; *busy != 0 || top.resume == 0 {
		m.scratch = slices.Grow(m.scratch, len(result)+1)
		saved := m.scratch[len(m.scratch):][:len(result)]
		copyFew(saved, result)
		result = saved
	}
	if *busy != 0 {
		kept := len(m.spill) - int(f.Size)
		copy(m.mem[f.Base:], m.spill[kept:])
		m.spill = m.spill[:kept]
	}
	if top.result != 0 {
		copyFew(m.mem[top.result:], result)
	}
	return top.resume
}

// invoke runs a pure function to its end, and returns the first word of its result.
func (m *Machine) invoke(fn bc.FuncID, args []int64) int64 {
	pc, start := m.pc, m.enter(fn, 0, args, 0)
	if len(args) > 0 {
		m.frames[len(m.frames)-1].on = args[0]
	}
	m.execute(start)
	m.pc = pc
	return m.returned[0]
}

// invokeOn calls a pure function with one word before the other arguments.
func (m *Machine) invokeOn(fn bc.FuncID, first int64, args []int64) int64 {
	if f := &m.Program.Funcs[fn]; m.mem[f.Busy] == 0 && m.steps >= f.Steps && len(m.frames) < MaxCallDepth {
		pc, registers := m.pc, m.mem[f.Base:]
		m.mem[f.Busy], m.steps, m.frames = 1, m.steps-f.Steps, append(m.frames, frame{fn: fn, on: first})
		registers[0] = first
		copyFew(registers[1:], args)
		m.execute(m.code.Entries[fn])
		m.pc = pc
		return m.returned[0]
	}
	mark := len(m.scratch)
	m.scratch = slices.Grow(m.scratch, 1+len(args))[:mark+1+len(args)]
	m.scratch[mark] = first
	copyFew(m.scratch[mark+1:], args)
	result := m.invoke(fn, m.scratch[mark:])
	m.scratch = m.scratch[:mark]
	return result
}

// callOn makes the instruction after this one the start of a function that may stop.
func (m *Machine) callOn(fn bc.FuncID, holder int64) {
	if fn != 0 {
		m.pc = m.enter(fn, 0, []int64{holder}, m.pc)
		m.frames[len(m.frames)-1].on = holder
	}
}
