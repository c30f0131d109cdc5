// Package model is a checked game: every name resolved, every expression typed, and the
// surface syntax reduced to a few dozen operations. Code generation reads it.
package model

import bc "github.com/fuda/fuda/internal/bytecode"

// Type is a static type. Types are comparable.
type Type struct {
	bc.Type
	// Kinds has a bit for each kind that an object, a definition or a zone's content may be of.
	Kinds bc.Bits
	Loose Looseness
}

// Looseness marks the types that fit many others.
type Looseness uint8

// The loose types.
const (
	Exact   Looseness = iota
	Invalid           // of something already reported
	None              // of `none`
	Empty             // of `[]`
)

// Scalar is the type of one value.
func Scalar(base bc.Base) Type { return Type{Type: bc.Type{Base: base}} }

// The plain types.
var (
	Void   = Type{}
	Int    = Scalar(bc.Int)
	Bool   = Scalar(bc.Bool)
	Player = Scalar(bc.Player)
	Text   = Scalar(bc.Text)
	Bad    = Type{Loose: Invalid}
)

// Of is the type of one object, definition or zone of the given kinds.
func Of(base bc.Base, kinds bc.Bits) Type { return Type{Type: bc.Type{Base: base}, Kinds: kinds} }

// As is t with another shape.
func (t Type) As(shape bc.Shape) Type {
	t.Shape = shape
	return t
}

// Member is the type of t's members.
func (t Type) Member() Type { return t.As(bc.One) }

// Is reports whether t is one value of a base.
func (t Type) Is(base bc.Base) bool { return t.Base == base && t.Shape == bc.One && t.Loose == Exact }
