package bytecode

import "strings"

// Base is what a value is, or what a collection holds. Every value is a word, and none is 0.
type Base uint8

// The bases. Players, enum values, phases, zones and definitions count from 1.
const (
	Void Base = iota
	Int
	Bool
	Player
	Object // generation<<16 | slot, so that a reference can outlive what it named
	Enum
	Zone // host<<16 | place
	Phase
	Definition
	Ability // holder<<24 | ability, where the holder is an object or a grant
	Text
)

// Shape is how many values there are.
type Shape uint8

// The shapes.
const (
	One   Shape = iota
	Set         // a bit for each value: Layout.Words says how many words
	List        // a length, then Layout.ListSize words
	Range       // the least and the greatest
)

// Type is what the runtime knows of a static type.
type Type struct {
	Base  Base
	Shape Shape
	Enum  int32 // for Base Enum, an index into Program.Enums
}

// Wide reports whether t is a set of objects.
func (t Type) Wide() bool { return t.Base == Object && t.Shape == Set }

// Element is the type of t's members.
func (t Type) Element() Type { return Type{Base: t.Base, Enum: t.Enum} }

// Operand is a typed place in memory.
type Operand struct {
	Addr Addr
	Type Type
}

// Alias is another name, in a language or in none.
type Alias struct{ Language, Text string }

// Name is what people call something.
type Name struct {
	Text    string
	Aliases []Alias
}

// Site is a place in a source file.
type Site struct {
	File      string
	Line, Col int
}

// LibraryFolder starts the name of each file of the standard library.
const LibraryFolder = "<stdlib>/"

// InLibrary reports whether a file is the standard library's.
func InLibrary(file string) bool { return strings.HasPrefix(file, LibraryFolder) }

// The limits that the encodings above set.
const (
	MaxPlayers   = 15
	MaxSmallSet  = 63 // the greatest member of a one-word set
	MaxObjects   = 4096
	MaxList      = 4096 // or as many as the game has different cards
	ShortChain   = 8    // how long a chain of triggers or state rules gets before positions are compared
	AbilityShift = 24
	SlotBits     = 16
)

// FloorDiv is the language's division, which rounds down.
func FloorDiv(n, by int64) int64 {
	if n%by != 0 && n < 0 != (by < 0) {
		return n/by - 1
	}
	return n / by
}

// Calculate does Add, Sub, Mul, Div or Mod. It is not ok to divide by zero, or to leave the range of numbers.
func Calculate(op Op, a, b int64) (n int64, ok bool) {
	switch {
	case op == Add:
		n = a + b
	case op == Sub:
		n = a - b
	case op == Mul:
		n = a * b
	case b == 0:
		return 0, false
	case op == Div:
		n = FloorDiv(a, b)
	default:
		n = a - FloorDiv(a, b)*b
	}
	return n, n == int64(int32(n))
}
