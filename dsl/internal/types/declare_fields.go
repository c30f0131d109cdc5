package types

import (
	"cmp"
	"math"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (d *declarer) add(field *typed.Field) *typed.Field {
	d.program.Fields = append(d.program.Fields, field)
	return field
}

// flag declares a tag or a keyword.
func (d *declarer) flag(o *object, sort typed.FieldSort, kinds bc.Bits) {
	o.field = d.add(declared(d.game, o.At.Pos, "", &typed.Field{
		Name: o.Display, Pos: o.At.Pos, Sort: sort, Type: typed.BoolType, Holder: typed.OfObject, Kinds: kinds,
	}))
}

func (d *declarer) tags() {
	for _, o := range d.all(resolve.Tags) {
		d.flag(o, typed.Tag, d.core.Object.Mask)
	}
}

func (d *declarer) fields() {
	d.refuseHiding()
	for _, o := range d.all(resolve.Stats) {
		d.keyword(o)
	}
	// Defaults wait until every field exists: a constant among them may be checked on the way.
	var defaults []func()
	for _, o := range d.all(resolve.Values) {
		if written := o.Decl.Var; written != nil {
			o.field = d.newField(o.Entry, written, typed.OfGame)
			defaults = append(defaults, func() { d.setDefault(o.Entry, written, o.field) })
		} else if param := o.Decl.Param; param != nil {
			o.field = d.newField(o.Entry, &param.Field, typed.OfGame)
			o.field.Sort, o.field.Hidden = typed.Parameter, true // a setting, not part of the position
			defaults = append(defaults, func() { d.parameter(o) })
		}
	}
	for _, kind := range d.program.Kinds {
		for _, part := range d.kindParts[kind] {
			defaults = append(defaults, d.members(part, kind)...)
		}
	}
	for _, e := range d.names.Extensions(func(x *syntax.Extend) bool { return x.Player != nil }) {
		defaults = append(defaults, d.members(part{e, e.Decl.Extend.Player}, nil)...)
	}
	for _, e := range d.names.RenameStats() {
		d.of(e).field.Name = e.Display
	}
	for _, set := range defaults {
		set()
	}
}

func (d *declarer) keyword(o *object) {
	keyword, kinds := o.Decl.Keyword, d.core.Card.Mask
	if keyword.Kind != nil {
		if t := d.writtenType(o.Scope, keyword.Kind); t.Is(bc.Object) {
			kinds = t.Kinds
		} else if t != typed.BadType {
			d.errorf(keyword.Kind.Pos, "type", "a keyword is for kinds of card")
		}
	}
	d.flag(o, typed.Keyword, kinds)
	o.field.Single = keyword.Once
	for _, written := range keyword.Params {
		param := d.add(declared(d.game, written.Name.Pos, "", &typed.Field{
			Name: o.Display, Pos: written.Name.Pos, Sort: typed.KeywordParam, Keyword: o.field, Param: written.Name.Text,
			Type: d.writtenType(o.Scope, &written.Type), Holder: typed.OfObject, Kinds: kinds, Hidden: true,
		}))
		d.mustBePrintable(param.Type, written.Type.Pos)
		o.field.Params = append(o.field.Params, param)
	}
}

// mustBePrintable allows a player, who is none until an effect says otherwise.
func (d *declarer) mustBePrintable(t typed.Type, at pos) {
	if t.Base == bc.Object || t.Base == bc.Zone || t.Base == bc.Ability {
		d.errorf(at, "type", "%s cannot be printed on a card; make this a 'var'", d.describe(t))
	}
}

func (d *declarer) newField(by *resolve.Entry, written *syntax.Field, holder typed.Holder) *typed.Field {
	return d.add(declared(d.game, written.Name.Pos, "", &typed.Field{
		Name: resolve.NameOf(written.Name.Text, written.Aliases), Pos: written.Name.Pos,
		Type: d.writtenType(by.Scope, &written.Type), Period: d.phase(by.Scope, written.Period),
		Holder: holder, Hidden: by.Decl.Private,
	}))
}

func (d *declarer) setDefault(by *resolve.Entry, written *syntax.Field, field *typed.Field) {
	if written.Default != nil {
		field.Default, _ = d.contextOf(by).fixed(written.Default, field.Type).(*typed.Const)
	}
}

func (d *declarer) parameter(o *object) {
	field, written := o.field, o.Decl.Param
	d.setDefault(o.Entry, &written.Field, field)
	field.Min, field.Max = math.MinInt32, math.MaxInt32
	t := field.Type
	settable := []bc.Base{bc.Int, bc.Bool, bc.Enum, bc.Definition}
	if t != typed.BadType && (!slices.Contains(settable, t.Base) || t.Shape == bc.Set) {
		d.errorf(written.Field.Type.Pos, "type", "a parameter is an int, a bool, an enum, a card's name or a list of them")
	}
	if written.Range == nil {
		return
	}
	if t.Base == bc.Definition {
		d.errorf(written.Range.Pos, "type", "'from' bounds numbers, but this parameter holds cards' names")
	}
	if bounds, ok := valueOf(d.contextOf(o.Entry).fixed(written.Range, intRange)).(typed.Range); ok {
		field.Min, field.Max = bounds.Low, bounds.High
	}
	var initial typed.Value
	if field.Default != nil {
		initial = field.Default.Value
	}
	values := typed.List{initial}
	if t.Shape == bc.List {
		values, _ = initial.(typed.List)
	}
	for _, value := range values {
		if n := typed.Ordinal(value); n < field.Min || n > field.Max {
			d.errorf(written.Range.Pos, "type", "the default must be from %d to %d too", field.Min, field.Max)
		}
	}
}

// members declares the stats of a kind, or with nil of the players.
func (d *declarer) members(p part, kind *typed.Kind) (defaults []func()) {
	if p.members == nil {
		return nil
	}
	for _, member := range p.members.List {
		written, by := cmp.Or(member.Var, member.Secret, member.Public), p.by
		if kind == nil && written == nil {
			d.errorf(member.Pos, "member", "players have only variables, written 'var name: type'")
			continue
		}
		if member.Secret != nil {
			by = new(*by)
			by.Decl, by.Home = new(*by.Decl), by.Scope
			by.Decl.Private = true
		}
		if member.Stat != nil {
			written = &member.Stat.Field
		}
		if written == nil {
			continue
		}
		field := d.member(by, written, kind, member.Stat != nil)
		if field != nil && member.Public != nil {
			field.Public = true
		}
		switch {
		case field == nil || written.Default == nil:
		case field.Printed():
			defaults = append(defaults, func() {
				value := d.contextOf(p.by).printed(written.Default, field.Type)
				setting := typed.Setting{Site: typed.At(written.Name.Pos), Field: field, Values: []typed.Expr{value}}
				kind.Defaults = append(kind.Defaults, setting)
			})
		default:
			defaults = append(defaults, func() { d.setDefault(p.by, written, field) })
		}
	}
	return defaults
}

// member returns the field, or nil after an error.
func (d *declarer) member(by *resolve.Entry, written *syntax.Field, kind *typed.Kind, printed bool) *typed.Field {
	space, holder := resolve.Stats, typed.OfObject
	if kind == nil {
		space, holder = resolve.PlayerStats, typed.OfPlayer
	} else if earlier := by.Home.Own(written.Name.Text, space); earlier != nil && earlier.IsMember() {
		return d.sharedMember(d.of(earlier), by, written, kind, printed)
	}
	e := &resolve.Entry{
		Space: space, Name: written.Name.Text, At: written.Name, Decl: by.Decl, Scope: by.Scope, Home: by.Home,
		Reads: written.Reads,
	}
	if !d.names.Declare(e) {
		return nil
	}
	field := d.joinedField(e, written, printed)
	if field == nil {
		field = d.newField(by, written, holder)
	}
	d.of(e).field = field
	if kind != nil {
		field.Kinds = field.Kinds.Union(kind.Mask)
	}
	if printed {
		field.Sort = typed.Stat
		d.mustBePrintable(field.Type, written.Type.Pos)
		if written.Period != nil {
			d.errorf(written.Period.Pos, "member", "a printed stat never changes, so it needs no period; make it a 'var'")
		}
	}
	return field
}

// sharedMember lets several kinds declare one stat, if they agree on its type.
func (d *declarer) sharedMember(
	earlier *object, by *resolve.Entry, written *syntax.Field, kind *typed.Kind, printed bool,
) *typed.Field {
	t, field := d.writtenType(by.Scope, &written.Type), earlier.field
	differs := t != typed.BadType && (field.Type != t || field.Printed() != printed)
	if differs || !printed && (written.Default != nil || written.Period != nil) {
		const message = "'%s' is declared differently at %s; kinds that share a stat give it one type, and a var one default"
		d.errorf(written.Name.Pos, "duplicate", message, written.Name.Text, diag.Where(earlier.At.Pos))
		return nil
	}
	field.Kinds = field.Kinds.Union(kind.Mask)
	earlier.Reads = cmp.Or(earlier.Reads, written.Reads)
	d.index.NoteEntry(written.Name, earlier.Entry)
	return field
}
