package optimise

import (
	bc "github.com/fuda/fuda/internal/bytecode"
)

// operand says how an instruction uses A, B or C. The zero value is a number, or nothing.
type operand uint8

const (
	reads operand = 1 << iota
	writes
	// pinned words may be read or written, and nothing else can stand in for them.
	pinned

	wide      = 1 << 3
	list      = 2 << 3
	kWords    = 3 << 3
	cWords    = 4 << 3
	row       = 5 << 3 // a row of arguments
	arguments = 6 << 3 // those of function K
	result    = 7 << 3 // that of function K, or of this one
	twoWords  = 8 << 3
	sizeBits  = 15 << 3

	in, out, setIn, setOut = reads, writes, reads | wide, writes | wide
)

// effect is what an instruction does besides using its operands.
type effect uint8

const (
	fails   effect = 1 << iota // it can stop the game with an error
	looks                      // its result depends on the state of the game
	changes                    // it can change that state, if only by deriving stats

	asks = fails | looks
	acts = fails | looks | changes
)

type shape struct {
	a, b, c operand
	effect  effect
}

// shapes describes every opcode that the generator emits. Each reads its one-word operands
// before it writes.
var shapes = func() (table [bc.OpCount]shape) {
	for _, group := range []struct {
		shape
		ops []bc.Op
	}{
		{shape{}, []bc.Op{bc.Halt, bc.Jump}},
		{shape{out, 0, 0, 0}, []bc.Op{bc.Const}},
		{shape{pinned | writes | kWords, 0, 0, 0}, []bc.Op{bc.Reserve}},
		{shape{out, in, 0, 0}, []bc.Op{bc.Copy, bc.Count, bc.Entry, bc.Ghost, bc.ZoneHolder, bc.ZoneSlot, bc.ZoneIs, bc.AbilitySource}},
		{shape{out, in, in, 0}, []bc.Op{bc.And, bc.Or, bc.AndNot, bc.OrElse}},
		{shape{out, in, in, fails}, []bc.Op{bc.Add, bc.Sub, bc.Mul, bc.Div, bc.Mod, bc.PlaceOf}},
		{shape{out, in, 0, fails}, []bc.Op{bc.Bit, bc.AbilityItem}},
		{shape{writes | kWords, reads | kWords, 0, 0}, []bc.Op{bc.CopyN}},
		{shape{setOut, setIn, setIn, 0}, []bc.Op{bc.WideAnd, bc.WideOr, bc.WideAndNot}},
		{shape{out, setIn, 0, 0}, []bc.Op{bc.WideCount}},
		{shape{out, pinned | kWords, pinned | kWords, 0}, []bc.Op{bc.Same}},
		{shape{writes | cWords, in, 0, fails}, []bc.Op{bc.DefinitionStat}},

		{shape{out, in, 0, looks}, []bc.Op{bc.Lookup, bc.Follow, bc.Exists, bc.Room}},
		{shape{out, in, in, looks}, []bc.Op{bc.AndLookup}},
		{shape{writes | cWords, in, 0, looks}, []bc.Op{bc.LookupN}},
		{shape{setOut, in, 0, looks}, []bc.Op{bc.Single, bc.Contents}},
		{shape{writes | cWords, in, 0, asks}, []bc.Op{bc.LoadN, bc.Printed, bc.Field}},
		{shape{out, in, 0, asks}, []bc.Op{bc.Load, bc.Flag, bc.NextPlayer, bc.PreviousPlayer, bc.Owner, bc.ZoneOf, bc.DefinitionOf, bc.Link, bc.RowArg}},
		{shape{out, in, in, asks}, []bc.Op{bc.Knows}},
		{shape{out, setIn, 0, asks}, []bc.Op{bc.Only}},
		{shape{out, pinned | list, in, fails}, []bc.Op{bc.Item}},

		{shape{0, in, 0, 0}, []bc.Op{bc.JumpZero, bc.JumpNonZero}},
		{shape{0, in, in, 0}, []bc.Op{bc.JumpEq, bc.JumpNe, bc.JumpLt, bc.JumpLe, bc.JumpGt, bc.JumpGe, bc.JumpBit, bc.JumpNoBit, bc.JumpApart, bc.JumpMeet}},
		{shape{0, setIn, 0, 0}, []bc.Op{bc.JumpEmpty, bc.JumpAny}},
		{shape{0, setIn, setIn, 0}, []bc.Op{bc.WideJumpApart, bc.WideJumpMeet}},
		{shape{0, in, setIn, looks}, []bc.Op{bc.JumpHas, bc.JumpLacks}},
		{shape{0, in, in, looks}, []bc.Op{bc.JumpKind, bc.JumpOtherKind}},
		{shape{0, in, pinned | reads | wide, looks}, []bc.Op{bc.JumpMasked, bc.JumpUnmasked}},
		{shape{0, 0, 0, asks}, []bc.Op{bc.Loop, bc.JumpUntraced, bc.Fault, bc.Trace, bc.TraceIn, bc.TraceOut}},
		{shape{out, pinned | wide, in, asks}, []bc.Op{bc.NextObject, bc.LoopObject}},
		{shape{out, pinned, 0, fails}, []bc.Op{bc.NextBit, bc.LoopBit}},
		{shape{0, pinned | twoWords, 0, fails}, []bc.Op{bc.LoopRange}},
		{shape{out, pinned | list, pinned, fails}, []bc.Op{bc.NextItem}},
		{shape{pinned | wide, pinned | wide, pinned | list, asks}, []bc.Op{bc.NextCombination}},
		{shape{pinned | row, pinned, 0, acts}, []bc.Op{bc.NextRow, bc.Recall, bc.StoreRow}},
		{shape{pinned | row, pinned, pinned | wide, acts}, []bc.Op{bc.NextGroup}},

		{shape{pinned | wide, in, 0, asks}, []bc.Op{bc.Drop, bc.Keep, bc.Prune}},
		{shape{pinned | list, in, 0, fails}, []bc.Op{bc.Append}},
		{shape{in, pinned | list, in, fails}, []bc.Op{bc.SetItem}},
		{shape{pinned | list, pinned | list, 0, fails}, []bc.Op{bc.SortBy}},

		{shape{writes | result, pinned | arguments, 0, acts}, []bc.Op{bc.Call}},
		{shape{0, reads | result, 0, fails}, []bc.Op{bc.Return}},
		{shape{0, 0, 0, acts}, []bc.Op{
			bc.Ask, bc.JumpQuiet, bc.Refresh, bc.Expire, bc.Paid, bc.Unpaid, bc.OpenEvent, bc.Applied, bc.CloseEvent, bc.BeginNotice, bc.Forget,
		}},
		{shape{0, in, 0, acts}, []bc.Op{
			bc.ResetField, bc.Sink, bc.Shuffle, bc.Delete, bc.Prepare, bc.Perform, bc.Apply, bc.Accept, bc.Refuse, bc.CountDrawn, bc.CountPlayed, bc.EndGame,
		}},
		{shape{0, in, in, acts}, []bc.Op{bc.SetController, bc.Reveal, bc.Conceal, bc.TakeControl, bc.Transform}},
		{shape{in, in, 0, acts}, []bc.Op{bc.Store, bc.SetFlag, bc.Change, bc.SetRowArg}},
		{shape{reads | cWords, in, 0, acts}, []bc.Op{bc.StoreN, bc.SetField}},
		{shape{in, in, in, acts}, []bc.Op{bc.Move}},
		{shape{in, pinned | wide, in, acts}, []bc.Op{bc.MoveAll}},
		{shape{out, in, 0, acts}, []bc.Op{bc.Controller, bc.Derived, bc.AbilityOf, bc.Usable, bc.Repeats}},
		{shape{out, in, in, acts}, []bc.Op{bc.Create, bc.Adopt, bc.Spawn, bc.NewItem, bc.CopyItem}},
		{shape{out, pinned | wide, 0, acts}, []bc.Op{bc.Newest, bc.Oldest}},
		{shape{pinned | writes | list, pinned | wide, 0, acts}, []bc.Op{bc.InOrder, bc.Abilities}},
		{shape{pinned | wide, pinned, pinned, acts}, []bc.Op{bc.Top, bc.Bottom}},
		{shape{out, pinned | row, 0, acts}, []bc.Op{bc.Forbidden}},
		{shape{0, pinned | row, 0, acts}, []bc.Op{bc.Notice, bc.AddRow, bc.Remember, bc.RefuseForbidden}},
		{shape{pinned | list, pinned, 0, acts}, []bc.Op{bc.Gather, bc.LoopAbilities}},
		{shape{pinned | wide, 0, 0, acts}, []bc.Op{bc.RowSubjects}},

		// Only fuse makes these.
		{shape{out, in, in, fails}, []bc.Op{bc.AddBit}},
		{shape{0, in, in, 0}, []bc.Op{bc.JumpWithin}},
		{shape{pinned | twoWords, in, in, 0}, []bc.Op{bc.KeepGreater}},
		{shape{setOut, in, setIn, asks}, []bc.Op{bc.QuadAndLoad, bc.QuadOrLoad, bc.QuadAndLookup}},
		{shape{setOut, setIn, setIn, looks}, []bc.Op{bc.QuadAndAnd, bc.QuadAndAndNot, bc.QuadAndTest}},
		{shape{setOut, setIn, setOut, 0}, []bc.Op{bc.QuadFork}},
	} {
		for _, op := range group.ops {
			table[op] = group.shape
		}
	}
	return table
}()

