package codegen

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/optimise"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// assembler improves the functions and joins them, with or without the log's code.
type assembler struct {
	*generator
	traced    bool
	optimiser optimise.Optimiser
	improved  [][]optimise.Instr // by function
	started   []bool
}

// assemble adds the functions that some code does not have yet.
func (a *assembler) assemble(g *generator, traced bool, code *bc.Code) {
	halt := func() {
		code.Instrs, code.Sites = append(code.Instrs, bc.Instr{Op: bc.Halt}), append(code.Sites, diag.Site(g.start))
	}
	if a.generator == nil {
		a.generator, a.traced = g, traced
		a.optimiser = optimise.Optimiser{Program: g.out, Constants: g.constants, ConstantAt: g.constantAt, Traced: traced}
		halt()
	}
	first, size := max(1, len(a.improved)), len(code.Instrs)+1
	a.improved, a.started = lengthened(a.improved, len(g.functions)), lengthened(a.started, len(g.functions))
	for _, f := range g.out.Funcs[len(a.optimiser.Signatures):] {
		a.optimiser.Signatures = append(a.optimiser.Signatures, optimise.Signature{Result: f.Result, Arguments: []optimise.Span{{Words: f.Args}}})
	}
	for id := first; id < len(g.functions); id++ {
		a.improve(bc.FuncID(id))
		size += len(a.improved[id])
	}
	code.Instrs, code.Sites = slices.Grow(code.Instrs, size-len(code.Instrs)), slices.Grow(code.Sites, size-len(code.Sites))
	code.Entries, code.Restarts = lengthened(code.Entries, len(g.functions)), lengthened(code.Restarts, len(g.out.Prompts))
	code.Live, code.LiveSets = lengthened(code.Live, size), a.optimiser.LiveSets
	for id := first; id < len(g.functions); id++ {
		a.add(code, id)
		a.improved[id] = nil
	}
	halt() // the machine points at the next instruction before it runs one, so there must always be one
}

func lengthened[T any](list []T, size int) []T { return append(list, make([]T, size-len(list))...) }

// improve takes callees first, so that no call works out an argument that is not read.
func (a *assembler) improve(id bc.FuncID) {
	if a.started[id] {
		return
	}
	f := a.functions[id]
	a.started[id] = true
	for _, callee := range f.callees {
		a.improve(callee)
	}
	code := f.resolved(a.traced)
	if f.seldom || a.out.Reference {
		a.improved[id] = optimise.Finish(code)
		return
	}
	a.optimiser.Result = f.info.Result
	a.improved[id] = a.optimiser.Improve(code, f.info.Size)
	a.optimiser.Signatures[id].Arguments = a.optimiser.ArgumentsRead(f.info.Args)
}

// resolved is a function's code with indexes for labels.
func (f *function) resolved(traced bool) []optimise.Instr {
	code := make([]optimise.Instr, len(f.code))
	for i, in := range f.code {
		out := optimise.Instr{Op: in.op, A: in.a, B: in.b, C: in.c, K: in.k, To: optimise.Nowhere, Origin: int32(i), Top: in.top}
		if in.jumps {
			out.K, out.To = 0, f.labels[in.k]
		} else if restart, isMenu := f.restarts[in.k]; isMenu && in.op == bc.Ask {
			out.To = f.labels[restart]
		}
		if !traced && in.op == bc.JumpUntraced {
			out.Op = bc.Jump
		} else if !traced && in.op == bc.TraceOut {
			out.Erase()
		}
		code[i] = out
	}
	return code
}

