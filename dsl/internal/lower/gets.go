package lower

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// change gives one field of a card a new value.
type change struct {
	field *model.Field // nil for the controller
	op    typed.Op
	value *model.Node
	// isArgument marks one of the changes that follow the grant of a keyword.
	isArgument bool
	// code, if it is set, is the whole change: that of a kind, or a grant in place.
	code *model.Node
}

// changes has one for each field: a keyword's arguments have their own, and `blank` takes away each keyword.
func (l code) changes(c typed.Change, card *model.Local) (changes []change) {
	at := c.Pos()
	switch {
	case c.Copy:
		return nil // it lies under all layers
	case c.Kind != nil:
		return []change{{code: l.kindChange(c, ref(at, card))}}
	case c.Assigns:
		changes = []change{{field: l.fields[c.Field], op: c.Op, value: l.expr(c.Values[0])}}
	case c.Field.InPlace:
		return []change{{code: l.grant(c.Field, ref(at, card))}}
	default:
		changes = l.settingChanges(c.Setting)
	}
	if c.Field != l.tree.Core.Blank {
		return changes
	}
	for _, field := range l.tree.Fields {
		// A card that has gained a kind can have that kind's keywords.
		if field.Sort == typed.Keyword && field.Kinds.Meets(card.Type.Kinds.Union(l.tree.Changing)) {
			changes = append(changes, change{field: l.fields[field], op: typed.Becomes, value: boolean(at, false)})
		}
	}
	return changes
}

func (l code) settingChanges(s typed.Setting) (changes []change) {
	for field, value := range assignments(s) {
		changes = append(changes, change{
			field: l.fields[field], op: typed.Becomes, value: cmp.Or(l.expr(value), boolean(s.Pos(), true)),
			isArgument: field.Sort == typed.KeywordParam,
		})
	}
	return changes
}

// grant gives a block of abilities, as a keyword whose arguments are the locals from outside that they use.
func (l code) grant(block *typed.Field, card *model.Node) *model.Node {
	at, outer, first := block.Pos, l.lastLocal, len(l.out.Abilities)
	l.declareField(block)
	keyword, inside := l.fields[block], l
	inside.targets, inside.paying = nil, false
	for _, from := range block.Abilities {
		inside.member(from, 0)
	}
	var captures []*model.Local
	store := setDerived(at, keyword, card, boolean(at, true))
	for _, a := range l.out.Abilities[first:] {
		if a.Keyword != keyword {
			continue
		}
		keyword.InPlace = append(keyword.InPlace, a)
		for _, local := range l.captured(a, outer) {
			if !slices.Contains(captures, local) {
				captures, store.Args = append(captures, local), append(store.Args, ref(at, local))
			}
		}
	}
	for _, a := range keyword.InPlace {
		a.Arguments = captures
	}
	return store
}

func layersOf(gets *typed.Gets) (layers []int) {
	for _, c := range gets.Changes {
		layers = append(layers, c.Layer)
	}
	slices.Sort(layers)
	return slices.Compact(layers)
}

func setDerived(at pos, field *model.Field, card, value *model.Node) *model.Node {
	store := node(model.Change, at, model.Void, card, value)
	store.Field = field
	return store
}

// stores applies changes to a card. All values are worked out before any is set, so that two stats
// can be switched.
func (t *tables) stores(changes []change, card *model.Node) *model.Node {
	at := card.Pos
	var values, stores []*model.Node
	var grant *model.Node
	for _, c := range changes {
		if c.code != nil {
			stores = append(stores, c.code)
			continue
		}
		value := c.value
		if value.Mentions(card.Local) {
			local := t.newLocal("", value.Type)
			values, value = append(values, let(local, value)), ref(at, local)
		}
		if c.op != typed.Becomes {
			value = t.binary(c.op, value.Pos, get(at, c.field, card), value)
		}
		stores = append(stores, setDerived(at, c.field, card, value))
		if c.isArgument {
			grant.Args = append(grant.Args, value)
		} else {
			grant = stores[len(stores)-1]
		}
	}
	return seq(at, append(values, stores...)...)
}

