package optimise

import (
	bc "github.com/fuda/fuda/internal/bytecode"
)

// looks reports whether an operation's result depends on the state of the game.
func looks(op bc.Op) bool { return op.Row().Reads() != 0 }

// changes reports whether it can change that state, if only by deriving stats or fixing shuffled cards.
func changes(op bc.Op) bool {
	row := op.Row()
	return row.Writes() != 0 || row.Chance || row.Reads()&(bc.StateStats|bc.StateControl|bc.StateAbilities) != 0
}

// use is one span that an instruction reads or writes.
type use struct {
	Span
	how bc.Use
	// field is the operand that names it, or nil if a table does.
	field *bc.Addr
}

// eachUse visits all the memory that an instruction names.
func (o *Optimiser) eachUse(in *Instr, visit func(use)) {
	s := in.Op.Row()
	if s.A != 0 && (in.A != 0 || s.A&bc.Read != 0) {
		visit(use{Span{in.A, o.size(in, in.A, s.A)}, s.A, &in.A})
	}
	if in.Op == bc.Call {
		for _, argument := range o.Signatures[in.K].Arguments {
			visit(use{Span{in.B + argument.At, argument.Words}, bc.Pinned | bc.Read, nil})
		}
	} else if s.B != 0 {
		visit(use{Span{in.B, o.size(in, in.B, s.B)}, s.B, &in.B})
	}
	if s.C != 0 {
		visit(use{Span{in.C, o.size(in, in.C, s.C)}, s.C, &in.C})
	}
	if in.Op == bc.Ask || in.Op == bc.Trace {
		o.eachTabled(in, visit)
	}
}

// eachTabled visits what a prompt or a line of the log names.
func (o *Optimiser) eachTabled(in *Instr, visit func(use)) {
	read := func(operands ...bc.Operand) {
		for _, operand := range operands {
			visit(use{Span{operand.Addr, int32(o.Program.Layout.Words(operand.Type))}, bc.Pinned | bc.Read, nil})
		}
	}
	if in.Op == bc.Trace {
		trace := o.Program.Traces[in.K]
		read(trace.Args...)
		read(trace.Parts...)
		visit(use{Span{trace.Audience, 1}, bc.Pinned | bc.Read, nil})
		return
	}
	prompt := o.Program.Prompts[in.K]
	if o.Traced {
		read(prompt.Text.Parts...)
	}
	for _, group := range prompt.Groups {
		visit(use{Span{group.Options.Addr, int32(o.Program.Layout.Words(group.Options.Type))}, bc.Pinned, nil})
	}
	visit(use{Span{prompt.Seat, 1}, bc.Pinned | bc.Read, nil})
	visit(use{Span{prompt.Source, 1}, bc.Pinned | bc.Read, nil})
	visit(use{Span{prompt.Group, 1}, bc.Pinned | bc.Written, nil})
	visit(use{Span{prompt.Value, 1}, bc.Pinned | bc.Written, nil})
}

// mayRead and mayWrite are both true of a pinned operand that says neither.
func (u use) mayRead() bool { return u.how&bc.Written == 0 }

func (u use) mayWrite() bool { return u.how&bc.Read == 0 }

func (o *Optimiser) size(in *Instr, at bc.Addr, how bc.Use) int32 {
	layout := &o.Program.Layout
	switch size := how & bc.SizeBits; {
	case size == bc.SizeWide:
		return int32(layout.Width)
	case size == bc.SizeList, size == bc.SizeK && in.K == 0:
		return int32(layout.ListSize + 1)
	case size == bc.SizeK:
		return in.K
	case size == bc.SizeC:
		return int32(in.C)
	case size == bc.SizeRow && (in.Op == bc.Notice || in.Op == bc.Forbidden):
		return o.Program.Events[in.K].ArgWords
	case size == bc.SizeRow:
		return int32(max(in.Top-at&^Register, 0))
	case size == bc.SizeResult && in.Op == bc.Call:
		return o.Signatures[in.K].Result
	case size == bc.SizeResult:
		return o.Result
	case size == bc.SizeTwo:
		return 2
	}
	return 1
}

// computes reports whether an instruction only works out A, so that its result can be reused.
func (in *Instr) computes() bool {
	s := in.Op.Row()
	return s.A&bc.Written != 0 && !changes(in.Op) && (s.A|s.B|s.C)&bc.Pinned == 0
}

// harmless reports whether an instruction can be left out if nothing reads its result.
func (in *Instr) harmless() bool {
	return in.computes() && isRegister(in.A) && (!in.Op.Row().Fails || in.Op == bc.Bit && in.K != 0)
}

// Inside reports whether all that an instruction names lies in a memory of some size, when its
// function's registers start at base.
func (o *Optimiser) Inside(in *Instr, base bc.Addr, size int) bool {
	inside := true
	o.eachUse(in, func(u use) {
		if isRegister(u.At) {
			u.At += base - Register
		}
		inside = inside && u.At >= 0 && int(u.At) < size && int(u.end()) <= size
	})
	return inside
}
