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
	g.out.Funcs = make([]bc.Func, 1, len(g.functions))
	for id := 1; id < len(g.functions); id++ {
		f := g.functions[id]
		f.info.Busy, f.info.Base = starts[bankOf(id)], starts[bankOf(id)]+1
		g.out.Funcs = append(g.out.Funcs, f.info)
		f.relocate()
	}
	g.out.Traced, g.out.Plain = g.assemble(true), g.assemble(false)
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

func (f *function) relocate() {
	move := func(addrs ...*bc.Addr) {
		for _, addr := range addrs {
			if *addr&register != 0 {
				*addr = *addr&^register + f.info.Base
			}
		}
	}
	for i := range f.code {
		move(&f.code[i].a, &f.code[i].b, &f.code[i].c)
	}
	for _, prompt := range f.prompts {
		move(&prompt.Seat, &prompt.Group, &prompt.Value, &prompt.Source)
		for i := range prompt.Text.Parts {
			move(&prompt.Text.Parts[i].Addr)
		}
		for i := range prompt.Groups {
			move(&prompt.Groups[i].Options.Addr)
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

func (g *generator) assemble(traced bool) bc.Code {
	size := 1
	for _, f := range g.functions[1:] {
		size += len(f.code)
	}
	code := bc.Code{
		Instrs: append(make([]bc.Instr, 0, size), bc.Instr{Op: bc.Halt}), Sites: append(make([]bc.Site, 0, size), diag.Site(g.start)),
		Entries: make([]int32, len(g.functions)), Restarts: make([]int32, len(g.out.Prompts)),
	}
	for id := 1; id < len(g.functions); id++ {
		code.Entries[id] = int32(len(code.Instrs))
		g.functions[id].assemble(&code, traced)
	}
	return code
}

func (f *function) assemble(code *bc.Code, traced bool) {
	kept, pcs, pc := f.survivors(traced), make([]int32, len(f.code)), int32(len(code.Instrs))
	for i := range f.code {
		if pcs[i] = pc; kept[i] {
			pc++
		}
	}
	for i, in := range f.code {
		if !kept[i] {
			continue
		}
		if in.op = f.quadForm(in); in.jumps {
			in.k = pcs[f.destination(in)]
		}
		code.Instrs = append(code.Instrs, bc.Instr{Op: in.op, A: uint16(in.a), B: uint16(in.b), C: uint16(in.c), K: in.k})
		code.Sites = append(code.Sites, diag.Site(in.pos))
	}
	for prompt, start := range f.restarts {
		code.Restarts[prompt] = pcs[f.labels[start]]
	}
}

// destination follows a jump through the plain jumps that it lands on.
func (f *function) destination(in instruction) int32 {
	at := f.labels[in.k]
	for f.code[at].op == bc.Jump { // only Loop goes backwards, so this ends
		at = f.labels[f.code[at].k]
	}
	return at
}

// survivors leaves out the log's code if it is not wanted, and jumps to the next instruction.
func (f *function) survivors(traced bool) []bool {
	kept := make([]bool, len(f.code))
	for i := 0; i < len(f.code); i++ {
		if in := f.code[i]; !traced && in.op == bc.JumpUntraced {
			i = int(f.labels[in.k]) - 1
		} else {
			kept[i] = traced || in.op != bc.TraceOut
		}
	}
	next := len(f.code) // the first survivor after i
	for i := len(f.code) - 1; i >= 0; i-- {
		if in := f.code[i]; in.op == bc.Jump && int(f.labels[in.k]) <= next {
			kept[i] = false
		}
		if kept[i] {
			next = i
		}
	}
	return kept
}

var quadForms = map[bc.Op]bc.Op{
	bc.WideAnd: bc.QuadAnd, bc.WideOr: bc.QuadOr, bc.WideAndNot: bc.QuadAndNot, bc.JumpEmpty: bc.QuadJumpEmpty, bc.JumpAny: bc.QuadJumpAny,
}

// quadForm picks an opcode without a loop, where sets have four words.
func (f *function) quadForm(in instruction) bc.Op {
	switch form, ok := quadForms[in.op]; {
	case ok && f.layout.Width == 4:
		return form
	case in.op == bc.CopyN && in.k == 4:
		return bc.QuadCopy
	case in.op == bc.LoadN && in.c == 4:
		return bc.QuadLoad
	}
	return in.op
}
