// Package approx works out what an expression can be, without playing.
//
// It runs the typed tree on sets of possible values. Every answer errs towards "anything": a
// condition is called false only if no position makes it true. Each question has a budget of
// steps, so the work for a card does not depend on how many others there are.
package approx

import (
	"math"

	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Value is the possible values of an expression. Whatever is no number or condition counts as a
// collection, so the zero Value is 0, false, none and empty alike.
type Value struct {
	// Lo and Hi bound a number, a condition, or how many members there are.
	Lo, Hi int64
	// Bits has the enum values, phases or zones that a member can be, or the zones that it can be in.
	Bits Set
	// Kinds has the kinds of the objects or definitions, or of the holders of abilities.
	Kinds Set
	// Card is the definition of all of those, if it is known. One without a Kind stands for some
	// card that differs from all others.
	Card *typed.Card

	lacksSubject bool
	hook         *typed.Hook // of abilities with a Card
	items        *typed.List // of a list that is fixed
}

const most = math.MaxInt32

var (
	yes    = Value{Lo: 1, Hi: 1}
	no     = Value{}
	unsure = Value{Hi: 1}
)

// True reports whether a condition always holds.
func (v Value) True() bool { return v.Lo > 0 }

// False reports whether a condition never holds, or a collection never has members.
func (v Value) False() bool { return v.Hi == 0 }

func truth(always, never bool) Value {
	switch {
	case never:
		return no
	case always:
		return yes
	}
	return unsure
}

func (v Value) not() Value { return truth(v.False(), v.True()) }

func isNumber(t typed.Type) bool { return t.Shape == bc.One && (t.Base == bc.Int || t.Base == bc.Bool) }

// Any is every value of a type.
func Any(t typed.Type) Value {
	v := Value{Hi: most, Bits: All, Kinds: All}
	switch {
	case t.Is(bc.Int):
		return Value{Lo: math.MinInt32, Hi: most}
	case t.Is(bc.Bool):
		return unsure
	case t.Shape == bc.One:
		v.Hi = 1
	}
	if (t.Base == bc.Object || t.Base == bc.Definition) && t.Kinds != "" {
		v.Kinds = SetOf(t.Kinds)
	}
	return v
}

// OneOf is one card of a definition, anywhere.
func OneOf(d *typed.Card) Value {
	return Value{Lo: 1, Hi: 1, Bits: All, Kinds: Only(d.Kind.ID), Card: d}
}

// Join has the values of both.
func (v Value) Join(w Value) Value {
	if v == w {
		return v
	}
	joined := Value{Lo: min(v.Lo, w.Lo), Hi: max(v.Hi, w.Hi), Bits: v.Bits.Union(w.Bits), Kinds: v.Kinds.Union(w.Kinds)}
	switch {
	case v.Kinds.IsEmpty():
		joined.Card, joined.hook, joined.lacksSubject = w.Card, w.hook, w.lacksSubject
	case w.Kinds.IsEmpty():
		joined.Card, joined.hook, joined.lacksSubject = v.Card, v.hook, v.lacksSubject
	default:
		joined.lacksSubject = v.lacksSubject && w.lacksSubject
		if v.Card == w.Card && v.hook == w.hook {
			joined.Card, joined.hook = v.Card, v.hook
		}
	}
	return joined
}

// among is what is left of a collection if each member is also one of w.
func (v Value) among(w Value) Value {
	v.Hi, v.Bits, v.Kinds = min(v.Hi, w.Hi), v.Bits.Intersect(w.Bits), v.Kinds.Intersect(w.Kinds)
	v.lacksSubject = v.lacksSubject || w.lacksSubject
	if v.Hi == 0 || v.Bits.IsEmpty() || v.Kinds.IsEmpty() || v.Card != nil && w.Card != nil && v.Card != w.Card {
		return no
	}
	if v.Card == nil {
		v.Card = w.Card
	}
	return v
}

// some is any part of a collection.
func (v Value) some() Value {
	v.Lo, v.items = 0, nil
	return v
}

// member is one member of a collection that has some.
func (v Value) member(t typed.Type) Value {
	if t = t.Member(); isNumber(t) {
		return Any(t)
	}
	v.Lo, v.Hi, v.items = min(v.Hi, 1), min(v.Hi, 1), nil
	return v
}

// Anywhere forgets where objects are, for after they may have moved.
func (v Value) Anywhere(t typed.Type) Value {
	if t.Base == bc.Object && v.Hi > 0 {
		v.Bits = All
	}
	return v
}

func between(lo, hi int64) Value {
	return Value{Lo: min(max(lo, math.MinInt32), most), Hi: max(min(hi, most), math.MinInt32)}
}

func arithmetic(op typed.Op, a, b Value) Value {
	switch {
	case op == typed.Add:
		return between(a.Lo+b.Lo, a.Hi+b.Hi)
	case op == typed.Sub:
		return between(a.Lo-b.Hi, a.Hi-b.Lo)
	case op == typed.Mul:
		w, x, y, z := a.Lo*b.Lo, a.Lo*b.Hi, a.Hi*b.Lo, a.Hi*b.Hi
		return between(min(w, x, y, z), max(w, x, y, z))
	case op == typed.Div && b.Lo == b.Hi && b.Lo > 0:
		return between(bc.FloorDiv(a.Lo, b.Lo), bc.FloorDiv(a.Hi, b.Lo))
	case op == typed.Mod && b.Lo > 0:
		return between(0, b.Hi-1)
	}
	return Any(typed.IntType)
}

// Plain keeps only what a value's members can be, so that like values are equal.
func (v Value) Plain(t typed.Type) Value {
	return Value{Lo: min(v.Lo, 1), Hi: v.Hi, Bits: v.Bits, Kinds: v.Kinds, Card: v.Card}.Anywhere(t)
}

// constant is a value that is fixed before play.
func constant(t typed.Type, value typed.Value) Value {
	v := Value{Lo: 1, Hi: 1, Bits: All, Kinds: All}
	if isNumber(t) {
		return between(typed.Ordinal(value), typed.Ordinal(value))
	}
	switch value := value.(type) {
	case nil:
		return no
	case typed.Set:
		size := int64(bc.Bits(value).Len())
		v.Lo, v.Hi, v.Bits = size, size, SetOf(bc.Bits(value))
	case typed.List:
		v.Lo, v.Hi, v.items = int64(len(value)), int64(len(value)), &value
		if t.Base == bc.Enum {
			v.Bits = Set{}
			for _, item := range value {
				v.Bits = v.Bits.Union(Only(int(typed.Ordinal(item))))
			}
		}
	case typed.Range:
		return Any(t)
	case *typed.EnumValue, *typed.Phase:
		v.Bits = Only(int(typed.Ordinal(value)))
	case *typed.Card:
		return OneOf(value)
	}
	return v
}

// fixed is what an expression can be, without looking into it.
func fixed(e typed.Expr) Value {
	if c, ok := e.(*typed.Const); ok {
		return constant(c.Type(), c.Value)
	}
	return Any(e.Type())
}
