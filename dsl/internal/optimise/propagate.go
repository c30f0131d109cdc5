package optimise

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// propagate goes through the code once. Loops nest, so what holds at the start of one is what
// held before it, less all that its body may undo.
func (o *Optimiser) propagate() {
	o.edges = resized(o.edges, len(o.code), nil)
	known := o.newFacts(nil) // nil where nothing arrives
	for at := range int32(len(o.code)) {
		if known = o.meet(known, o.edges[at]); known == nil {
			continue
		}
		for i, end := at, o.entries[at].last; i <= end && len(known) > 0; i++ {
			known, end = o.afterWrites(known, &o.code[i]), max(end, o.entries[i].last*truth(o.startsLoop(i)))
		}
		in := &o.code[at]
		before := *in
		if o.simplify(known, in); in.To > at {
			taken := o.afterJump(o.afterWrites(o.newFacts(known), in), in)
			in.To = o.thread(taken, in.To)
			o.edges[in.To] = o.meet(o.edges[in.To], taken)
		}
		if o.changed = o.changed || *in != before; in.goesOn() {
			known = o.after(known, in)
		} else {
			o.pool, known = append(o.pool, known), nil
		}
	}
}

func truth(b bool) int32 {
	if b {
		return 1
	}
	return 0
}

func (o *Optimiser) newFacts(from facts) facts {
	if last := len(o.pool) - 1; last >= 0 {
		known := append(o.pool[last][:0], from...)
		o.pool = o.pool[:last]
		return known
	}
	return append(make(facts, 0, maxFacts), from...)
}

// meet keeps what holds on both of two ways to an instruction.
func (o *Optimiser) meet(one, other facts) facts {
	switch {
	case one == nil:
		return other
	case other == nil:
		return one
	}
	o.pool = append(o.pool, other)
	return slices.DeleteFunc(one, func(f fact) bool { return !slices.Contains(other, f) })
}

// maxLookAhead bounds how far a jump is followed.
const maxLookAhead = 48

// thread follows a jump through the code whose outcome is known, and returns the furthest place
// at which nothing that was passed over is missed.
func (o *Optimiser) thread(known facts, to int32) int32 {
	known = o.newFacts(known)
	defer func() { o.pool = append(o.pool, known) }()
	var written [maxLookAhead]Span
	skipped := written[:0]
	for at, left := to, maxLookAhead; left > 0 && !o.startsLoop(at); left-- {
		in := o.code[at]
		switch o.simplify(known, &in); {
		case in.erased():
			at++
		case in.Op == bc.Jump:
			at = in.To
		case in.harmless():
			known, skipped, at = o.after(known, &in), append(skipped, o.resultOf(&in)), at+1
		default:
			return to
		}
		if !slices.ContainsFunc(skipped, o.liveAt(at).touches) {
			to = at
		}
	}
	return to
}

// simplify rewrites one instruction by what is known before it.
func (o *Optimiser) simplify(known facts, in *Instr) {
	o.readSources(known, in)
	o.cancelOut(known, in)
	if o.fold(in); in.To != Nowhere {
		if jumps, decided := o.decide(known, in); decided && jumps {
			in.Op, in.A, in.B, in.C = bc.Jump, 0, 0, 0
		} else if decided {
			in.Erase()
		}
	}
	if !in.computes() {
		return
	}
	wanted := o.factOf(in)
	if wanted.op == bc.CopyN && (in.A == in.B || known.source(wanted.a) == in.B) {
		in.Erase()
	}
	for _, f := range known {
		if f.op != wanted.op || f.op == bc.CopyN || f.b != wanted.b || f.c != wanted.c || f.k != wanted.k {
			continue
		}
		if f.a == wanted.a {
			in.Erase()
		} else if !f.a.overlaps(wanted.a) {
			o.becomeCopy(in, f.a.At)
		}
		return
	}
}

