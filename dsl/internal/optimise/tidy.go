package optimise

import (
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Erase takes an instruction out; Tidy closes the gap.
func (in *Instr) Erase() { in.Op, in.To = bc.Halt, Nowhere }

func (in *Instr) erased() bool { return in.Op == bc.Halt }

// goesOn reports whether the next instruction can follow.
func (in *Instr) goesOn() bool {
	return in.Op != bc.Jump && in.Op != bc.Loop && in.Op != bc.Return && in.Op != bc.Fault
}

// Tidy removes what is erased or cannot be reached, and shortens jumps.
func Tidy(code []Instr) []Instr {
	// First 1 for what a jump reaches; then, going backwards, the next instruction that stays.
	next := make([]int32, len(code)+1)
	for i, reached := 0, true; i < len(code); i++ {
		in := &code[i]
		if reached = reached || next[i] != 0; !reached {
			in.Erase()
			continue
		}
		for in.To > int32(i) && code[in.To].Op == bc.Jump { // only loops go backwards, so this ends
			in.To = code[in.To].To
		}
		if reached = in.goesOn(); in.To != Nowhere {
			next[in.To] = 1
		}
	}
	next[len(code)] = int32(len(code))
	jumpedTo := false // whether the next instruction that stays is
	for i := len(code) - 1; i >= 0; i-- {
		in, after := &code[i], next[i+1]
		if opposite, isTest := opposites[in.Op]; in.To > int32(i) && next[in.To] == after && (isTest || in.Op == bc.Jump) {
			in.Erase()
		} else if isTest && !jumpedTo && code[after].Op == bc.Jump && in.To > after && next[in.To] == next[after+1] {
			in.Op, in.To = opposite, code[after].To
			code[after].Erase()
			for j := int32(i + 1); j <= after; j++ {
				next[j] = next[after+1]
			}
		}
		jumpedTo = next[i] != 0 || jumpedTo && in.erased()
		if next[i] = int32(i); in.erased() {
			next[i] = next[i+1]
		}
	}
	return closeGaps(code, next)
}

func closeGaps(code []Instr, index []int32) []Instr {
	kept := code[:0]
	for i, in := range code {
		if index[i] = int32(len(kept)); !in.erased() {
			kept = append(kept, in)
		}
	}
	for i := range kept {
		if to := &kept[i].To; *to != Nowhere {
			*to = index[*to]
		}
	}
	return kept
}

// opposites pairs the jumps that do nothing but test.
var opposites = func() map[bc.Op]bc.Op {
	pairs := map[bc.Op]bc.Op{}
	for _, pair := range [][2]bc.Op{
		{bc.JumpZero, bc.JumpNonZero}, {bc.JumpEq, bc.JumpNe}, {bc.JumpLt, bc.JumpGe}, {bc.JumpLe, bc.JumpGt},
		{bc.JumpBit, bc.JumpNoBit}, {bc.JumpHas, bc.JumpLacks}, {bc.JumpEmpty, bc.JumpAny}, {bc.JumpKind, bc.JumpOtherKind},
		{bc.JumpMasked, bc.JumpUnmasked}, {bc.JumpApart, bc.JumpMeet}, {bc.WideJumpApart, bc.WideJumpMeet},
	} {
		pairs[pair[0]], pairs[pair[1]] = pair[1], pair[0]
	}
	return pairs
}()
