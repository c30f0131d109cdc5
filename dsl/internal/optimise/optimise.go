// Package optimise improves the instructions of one function at a time.
//
// The code generator writes each construct the same way wherever it stands, and leaves it to
// this package to notice what is not needed there. A round has three passes:
//
//   - Forwards, with the facts that hold before each instruction: operands are read from where
//     their values came from, known results are not computed again, and a jump goes straight
//     past the tests that it is known to pass or fail.
//   - Backwards, with the registers that are still to be read: unread results are dropped.
//   - A value that is only copied is made in its final place.
//
// Last, pairs of instructions are fused. Nothing that can fail is dropped unless it is known to
// succeed, so a game's errors are those of the plain translation.
package optimise

import (
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Register marks an address as relative to its function.
const Register bc.Addr = 1 << 24

// Nowhere is the target of an instruction that does not jump.
const Nowhere = -1

// Instr is an instruction whose registers have no addresses yet.
type Instr struct {
	Op      bc.Op
	A, B, C bc.Addr
	K       int32
	// To is the index that it jumps to. A menu's Ask has the place where it is offered anew.
	To int32
	// Origin is its index in the function as it was generated.
	Origin int32
	// Top ends the registers that were in use; a row of arguments reaches no further.
	Top bc.Addr
	// Live is its entry in bc.Code.Live.
	Live int32
}

// Span is some words of memory.
type Span struct {
	At    bc.Addr
	Words int32
}

// Signature is what a caller needs to know of a function.
type Signature struct {
	Result int32
	// Arguments are the words that it reads, counted from its first.
	Arguments []Span
}

// Optimiser has what all the functions of a program share. It keeps its storage from one
// function to the next.
type Optimiser struct {
	// Program has its layout, prompts and traces, whose registers must not be relocated yet.
	Program    *bc.Program
	Constants  map[int64]bc.Addr
	ConstantAt map[bc.Addr]int64
	Signatures []Signature // by function
	// Traced code works out the values in a prompt's question.
	Traced bool
	// Result is the size of the result of the function in hand.
	Result int32
	// LiveSets is that of bc.Code, for the traced functions so far.
	LiveSets []uint64

	code    []Instr
	words   int      // in a set of registers
	live    []uint64 // for each instruction, the registers that may be read from there on
	spare   []uint64
	entries []entry
	edges   []facts // for each instruction, what the jumps to it agree on
	pool    []facts
	changed bool
}

// entry sums up the jumps to an instruction.
type entry struct {
	first, last int32 // Nowhere if there are none
}

// maxWork bounds instructions times words of registers; a larger function is left as it is.
const maxWork = 1 << 20

const maxRounds = 4

// Improve returns better code for a function, in the storage of the old.
func (o *Optimiser) Improve(code []Instr, registers int32) []Instr {
	o.code, o.words = code, int(registers)/64+1
	if len(code)*o.words > maxWork {
		return Finish(code)
	}
	o.refresh()
	for range maxRounds {
		o.changed = false
		o.coalesce()
		o.refresh()
		o.propagate()
		if o.refresh(); !o.changed {
			break
		}
	}
	if o.Traced {
		o.noteLive()
	}
	o.fuse()
	return Finish(o.code)
}

// Finish takes out what only the optimiser reads.
func Finish(code []Instr) []Instr {
	for i := range code {
		if code[i].Op == bc.Reserve {
			code[i].Erase()
		}
	}
	return Tidy(code)
}

// refresh drops what is dead, and brings the analyses up to date.
func (o *Optimiser) refresh() {
	o.code = Tidy(o.code)
	for o.findLive(); o.dropUnread(); o.findLive() {
		o.code = Tidy(o.code)
	}
	o.entries = resized(o.entries, len(o.code), entry{Nowhere, Nowhere})
	for i, in := range o.code {
		if in.To != Nowhere {
			if e := &o.entries[in.To]; e.first == Nowhere {
				*e = entry{int32(i), int32(i)}
			} else {
				e.last = int32(i)
			}
		}
	}
}

func (o *Optimiser) startsLoop(at int32) bool { return o.entries[at].last >= at }

func resized[T any](list []T, size int, value T) []T {
	list = list[:0]
	for range size {
		list = append(list, value)
	}
	return list
}

func (s Span) end() bc.Addr { return s.At + bc.Addr(s.Words) }

func (s Span) overlaps(other Span) bool {
	return s.At < other.end() && other.At < s.end() && s.Words > 0 && other.Words > 0
}

func (s Span) holds(other Span) bool { return s.At <= other.At && other.end() <= s.end() }

func isRegister(at bc.Addr) bool { return at&Register != 0 }
