package state

import (
	"fmt"
	"iter"
	"math/bits"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Wide is the words of a set of objects.
func (s *State) Wide(set bc.Addr) []int64 { return s.mem[set : int(set)+s.layout.Width] }

// WordsInUse is how many of them can have members.
func (s *State) WordsInUse() int { return (len(s.objects) + 63) >> 6 }

// Has reports whether a slot is in a set.
func (s *State) Has(set bc.Addr, slot int) bool { return s.mem[int(set)+slot>>6]>>(slot&63)&1 != 0 }

// Include adds a slot to a set in registers.
func (w Writer) Include(set bc.Addr, slot int) { w.mem[int(set)+slot>>6] |= 1 << (slot & 63) }

// Exclude takes it out.
func (w Writer) Exclude(set bc.Addr, slot int) { w.mem[int(set)+slot>>6] &^= 1 << (slot & 63) }

// Assign is Include or Exclude.
func (w Writer) Assign(set bc.Addr, slot int, member bool) {
	word := &w.mem[int(set)+slot>>6]
	*word = *word&^(1<<(slot&63)) | Truth(member)<<(slot&63)
}

// Overlap reports whether two sets share a member.
func (s *State) Overlap(a, b bc.Addr) bool {
	for i, word := range s.Wide(a) {
		if word&s.mem[int(b)+i] != 0 {
			return true
		}
	}
	return false
}

// Members returns the objects of a set.
func (s *State) Members(set []int64) []int64 { return s.membersIn(nil, set) }

func (s *State) membersIn(storage, set []int64) []int64 {
	refs := slices.Grow(storage[:0], CountBits(set))
	for slot := range Bits(set) {
		if ref := s.objects[slot].ref; ref != 0 {
			refs = append(refs, ref)
		}
	}
	return refs
}

// Prune drops from a set what has ceased to be since it was stored, and unless it follows its
// cards, also what has changed zone.
func (s *State) Prune(set []int64, stored int64, follows bool) {
	for slot := range Bits(set) {
		if !s.objects[slot].Stayed(stored, follows) {
			set[slot>>6] &^= 1 << (slot & 63)
		}
	}
}

// Stayed reports whether Prune keeps an object.
func (o *Object) Stayed(since int64, follows bool) bool {
	return o.ref != 0 && int64(o.created) <= since && (follows || int64(o.since) <= since)
}

// AllGone reports whether a stored set, with its time, has no member left.
func (s *State) AllGone(stored []int64) bool {
	for slot := range Bits(stored[:s.layout.Width]) {
		if s.objects[slot].Stayed(stored[s.layout.Width], false) {
			return false
		}
	}
	return true
}

// List is the values of a list.
func (s *State) List(list bc.Addr) []int64 { return s.mem[list+1:][:s.mem[list]] }

// Push appends to a list in registers.
func (w Writer) Push(list bc.Addr, value int64) {
	if w.mem[list] >= int64(w.layout.ListSize) {
		w.NeedList(int(w.mem[list]) + 1)
	}
	w.mem[list]++
	w.mem[int64(list)+w.mem[list]] = value
}

// NeedList stops the game, since its lists have too little room for so many values.
func (s *State) NeedList(values int) {
	failure := &Failure{Message: fmt.Sprintf("a list holds at most %d values", s.Program.MaxList)}
	if room := s.layout.Capacity; values <= s.Program.MaxList {
		room.ListSize = min(max(4*room.ListSize, values), s.Program.MaxList)
		failure.Needs = &room
	}
	panic(failure)
}

// CountBits is the size of a set.
func CountBits(words []int64) (n int) {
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

// NthBit returns member number n of a set, from 0, or -1.
func NthBit(words []int64, n int) int {
	for i, word := range words {
		if size := bits.OnesCount64(uint64(word)); n >= size {
			n -= size
			continue
		}
		return i<<6 + NthBitOfWord(uint64(word), uint64(n))
	}
	return -1
}

// NthBitOfWord finds the byte by summing all bytes' counts at once: a loop over the members
// would end at a random point, and the processor would mispredict it every time.
func NthBitOfWord(word, n uint64) int {
	const tops = 0x8080808080808080
	sums := ByteSums(word)
	at := bits.TrailingZeros64(^((n*ones|tops)-sums)&tops) & 56
	return at + int(nthBitOfByte[uint8(word>>at)][(n-sums<<8>>at)&7])
}

const ones = 0x0101010101010101

// ByteSums has in each byte the number of members up to its end. Unlike OnesCount64, it never
// makes a call on any processor.
func ByteSums(word uint64) uint64 {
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

// After is the next of some players, clockwise; with no players it is none.
func After(players uint64, player int64) int64 {
	const round = bc.MaxPlayers + 1
	twice := players<<round | players
	return int64(bits.TrailingZeros64(twice&^(2<<(player&(round-1))-1)) & (round - 1))
}

// Before is the same the other way round.
func Before(players uint64, player int64) int64 {
	if earlier := players & (1<<player - 1); earlier != 0 {
		players = earlier
	}
	return int64(max(bits.Len64(players)-1, 0))
}
