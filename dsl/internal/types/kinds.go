package types

import (
	"reflect"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// A card that is printed with several kinds has one kind, whose parents they are. So it is among the
// cards of each, and nothing else needs to know. A kind that an effect gives is no part of a type:
// it only makes it possible that a card of one kind is also of another.

func (d *declarer) parentKinds(o *object) []*typed.Kind {
	written := o.Decl.Kind
	if written.Parent == nil {
		return []*typed.Kind{d.core.Card}
	}
	parents := d.severalKinds(o.Scope, *written.Parent, written.Also, o.kind)
	if parents == nil {
		return []*typed.Kind{d.core.Card}
	}
	return parents
}

// severalKinds resolves the parents of a kind, or with nil the kinds of a card. It is nil after an error.
func (d *declarer) severalKinds(s *resolve.Scope, first syntax.Name, rest []syntax.Name, of *typed.Kind) []*typed.Kind {
	var kinds []*typed.Kind
	for _, name := range append([]syntax.Name{first}, rest...) {
		switch kind := d.kind(s, name); {
		case kind == nil:
		case !s.IsLibrary && (kind == d.core.Object || kind == d.core.Item || kind == d.core.Effect):
			d.errorf(name.Pos, "type", "a new kind is a kind of card; to give items a variable, write 'extend kind item'")
		case slices.Contains(lineage(kind), of):
			d.errorf(name.Pos, "type", "'%s' would be a kind of itself", of.Name.Text)
		case slices.Contains(kinds, kind):
			d.errorf(name.Pos, "duplicate", "'%s' is given twice", name.Text)
		default:
			kinds = append(kinds, kind)
			continue
		}
		return nil
	}
	return kinds
}

// implyKinds makes a kind for each list of kinds that cards name.
func (d *declarer) implyKinds() {
	d.implied = map[*resolve.Entry]*typed.Kind{}
	named := map[string]*typed.Kind{}
	for _, e := range d.names.All(resolve.Cards) {
		written := e.Decl.Card
		if written.Also == nil {
			continue
		}
		parents := d.severalKinds(e.Scope, written.Kind, written.Also, nil)
		var words []string
		for _, parent := range parents {
			words = append(words, parent.Name.Text)
		}
		name := strings.Join(words, " ")
		switch {
		case parents == nil || named[name] != nil && slices.Equal(named[name].Parents, parents):
		case len(d.program.Kinds) == syntax.MaxDeclared:
			d.errorf(written.Kind.Pos, "limit", "%s", syntax.TooManyKinds)
			continue
		default:
			named[name] = declared(d.game, written.Kind.Pos, name, &typed.Kind{
				Name: bc.Name{Text: name}, Pos: written.Kind.Pos, ID: len(d.program.Kinds), Parents: parents, Implied: true,
			})
			d.program.Kinds = append(d.program.Kinds, named[name])
		}
		d.implied[e] = named[name]
	}
}

// lineage lists a kind and those above it, each before its parents, and a first parent before a second.
func lineage(kind *typed.Kind) (kinds []*typed.Kind) {
	seen := map[*typed.Kind]bool{}
	var climb func(*typed.Kind)
	climb = func(kind *typed.Kind) {
		if seen[kind] {
			return
		}
		seen[kind] = true
		for _, parent := range slices.Backward(kind.Parents) {
			climb(parent)
		}
		kinds = append(kinds, kind)
	}
	climb(kind)
	slices.Reverse(kinds)
	return kinds
}

// overlap is the kinds of an object that is known to be among some, and is then found to be among others.
// If no card is printed as both but an effect can make one so, it counts as the others.
func (g *game) overlap(known, found bc.Bits) bc.Bits {
	both, cards := known.Intersect(found), g.core.Card.Mask
	if both == "" && known.Meets(cards) && found.Meets(cards) && g.gainable().Meets(known.Union(found)) {
		return found.Intersect(cards)
	}
	return both
}

// mayHaveGained lets a scenario use a card that it has labelled as one of a kind that effects give.
func (g *game) mayHaveGained(card typed.Expr, kinds bc.Bits) bool {
	_, isLabel := card.(*typed.Label)
	return isLabel && g.gainable().Meets(kinds)
}

// findGainable reads the syntax, since the answer can be needed before the `gets` has been checked.
// Few games ever ask.
func (g *game) findGainable(input resolve.Input) (kinds bc.Bits) {
	given := map[string]bool{}
	noteGiven(reflect.ValueOf(input), given)
	for _, o := range g.all(resolve.Types) {
		if o.kind != nil && (given[o.Name] || given[o.Display.Text]) {
			kinds = kinds.Union(bc.BitsOf(o.kind.ID))
		}
	}
	return kinds
}

// noteGiven finds the names that follow `gets`.
func noteGiven(v reflect.Value, names map[string]bool) {
	switch v.Kind() {
	case reflect.Pointer:
		noteGiven(v.Elem(), names)
	case reflect.Slice:
		for i := range v.Len() {
			noteGiven(v.Index(i), names)
		}
	case reflect.Struct:
		switch v.Type() {
		case reflect.TypeFor[syntax.Expr](), reflect.TypeFor[syntax.Pos]():
			return
		case reflect.TypeFor[syntax.Card]():
			noteGiven(reflect.ValueOf(v.Addr().Interface().(*syntax.Card).Body()), names)
			return
		case reflect.TypeFor[syntax.Change]():
			names[v.FieldByName("Name").FieldByName("Text").String()] = true
		}
		for i := range v.NumField() {
			noteGiven(v.Field(i), names)
		}
	}
}

// kindChange checks `gets KIND` and `gets KIND = false`.
func (x context) kindChange(w syntax.Change, o *object, cards bc.Bits) (c typed.Change, ok bool) {
	x.mention(w.Name, o)
	c.Site, c.Kind = typed.At(w.Name.Pos), o.kind
	ok = w.Keyword != nil && len(w.Keyword.Args) == 0
	if w.Operator == "=" {
		var gained bool
		gained, ok = truthOf(x.value(w.Value, typed.BoolType))
		c.Lost = !gained
	}
	if !ok {
		const message = "a card gains a kind with 'gets %s', and loses it with 'gets %[1]s = false'"
		x.errorf(w.Name.Pos, "arguments", message, w.Name.Text)
		return c, false
	}
	if !o.kind.Mask.Within(x.core.Card.Mask) || o.kind == x.core.Card {
		x.errorf(w.Name.Pos, "type", "only a kind of card can be gained or lost, and '%s' is not one", w.Name.Text)
		return c, false
	}
	changing := o.kind.Mask
	if !c.Lost {
		changing = ""
		if gain := (typed.Gain{Kind: o.kind, By: cards}); !slices.Contains(x.program.Gains, gain) {
			x.program.Gains = append(x.program.Gains, gain)
		}
		for _, above := range o.kind.Lineage {
			if !x.core.Card.Mask.Within(above.Mask) {
				changing = changing.Union(bc.BitsOf(above.ID))
			}
		}
	}
	x.program.Changing = x.program.Changing.Union(changing)
	return c, true
}
