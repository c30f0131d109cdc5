package check

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// cardName is one of a card's names, and the scope that can use it.
type cardName struct {
	text       string
	definition *model.Definition
	home       *scope
	decl       *syntax.Decl
}

// generated is a card whose members are still to be checked.
type generated struct {
	definition *model.Definition
	context    context
}

// maxGenerated bounds what one declaration can stand for.
const maxGenerated = 1000

func (c *checker) declareCards() {
	for _, e := range c.all(nsCard) {
		card := e.decl.Card
		kind := c.kind(e.scope, card.Kind)
		if kind != nil && c.kinds.card.Mask&kind.Mask != kind.Mask {
			c.errorf(card.Kind.Pos, "type", "'%s' is not a kind of card", card.Kind.Text)
			kind = nil
		}
		if kind == nil {
			c.spoilt[card.Name.Text] = true
			continue
		}
		for _, x := range c.contextOf(e).combinations(card.Generators) {
			if len(c.generated) == maxCards {
				c.giveUp(card.Name.Pos, "a game has at most %d different cards", maxCards)
			}
			c.grow(card.Name.Pos, len(card.Name.Text)/lettersInAPart)
			name := nameOf(x.fill(card.Name.Text, ""), card.Aliases)
			for i := range name.Aliases {
				c.grow(card.Name.Pos, 1+len(name.Aliases[i].Text)/lettersInAPart)
				name.Aliases[i].Text = x.fill(name.Aliases[i].Text, name.Aliases[i].Language)
			}
			d := c.newDefinition(name, card.Name.Pos, kind)
			d.Private = e.decl.Private
			c.nameCard(e, d)
			x.noteGenerators(card)
			c.generated = append(c.generated, generated{d, x})
		}
	}
	clear(c.pools) // any so far lack the later cards
}

func (x context) combinations(generators []syntax.Generator) []context {
	contexts := []context{x}
	for _, g := range generators {
		var longer []context
		for _, x := range contexts {
			for _, value := range x.constantMembers(&g.Values) {
				longer = append(longer, x.withName(g.Name, value))
			}
			if len(longer) > maxGenerated {
				x.errorf(g.Name.Pos, "limit", "one declaration makes at most %d cards", maxGenerated)
				return nil
			}
		}
		contexts = longer
	}
	return contexts
}

func (x context) constantMembers(e *syntax.Expr) (values []*model.Node) {
	switch n := x.purely("a generator").members(e, model.Void); {
	case n.Type == model.Bad:
	case n.Op == model.Const && n.Type.Shape == bc.Set:
		for i := range int64(bc.MaxSmallSet + 1) {
			if n.Int>>i&1 != 0 {
				values = append(values, constant(e.Pos, n.Type.Member(), i))
			}
		}
	case n.Op != model.Collect || !allConstant(n.Args):
		x.errorf(e.Pos, "not-constant", "cards are generated from an enum, a range or a list of fixed values")
	case n.Type.Shape == bc.Range:
		for i := n.Args[0].Int; i <= n.Args[1].Int && len(values) <= maxGenerated; i++ {
			values = append(values, number(e.Pos, i))
		}
	default:
		values = n.Args
	}
	return values
}

// fill puts the generators' values in a name. An enum value is spelt by its first alias in
// the name's language, else by its first in none.
func (x context) fill(name, language string) string {
	for b := x.names; b != nil; b = b.outer {
		text := strconv.FormatInt(b.value.Int, 10)
		if b.value.Type.Is(bc.Enum) {
			value := x.program.Enums[b.value.Type.Enum].Values[b.value.Int-1]
			text = value.Text
			for _, wanted := range []string{"", language} {
				if i := slices.IndexFunc(value.Aliases, func(a bc.Alias) bool { return a.Language == wanted }); i >= 0 {
					text = value.Aliases[i].Text
				}
			}
		}
		name = strings.ReplaceAll(name, "{"+b.name+"}", text)
	}
	return name
}

func (c *checker) nameCard(e *entry, d *model.Definition) {
	names := []string{d.Name.Text}
	for _, alias := range d.Name.Aliases {
		names = append(names, alias.Text)
	}
	for _, text := range names {
		key := bc.Fold(text)
		i := slices.IndexFunc(c.cards[key], func(other cardName) bool { return other.text == text && other.home == e.home })
		if i < 0 {
			c.cards[key] = append(c.cards[key], cardName{text, d, e.home, e.decl})
		} else if other := c.cards[key][i].definition; other != d {
			c.errorf(d.Pos, "duplicate", "the card at %s is already called \"%s\"", diag.Where(other.Pos), text)
		}
	}
}

// cardNamed finds a card by any of its names. An exact match wins over a loose one, and a
// nearer scope over a further.
func (x context) cardNamed(name syntax.Name) *model.Node {
	for _, exact := range []bool{true, false} {
		for s := x.scope; s != nil; s = s.parent {
			var found *model.Definition
			for _, card := range x.cards[bc.Fold(name.Text)] {
				if card.home != s || exact && card.text != name.Text {
					continue
				}
				if found != nil && found != card.definition && !exact {
					return x.fail(name.Pos, "ambiguous", "this could be \"%s\" or \"%s\"; write the name exactly", found.Name.Text, card.text)
				}
				found = card.definition
				x.noteCard(name, card)
			}
			if found != nil {
				return constant(name.Pos, model.Of(bc.Definition, 1<<found.Kind.ID), found.ID)
			}
		}
	}
	x.suggestCards(name)
	var candidates []string
	for _, cards := range x.cards {
		if !x.scope.afford(0) {
			break
		}
		for _, card := range cards {
			if !card.definition.Private || card.home == x.scope {
				candidates = append(candidates, card.text)
			}
		}
	}
	x.unknown(name, string(nsCard), candidates, "")
	return invalid(name.Pos)
}

func (c *checker) checkCards() {
	for _, e := range c.all(nsStat) {
		if keyword := e.decl.Keyword; keyword != nil {
			c.contextOf(e).checkMembers(keyword.Members, owner{keyword: e, kinds: e.field.Kinds, label: spaced(e.display.Text)})
		}
	}
	for _, kind := range c.program.Kinds {
		for _, part := range c.kindParts[kind] {
			c.contextOf(part.by).checkMembers(part.members, owner{kind: kind, kinds: kind.Mask, printed: c.kindDefaults[kind]})
		}
	}
	for _, card := range c.generated {
		d := card.definition
		if c.farFromCursor(d.Pos) {
			continue
		}
		var lineage []*model.Kind
		for kind := d.Kind; kind != nil; kind = kind.Parent {
			lineage = append(lineage, kind)
		}
		for _, kind := range slices.Backward(lineage) {
			c.grow(d.Pos, len(c.kindDefaults[kind]))
			maps.Copy(d.Printed, c.kindDefaults[kind])
		}
		card.context.checkMembers(card.context.entry.decl.Card.Members, owner{definition: d, kinds: 1 << d.Kind.ID, printed: d.Printed})
	}
	for _, e := range c.all(nsTrigger) {
		c.zoneMask(e.scope, e.decl.Trigger.Zones)
	}
}
