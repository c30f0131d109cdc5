package codegen

import (
	"github.com/fuda/fuda/dsl/internal/diag"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// link gives every function its registers and joins the code. Functions of one height in the
// call graph share a bank: they rarely run inside one another, and when they do, the call
// saves the bank.
func (g *generator) link() {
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
	if len(g.out.Memory) > bc.MaxMemory {
		g.errs.Errorf(g.start, "limit", "this game needs more than %d words of variables; lower 'limit objects' or 'limit list', or use fewer lists", bc.MaxMemory)
		return
	}
	g.out.Code, g.out.Sites, g.out.Funcs = []bc.Instr{{Op: bc.Halt}}, []bc.Site{diag.Site(g.start)}, make([]bc.Func, 1, len(g.functions))
	for id := 1; id < len(g.functions); id++ {
		f := g.functions[id]
		f.info.Busy = starts[bankOf(id)]
		f.info.Base, f.info.Entry = f.info.Busy+1, int32(len(g.out.Code))
		g.out.Funcs = append(g.out.Funcs, f.info)
		f.assemble()
	}
}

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

func (f *function) assemble() {
	relocate := func(addrs ...*bc.Addr) {
		for _, addr := range addrs {
			if *addr&register != 0 {
				*addr = *addr&^register + f.info.Base
			}
		}
	}
	for _, in := range f.code {
		if relocate(&in.a, &in.b, &in.c); in.jumps {
			in.k = f.info.Entry + f.labels[in.k]
		}
		f.out.Code = append(f.out.Code, bc.Instr{Op: in.op, A: uint16(in.a), B: uint16(in.b), C: uint16(in.c), K: in.k})
		f.out.Sites = append(f.out.Sites, diag.Site(in.pos))
	}
	for _, prompt := range f.prompts {
		if relocate(&prompt.Seat, &prompt.Group, &prompt.Value, &prompt.Source); prompt.Menu {
			prompt.Restart += f.info.Entry
		}
		for i := range prompt.Groups {
			relocate(&prompt.Groups[i].Options.Addr)
		}
	}
	for _, trace := range f.traces {
		for _, operands := range [][]bc.Operand{trace.Args, trace.Parts} {
			for i := range operands {
				relocate(&operands[i].Addr)
			}
		}
	}
}
