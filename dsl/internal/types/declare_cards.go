package types

import (
	"strconv"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
)

// generated is a card whose members are still to be checked.
type generated struct {
	card    *typed.Card
	context context // with the values of its generators
}

func (d *declarer) nameCards() {
	entries := d.names.All(resolve.Cards)
	d.cards = make([]generated, 0, len(entries))
	for _, e := range entries {
		written := e.Decl.Card
		kind := d.implied[e]
		if written.Also == nil {
			kind = d.kind(e.Scope, written.Kind)
		}
		if kind != nil && !kind.Mask.Within(d.core.Card.Mask) {
			d.errorf(written.Kind.Pos, "type", "'%s' is not a kind of card", written.Kind.Text)
			kind = nil
		}
		if kind == nil {
			d.names.Spoil(written.Name.Text)
			continue
		}
		for _, x := range d.contextOf(e).combinations(written.Generators) {
			d.card(x, kind)
		}
	}
}

func (d *declarer) card(x context, kind *typed.Kind) {
	written := x.entry.Decl.Card
	at := written.Name.Pos
	defer d.budget.endEntry(d.budget.parts)
	if len(d.cards) == syntax.MaxCards {
		d.budget.giveUp(at, syntax.TooManyCards)
	}
	d.budget.spend(at, len(written.Name.Text)/syntax.LettersInAPart)
	name := resolve.NameOf(fill(written.Name.Text, "", x.locals), written.Aliases)
	for i, alias := range name.Aliases {
		d.budget.spend(at, 1+len(alias.Text)/syntax.LettersInAPart)
		name.Aliases[i].Text = fill(alias.Text, alias.Language, x.locals)
	}
	card := declared(d.game, at, name.Text, &typed.Card{Name: name, Pos: at, ID: len(d.cards) + 1, Kind: kind, Private: x.entry.Decl.Private})
	d.program.Cards, d.cards = append(d.program.Cards, card), append(d.cards, generated{card, x})
	d.names.NameCard(x.entry, card)
	x.noteGenerators(written)
}

// combinations has a context for each combination of the generators' values.
func (x context) combinations(generators []syntax.Generator) []context {
	contexts := []context{x}
	for _, g := range generators {
		var longer []context
		for _, x := range contexts {
			for _, value := range x.constantMembers(&g.Values) {
				longer = append(longer, x.withName(g.Name, value))
			}
			if len(longer) > syntax.MaxGenerated {
				x.errorf(g.Name.Pos, "limit", "%s", syntax.TooManyGenerated)
				return nil
			}
		}
		contexts = longer
	}
	return contexts
}

// constantMembers stops soon after syntax.MaxGenerated.
func (x context) constantMembers(e *syntax.Expr) (members []typed.Expr) {
	collection := x.purely("a generator").members(e, typed.VoidType)
	if isBad(collection) {
		return nil
	}
	fixed, ok := collection.(*typed.Const)
	if !ok {
		x.errorf(e.Pos, "not-constant", "cards are generated from an enum, a range or a list of fixed values")
		return nil
	}
	for value := range membersOf(fixed) {
		if len(members) > syntax.MaxGenerated {
			break
		}
		t := fixed.Type().Member()
		if card, ok := value.(*typed.Card); ok {
			t = nameType(card)
		}
		members = append(members, literal(e.Pos, t, value))
	}
	return members
}

// fill puts the generators' values in a name.
func fill(name, language string, generators *binding) string {
	for b := generators; b != nil; b = b.outer {
		name = strings.ReplaceAll(name, "{"+b.name+"}", spell(valueOf(b.value), language))
	}
	return name
}

// spell gives an enum value by its first alias in a language, else by its first in none.
func spell(value typed.Value, language string) string {
	named, ok := value.(*typed.EnumValue)
	if !ok {
		return strconv.FormatInt(typed.Ordinal(value), 10)
	}
	for _, wanted := range []string{language, ""} {
		for _, alias := range named.Name.Aliases {
			if alias.Language == wanted {
				return alias.Text
			}
		}
	}
	return named.Name.Text
}
