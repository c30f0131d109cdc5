package lower

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// A kind that effects give or take is a keyword without a name, which does not add up. It is printed on
// the cards of that kind, and has the kind's abilities. Every test of the kind reads it.

func (t *tables) declareKindFlags() {
	for id := range t.tree.Changing.All() {
		kind := t.out.Kinds[id]
		kind.Flag = t.addField(&model.Field{
			Name: kind.Name, Type: model.Bool, Holder: model.OfObject, Kinds: t.tree.Core.Card.Mask,
			Printed: true, Hidden: true, Keyword: true, Single: true,
		})
	}
}

// isKind tests whether an object, which may be none, is now of one of some kinds.
func (t *tables) isKind(object *model.Node, kinds bc.Bits) *model.Node {
	var flags []*model.Field
	var changing, fixed bc.Bits
	for id := range kinds.Intersect(t.tree.Changing).All() {
		if kind := t.tree.Kinds[id]; kind.Widest(kinds) {
			flags, changing = append(flags, t.out.Kinds[id].Flag), changing.Union(kind.Mask)
		}
	}
	if flags == nil {
		return isPrintedAs(object, kinds)
	}
	for id := range kinds.Except(changing).All() {
		fixed = fixed.Union(t.tree.Kinds[id].Mask.Intersect(kinds))
	}
	return t.share(object, func(object *model.Node) *model.Node {
		test := boolean(object.Pos, false)
		if fixed != "" {
			test = isPrintedAs(object, fixed)
		}
		for _, flag := range flags {
			test = or(test, get(object.Pos, flag, object))
		}
		return and(isSome(object), test)
	})
}

func isPrintedAs(object *model.Node, kinds bc.Bits) *model.Node {
	test := node(model.IsKind, object.Pos, model.Bool, object)
	test.Kinds = kinds
	return test
}

// kindChange gives a card a kind and those above it, or takes away a kind and those under it.
func (l code) kindChange(c typed.Change, card *model.Node) *model.Node {
	at, stmts := c.Pos(), seq(c.Pos())
	if c.Lost {
		for id := range c.Kind.Mask.All() {
			stmts.Args = append(stmts.Args, setDerived(at, l.out.Kinds[id].Flag, card, boolean(at, false)))
		}
		return stmts
	}
	for _, kind := range slices.Backward(c.Kind.Lineage) {
		flag := l.out.Kinds[kind.ID].Flag
		if flag == nil {
			continue
		}
		gain := seq(at, setDerived(at, flag, card, boolean(at, true)))
		// The kind's defaults go to the stats that the card was not printed with.
		for _, setting := range kind.Defaults {
			stores := l.stores(l.settingChanges(setting), card)
			if setting.Field.Sort == typed.Stat {
				stores = when(not(isPrintedAs(card, setting.Field.Kinds)), stores)
			}
			gain.Args = append(gain.Args, stores)
		}
		stmts.Args = append(stmts.Args, when(not(get(at, flag, card)), gain))
	}
	return stmts
}