// use is one span that an instruction reads or writes.
type use struct {
	Span
	how operand
	// field is the operand that names it, or nil if a table does.
	field *bc.Addr
}

// eachUse visits all the memory that an instruction names.
func (o *Optimiser) eachUse(in *Instr, visit func(use)) {
	s := &shapes[in.Op]
	if s.a != 0 && (in.A != 0 || s.a&reads != 0) {
		visit(use{Span{in.A, o.size(in, in.A, s.a)}, s.a, &in.A})
	}
	if in.Op == bc.Call {
		for _, argument := range o.Signatures[in.K].Arguments {
			visit(use{Span{in.B + argument.At, argument.Words}, pinned | reads, nil})
		}
	} else if s.b != 0 {
		visit(use{Span{in.B, o.size(in, in.B, s.b)}, s.b, &in.B})
	}
	if s.c != 0 {
		visit(use{Span{in.C, o.size(in, in.C, s.c)}, s.c, &in.C})
	}
	if in.Op == bc.Ask || in.Op == bc.Trace {
		o.eachTabled(in, visit)
	}
}

// eachTabled visits what a prompt or a line of the log names.
func (o *Optimiser) eachTabled(in *Instr, visit func(use)) {
	read := func(operands ...bc.Operand) {
		for _, operand := range operands {
			visit(use{Span{operand.Addr, int32(o.Program.Layout.Words(operand.Type))}, pinned | reads, nil})
		}
	}
	if in.Op == bc.Trace {
		trace := o.Program.Traces[in.K]
		read(trace.Args...)
		read(trace.Parts...)
		visit(use{Span{trace.Audience, 1}, pinned | reads, nil})
		return
	}
	prompt := o.Program.Prompts[in.K]
	if o.Traced {
		read(prompt.Text.Parts...)
	}
	for _, group := range prompt.Groups {
		visit(use{Span{group.Options.Addr, int32(o.Program.Layout.Words(group.Options.Type))}, pinned, nil})
	}
	visit(use{Span{prompt.Seat, 1}, pinned | reads, nil})
	visit(use{Span{prompt.Source, 1}, pinned | reads, nil})
	visit(use{Span{prompt.Group, 1}, pinned | writes, nil})
	visit(use{Span{prompt.Value, 1}, pinned | writes, nil})
}

