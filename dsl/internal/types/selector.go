package types

import (
	"cmp"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// noun is the objects of a kind: those in play, unless the context says otherwise.
func (x context) noun(at pos, kind *typed.Kind) typed.Expr {
	inPlay := !x.anywhere && x.program.InPlay != "" && kind.Mask.Within(x.core.Card.Mask)
	return &typed.Noun{Head: typed.Typed(at, objects(kind.Mask)), Kind: kind, InPlay: inPlay}
}

// kindNamed is the kind that a bare word names, or nil.
func (x context) kindNamed(e *syntax.Expr) *typed.Kind {
	if e.Kind != syntax.Ident || x.isLocal(e.Text) {
		return nil
	}
	o := x.find(e.Text, resolve.Types)
	if o == nil || o.kind == nil {
		return nil
	}
	x.mention(nameIn(e), o)
	return o.kind
}

// filtered is the type of some of a collection's members, which are known to be of some kinds.
func filtered(t typed.Type, kinds bc.Bits) typed.Type {
	if t.Shape == bc.Range {
		t.Shape = bc.List
	}
	t.Kinds = kinds
	return t
}

// qualified checks `adjective noun`.
func (x context) qualified(e *syntax.Expr) typed.Expr {
	word, noun := e.Args[0], e.Args[1]
	completer{x}.nouns(word, noun)
	var from typed.Expr
	if kind := x.kindNamed(noun); kind != nil {
		from = x.noun(noun.Pos, kind)
	} else {
		from = x.expr(noun, typed.VoidType)
	}
	if ownersZone(from) != nil && word.Text == "your" {
		return x.fail(e.Pos, "type", "write you.%s for your %[1]s", noun.Text)
	}
	from = x.collection(from)
	if isBad(from) {
		return from
	}
	t := from.Type()
	adjective, found := x.adjective(word, t.Member())
	if !found {
		x.unknownAdjective(word)
	}
	if adjective == nil {
		return bad(e.Pos)
	}
	kinds := x.overlap(t.Kinds, cmp.Or(adjective.Only, t.Kinds))
	return &typed.Qualified{Head: typed.Typed(e.Pos, filtered(t, kinds)), Adjective: adjective, Of: from}
}

// membersCalled checks a collection in which a closing `where` calls the member by a name.
// `it` works there too, unless an outer `where` has taken it.
func (x context) membersCalled(name syntax.Name, e *syntax.Expr, hint typed.Type) typed.Expr {
	if e.Kind != syntax.Binary || e.Text != "where" {
		return x.members(e, hint)
	}
	from := x.membersCalled(name, e.Args[0], hint)
	each := x.namedLocal(name, from.Type().Member())
	x.anywhere, x.anyonesZone = false, false
	inner := x.bind(each)
	if !inner.isLocal("it") {
		inner = inner.with(binding{name: "it", value: ref(e.Pos, each)})
	}
	test := inner.test(e.Args[1])
	if isBad(from, test) {
		return bad(from.Pos())
	}
	kinds := inner.assuming(test, true).locals.find(each.Name).value.Type().Kinds
	return &typed.Where{Head: typed.Typed(from.Pos(), filtered(from.Type(), kinds)), Of: from, Each: each, Test: test}
}

// in tests one value, or narrows a selection to a zone.
func (x context) in(e *syntax.Expr, wanted typed.Type) typed.Expr {
	inAnyZone := x
	inAnyZone.anywhere = true
	left := inAnyZone.expr(e.Args[0], typed.VoidType)
	hint := left.Type().Member()
	if hint.Kinds != "" && hint.Base != bc.Zone {
		hint = anyZone
	}
	x.anyonesZone = true
	right := x.members(e.Args[1], hint)
	if left.Type().Is(bc.Definition) && right.Type().Base == bc.Object {
		left = cardsNamed(left)
	}
	var test typed.Expr
	switch l, r := left.Type(), right.Type(); {
	case isBad(left, right):
		return bad(e.Pos)
	case wanted == typed.BoolType && e.Args[0].Kind == syntax.TextLit && r.IsObjects():
		// As a condition, `"Name" in zone` asks whether there is such a card.
		test = builtinOf(left.Pos(), typed.BoolType, typed.Any, x.combine(typed.Within, left, right))
	case !sameMembers(l, r):
		return x.fail(e.OpPos, "type", "%s cannot be in %s", x.describe(l), x.describe(r))
	case l.Shape == bc.One:
		test = member(left, right)
	case !formsSets(l):
		return x.fail(e.OpPos, "type", "this needs one value before 'in', but it is %s", x.describe(l))
	default:
		return x.combine(setOps[e.Text], x.asSet(left), x.asSet(right))
	}
	if e.Text == "not in" {
		return not(test)
	}
	return test
}

// is tests a value against a kind, an adjective, a card name or a selector.
func (x context) is(subject typed.Expr, e *syntax.Expr) typed.Expr {
	t := subject.Type()
	if t == typed.BadType {
		return subject
	}
	if t.Shape != bc.One {
		return x.fail(subject.Pos(), "type", "'is' tests one card or player, but this is %s", x.describe(t))
	}
	head := typed.Typed(subject.Pos(), typed.BoolType)
	if t.Is(bc.Object) || t.Is(bc.Definition) {
		if kind := x.kindNamed(e); kind != nil {
			return &typed.IsKind{Head: head, X: subject, Kind: kind}
		}
	}
	if e.Kind != syntax.TagLit && (e.Kind != syntax.Ident || x.isLocal(e.Text)) {
		return x.matches(subject, e)
	}
	switch adjective, found := x.adjective(e, t); {
	case adjective != nil:
		return &typed.Is{Head: head, X: subject, Adjective: adjective}
	case found:
	case e.Kind != syntax.TagLit && x.scope.Find(e.Text, resolve.Values, resolve.EnumValues, resolve.Zones) != nil:
		return x.matches(subject, e)
	default:
		x.unknownAdjective(e)
	}
	return bad(e.Pos)
}

// matches tests a value against one value or many, in whatever zone it is.
func (x context) matches(subject typed.Expr, e *syntax.Expr) typed.Expr {
	_, test := x.match(subject, e)
	return test
}

// match also returns what the subject is tested against.
func (x context) match(subject typed.Expr, e *syntax.Expr) (value, test typed.Expr) {
	if e.Kind == syntax.Quantified && e.Text == "a" {
		e = e.Choice.Options
	}
	x.anywhere, x.anyonesZone = true, true
	s := subject.Type()
	value = x.purely("a pattern").expr(e, s)
	if value.Type().Is(bc.Zone) && s.Base == bc.Object {
		value = x.contents(value)
	}
	switch v := value.Type(); {
	case isBad(subject, value):
		test = bad(e.Pos)
	case s.Is(bc.Zone) && zoneOfAll(value) != nil:
		test = isZone(e.Pos, subject, zoneOfAll(value))
	case s.Base == bc.Object && v.Kinds != "" && x.overlap(s.Kinds, v.Kinds) == "":
		const message = "this can never match: it is %s, but there is always %s here"
		test = x.fail(e.Pos, "type", message, x.aKind(v.Kinds), x.describe(s.Member()))
	case s.Shape == bc.One && v.Shape == bc.One:
		test = x.equal(typed.Eq, subject, value, e.Pos)
	case !sameMembers(s, v):
		test = x.fail(e.Pos, "type", "this needs %s, but it is %s", x.describe(s.Member()), x.describe(v))
	case s.Shape == bc.One:
		test = member(subject, value)
	case v.Shape == bc.One:
		test = member(value, subject)
	default:
		test = binary(subject.Pos(), typed.BoolType, typed.Overlaps, subject, value)
	}
	return value, test
}

// zoneOfAll is the zone of which e is all the cards, or nil.
func zoneOfAll(e typed.Expr) *typed.Zone {
	if all, ok := decided(e).(*typed.Everywhere); ok {
		return all.Zone
	}
	return nil
}
