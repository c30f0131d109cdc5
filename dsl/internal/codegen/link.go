package codegen

import (
	"math"

	bc "github.com/fuda/fuda/internal/bytecode"
)

type bank struct {
	start bc.Addr
	size  int32
}

// placeRegisters gives every new function its registers. Functions of one height in the
// call graph share a bank: they rarely run inside one another, and when they do, the call
// saves the bank.
func (g *generator) placeRegisters() {
	if g.out.Funcs == nil {
		g.out.Funcs = make([]bc.Func, 1, len(g.functions))
	}
	first, heights := len(g.out.Funcs), make([]int, len(g.functions))
	var sizes []int32
	bankOf := func(id int) int {
		bank := 2 * g.height(bc.FuncID(id), heights)
		if g.functions[id].indirect {
			bank--
		}
		return bank
	}
	for id := first; id < len(g.functions); id++ {
		bank := bankOf(id)
		for len(sizes) <= bank {
			sizes = append(sizes, 0)
		}
		sizes[bank] = max(sizes[bank], g.functions[id].info.Size+1)
	}
	end := len(g.out.Memory)
	g.banks = append(g.banks, make([]bank, max(0, len(sizes)-len(g.banks)))...)
	for i, size := range sizes {
		if size > g.banks[i].size {
			g.banks[i] = bank{g.allocate(int(size)), size}
		}
	}
	if len(g.out.Memory) > end {
		g.allocate(1) // a function with no result returns the word after its registers
	}
	if len(g.out.Memory) > bc.MaxMemory {
		g.errs.Errorf(g.start, "limit", "this game needs more than %d words of variables; use fewer or shorter lists", bc.MaxMemory)
		return
	}
	for id := first; id < len(g.functions); id++ {
		f := g.functions[id]
		f.info.Busy = g.banks[bankOf(id)].start
		f.info.Base = f.info.Busy + 1
		f.info.Steps = int(stepsFor(len(f.code)))
		g.out.Funcs = append(g.out.Funcs, f.info)
	}
}

// link improves the new functions and joins them.
func (g *generator) link() {
	first := max(1, len(g.out.Plain.Entries))
	g.assemblers[0].assemble(g, true, &g.out.Traced)
	g.assemblers[1].assemble(g, false, &g.out.Plain)
	for _, f := range g.functions[first:] {
		f.relocateTables()
	}
}

// stepsFor weighs a round of a loop, or a call, by its length before it is improved. If all counted
// as one, a long endless loop would run for minutes before it met the limit.
func stepsFor(instructions int) uint16 { return uint16(min(1+instructions/32, math.MaxUint16)) }

func (g *generator) height(id bc.FuncID, heights []int) int {
	if heights[id] == 0 {
		heights[id] = 1
		height := 1
		for _, callee := range g.functions[id].callees {
			height = max(height, g.height(callee, heights)+1)
		}
		heights[id] = height
	}
	return heights[id]
}

func (f *function) relocated(addr bc.Addr) bc.Addr {
	if addr&register != 0 {
		return addr&^register + f.info.Base
	}
	return addr
}

func (f *function) relocateTables() {
	move := func(addrs ...*bc.Addr) {
		for _, addr := range addrs {
			*addr = f.relocated(*addr)
		}
	}
	for _, prompt := range f.prompts {
		move(&prompt.Seat, &prompt.Group, &prompt.Value, &prompt.Source)
		for i := range prompt.Text.Parts {
			move(&prompt.Text.Parts[i].Addr)
		}
		for i := range prompt.Groups {
			group := &prompt.Groups[i]
			move(&group.Options.Addr)
			prompt.Spans = append(prompt.Spans, bc.OptionSpan{First: group.Options.Addr, Words: group.Words})
		}
	}
	for _, trace := range f.traces {
		move(&trace.Audience)
		for _, operands := range [][]bc.Operand{trace.Args, trace.Parts} {
			for i := range operands {
				move(&operands[i].Addr)
			}
		}
	}
}