func (o *Optimiser) readSources(known facts, in *Instr) {
	if len(known) == 0 {
		return
	}
	s := in.Op.Row()
	o.eachUse(in, func(u use) {
		if u.how&(bc.Read|bc.Pinned) != bc.Read || u.Words == 0 {
			return
		}
		source := Span{known.source(u.Span), u.Words}
		// An instruction that acts may change a variable of the game before it reads its operands.
		if _, fixed := o.ConstantAt[source.At]; changes(in.Op) && !fixed && !isRegister(source.At) {
			return
		}
		if s.A&bc.Read == 0 && s.A != 0 && !safeTogether(o.resultOf(in), source, s.A) {
			return
		}
		*u.field = source.At
	})
}

// cancelOut rewrites x &^ (x & y) as x &^ y, and x &^ (x &^ y) as x & y.
func (o *Optimiser) cancelOut(known facts, in *Instr) {
	and := bc.And
	if in.Op == bc.WideAndNot {
		and = bc.WideAnd
	} else if in.Op != bc.AndNot {
		return
	}
	for _, f := range known {
		if f.a.At != in.C || f.b.At != in.B || f.op != and && f.op != in.Op || !safeTogether(o.resultOf(in), f.c, bc.Written) {
			continue
		}
		if in.C = f.c.At; f.op != and {
			in.Op = and
		}
		return
	}
}

// safeTogether reports whether an instruction can write one span and read another.
func safeTogether(written, read Span, how bc.Use) bool {
	return !written.overlaps(read) || how&bc.Pinned == 0 && (written == read || read.Words == 1)
}

func (o *Optimiser) becomeCopy(in *Instr, from bc.Addr) {
	result := o.resultOf(in)
	switch {
	case !safeTogether(result, Span{from, result.Words}, bc.Written):
	case result.Words == 1:
		in.Op, in.B, in.C, in.K = bc.Copy, from, 0, 0
	default:
		in.Op, in.B, in.C, in.K = bc.CopyN, from, 0, result.Words
	}
}

// fold does the algebra of constants, zero and the empty set.
func (o *Optimiser) fold(in *Instr) {
	b, c := in.B, in.C
	switch op := in.Op; {
	case op == bc.Const:
		if at, pooled := o.Constants[int64(in.K)]; pooled {
			o.becomeCopy(in, at)
		}
	case (op == bc.JumpEq || op == bc.JumpNe) && (b == 0 || c == 0):
		if in.Op, in.B, in.C = bc.JumpZero, b+c, 0; op == bc.JumpNe {
			in.Op = bc.JumpNonZero
		}
	case (op == bc.And || op == bc.WideAnd) && (b == 0 || c == 0), (op == bc.AndNot || op == bc.WideAndNot) && (b == 0 || b == c),
		(op == bc.Count || op == bc.WideCount || op == bc.Single || op == bc.Follow || op == bc.Exists) && b == 0:
		o.becomeCopy(in, 0)
	case (op == bc.Or || op == bc.WideOr || op == bc.OrElse || op == bc.Add) && b == 0:
		o.becomeCopy(in, c)
	case c == 0 && slices.Contains([]bc.Op{bc.Or, bc.WideOr, bc.OrElse, bc.AndNot, bc.WideAndNot, bc.Add, bc.Sub}, op),
		b == c && slices.Contains([]bc.Op{bc.Or, bc.WideOr, bc.OrElse, bc.And, bc.WideAnd}, op):
		o.becomeCopy(in, b)
	case op == bc.Add || op == bc.Sub || op == bc.Mul:
		o.foldArithmetic(in)
	}
}

func (o *Optimiser) foldArithmetic(in *Instr) {
	b, knownB := o.ConstantAt[in.B]
	c, knownC := o.ConstantAt[in.C]
	if !knownB || !knownC {
		return
	}
	value := b * c
	if in.Op == bc.Add {
		value = b + c
	} else if in.Op == bc.Sub {
		value = b - c
	}
	if value == int64(int32(value)) {
		in.Op, in.B, in.C, in.K = bc.Const, 0, 0, int32(value)
		o.fold(in)
	}
}
