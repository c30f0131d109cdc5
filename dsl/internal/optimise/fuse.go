package optimise

import (
	bc "github.com/fuda/fuda/internal/bytecode"
)

// fuse joins neighbours that the machine can run as one instruction.
func (o *Optimiser) fuse() {
	for at := int32(1); at < int32(len(o.code)); at++ {
		first, second := &o.code[at-1], &o.code[at]
		switch {
		case o.entries[at].first != Nowhere:
		case first.Op == bc.JumpNonZero && second.Op == bc.Copy && second.A == first.B && o.rejoins(first.To, at+1):
			// Whether a set has members is hard to predict, so this beats the jump.
			second.Op, second.B, second.C = bc.OrElse, first.B, second.B
			first.Erase()
		case first.Op == bc.JumpLacks && first.C == o.Program.Layout.Alive && first.To == at+1 && second.Op == bc.Move && second.B == first.B:
			first.Erase() // Move does nothing to a card that has gone
		case o.keepsGreater(at):
			first.Op, first.A, first.C, first.To = bc.KeepGreater, second.A, o.code[at+1].B, Nowhere
			second.Erase()
			o.code[at+1].Erase()
		case o.onlyFeedsNext(at) && (absorb(first, second) || o.quads() && absorbQuad(first, second)), o.quads() && joinQuads(first, second):
			first.Erase()
		}
	}
}

func (o *Optimiser) quads() bool { return o.Program.Layout.Width == 4 }

func (o *Optimiser) rejoins(target, next int32) bool {
	return target == next || o.code[next].Op == bc.Jump && o.code[next].To == target
}

// keepsGreater finds, around a place, the step of a search for the greatest: an unpredictable
// jump over two copies.
func (o *Optimiser) keepsGreater(at int32) bool {
	test, key := &o.code[at-1], &o.code[at]
	if test.Op != bc.JumpLe || test.To != at+2 || o.entries[at+1].first != Nowhere {
		return false
	}
	member := &o.code[at+1]
	return key.Op == bc.Copy && key.A == test.C && key.B == test.B && member.Op == bc.Copy && member.A == key.A+1 && member.B != key.A
}

// onlyFeedsNext reports whether nothing after a place reads the result of the instruction before it.
func (o *Optimiser) onlyFeedsNext(at int32) bool {
	first, second := &o.code[at-1], &o.code[at]
	if !first.computes() || !isRegister(first.A) {
		return false
	}
	made := o.resultOf(first)
	return !o.liveAfter(at, made) || second.computes() && o.resultOf(second) == made
}

var testsOfAnd = map[[2]bc.Op]bc.Op{
	{bc.And, bc.JumpZero}: bc.JumpApart, {bc.And, bc.JumpNonZero}: bc.JumpMeet, {bc.AndNot, bc.JumpZero}: bc.JumpWithin,
	{bc.WideAnd, bc.JumpEmpty}: bc.WideJumpApart, {bc.WideAnd, bc.JumpAny}: bc.WideJumpMeet,
}

// besides is the other operand of an instruction that reads an address once.
func (in *Instr) besides(at bc.Addr) (other bc.Addr, once bool) {
	return in.B + in.C - at, (in.B == at) != (in.C == at)
}

// absorb lets an instruction do the work of the one before, whose result only it reads.
func absorb(first, second *Instr) bool {
	other, once := second.besides(first.A)
	switch test, isTest := testsOfAnd[[2]bc.Op{first.Op, second.Op}]; {
	case isTest && second.B == first.A:
		second.Op, second.B, second.C = test, first.B, first.C
	case first.Op == bc.Lookup && second.Op == bc.And && once:
		second.Op, second.B, second.C, second.K = bc.AndLookup, first.B, other, first.K
	case first.Op == bc.Bit && first.K != 0 && second.Op == bc.Or && once:
		second.Op, second.B, second.C = bc.AddBit, first.B, other
	default:
		return false
	}
	return true
}

var usesOfLoad = map[[2]bc.Op]bc.Op{
	{bc.LoadN, bc.WideAnd}: bc.QuadAndLoad, {bc.LoadN, bc.WideOr}: bc.QuadOrLoad, {bc.LookupN, bc.WideAnd}: bc.QuadAndLookup,
}

// absorbQuad is absorb for sets of four words.
func absorbQuad(first, second *Instr) bool {
	other, once := second.besides(first.A)
	switch load, isLoad := usesOfLoad[[2]bc.Op{first.Op, second.Op}]; {
	case !once || isRegister(other) && (Span{other, 4}).overlaps(Span{first.A, 4}):
		return false
	case isLoad && first.C == 4:
		second.Op, second.B, second.C, second.K, second.Origin = load, first.B, other, first.K, first.Origin
	case first.Op == bc.WideAnd && second.Op == bc.WideAnd && !isRegister(other) && first.canWrite(second.A):
		second.Op, second.B, second.C, second.K = bc.QuadAndAnd, first.B, first.C, int32(other)
	case first.Op == bc.WideAnd && second.Op == bc.WideAndNot && second.B == first.A && !isRegister(other) && first.canWrite(second.A):
		second.Op, second.B, second.C, second.K = bc.QuadAndAndNot, first.B, first.C, int32(other)
	default:
		return false
	}
	return true
}

// canWrite reports whether an instruction on sets of four words could have its result elsewhere.
func (in *Instr) canWrite(at bc.Addr) bool {
	return safeTogether(Span{at, 4}, Span{in.B, 4}, bc.Written) && safeTogether(Span{at, 4}, Span{in.C, 4}, bc.Written)
}

// joinQuads joins two instructions whose results are both needed.
func joinQuads(first, second *Instr) bool {
	switch {
	case first.Op == bc.WideAnd && second.Op == bc.JumpEmpty && second.B == first.A:
		second.Op, second.A, second.B, second.C = bc.QuadAndTest, first.A, first.B, first.C
	case first.Op == bc.CopyN && second.Op == bc.CopyN && first.K == 4 && second.K == 4 && first.B == second.B && !(Span{first.A, 4}).overlaps(Span{first.B, 4}):
		second.Op, second.A, second.C = bc.QuadFork, first.A, second.A
	default:
		return false
	}
	return true
}
