package types

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var (
	intRange = typed.IntType.As(bc.Range)
	players  = typed.PlayerType.As(bc.Set)
	anyZone  = typed.Type{Base: bc.Zone}
)

func anObject(kinds bc.Bits) typed.Type { return typed.Of(bc.Object, kinds) }

func objects(kinds bc.Bits) typed.Type { return anObject(kinds).As(bc.Set) }

// nameType is the type of one card's name.
func nameType(card *typed.Card) typed.Type { return typed.Of(bc.Definition, bc.BitsOf(card.Kind.ID)) }

func formsSets(t typed.Type) bool {
	return t.Base == bc.Object || t.Base == bc.Player || t.Base == bc.Enum || t.Base == bc.Int ||
		t.Base == bc.Definition
}

// isVague reports whether a value is `none` or `[]`, which do not say of what.
func isVague(t typed.Type) bool { return t.Loose == typed.None || t.Loose == typed.Empty }

func sameMembers(a, b typed.Type) bool { return a.Member().Like(b.Member()) }

// fits reports whether a value of type t can be used as a want without conversion.
func fits(t, want typed.Type) bool {
	return t.Loose == typed.Exact && t.Like(want) && (t.Kinds.Within(want.Kinds) || t.Base == bc.Zone)
}

// convert makes e a want, or returns nil.
func (x context) convert(e typed.Expr, want typed.Type) typed.Expr {
	switch t := e.Type(); {
	case t == typed.BadType || want == typed.BadType:
		return bad(e.Pos())
	case fits(t, want):
		return e
	case want.Base == bc.Object && !t.Kinds.Within(want.Kinds) && x.mayHaveGained(e, want.Kinds):
		return x.convert(retyped(e, want.Member()), want)
	case isVague(t) && want.Shape == bc.Range:
		return retyped(folded(e, typed.Range{Low: 1}), want)
	case isVague(t) && want.Shape != bc.One, t.Loose == typed.None && want.Base != bc.Bool && want.Base != bc.Int:
		if !isConst(e) {
			e = folded(e, nil)
		}
		return retyped(e, want)
	case t.Is(bc.Zone) && want.Base == bc.Object && want.Shape != bc.One:
		return x.convert(x.contents(e), want)
	case t.Is(bc.Definition) && want.Is(bc.Object):
		return x.convert(converted(typed.OnlyCard, anObject(t.Kinds), cardsNamed(e)), want)
	case t.Is(bc.Definition) && want.Base == bc.Object:
		return x.convert(cardsNamed(e), want)
	case want.Shape == bc.One || want.Shape == bc.Range || !fits(t.Member(), want.Member()):
		return nil
	}
	if want.Shape == bc.Set && want.Base == bc.Int {
		x.mustBeSmall(e)
	}
	return reshape(e, want.Shape)
}

// mustBeSmall refuses constant numbers that no set can hold.
func (x context) mustBeSmall(e typed.Expr) {
	fixed, ok := e.(*typed.Const)
	if !ok {
		return
	}
	numbers := membersOf(fixed)
	if e.Type().Shape == bc.One {
		numbers = slices.Values([]typed.Value{fixed.Value})
	}
	for value := range numbers {
		if n := typed.Ordinal(value); n < 0 || n > bc.MaxSmallSet {
			const message = "a set holds only numbers from 0 to %d, and not %d; use a list, and 'where' to leave some out"
			x.errs.NewErrorf(e.Pos(), "limit", message, bc.MaxSmallSet, n)
			return
		}
	}
}

func cardsNamed(name typed.Expr) typed.Expr {
	return converted(typed.CardsNamed, objects(name.Type().Kinds), name)
}

const narrowingHint = "; select or test the kind first, with 'in' or 'is', or declare its zone with 'of KIND'"

// coerce is convert, with an error.
func (x context) coerce(e typed.Expr, want typed.Type) typed.Expr {
	if converted := x.convert(e, want); converted != nil {
		return converted
	}
	t, hint := e.Type(), ""
	switch {
	case t.Shape != bc.One && want.Shape == bc.One && t.Base == want.Base, t.Is(bc.Zone) && want.Is(bc.Object):
		hint = "; say which: 'each', 'a' or 'target'"
	case want == typed.BoolType && (t.Shape != bc.One || t.Is(bc.Zone)):
		hint = "; to test that there is one, write any(...)"
	case t.Is(bc.Player) && want.Base == bc.Object:
		hint = "; name one of the player's cards"
	case t.Base == bc.Object && want.Base == bc.Object && t.Kinds.Meets(want.Kinds):
		hint = narrowingHint
	}
	if want.Shape == bc.Set && t.Shape == bc.Set && want.Base == t.Base {
		const message = "this needs %s, but these can be %s%s"
		return x.fail(e.Pos(), "type", message, x.describe(want.Member()), x.describe(t.Member()), hint)
	}
	return x.fail(e.Pos(), "type", "this needs %s, but it is %s%s", x.describe(want), x.describe(t), hint)
}

// asSet is a collection as a set of the same members.
func (x context) asSet(e typed.Expr) typed.Expr { return x.coerce(e, e.Type().As(bc.Set)) }

// common is the type that holds both, if there is one.
func common(a, b typed.Type) (typed.Type, bool) {
	switch {
	case a == typed.BadType || b == typed.BadType:
		return typed.BadType, true
	case a.Loose != typed.Exact:
		return b, true
	case b.Loose != typed.Exact:
		return a, true
	case sameMembers(a, b):
		a.Kinds = a.Kinds.Union(b.Kinds)
		a.Shape = commonShape(a.Shape, b.Shape)
		return a, true
	case (a.IsObjects() || b.IsObjects()) && a.Kinds != "" && b.Kinds != "":
		return objects(a.Kinds.Union(b.Kinds)), true
	}
	return a, false
}

// commonShape is that of the first collection. Only a range converts to a range.
func commonShape(a, b bc.Shape) bc.Shape {
	for _, shape := range []bc.Shape{a, b} {
		if a == b || shape == bc.Set || shape == bc.List {
			return shape
		}
	}
	return bc.List
}

// unify converts two values to one type.
func (x context) unify(a, b typed.Expr, at pos) (typed.Expr, typed.Expr) {
	t, ok := common(a.Type(), b.Type())
	if !ok {
		const message = "these do not go together: one is %s, and the other %s"
		return x.fail(at, "type", message, x.describe(a.Type()), x.describe(b.Type())), bad(at)
	}
	if isVague(t) {
		return a, b
	}
	return retyped(x.coerce(a, t), t), retyped(x.coerce(b, t), t)
}

// collection reads e as something with members: a zone is its cards, and a card name the
// cards of that name.
func (x context) collection(e typed.Expr) typed.Expr {
	switch t := e.Type(); {
	case t == typed.BadType, t.Shape != bc.One:
		return e
	case t.Is(bc.Zone):
		return x.contents(e)
	case t.Is(bc.Definition):
		return cardsNamed(e)
	case t.Is(bc.Object), t.Is(bc.Player), t.Is(bc.Enum):
		return reshape(e, bc.Set)
	}
	return x.fail(e.Pos(), "type", "this needs a zone, a selection or a list, but it is %s", x.describe(e.Type()))
}
