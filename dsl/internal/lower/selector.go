package lower

import (
	"cmp"
	"fmt"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// selector lowers a zone, a selector, or a test of what one would select. A selector is a chain of
// pure filters, so codegen can turn it into set algebra, or into a test of one card.
func (l code) selector(e typed.Expr, at pos, t model.Type) *model.Node {
	switch e := e.(type) {
	case *typed.Place:
		return l.place(at, e.Zone, l.expr(e.Holder), l.expr(e.Slot))
	case *typed.OwnersZone:
		family := &model.Node{Op: model.Family, Pos: at, Type: t, Zone: l.zone(e.Zone)}
		if e.Slot != nil {
			family.Int = int64(e.Slot.Number)
		}
		return family
	case *typed.AllSlots:
		return l.allSlots(e)
	case *typed.Everywhere:
		return &model.Node{Op: model.Everywhere, Pos: at, Type: t, Zone: l.zone(e.Zone)}
	case *typed.Noun:
		return l.noun(e)
	case *typed.Pool:
		pool := node(model.Pool, at, t)
		pool.Table = l.pool(e.Kind)
		return pool
	case *typed.Qualified:
		from := l.expr(e.Of)
		each := l.newLocal("it", from.Type.Member())
		return filter(from, each, l.adjective(e.Adjective, ref(e.Adjective.Pos(), each)))
	case *typed.Where:
		return filter(l.expr(e.Of), l.declare(e.Each), l.expr(e.Test))
	case *typed.IsKind:
		return l.isOfKind(l.expr(nameOrCard(e.X)), e.Kind)
	case *typed.Is:
		return l.is(e)
	case *typed.IsZone:
		return applyWith("zone_is", int64(e.Zone.ID), at, t, l.expr(e.X))
	}
	panic(fmt.Sprintf("lower: %s: unexpected %T", diag.Where(at), e))
}

// place is a zone of a holder, in a slot. Each may be nil.
func (t *tables) place(at pos, zone *typed.Zone, holder, slot *model.Node) *model.Node {
	place := node(model.Place, at, model.Of(bc.Zone, zone.Kinds), orNone(holder, at), orNone(slot, at))
	place.Zone = t.zone(zone)
	return place
}

func (l code) allSlots(e *typed.AllSlots) *model.Node {
	at, slots, cards := e.Pos(), e.Zone.Index, objectOf(e.Zone.Kinds).As(bc.Set)
	return l.share(l.expr(e.Holder), func(holder *model.Node) (all *model.Node) {
		for _, slot := range slots.Values {
			one := node(model.Contents, at, cards, l.place(at, e.Zone, holder, l.value(at, l.typeOf(slots.Type()), slot)))
			if all != nil {
				one = node(model.Union, at, cards, all, one)
			}
			all = one
		}
		return all
	})
}

func (l code) noun(e *typed.Noun) *model.Node {
	at, each := e.Pos(), l.newLocal("it", objectOf(e.Kind.Mask))
	from := node(model.All, at, objectOf(l.tree.Core.Object.Mask).As(bc.Set))
	if e.InPlay {
		from.Op = model.InPlay
	}
	return filter(from, each, l.isKind(ref(at, each), e.Kind.Mask))
}

// adjective is the test that a word stands for.
func (l code) adjective(a *typed.Adjective, subject *model.Node) *model.Node {
	var guard, test *model.Node
	if a.Only != "" {
		kinds := cmp.Or(subject.Type.Kinds.Intersect(a.Only), a.Only)
		guard, subject = l.isKind(subject, a.Only), retype(subject, model.Of(bc.Object, kinds))
	}
	switch at, field := a.Pos(), l.fields[a.Field]; {
	case a.Def != nil:
		test = l.invocation(model.Call, at, a.Def, []*model.Node{subject}, a.Implicit)
	case subject.Type.Is(bc.Ability):
		test = get(at, field, apply("ability_item", at, model.Of(bc.Definition, l.tree.Core.Item.Mask), subject))
	case a.Value == nil:
		test = get(at, field, subject)
	case field.Type.Shape == bc.One:
		test = compare(model.Eq, get(at, field, subject), l.value(at, field.Type, a.Value))
	default:
		test = member(l.value(at, field.Type.Member(), a.Value), get(at, field, subject))
	}
	return and(guard, test)
}

func (l code) is(e *typed.Is) *model.Node {
	test := func(value *model.Node) *model.Node {
		if value.Type.Is(bc.Int) || value.Type == model.Bool {
			return l.adjective(e.Adjective, value)
		}
		return and(isSome(value), l.adjective(e.Adjective, value)) // none is nothing
	}
	testOnce := func(subject *model.Node) *model.Node {
		if subject.Op == model.LocalRef {
			return test(subject)
		}
		once := l.newLocal("", subject.Type)
		return yielding(subject.Pos, let(once, subject), test(ref(subject.Pos, once)))
	}
	if field := e.Adjective.Field; field != nil && field.Printed() {
		return l.readPrinted(e.X, testOnce)
	}
	return testOnce(l.expr(e.X))
}

// readPrinted reads something that is printed on a card. A name in quotes needs no card to have
// that, nor only one: it gives what is printed, unless a card of that name now differs. Then it is
// the only such card's.
func (l code) readPrinted(card typed.Expr, read func(*model.Node) *model.Node) *model.Node {
	name := nameOrCard(card)
	if name == card {
		return read(l.expr(card))
	}
	cards, printed := l.cardsNamed(l.expr(name)), read(l.expr(name))
	each := l.newLocal("it", cards.Type.Member())
	differs := anyOf(filter(cards, each, not(compare(model.Eq, read(ref(cards.Pos, each)), printed))))
	return cond(differs, read(l.expr(card)), printed)
}

// nameOrCard is the name that stands for the only card of that name, or else the value itself.
func nameOrCard(e typed.Expr) typed.Expr {
	if only, ok := e.(*typed.Convert); ok && only.How == typed.OnlyCard {
		return only.X.(*typed.Convert).X
	}
	return e
}

func (t *tables) cardsNamed(name *model.Node) *model.Node {
	card := t.newLocal("it", model.Of(bc.Object, name.Type.Kinds))
	return filter(node(model.All, name.Pos, card.Type.As(bc.Set)), card, isNamed(ref(name.Pos, card), name))
}

// isOfKind tests an object, or a card's name.
func (t *tables) isOfKind(value *model.Node, kind *typed.Kind) *model.Node {
	if value.Type.Is(bc.Object) {
		return t.isKind(value, kind.Mask)
	}
	return t.share(value, func(name *model.Node) *model.Node {
		return and(isSome(name), get(name.Pos, t.kindFlag(kind), name))
	})
}
