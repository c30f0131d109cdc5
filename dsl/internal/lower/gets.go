package lower

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// change gives one field of a card a new value, in some layer.
type change struct {
	field *model.Field // nil for the controller
	op    typed.Op
	value *model.Node
	layer int
	// isArgument marks one of the changes that follow the grant of a keyword.
	isArgument bool
}

// changes has one for each field: a keyword's arguments have their own, and `blank` takes away each keyword.
func (l code) changes(gets *typed.Gets) (changes []change) {
	for _, c := range gets.Changes {
		add := func(field *typed.Field, op typed.Op, value *model.Node) {
			isArgument := field != nil && field.Sort == typed.KeywordParam
			changes = append(changes, change{l.fields[field], op, value, c.Layer, isArgument})
		}
		if c.Assigns {
			add(c.Field, c.Op, l.expr(c.Values[0]))
		} else {
			for field, value := range assignments(c.Setting) {
				add(field, typed.Becomes, cmp.Or(l.expr(value), boolean(c.Pos(), true)))
			}
		}
		if c.Field != l.tree.Core.Blank {
			continue
		}
		for _, field := range l.tree.Fields {
			if field.Sort == typed.Keyword && field.Kinds.Meets(gets.Card.Type.Kinds) {
				add(field, typed.Becomes, boolean(c.Pos(), false))
			}
		}
	}
	return changes
}

func layersOf(gets *typed.Gets) (layers []int) {
	for _, c := range gets.Changes {
		layers = append(layers, c.Layer)
	}
	slices.Sort(layers)
	return slices.Compact(layers)
}

// inLayer applies the changes of one layer to each of the subjects. All values are worked out
// before any is set, so that two stats can be switched.
func (t *tables) inLayer(changes []change, layer int, subjects *model.Node, card *model.Local) *model.Node {
	at := subjects.Pos
	var values, stores []*model.Node
	var grant *model.Node
	for _, c := range changes {
		if c.layer != layer {
			continue
		}
		value := c.value
		if value.Mentions(card) {
			local := t.newLocal("", value.Type)
			values, value = append(values, let(local, value)), ref(at, local)
		}
		if c.op != typed.Becomes {
			value = t.binary(c.op, value.Pos, get(at, c.field, ref(at, card)), value)
		}
		store := node(model.Change, at, model.Void, ref(at, card), value)
		store.Field, stores = c.field, append(stores, store)
		if c.isArgument {
			grant.Args = append(grant.Args, value)
		} else {
			grant = store
		}
	}
	return loop(card, subjects, seq(at, append(values, stores...)...))
}

// ownChange follows the game: its cards and its amounts are worked out anew each time.
func (l code) ownChange(from *typed.Ability) {
	for _, layer := range layersOf(from.Gets) {
		a := l.ownAbility(from)
		subjects, card := l.expr(from.Gets.Cards), l.declare(from.Gets.Card)
		a.Index, a.Body, a.Match = layer, when(a.Match, l.inLayer(l.changes(from.Gets), layer, subjects, card)), nil
	}
}

// lastingChange fixes its cards when it is made, and its amounts unless they are about `it`.
func (l code) lastingChange(s *typed.Gets) *model.Node {
	at, subjects := s.Pos(), l.expr(s.Cards)
	cards, card := l.newLocal("", subjects.Type), l.declare(s.Card)
	stmts, changes := seq(at), l.changes(s)
	for i, c := range changes {
		if c.value.Op != model.Const && !c.value.Mentions(card) {
			amount := l.newLocal("", c.value.Type)
			stmts.Args, changes[i].value = append(stmts.Args, let(amount, c.value)), ref(at, amount)
		}
	}
	outer := l.lastLocal
	var abilities []*model.Ability
	for _, layer := range layersOf(s) {
		a := l.newAbility(l.layerAbility(s))
		a.Index, a.Body = layer, l.inLayer(changes, layer, ref(at, cards), card)
		abilities = append(abilities, a)
	}
	stmts.Args = append(stmts.Args, l.spawn(l.lastingEffect(at, s.Label, s.Period, abilities...), s.Implicit, outer))
	return seq(at, let(cards, subjects), when(anyOf(ref(at, cards)), stmts))
}

// layerAbility is the head of an ability of a lasting `gets`.
func (t *tables) layerAbility(s *typed.Gets) *typed.Ability {
	a := &typed.Ability{
		Site: s.Site, Role: bc.RoleLayer, Label: s.Label, Rules: s.Rules, Zones: bc.BitsOf(t.tree.Core.Lasting.ID),
	}
	if self := s.Implicit.Self; self != nil {
		a.Self = &typed.Local{Name: "self", Type: self.Type()}
	}
	if s.Implicit.You != nil {
		a.You = &typed.Local{Name: "you", Type: typed.PlayerType}
	}
	return a
}
