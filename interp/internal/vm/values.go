package vm

import (
	"math/bits"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// This file has the operations on numbers, sets and lists that are too long for the instruction loop.

func arithmetic(op bc.Op, a, b int64) int64 {
	n, ok := bc.Calculate(op, a, b)
	if !ok && b == 0 {
		state.Fail("division by zero")
	} else if !ok {
		state.Fail("this number is out of range: numbers run from -2147483648 to 2147483647")
	}
	return n
}

func smallSet(member int64, zeroIsNone bool) int64 {
	if member == 0 && zeroIsNone {
		return 0
	}
	if member < 0 || member > bc.MaxSmallSet {
		state.Fail("a set holds numbers from 0 to %d, not %d; use a list", bc.MaxSmallSet, member)
	}
	return 1 << member
}

func combine(op bc.Op, result, a, b []int64) {
	for i := range result {
		switch op {
		case bc.WideAnd, bc.BitsAnd:
			result[i] = a[i] & b[i]
		case bc.WideOr, bc.BitsOr:
			result[i] = a[i] | b[i]
		default:
			result[i] = a[i] &^ b[i]
		}
	}
}

// include leaves out none, and the definition of an item or effect, which no set has room for.
func include(set []int64, member int64) {
	if member != 0 && member>>6 < int64(len(set)) {
		set[member>>6] |= 1 << (member & 63)
	}
}

func takeLeast(set []int64) int64 {
	for member := range state.Bits(set) {
		set[member>>6] &^= 1 << (member & 63)
		return int64(member)
	}
	return 0
}

func only(s *state.State, set []int64) int64 {
	slot, n := 0, 0
	for i, word := range set {
		if word != 0 {
			slot, n = i<<6+bits.TrailingZeros64(uint64(word)), n+bits.OnesCount64(uint64(word))
		}
	}
	if n != 1 {
		state.Fail("this must be exactly one card, but there are %d", n)
	}
	return s.At(slot).Ref()
}

// dropNamesakes leaves in a set the first card of each definition.
func (m *Machine) dropNamesakes(set bc.Addr) {
	words := len(m.Program.Definitions)/64 + 1
	m.scratch = slices.Grow(m.scratch, words)
	seen := m.scratch[len(m.scratch):][:words]
	clear(seen)
	m.steps -= state.CountBits(m.Wide(set)) / 8
	for slot := range state.Bits(m.Wide(set)) {
		o := m.At(slot)
		if name := o.Definition(); o.Ref() == 0 || seen[name>>6]>>(name&63)&1 != 0 {
			m.Writer().Exclude(set, slot)
		} else {
			include(seen, int64(name))
		}
	}
}

func item(list []int64, number int64) *int64 {
	if number < 1 || number > int64(len(list)) {
		state.Fail("this list has %d values, and no number %d; they count from 1", len(list), number)
	}
	return &list[number-1]
}

// sortBy is stable, and uses up the keys so that it need not allocate. A number fills half a word,
// which leaves the other half for its place in the list.
func sortBy(values, keys []int64) {
	for i := range keys {
		keys[i] = keys[i]<<32 | int64(i)
	}
	slices.Sort(keys)
	for i, key := range keys {
		keys[i] = values[uint32(key)]
	}
	copy(values, keys)
}

// nextCombination keeps the numbers of the chosen members in a list. At the start, the list's
// length is -1 less the number wanted.
func nextCombination(s state.Writer, result, from, chosen bc.Addr) bool {
	size, length := int64(state.CountBits(s.Wide(from))), &s.Memory()[chosen]
	if wanted := -1 - *length; *length < 0 {
		*length = 0
		if wanted > size {
			return false
		}
		for i := range wanted {
			s.Push(chosen, i)
		}
	} else if !advance(s.List(chosen), size) {
		return false
	}
	clear(s.Wide(result))
	for _, n := range s.List(chosen) {
		s.Include(result, state.NthBit(s.Wide(from), int(n)))
	}
	return true
}

func advance(chosen []int64, size int64) bool {
	for i := len(chosen) - 1; i >= 0; i-- {
		if chosen[i] < size-int64(len(chosen)-i) {
			for chosen[i]++; i+1 < len(chosen); i++ {
				chosen[i+1] = chosen[i] + 1
			}
			return true
		}
	}
	return false
}

// takeInSight takes the next card out of a loop's set, passing over what has become a new object since a time.
func (m *Machine) takeInSight(set bc.Addr, time int64) (ref int64) {
	for ref == 0 && m.Overlap(set, set) {
		slot := m.NextInSight(m.Wide(set))
		m.Writer().Exclude(set, slot)
		if o := m.At(slot); o.Since() <= time {
			ref = o.Ref()
		}
	}
	return ref
}
