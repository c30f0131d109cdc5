package typed

import bc "github.com/fuda/fuda/internal/bytecode"

// Value is what is fixed before play: an [Int], a [Bool], a [Text], an *[EnumValue], a *[Phase], a
// *[Card], a [Set], a [List] or a [Range]. It is nil for none, and so for the empty text and for
// `[]`. All but a List can be compared with ==.
type Value interface{ isValue() }

type (
	// Int is a number, or a player's seat from 1.
	Int int64
	// Bool is the value of a condition.
	Bool bool
	// Text is a text that is not empty.
	Text string
	// Set holds numbers, seats or enum values, each by its [Ordinal]. It is not empty.
	Set bc.Bits
	// List holds single values.
	List []Value
	// Range has the numbers from Low to High.
	Range struct{ Low, High int64 }
)

func (Int) isValue()        {}
func (Bool) isValue()       {}
func (Text) isValue()       {}
func (*EnumValue) isValue() {}
func (*Phase) isValue()     {}
func (*Card) isValue()      {}
func (Set) isValue()        {}
func (List) isValue()       {}
func (Range) isValue()      {}

// Ordinal is the number of a single value other than a text. It is 0 for none and for false.
func Ordinal(v Value) int64 {
	switch v := v.(type) {
	case Int:
		return int64(v)
	case Bool:
		if v {
			return 1
		}
	case *EnumValue:
		return int64(v.Number)
	case *Phase:
		return int64(v.ID)
	case *Card:
		return int64(v.ID)
	}
	return 0
}

// Members is the ordinals in a constant set, which is a Set or nil.
func Members(v Value) bc.Bits {
	set, _ := v.(Set)
	return bc.Bits(set)
}
