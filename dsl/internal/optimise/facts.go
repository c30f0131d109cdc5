package optimise

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// fact says that an instruction would change nothing if it ran now, or that a test would jump.
// Every copy is a CopyN.
type fact struct {
	op      bc.Op
	looks   bool // it can be undone by any change in the game
	a, b, c Span // with no words where the operand is a number
	k       int32
}

type facts []fact

// maxFacts keeps the pass linear; the oldest are forgotten.
const maxFacts = 24

func (o *Optimiser) factOf(in *Instr) fact {
	f := fact{op: in.Op, looks: looks(in.Op), k: in.K, a: Span{At: in.A}, b: Span{At: in.B}, c: Span{At: in.C}}
	o.eachUse(in, func(u use) {
		switch u.field {
		case &in.A:
			f.a = u.Span
		case &in.B:
			f.b = u.Span
		default:
			f.c = u.Span
		}
		if _, fixed := o.ConstantAt[u.At]; !fixed && !isRegister(u.At) {
			f.looks = true
		}
	})
	if f.op == bc.Copy || f.op == bc.CopyN {
		f.op, f.k = bc.CopyN, 0
	}
	return f
}

func (known facts) with(f fact) facts {
	if len(known) == maxFacts {
		known = slices.Delete(known, 0, 1)
	}
	return append(known, f)
}

// afterWrites forgets what an instruction may undo.
func (o *Optimiser) afterWrites(known facts, in *Instr) facts {
	if len(known) == 0 {
		return known
	}
	world := changes(in.Op)
	o.eachUse(in, func(u use) {
		if u.mayWrite() {
			known = slices.DeleteFunc(known, func(f fact) bool {
				return u.overlaps(f.a) || u.overlaps(f.b) || u.overlaps(f.c) || !isRegister(u.At) && looks(f.op)
			})
		}
	})
	if world {
		known = slices.DeleteFunc(known, func(f fact) bool { return f.looks })
	}
	return known
}

// after is what holds once an instruction has run and not jumped.
func (o *Optimiser) after(known facts, in *Instr) facts {
	known = o.afterWrites(known, in)
	if opposite, isTest := opposites[in.Op]; isTest {
		return o.afterJump(known, &Instr{Op: opposite, B: in.B, C: in.C})
	}
	if in.computes() && isRegister(in.A) {
		if f := o.factOf(in); !f.a.overlaps(f.b) && !f.a.overlaps(f.c) {
			return known.with(f)
		}
	}
	return known
}

// afterJump adds what a test that has jumped tells.
func (o *Optimiser) afterJump(known facts, in *Instr) facts {
	if _, isTest := opposites[in.Op]; !isTest {
		return known
	}
	f := o.factOf(in)
	if in.Op == bc.JumpZero || in.Op == bc.JumpEmpty {
		f.op, f.a, f.b = bc.CopyN, f.b, Span{0, f.b.Words}
	}
	return known.with(f)
}

// source is where the value in a span came from, if it is still there.
func (known facts) source(span Span) bc.Addr {
	for _, f := range known {
		if f.op == bc.CopyN && f.a.holds(span) {
			if f.b.At == 0 {
				return 0
			}
			return f.b.At + span.At - f.a.At
		}
	}
	return span.At
}

// decide tells whether a test jumps, if that is known. Its operands have been simplified.
func (o *Optimiser) decide(known facts, in *Instr) (jumps, decided bool) {
	b, knownB := o.ConstantAt[in.B]
	c, knownC := o.ConstantAt[in.C]
	opposite, isTest := opposites[in.Op]
	switch {
	case in.Op == bc.NextObject || in.Op == bc.NextBit:
		return true, known.source(Span{in.B, o.size(in, in.B, in.Op.Row().B)}) == 0
	case !isTest:
		return false, false
	}
	for _, op := range []bc.Op{in.Op, opposite} {
		holds, sure := false, knownB && knownC
		switch op {
		case bc.JumpZero, bc.JumpEmpty:
			holds = b == 0
		case bc.JumpEq:
			holds, sure = in.B == in.C, sure || in.B == in.C
		case bc.JumpLt:
			holds = b < c
		case bc.JumpLe:
			holds = b <= c
		case bc.JumpBit:
			holds, sure = uint64(c)>>uint64(b)&1 != 0, sure || in.C == 0
		case bc.JumpApart, bc.WideJumpApart, bc.JumpLacks, bc.JumpOtherKind:
			holds, sure = true, in.B == 0 || in.C == 0
		default:
			sure = false
		}
		if !sure && slices.Contains(known, o.factOf(&Instr{Op: op, B: in.B, C: in.C})) {
			holds, sure = true, true
		}
		if sure {
			return holds == (op == in.Op), true
		}
	}
	return false, false
}
