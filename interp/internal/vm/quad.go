package vm

import (
	"math/bits"

	"github.com/fuda/fuda/interp/internal/state"
)

// A quad is a set of four words. Each of these functions is small enough for Go to inline.

func (m *Machine) quadAt(at int64) *[4]int64 { return (*[4]int64)(m.mem[at : at+4]) }

// firstWord is the number of a set's first word with members, or else of its last. That is hard to predict, so
// nothing branches on it.
func firstWord(set *[4]int64) int64 {
	return (state.Truth(set[0] == 0) + state.Truth(set[0]|set[1] == 0) + state.Truth(set[0]|set[1]|set[2] == 0)) & 3
}

// takeFirst takes the first slot out of that word.
func takeFirst(set *[4]int64, word int64) int {
	bit := bits.TrailingZeros64(uint64(set[word]))
	set[word] &= set[word] - 1
	return int(word)<<6 + bit
}

// copyQuad goes word by word: a wider load would wait for the narrow stores before it.
func copyQuad(to, from *[4]int64) { to[0], to[1], to[2], to[3] = from[0], from[1], from[2], from[3] }

func andQuad(a, b, c *[4]int64) {
	a[0] = b[0] & c[0]
	a[1] = b[1] & c[1]
	a[2] = b[2] & c[2]
	a[3] = b[3] & c[3]
}

func orQuad(a, b, c *[4]int64) {
	a[0] = b[0] | c[0]
	a[1] = b[1] | c[1]
	a[2] = b[2] | c[2]
	a[3] = b[3] | c[3]
}

func andNotQuad(a, b, c *[4]int64) {
	a[0] = b[0] &^ c[0]
	a[1] = b[1] &^ c[1]
	a[2] = b[2] &^ c[2]
	a[3] = b[3] &^ c[3]
}

func isEmpty(a *[4]int64) bool { return a[0]|a[1]|a[2]|a[3] == 0 }

func areApart(a, b *[4]int64) bool { return a[0]&b[0]|a[1]&b[1]|a[2]&b[2]|a[3]&b[3] == 0 }
