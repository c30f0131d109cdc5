package codegen

import (
	"math"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// placeRegisters gives every function its registers. Functions of one height in the
// call graph share a bank: they rarely run inside one another, and when they do, the call
// saves the bank.
func (g *generator) placeRegisters() {
	heights := make([]int, len(g.functions))
	var banks []int32
	bankOf := func(id int) int {
		bank := 2 * g.height(bc.FuncID(id), heights)
		if g.functions[id].indirect {
			bank--
		}
		return bank
	}
	for id := 1; id < len(g.functions); id++ {
		bank := bankOf(id)
		for len(banks) <= bank {
			banks = append(banks, 0)
		}
		banks[bank] = max(banks[bank], g.functions[id].info.Size+1)
	}
	starts := make([]bc.Addr, len(banks))
	for bank, size := range banks {
		starts[bank] = g.allocate(int(size))
	}
	g.allocate(1) // a function with no result returns the word after its registers
	if len(g.out.Memory) > bc.MaxMemory {
		g.errs.Errorf(g.start, "limit", "this game needs more than %d words of variables; use fewer or shorter lists", bc.MaxMemory)
		return
	}
	g.out.Funcs = make([]bc.Func, 1, len(g.functions))
	for id := 1; id < len(g.functions); id++ {
		f := g.functions[id]
		f.info.Busy, f.info.Base = starts[bankOf(id)], starts[bankOf(id)]+1
		f.info.Steps = int(stepsFor(len(f.code)))
		g.out.Funcs = append(g.out.Funcs, f.info)
	}
}

// link improves the functions and joins them.
func (g *generator) link() {
	g.out.Traced, g.out.Plain = g.assemble(true), g.assemble(false)
	for _, f := range g.functions[1:] {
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
