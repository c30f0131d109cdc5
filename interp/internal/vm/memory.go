package vm

import (
	"unsafe"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// operands is a game's memory, as the instruction loop reads it: without bounds checks. Only
// the addresses written in instructions go through it, and the compiler has verified those.
// An address that is worked out in play indexes Machine.mem.
type operands struct{ first *int64 }

func (o operands) word(at bc.Addr) *int64 {
	return (*int64)(unsafe.Add(unsafe.Pointer(o.first), 8*uintptr(uint32(at))))
}

func (o operands) get(at bc.Addr) int64 { return *o.word(at) }

func (o operands) quad(at bc.Addr) *[4]int64 { return (*[4]int64)(unsafe.Pointer(o.word(at))) }

// instructions is the same for code, whose jumps are verified too.
type instructions struct{ first *bc.Instr }

func (c instructions) at(pc int32) *bc.Instr {
	return (*bc.Instr)(unsafe.Add(unsafe.Pointer(c.first), unsafe.Sizeof(bc.Instr{})*uintptr(uint32(pc))))
}

func next(in *bc.Instr) *bc.Instr { return instructions{in}.at(1) }

// before is the instruction before pc, which is never 0.
func (c instructions) before(pc int32) *bc.Instr { return c.at(pc - 1) }

func (c instructions) number(in *bc.Instr) int32 {
	return int32((uintptr(unsafe.Pointer(in)) - uintptr(unsafe.Pointer(c.first))) / unsafe.Sizeof(*in))
}

// copyFew beats copy for a few words.
func copyFew(to, from []int64) {
	//lint:ignore S1001 copy would make a call
	for i, word := range from {
		to[i] = word
	}
}
