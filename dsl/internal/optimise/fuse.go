package optimise

import (
	bc "github.com/fuda/fuda/internal/bytecode"
)

// fuse joins neighbours that the machine can run as one instruction.
func (o *Optimiser) fuse() {
	for at := int32(1); at < int32(len(o.code)); at++ {
		first, second := &o.code[at-1], &o.code[at]
		if o.entries[at].first != Nowhere {
			continue
		}
		if first.Op == bc.JumpNonZero && second.Op == bc.Copy && second.A == first.B && o.rejoins(first.To, at+1) {
			// Whether a set has members is hard to predict, so this beats the jump.
			second.Op, second.B, second.C = bc.OrElse, first.B, second.B
			first.Erase()
		} else if first.Op == bc.JumpLacks && first.C == o.Program.Layout.Alive && first.To == at+1 && second.Op == bc.Move && second.B == first.B {
			first.Erase() // Move does nothing to a card that has gone
		} else if first.harmless() && o.absorb(first, second, at) {
			first.Erase()
		}
	}
}

func (o *Optimiser) rejoins(target, next int32) bool {
	return target == next || o.code[next].Op == bc.Jump && o.code[next].To == target
}

var testsOfAnd = map[[2]bc.Op]bc.Op{
	{bc.And, bc.JumpZero}: bc.JumpApart, {bc.And, bc.JumpNonZero}: bc.JumpMeet,
	{bc.WideAnd, bc.JumpEmpty}: bc.WideJumpApart, {bc.WideAnd, bc.JumpAny}: bc.WideJumpMeet,
}

// absorb lets an instruction do the work of the one before, whose result only it reads.
func (o *Optimiser) absorb(first, second *Instr, at int32) bool {
	made := o.resultOf(first)
	if o.liveAfter(at, made) && !(second.computes() && o.resultOf(second) == made) {
		return false
	}
	if test, ok := testsOfAnd[[2]bc.Op{first.Op, second.Op}]; ok && second.B == first.A {
		second.Op, second.B, second.C = test, first.B, first.C
		return true
	}
	if first.Op == bc.Lookup && second.Op == bc.And && (second.B == first.A) != (second.C == first.A) {
		second.Op, second.B, second.C, second.K = bc.AndLookup, first.B, second.B+second.C-first.A, first.K
		return true
	}
	return false
}
