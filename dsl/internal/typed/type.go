package typed

import (
	"strings"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Type is a static type. Types are comparable.
type Type struct {
	Base  bc.Base
	Shape bc.Shape
	Loose Looseness
	Enum  *Enum
	// Kinds are those that an object, a card name or a zone's content may be of.
	Kinds bc.Bits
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

// The plain types.
var (
	VoidType   = Type{}
	IntType    = Type{Base: bc.Int}
	BoolType   = Type{Base: bc.Bool}
	PlayerType = Type{Base: bc.Player}
	TextType   = Type{Base: bc.Text}
	PhaseType  = Type{Base: bc.Phase}
	BadType    = Type{Loose: Invalid}
)

// Of is the type of one object, card name or zone of the given kinds.
func Of(base bc.Base, kinds bc.Bits) Type { return Type{Base: base, Kinds: kinds} }

// Type is the type of one of the enum's values.
func (e *Enum) Type() Type { return Type{Base: bc.Enum, Enum: e} }

// As is t with another shape.
func (t Type) As(shape bc.Shape) Type {
	t.Shape = shape
	return t
}

// Member is the type of t's members.
func (t Type) Member() Type { return t.As(bc.One) }

// Is reports whether t is one value of a base.
func (t Type) Is(base bc.Base) bool { return t.Base == base && t.Shape == bc.One && t.Loose == Exact }

// IsObjects reports whether t is a set of objects.
func (t Type) IsObjects() bool { return t.Base == bc.Object && t.Shape == bc.Set }

// Like reports whether two types are the same, but for their kinds.
func (t Type) Like(other Type) bool {
	return t.Base == other.Base && t.Shape == other.Shape && t.Enum == other.Enum
}

var nouns = map[bc.Base]string{
	bc.Int: "number", bc.Bool: "condition", bc.Player: "player", bc.Zone: "zone", bc.Phase: "phase",
	bc.Definition: "card name", bc.Ability: "ability", bc.Text: "text",
}

var collections = map[bc.Shape]string{bc.Set: "a set of ", bc.List: "a list of ", bc.Range: "a range of "}

// Describe names a type in an author's words, with its article.
func (p *Program) Describe(t Type) string {
	noun := nouns[t.Base]
	switch {
	case t.Loose == None:
		return "none"
	case t.Loose == Empty:
		return "an empty collection"
	case t.Base == bc.Void:
		return "something without a value"
	case t.Base == bc.Object:
		noun = p.KindNames(t.Kinds)
	case t.Base == bc.Enum:
		noun = t.Enum.Name
	}
	if t.Shape == bc.One {
		return Article(noun)
	}
	return collections[t.Shape] + noun + "s"
}

// KindNames names a set of kinds by the fewest that cover it, as in "unit or hero".
func (p *Program) KindNames(kinds bc.Bits) string {
	var names []string
	for id := range kinds.All() {
		kind := p.Kinds[id]
		if kind.Widest(kinds) {
			names = append(names, kind.Name.Text)
		}
	}
	if len(names) > 0 {
		return strings.Join(names, " or ")
	}
	for id := range kinds.All() {
		return p.Kinds[id].Name.Text
	}
	return "card"
}

// Article puts "a" or "an" before a noun.
func Article(noun string) string {
	if noun != "" && strings.ContainsRune("aeio", rune(noun[0])) {
		return "an " + noun
	}
	return "a " + noun
}