// ownChange follows the game: its cards and its amounts are worked out anew each time. Once it has
// begun in one layer, it goes on in the later ones, to the same cards.
func (l code) ownChange(from *typed.Ability) {
	var parts []*model.Ability
	at, layers := from.Pos(), layersOf(from.Gets)
	for i, layer := range layers {
		a := l.ownAbility(from)
		subjects, card, holds := l.expr(from.Gets.Cards), l.declare(from.Gets.Card), a.Match
		var changes []change
		for _, c := range from.Gets.Changes {
			if c.Layer == layer {
				changes = append(changes, l.changes(c, card)...)
			}
		}
		stores := l.stores(changes, ref(subjects.Pos, card))
		if i > 0 {
			subjects = cond(apply("has_begun", at, model.Bool), apply("begun_on", at, subjects.Type), subjects)
			if holds != nil {
				holds = or(apply("has_begun", at, model.Bool), holds)
			}
		}
		body := loop(card, subjects, stores)
		if i < len(layers)-1 {
			cards := l.newLocal("", subjects.Type)
			body = seq(at, let(cards, subjects), applyOn("begin_on", at, ref(at, cards)), loop(card, ref(at, cards), stores))
		}
		a.Index, a.Body, a.Match, parts = layer, when(holds, body), nil, append(parts, a)
	}
	for i := 0; len(parts) > 1 && i < len(parts); i++ {
		parts[i].Layered = parts
	}
}

// lastingChange fixes its cards when it is made, and its amounts unless they are about `it`.
func (l code) lastingChange(s *typed.Gets) *model.Node {
	at, subjects := s.Pos(), l.expr(s.Cards)
	cards, card := l.newLocal("", subjects.Type), l.declare(s.Card)
	stmts, inLayer := seq(at), map[int][]change{}
	var original *model.Local
	for _, written := range s.Changes {
		if written.Copy {
			name := l.expr(written.Values[0])
			original = l.newLocal("", name.Type)
			stmts.Args = append(stmts.Args, let(original, name))
		}
		for _, c := range l.changes(written, card) {
			if c.code == nil && c.value.Op != model.Const && !c.value.Mentions(card) {
				amount := l.newLocal("", c.value.Type)
				stmts.Args, c.value = append(stmts.Args, let(amount, c.value)), ref(at, amount)
			}
			if c.field == nil && c.code == nil && s.Ends != nil { // it may outlast that player
				c.value = l.unlessLeft(c.value)
			}
			inLayer[written.Layer] = append(inLayer[written.Layer], c)
		}
		if written.Field == l.tree.Core.Blank && l.tree.Core.AttachedBonuses.Value.Value == typed.Bool(true) {
			each := l.newLocal("", card.Type)
			stmts.Args = append(stmts.Args, loop(each, ref(at, cards), apply("strip", at, model.Void, ref(at, each))))
		}
	}
	outer := l.lastLocal
	var abilities []*model.Ability
	for _, layer := range layersOf(s) {
		a := l.newAbility(l.layerAbility(s))
		a.Index, a.Body = layer, loop(card, ref(at, cards), l.stores(inLayer[layer], ref(at, card)))
		abilities = append(abilities, a)
	}
	d := l.lastingEffect(at, s.Label, s.Period, s.Ends, abilities...)
	d.Subjects, d.Copy, d.Captures = cards, original, []*model.Local{cards}
	if original != nil {
		d.Captures = append(d.Captures, original)
		l.declareBeneath()
	}
	stmts.Args = append(stmts.Args, l.spawn(d, s.Implicit, outer))
	return seq(at, let(cards, subjects), when(anyOf(ref(at, cards)), stmts))
}

// unlessLeft is a player, or none once they have left the game.
func (t *tables) unlessLeft(player *model.Node) *model.Node {
	at := player.Pos
	return cond(member(player, get(at, t.out.Core.Players)), player, constant(at, model.Player, 0))
}

func (t *tables) declareBeneath() {
	if core, cards := &t.out.Core, t.tree.Core.Card.Mask; core.Beneath == nil {
		core.Beneath = t.addField(&model.Field{
			Type: model.Of(bc.Definition, cards), Holder: model.OfObject, Kinds: cards, Hidden: true,
		})
	}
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
