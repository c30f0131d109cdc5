package types

import (
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// spacesAfterDot is where a name is looked for after a value of some type.
func spacesAfterDot(t typed.Type) []resolve.Space {
	switch t.Base {
	case bc.Player:
		return []resolve.Space{resolve.PlayerStats, resolve.Zones, resolve.Values}
	case bc.Object:
		return []resolve.Space{resolve.Stats, resolve.Zones, resolve.Hooks, resolve.Values}
	case bc.Definition:
		return []resolve.Space{resolve.Stats, resolve.Values}
	}
	return []resolve.Space{resolve.Values}
}

// selected checks `holder.name`, and `holder.name[index]` if there is an index.
func (x context) selected(e, index *syntax.Expr) typed.Expr {
	if value := x.qualifiedValue(e); value != nil {
		return value
	}
	x.anyonesZone = false
	holder, name := x.subject(e.Args[0], e.Text), nameIn(e)
	t := holder.Type()
	if t == typed.BadType {
		return holder
	}
	if t.Shape != bc.One {
		const message = "'.%s' needs one card or player, but this is %s; pick one, or loop with 'for'"
		return x.fail(name.Pos, "type", message, name.Text, x.describe(t))
	}
	for entry := range x.scope.Meanings(name.Text, spacesAfterDot(t)...) {
		found := x.of(entry)
		if found.follows(t) || found.field != nil && x.mayHaveGained(holder, found.field.Kinds) {
			x.mention(name, found)
			return x.member(found, holder, name.Pos, index)
		}
	}
	if value := x.property(holder, name); value != nil {
		x.noteProperty(name, value)
		return x.item(value, index)
	}
	completer{x}.properties(name, holder)
	return x.noProperty(t, name)
}

// qualifiedValue reads `suit.hearts`, or is nil.
func (x context) qualifiedValue(e *syntax.Expr) typed.Expr {
	base := e.Args[0]
	if base.Kind != syntax.Ident || x.isLocal(base.Text) {
		return nil
	}
	o := x.of(x.scope.Use(base.Text, resolve.Values, resolve.Types))
	if o == nil || o.enum == nil {
		return nil
	}
	x.mention(nameIn(base), o)
	value := valueNamed(o.enum, e.Text)
	if value == nil {
		x.names.Unknown(nameIn(e), o.Name, valueNames(o.enum), "")
		return bad(e.Pos)
	}
	x.index.Note(nameIn(e), value.Pos, "")
	return literal(e.Pos, o.enum.Type(), value)
}

// follows reports whether a declaration can follow a dot after a value of type t.
func (o *object) follows(t typed.Type) bool {
	switch o.Space {
	case resolve.Stats:
		// No written type says of which kind a name is, so it has every printed stat that it may have.
		if t.Base == bc.Definition {
			return o.field != nil && o.field.Printed() && t.Kinds.Meets(o.field.Kinds)
		}
		return o.field != nil && t.Kinds.Within(o.field.Kinds)
	case resolve.Zones:
		return o.zone.Per == bc.PerPlayer && t.Base == bc.Player || o.zone.Per == bc.PerCard && t.Base == bc.Object
	case resolve.Values:
		return o.fn != nil && len(o.fn.Params) == 1 && fits(t, o.fn.Params[0].Type)
	}
	return true
}

func (x context) member(found *object, holder typed.Expr, at pos, index *syntax.Expr) typed.Expr {
	switch found.Space {
	case resolve.Zones:
		return x.slotOf(at, found.zone, holder, index)
	case resolve.Hooks:
		return &typed.AbilityOf{Head: typed.Typed(at, typed.Type{Base: bc.Ability}), Hook: found.hook, Of: holder}
	case resolve.Values:
		return x.item(x.apply(found, at, []typed.Expr{holder}), index)
	}
	return x.item(get(at, found.field, holder), index)
}

// properties are what the runtime keeps itself, by what has them.
var properties = map[bc.Base]map[string]typed.PropertyName{
	bc.Object: {
		"controller": typed.Controller, "owner": typed.Owner, "zone": typed.ZoneOf,
		"definition": typed.DefinitionOf, "source": typed.Source, "host": typed.Host,
	},
	bc.Ability: {"source": typed.Source},
	bc.Zone:    {"player": typed.PlayerOf},
}

// property is nil if the holder has none of that name.
func (x context) property(holder typed.Expr, name syntax.Name) *typed.Property {
	t, cards := holder.Type(), x.core.Card.Mask
	if o := x.find(name.Text, resolve.Types); t.Is(bc.Zone) && o != nil && o.enum != nil {
		return &typed.Property{Head: typed.Typed(name.Pos, o.enum.Type()), Name: typed.SlotOf, Of: holder}
	}
	which, ok := properties[t.Base][name.Text]
	isCard := t.Kinds.Meets(cards)
	if !ok || which == typed.Source && isCard || which == typed.Host && !isCard {
		return nil
	}
	result := typed.PlayerType
	switch which {
	case typed.ZoneOf:
		result = typed.Of(bc.Zone, cards)
	case typed.DefinitionOf:
		result = typed.Of(bc.Definition, t.Kinds)
	case typed.Source, typed.Host:
		result = anObject(cards)
	}
	return &typed.Property{Head: typed.Typed(name.Pos, result), Name: which, Of: holder}
}

func (x context) noProperty(t typed.Type, name syntax.Name) typed.Expr {
	if stat := x.find(name.Text, resolve.Stats); stat != nil && stat.field != nil && t.Base == bc.Object {
		hint := ""
		if stat.field.Kinds.Meets(t.Kinds) {
			hint = narrowingHint
		}
		const message = "only %s has '%s', but this is %s%s"
		return x.fail(name.Pos, "no-stat", message, x.aKind(stat.field.Kinds), name.Text, x.describe(t), hint)
	}
	if stat := x.find(name.Text, resolve.Stats); stat != nil && stat.field != nil && t.Base == bc.Definition {
		if !stat.field.Printed() {
			return x.fail(name.Pos, "no-stat", "a card name has only printed stats, but '%s' is a variable", name.Text)
		}
		const message = "only %s has '%s', but this is the name of %s"
		return x.fail(name.Pos, "no-stat", message, x.aKind(stat.field.Kinds), name.Text, x.aKind(t.Kinds))
	}
	candidates := slices.Collect(maps.Keys(properties[t.Base]))
	for _, space := range spacesAfterDot(t) {
		for _, candidate := range x.scope.Candidates(space) {
			if x.find(candidate, space).follows(t) {
				candidates = append(candidates, candidate)
			}
		}
	}
	for _, zone := range x.program.Zones {
		if t.Is(bc.Zone) && zone.Index != nil {
			candidates = append(candidates, zone.Index.Name)
		}
	}
	if !x.names.IsSpoilt(name.Text) {
		hint := bc.Hint(name.Text, x.names.Affordable(candidates))
		x.errorf(name.Pos, "no-stat", "%s has no '%s'%s", x.describe(t), name.Text, hint)
	}
	return bad(name.Pos)
}
