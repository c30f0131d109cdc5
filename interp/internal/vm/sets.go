package vm

import (
	"iter"
	"math/bits"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

func (m *Machine) wide(set bc.Addr) []int64 { return m.mem[set : int(set)+m.layout.Width] }

func (m *Machine) has(set bc.Addr, slot int) bool {
	return m.mem[int(set)+slot>>6]>>(slot&63)&1 != 0
}

func (m *Machine) include(set bc.Addr, slot int) { m.mem[int(set)+slot>>6] |= 1 << (slot & 63) }

func (m *Machine) exclude(set bc.Addr, slot int) { m.mem[int(set)+slot>>6] &^= 1 << (slot & 63) }

func (m *Machine) assign(set bc.Addr, slot int, member bool) {
	if member {
		m.include(set, slot)
	} else {
		m.exclude(set, slot)
	}
}

func (m *Machine) count(set bc.Addr) int { return countBits(m.wide(set)) }

func countBits(words []int64) (n int) {
	for _, word := range words {
		n += bits.OnesCount64(uint64(word))
	}
	return n
}

// Bits yields the members of a set. The loop may remove members as it goes.
func Bits(words []int64) iter.Seq[int] {
	return func(yield func(int) bool) {
		for i, word := range words {
			for ; word != 0; word &= word - 1 {
				if !yield(i<<6 + bits.TrailingZeros64(uint64(word))) {
					return
				}
			}
		}
	}
}

// nthBit returns member number n of a set, from 0.
func nthBit(words []int64, n int) int {
	for i, word := range words {
		if size := bits.OnesCount64(uint64(word)); n >= size {
			n -= size
			continue
		}
		return i<<6 + nthBitOfWord(uint64(word), uint64(n))
	}
	return -1
}

// nthBitOfWord finds the byte by summing all bytes' counts at once: a loop over the members
// would end at a random point, and the processor would mispredict it every time.
func nthBitOfWord(word, n uint64) int {
	const tops = 0x8080808080808080
	sums := byteSums(word)
	at := bits.TrailingZeros64(^((n*ones|tops)-sums)&tops) & 56
	return at + int(nthBitOfByte[uint8(word>>at)][(n-sums<<8>>at)&7])
}

const ones = 0x0101010101010101

// byteSums has in each byte the number of members up to its end. Unlike OnesCount64, it never
// makes a call on any processor.
func byteSums(word uint64) uint64 {
	sums := word - word>>1&0x5555555555555555
	sums = sums&0x3333333333333333 + sums>>2&0x3333333333333333
	return (sums + sums>>4) & 0x0f0f0f0f0f0f0f0f * ones
}

var nthBitOfByte = func() (table [256][8]uint8) {
	for b := range table {
		n := 0
		for bit := range Bits([]int64{int64(b)}) {
			table[b][n] = uint8(bit)
			n++
		}
	}
	return table
}()

func combine(op bc.Op, result, a, b []int64) {
	for i := range result {
		switch op {
		case bc.WideAnd:
			result[i] = a[i] & b[i]
		case bc.WideOr:
			result[i] = a[i] | b[i]
		default:
			result[i] = a[i] &^ b[i]
		}
	}
}

// prune drops what has ceased to be since a set was stored, and unless it follows its cards,
// also what has changed zone.
func (m *Machine) prune(set bc.Addr, stored int64, follows bool) {
	for slot := range Bits(m.wide(set)) {
		if o := &m.objects[slot]; o.ref == 0 || int64(o.created) > stored || !follows && int64(o.since) > stored {
			m.exclude(set, slot)
		}
	}
}

func (m *Machine) only(set bc.Addr) int64 {
	slot, n := 0, 0
	for i, word := range m.wide(set) {
		if word != 0 {
			slot, n = i<<6+bits.TrailingZeros64(uint64(word)), n+bits.OnesCount64(uint64(word))
		}
	}
	if n != 1 {
		m.fault("this must be exactly one card, but there are %d", n)
	}
	return m.objects[slot].ref
}

func (m *Machine) list(list bc.Addr) []int64 { return m.mem[list+1:][:m.mem[list]] }

func (m *Machine) same(a, b bc.Addr, words int32) bool {
	if words == 0 {
		return slices.Equal(m.list(a), m.list(b))
	}
	return slices.Equal(m.mem[a:][:words], m.mem[b:][:words])
}

func (m *Machine) push(list bc.Addr, value int64) {
	if m.mem[list] >= int64(m.layout.ListSize) {
		m.fault("a list holds at most %d values; the ruleset can raise that with 'limit list N'", m.layout.ListSize)
	}
	m.mem[list]++
	m.mem[int64(list)+m.mem[list]] = value
}

func (m *Machine) item(list bc.Addr, number int64) *int64 {
	if number < 1 || number > m.mem[list] {
		m.fault("this list has %d values, and no number %d; they count from 1", m.mem[list], number)
	}
	return &m.mem[int64(list)+number]
}

// sortBy is a stable insertion sort: lists are short, and it must not allocate.
func sortBy(values, keys []int64) {
	for i := range values {
		for j := i; j > 0 && keys[j] < keys[j-1]; j-- {
			keys[j], keys[j-1] = keys[j-1], keys[j]
			values[j], values[j-1] = values[j-1], values[j]
		}
	}
}

// nextCombination keeps the numbers of the chosen members in a list. At the start, the list's
// length is -1 less the number wanted.
func (m *Machine) nextCombination(result, from, state bc.Addr) bool {
	size := int64(m.count(from))
	if wanted := -1 - m.mem[state]; m.mem[state] < 0 {
		if m.mem[state] = 0; wanted > size {
			return false
		}
		for i := range wanted {
			m.push(state, i)
		}
	} else if !advance(m.list(state), size) {
		return false
	}
	clear(m.wide(result))
	for _, n := range m.list(state) {
		m.include(result, nthBit(m.wide(from), int(n)))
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