// mayRead and mayWrite are both true of a pinned operand that says neither.
func (u use) mayRead() bool { return u.how&writes == 0 }

func (u use) mayWrite() bool { return u.how&reads == 0 }

func (o *Optimiser) size(in *Instr, at bc.Addr, how operand) int32 {
	layout := &o.Program.Layout
	switch size := how & sizeBits; {
	case size == wide:
		return int32(layout.Width)
	case size == list, size == kWords && in.K == 0:
		return int32(layout.ListSize + 1)
	case size == kWords:
		return in.K
	case size == cWords:
		return int32(in.C)
	case size == row && (in.Op == bc.Notice || in.Op == bc.Forbidden):
		return o.Program.Events[in.K].ArgWords
	case size == row:
		return int32(max(in.Top-at&^Register, 0))
	case size == result && in.Op == bc.Call:
		return o.Signatures[in.K].Result
	case size == result:
		return o.Result
	case size == twoWords:
		return 2
	}
	return 1
}

// computes reports whether an instruction only works out A, so that its result can be reused.
func (in *Instr) computes() bool {
	s := &shapes[in.Op]
	return s.a&writes != 0 && s.effect&changes == 0 && (s.a|s.b|s.c)&pinned == 0
}

// harmless reports whether an instruction can be left out if nothing reads its result.
func (in *Instr) harmless() bool {
	return in.computes() && isRegister(in.A) && (shapes[in.Op].effect&fails == 0 || in.Op == bc.Bit && in.K != 0)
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
