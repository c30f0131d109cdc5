package check

import (
	"cmp"
	"math"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (c *checker) addField(f *model.Field) *model.Field {
	c.program.Fields = append(c.program.Fields, f)
	return f
}

func (c *checker) declareFields() {
	for _, e := range c.all(nsTag) {
		e.field = c.addField(&model.Field{Name: e.display, Type: model.Bool, Holder: model.OfObject, Kinds: c.kinds.object.Mask, Printed: true})
	}
	for _, e := range c.all(nsStat) {
		c.declareKeyword(e)
	}
	// Defaults wait until every field exists: a constant among them may be checked on the way.
	var defaults []func()
	for _, e := range c.all(nsValue) {
		written := e.decl.Var
		if e.decl.Param != nil {
			written = &e.decl.Param.Field
		}
		if written != nil {
			e.field = c.newField(e, written, model.OfGame)
			defaults = append(defaults, func() { c.setDefault(e, written, e.field) })
		}
	}
	for _, kind := range c.program.Kinds {
		c.kindDefaults[kind] = map[*model.Field][]int64{}
		for _, part := range c.kindParts[kind] {
			defaults = append(defaults, c.declareMembers(part, kind)...)
		}
	}
	for _, e := range c.extensions(func(x *syntax.Extend) bool { return x.Player != nil }) {
		defaults = append(defaults, c.declareMembers(part{e, e.decl.Extend.Player}, nil)...)
	}
	for _, e := range c.unnamed {
		if rename := e.decl.Rename; rename != nil {
			if old := c.referent(e.scope, &rename.Old); old != nil {
				c.rename(old, e.home, rename.New)
				old.field.Name = old.display
			}
		}
	}
	for _, set := range defaults {
		set()
	}
}

func (c *checker) declareKeyword(e *entry) {
	keyword, kinds := e.decl.Keyword, c.kinds.card.Mask
	if keyword.Kind != nil {
		if t := c.writtenType(e.scope, keyword.Kind); t.Is(bc.Object) {
			kinds = t.Kinds
		} else if t != model.Bad {
			c.errorf(keyword.Kind.Pos, "type", "a keyword is for kinds of card")
		}
	}
	e.field = c.addField(&model.Field{Name: e.display, Type: model.Bool, Holder: model.OfObject, Kinds: kinds, Printed: true, Keyword: true})
	for _, param := range keyword.Params {
		amount := &model.Field{Name: e.display, Type: c.writtenType(e.scope, &param.Type), Holder: model.OfObject, Kinds: kinds, Printed: true, Keyword: true}
		c.checkPrintable(amount.Type, param.Type.Pos)
		e.field.Amounts, amount.Hidden = append(e.field.Amounts, c.addField(amount)), true
	}
}

func (c *checker) checkPrintable(t model.Type, at pos) {
	if t.Base == bc.Object || t.Base == bc.Zone || t.Base == bc.Ability || t.Base == bc.Player {
		c.errorf(at, "type", "%s cannot be printed on a card; make this a 'var'", c.describe(t))
	}
}

func (c *checker) newField(by *entry, written *syntax.Field, holder model.Holder) *model.Field {
	return c.addField(&model.Field{
		Name: nameOf(written.Name.Text, written.Aliases), Type: c.writtenType(by.scope, &written.Type),
		Holder: holder, Period: c.phase(by.scope, written.Period), Hidden: by.decl.Private,
	})
}

func (c *checker) setDefault(by *entry, written *syntax.Field, field *model.Field) {
	x := c.contextOf(by)
	if written.Default != nil {
		field.Default = x.constantWords(written.Default, field.Type)
	}
	if by.decl.Param == nil {
		return
	}
	param := &model.Param{Field: field, Min: math.MinInt32, Max: math.MaxInt32}
	if t := field.Type; t != model.Bad && (t.Base != bc.Int && t.Base != bc.Bool && t.Base != bc.Enum || t.Shape == bc.Set) {
		c.errorf(written.Type.Pos, "type", "a parameter is an int, a bool, an enum or a list of them")
	}
	if bounds := by.decl.Param.Range; bounds != nil {
		if words := x.constantWords(bounds, model.Int.As(bc.Range)); len(words) == 2 {
			param.Min, param.Max = words[0], words[1]
		}
		values := append(slices.Clone(field.Default), make([]int64, 1-min(len(field.Default), 1))...)
		if field.Type.Shape == bc.List {
			values = values[1:]
		}
		if slices.ContainsFunc(values, func(v int64) bool { return v < param.Min || v > param.Max }) {
			c.errorf(bounds.Pos, "type", "the default must be from %d to %d too", param.Min, param.Max)
		}
	}
	field.Hidden = true // a setting, not part of the position
	c.program.Params = append(c.program.Params, param)
}

// declareMembers declares the stats of a kind, or with nil of the players.
func (c *checker) declareMembers(p part, kind *model.Kind) (defaults []func()) {
	if p.members == nil {
		return nil
	}
	for _, member := range p.members.List {
		written, by := cmp.Or(member.Var, member.Secret), p.by
		if member.Secret != nil {
			private, decl := *by, *by.decl
			decl.Private, private.decl, private.home, by = true, &decl, by.scope, &private
		}
		if member.Stat != nil {
			written = &member.Stat.Field
		}
		if kind == nil && member.Var == nil && member.Secret == nil {
			c.errorf(member.Pos, "member", "players have only variables, written 'var name: type'")
			continue
		}
		if written == nil {
			continue
		}
		field := c.declareMember(by, written, kind, member.Stat != nil)
		switch {
		case field == nil || written.Default == nil:
		case field.Printed:
			defaults = append(defaults, func() {
				c.kindDefaults[kind][field] = c.contextOf(p.by).constantWords(written.Default, field.Type)
			})
		default:
			defaults = append(defaults, func() { c.setDefault(p.by, written, field) })
		}
	}
	return defaults
}

// declareMember lets several kinds declare one stat, if they agree on its type.
func (c *checker) declareMember(by *entry, written *syntax.Field, kind *model.Kind, printed bool) *model.Field {
	e := &entry{key: key{nsPlayerStat, written.Name.Text}, at: written.Name, decl: by.decl, scope: by.scope, home: by.home}
	if kind == nil {
		if !c.declare(e) {
			return nil
		}
		e.field = c.newField(by, written, model.OfPlayer)
		return e.field
	}
	e.space = nsStat
	if earlier := e.home.names[e.key]; earlier != nil && earlier.decl.Keyword == nil {
		t, field := c.writtenType(by.scope, &written.Type), earlier.field
		if t != model.Bad && (field.Type != t || field.Printed != printed) || !printed && (written.Default != nil || written.Period != nil) {
			c.errorf(e.at.Pos, "duplicate", "'%s' is declared differently at %s; kinds that share a stat give it one type, and a var one default", e.name, diag.Where(earlier.at.Pos))
			return nil
		}
		field.Kinds |= kind.Mask
		c.noteUse(written.Name, earlier)
		return field
	}
	if !c.declare(e) {
		return nil
	}
	e.field = c.newField(by, written, model.OfObject)
	if e.field.Kinds, e.field.Printed = kind.Mask, printed; printed {
		c.checkPrintable(e.field.Type, written.Type.Pos)
		if written.Period != nil {
			c.errorf(written.Period.Pos, "member", "a printed stat never changes, so it needs no period; make it a 'var'")
		}
	}
	return e.field
}

type onceKey struct {
	period *model.Phase
	number int
}

// onceFlag is where an object notes that it has used an ability. Cards number their own
// abilities from 1 and so share flags; a kind's or keyword's ability has a negative number.
func (c *checker) onceFlag(period *model.Phase, number int) *model.Field {
	k := onceKey{period, number}
	if c.onceFlags[k] == nil {
		c.onceFlags[k] = c.addField(&model.Field{Type: model.Bool, Holder: model.OfObject, Kinds: c.kinds.object.Mask, Hidden: true, Period: period})
	}
	return c.onceFlags[k]
}
