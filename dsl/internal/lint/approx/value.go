// Package approx works out what an expression can be, without playing.
//
// It runs the model on sets of possible values. Every answer errs towards "anything": a
// condition is called false only if no position makes it true. Each question has a budget of
// steps, so the work for a card does not depend on how many others there are.
package approx

import (
	"math"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Value is the possible values of an expression. Whatever is no number or condition counts as a
// collection, so the zero Value is 0, false, none and empty alike.
type Value struct {
	// Lo and Hi bound a number, a condition, or how many members there are.
	Lo, Hi int64
	// Bits has the enum values, phases or zones that a member can be, or the zones that it can be in.
	Bits uint64
	// Kinds has the kinds of the objects or definitions, or of the holders of abilities.
	Kinds uint64
	// Card is the definition of all of those, if it is known. One without a Kind stands for some
	// card that differs from all others.
	Card *model.Definition

	lacksSubject bool
	hook         int64    // of abilities with a Card
	items        *[]int64 // of a list that is fixed
}

const (
	most = math.MaxInt32
	all  = math.MaxUint64
)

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

func isNumber(t model.Type) bool { return t.Shape == bc.One && (t.Base == bc.Int || t.Base == bc.Bool) }

// Any is every value of a type.
func Any(t model.Type) Value {
	v := Value{Hi: most, Bits: all, Kinds: all}
	switch {
	case t.Is(bc.Int):
		return Value{Lo: math.MinInt32, Hi: most}
	case t.Is(bc.Bool):
		return unsure
	case t.Shape == bc.One:
		v.Hi = 1
	}
	if (t.Base == bc.Object || t.Base == bc.Definition) && t.Kinds != 0 {
		v.Kinds = t.Kinds
	}
	return v
}

// OneOf is one card of a definition, anywhere.
func OneOf(d *model.Definition) Value {
	return Value{Lo: 1, Hi: 1, Bits: all, Kinds: 1 << d.Kind.ID, Card: d}
}

// Join has the values of both.
func (v Value) Join(w Value) Value {
	joined := Value{Lo: min(v.Lo, w.Lo), Hi: max(v.Hi, w.Hi), Bits: v.Bits | w.Bits, Kinds: v.Kinds | w.Kinds}
	switch {
	case v == w:
		return v
	case v.Kinds == 0:
		joined.Card, joined.hook, joined.lacksSubject = w.Card, w.hook, w.lacksSubject
	case w.Kinds == 0:
		joined.Card, joined.hook, joined.lacksSubject = v.Card, v.hook, v.lacksSubject
	default:
		if joined.lacksSubject = v.lacksSubject && w.lacksSubject; v.Card == w.Card && v.hook == w.hook {
			joined.Card, joined.hook = v.Card, v.hook
		}
	}
	return joined
}

// among is what is left of a collection if each member is also one of w.
func (v Value) among(w Value) Value {
	v.Hi, v.Bits, v.Kinds, v.lacksSubject = min(v.Hi, w.Hi), v.Bits&w.Bits, v.Kinds&w.Kinds, v.lacksSubject || w.lacksSubject
	if v.Hi == 0 || v.Bits == 0 || v.Kinds == 0 || v.Card != nil && w.Card != nil && v.Card != w.Card {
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
func (v Value) member(t model.Type) Value {
	if t = t.Member(); isNumber(t) {
		return Any(t)
	}
	v.Lo, v.Hi, v.items = min(v.Hi, 1), min(v.Hi, 1), nil
	return v
}

// Anywhere forgets where objects are, for after they may have moved.
func (v Value) Anywhere(t model.Type) Value {
	if t.Base == bc.Object && v.Hi > 0 {
		v.Bits = all
	}
	return v
}

func between(lo, hi int64) Value {
	return Value{Lo: min(max(lo, math.MinInt32), most), Hi: max(min(hi, most), math.MinInt32)}
}

func arithmetic(code bc.Op, a, b Value) Value {
	switch {
	case code == bc.Add:
		return between(a.Lo+b.Lo, a.Hi+b.Hi)
	case code == bc.Sub:
		return between(a.Lo-b.Hi, a.Hi-b.Lo)
	case code == bc.Mul:
		return between(min(a.Lo*b.Lo, a.Lo*b.Hi, a.Hi*b.Lo, a.Hi*b.Hi), max(a.Lo*b.Lo, a.Lo*b.Hi, a.Hi*b.Lo, a.Hi*b.Hi))
	case code == bc.Div && b.Lo == b.Hi && b.Lo > 0:
		return between(bc.FloorDiv(a.Lo, b.Lo), bc.FloorDiv(a.Hi, b.Lo))
	case code == bc.Mod && b.Lo > 0:
		return between(0, b.Hi-1)
	}
	return Any(model.Int)
}

// Plain keeps only what a value's members can be, so that like values are equal.
func (v Value) Plain(t model.Type) Value {
	return Value{Lo: min(v.Lo, 1), Hi: v.Hi, Bits: v.Bits, Kinds: v.Kinds, Card: v.Card}.Anywhere(t)
}
