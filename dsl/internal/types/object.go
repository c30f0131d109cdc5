package types

import (
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// object is a declared name, and what has been made of it so far.
type object struct {
	*resolve.Entry
	state progress

	kind     *typed.Kind
	enum     *typed.Enum
	values   []*typed.EnumValue // all that have this name
	zone     *typed.Zone
	written  *syntax.Field // of a stat
	field    *typed.Field
	fn       *typed.Func
	defaults []*syntax.Expr // of a verb's parameters
	constant *typed.Constant
	phase    *typed.Phase
	menu     *typed.Menu
	hook     *typed.Hook
	deck     *typed.Deck
}

// progress is for what is checked when first needed.
type progress uint8

const (
	unchecked progress = iota
	checking
	checked
)

// of returns an entry's object; nil stays nil.
func (g *game) of(e *resolve.Entry) *object {
	if e == nil {
		return nil
	}
	o := g.objects[e]
	if o == nil {
		o = &object{Entry: e}
		g.objects[e] = o
	}
	return o
}

func (g *game) all(spaces ...resolve.Space) (objects []*object) {
	for _, e := range g.names.All(spaces...) {
		objects = append(objects, g.of(e))
	}
	return objects
}

// lookup is nil after an error.
func (g *game) lookup(s *resolve.Scope, name syntax.Name, space resolve.Space) *object {
	return g.of(g.names.Lookup(s, name, space))
}

// valueType is the type of a name in an expression, as far as it is known, and for a def its result.
func (o *object) valueType() typed.Type {
	switch {
	case o.field != nil:
		return o.field.Type
	case o.constant != nil && o.constant.Value != nil:
		return o.constant.Value.Type()
	case o.values != nil:
		return o.values[0].Enum.Type()
	case o.zone != nil:
		return typed.Of(bc.Zone, o.zone.Kinds)
	case o.phase != nil:
		return typed.PhaseType
	case o.kind != nil:
		return objects(o.kind.Mask)
	case o.enum != nil:
		return o.enum.Type().As(bc.Set)
	case o.fn != nil:
		return o.fn.Result
	}
	return typed.VoidType
}

// kind is nil after an error.
func (g *game) kind(s *resolve.Scope, name syntax.Name) *typed.Kind {
	g.suggestKinds(name, s)
	o := g.lookup(s, name, resolve.Types)
	if o == nil {
		return nil
	}
	if o.kind == nil {
		g.errorf(name.Pos, "type", "'%s' is an enum, but a kind of card is needed here", name.Text)
	}
	return o.kind
}

// phase is nil without a name, and after an error.
func (g *game) phase(s *resolve.Scope, name *syntax.Name) *typed.Phase {
	if name != nil {
		if o := g.lookup(s, *name, resolve.Phases); o != nil {
			return o.phase
		}
	}
	return nil
}

func (g *game) zoneSet(s *resolve.Scope, names []syntax.Name) (zones bc.Bits) {
	for _, name := range names {
		if name.Text == "any_zone" && s.Use(name.Text, resolve.Zones) == nil {
			for _, zone := range g.program.Zones {
				zones = zones.Union(bc.BitsOf(zone.ID))
			}
		} else if o := g.lookup(s, name, resolve.Zones); o != nil {
			zones = zones.Union(bc.BitsOf(o.zone.ID))
		}
	}
	return zones
}

var builtinTypes = map[string]bc.Base{
	"int": bc.Int, "bool": bc.Bool, "player": bc.Player, "text": bc.Text, "zone": bc.Zone,
	"phase": bc.Phase, "definition": bc.Definition, "ability": bc.Ability,
}

func (g *game) namedType(s *resolve.Scope, name syntax.Name) typed.Type {
	if o := g.of(s.Use(name.Text, resolve.Types)); o != nil {
		g.index.NoteEntry(name, o.Entry)
		return o.valueType().Member()
	}
	switch base, ok := builtinTypes[name.Text]; {
	case !ok:
		candidates := slices.AppendSeq(s.Candidates(resolve.Types), maps.Keys(builtinTypes))
		g.names.Unknown(name, "type", candidates, s.OtherMeaning(name.Text))
		return typed.BadType
	case base == bc.Zone || base == bc.Definition:
		return typed.Of(base, g.core.Card.Mask)
	default:
		return typed.Type{Base: base}
	}
}

func (g *game) writtenType(s *resolve.Scope, written *syntax.Type) typed.Type {
	t := g.namedType(s, written.Names[0])
	for _, name := range written.Names[1:] {
		other := g.namedType(s, name)
		if t == typed.BadType || other == typed.BadType {
			return typed.BadType
		}
		if t.Base != bc.Object || other.Base != bc.Object {
			g.errorf(name.Pos, "type", "'|' joins only kinds of card")
			return typed.BadType
		}
		t.Kinds = t.Kinds.Union(other.Kinds)
	}
	switch {
	case t == typed.BadType || written.Shape == "":
		return t
	case written.Shape == "list":
		return t.As(bc.List)
	case !formsSets(t):
		g.errorf(written.Pos, "type", "a set holds cards, their names, players, enum values or small numbers; use a list")
		return typed.BadType
	}
	return t.As(bc.Set)
}
