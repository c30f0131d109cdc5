package bytecode

import (
	"iter"
	"math/bits"
	"strings"
)

// Bits is an immutable set of small numbers, such as kinds or zones. Its zero value is empty, and
// equal sets are ==, since its last byte is never 0.
type Bits string

// BitsOf is the set of some numbers.
func BitsOf(members ...int) Bits {
	var bytes []byte
	for _, member := range members {
		for len(bytes) <= member>>3 {
			bytes = append(bytes, 0)
		}
		bytes[member>>3] |= 1 << (member & 7)
	}
	return Bits(bytes)
}

// Has reports whether n is a member.
func (s Bits) Has(n int) bool { return uint(n>>3) < uint(len(s)) && s[n>>3]>>(n&7)&1 != 0 }

// Union has the members of either set.
func (s Bits) Union(other Bits) Bits { return s.combine(other, func(a, b byte) byte { return a | b }) }

// Intersect has the members of both sets.
func (s Bits) Intersect(other Bits) Bits {
	return s.combine(other, func(a, b byte) byte { return a & b })
}

// Except has the members that the other set lacks.
func (s Bits) Except(other Bits) Bits {
	return s.combine(other, func(a, b byte) byte { return a &^ b })
}

// Meets reports whether two sets share a member.
func (s Bits) Meets(other Bits) bool {
	for i := range min(len(s), len(other)) {
		if s[i]&other[i] != 0 {
			return true
		}
	}
	return false
}

// Within reports whether the other set has every member.
func (s Bits) Within(other Bits) bool {
	for i := range len(s) {
		if s[i]&^other.byteAt(i) != 0 {
			return false
		}
	}
	return true
}

// Len is the number of members.
func (s Bits) Len() (n int) {
	for i := range len(s) {
		n += bits.OnesCount8(s[i])
	}
	return n
}

// All yields the members, rising.
func (s Bits) All() iter.Seq[int] {
	return func(yield func(int) bool) {
		for n := range 8 * len(s) {
			if s.Has(n) && !yield(n) {
				return
			}
		}
	}
}

// Words is the set as the machine holds it, in so many words.
func (s Bits) Words(n int) []int64 {
	words := make([]int64, n)
	for i := range min(len(s), 8*n) {
		words[i>>3] |= int64(s[i]) << (i & 7 * 8)
	}
	return words
}

func (s Bits) byteAt(i int) byte {
	if i < len(s) {
		return s[i]
	}
	return 0
}

func (s Bits) combine(other Bits, op func(a, b byte) byte) Bits {
	bytes := make([]byte, 0, 32)
	for i := range max(len(s), len(other)) {
		bytes = append(bytes, op(s.byteAt(i), other.byteAt(i)))
	}
	// Most results are one of the operands, and then need no memory.
	switch string(bytes) {
	case string(s):
		return s
	case string(other):
		return other
	}
	return Bits(strings.TrimRight(string(bytes), "\x00"))
}