func (a *assembler) add(code *bc.Code, id int) {
	f, instrs, entry := a.functions[id], a.improved[id], int32(len(code.Instrs))
	a.optimiser.Result, code.Entries[id] = f.info.Result, entry
	for _, in := range instrs {
		// The machine trusts operands and jumps, and checks no bounds for them.
		if int(in.To) >= len(instrs) || !a.optimiser.Inside(&in, f.info.Base, len(a.out.Memory)) {
			f.errs.Errorf(f.code[in.Origin].pos, "internal", "fuda has compiled this wrongly (%s); please report it", in.Op)
		}
		if in.To != optimise.Nowhere && in.Op == bc.Ask {
			code.Restarts[in.K] = entry + in.To
		} else if in.To != optimise.Nowhere {
			in.K = entry + in.To
		}
		out := bc.Instr{Op: f.quickest(in), A: f.relocated(in.A), B: f.relocated(in.B), C: f.relocated(in.C), K: in.K}
		if origin := f.code[in.Origin]; origin.jumps {
			out.Steps = stepsFor(int(max(in.Origin-f.labels[origin.k], 0)))
		}
		if last := &code.Instrs[len(code.Instrs)-1]; !a.out.Reference && (last.Op != bc.QuadLoad || last.A == out.B) {
			if pair, ok := pairs[[2]bc.Op{last.Op, out.Op}]; ok {
				last.Op = pair
			}
		}
		code.Live[len(code.Instrs)] = in.Live
		code.Instrs = append(code.Instrs, out)
		code.Sites = append(code.Sites, diag.Site(f.code[in.Origin].pos))
	}
}

// pairs has the forms that go straight on to the next instruction, without a dispatch. That one stays
// as it is, for the jumps to it.
var pairs = map[[2]bc.Op]bc.Op{
	{bc.QuadLoad, bc.QuadOnly}: bc.QuadLoadOnly, {bc.QuadLoad, bc.QuadCount}: bc.QuadLoadCount,
	{bc.QuadCopy, bc.QuadNext}: bc.QuadCopyNext, {bc.Drop, bc.QuadLoop}: bc.DropLoop, {bc.ZoneOf, bc.ZoneSlot}: bc.ZoneSlotOf,
	{bc.OrElse, bc.Jump}: bc.OrElseJump, {bc.Load, bc.AndLookup}: bc.LoadAnd, {bc.Printed, bc.KeepGreater}: bc.PrintedKeep,
	{bc.Copy, bc.Copy}: bc.CopyTwice, {bc.Copy, bc.NextBit}: bc.CopyNextBit, {bc.Copy, bc.Call}: bc.CopyCall,
}

var quadForms = map[bc.Op]bc.Op{
	bc.WideAnd: bc.QuadAnd, bc.WideOr: bc.QuadOr, bc.WideAndNot: bc.QuadAndNot, bc.JumpEmpty: bc.QuadJumpEmpty, bc.JumpAny: bc.QuadJumpAny,
	bc.WideJumpApart: bc.QuadJumpApart, bc.WideJumpMeet: bc.QuadJumpMeet, bc.WideCount: bc.QuadCount, bc.Only: bc.QuadOnly,
	bc.NextObject: bc.QuadNext, bc.LoopObject: bc.QuadLoop,
}

// quickest picks an opcode without a loop, where a value has one word or four.
func (f *function) quickest(in optimise.Instr) bc.Op {
	switch form, ok := quadForms[in.Op]; {
	case in.Op == bc.Printed && in.C != 1:
		return bc.PrintedN
	case in.Op == bc.Field && in.C != 1:
		return bc.FieldN
	case (in.Op == bc.NextObject || in.Op == bc.LoopObject) && in.C != 0:
	case ok && f.layout.Width == 4 && !f.out.Reference:
		return form
	case in.Op == bc.CopyN && in.B == 0 && (in.K != 4 || f.layout.Width < 4): // only a set's worth of memory is zero
		return bc.Clear
	case in.Op == bc.CopyN && in.C == wholeList && !f.out.Reference:
		return bc.CopyList
	case in.Op == bc.CopyN && in.K == 4:
		return bc.QuadCopy
	case in.Op == bc.LoadN && in.C == 4:
		return bc.QuadLoad
	case in.Op == bc.LookupN && in.C == 4:
		return bc.QuadLookup
	}
	return in.Op
}
