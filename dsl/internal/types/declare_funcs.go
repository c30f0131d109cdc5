package types

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (d *declarer) signatures() {
	for _, o := range d.all(resolve.Values, resolve.Verbs) {
		d.signature(o)
		if o.Space == resolve.Verbs {
			d.program.Verbs = append(d.program.Verbs, o.fn)
		} else if o.fn != nil {
			d.program.Defs = append(d.program.Defs, o.fn)
		}
	}
}

func (g *game) newFunc(e *resolve.Entry, sort typed.Sort) *typed.Func {
	return declared(g, e.At.Pos, "", &typed.Func{Name: e.Display.Text, Pos: e.At.Pos, Rules: e.RuleNumbers(), Sort: sort, Subject: -1})
}

// signature gives a def or a verb its parameters and result. An action's come from its options, later.
func (d *declarer) signature(o *object) {
	switch decl := o.Decl; {
	case decl.DeckRule != nil:
		o.fn = d.newFunc(o.Entry, typed.Def)
		o.fn.Params, o.fn.Result = []*typed.Param{{Local: newYou()}}, typed.BoolType
		return
	case decl.Def != nil:
		o.fn = d.newFunc(o.Entry, typed.Def)
		for _, param := range decl.Def.Params {
			d.addParam(o.fn, param.Name, "", d.writtenType(o.Scope, &param.Type))
		}
		if decl.Def.Result != nil {
			o.fn.Result = d.writtenType(o.Scope, decl.Def.Result)
		}
	case decl.Effect != nil:
		o.fn = d.newFunc(o.Entry, typed.Effect)
		d.header(o)
	case decl.Event != nil:
		o.fn = d.newFunc(o.Entry, typed.Event)
		d.header(o)
	case decl.Action != nil:
		o.fn = d.newFunc(o.Entry, typed.Action)
		return
	default:
		return
	}
	o.fn.Self, o.fn.You = newLocal("self", anObject(d.core.Card.Mask)), newYou()
	if original := d.of(o.Original); original != nil {
		d.signature(original)
		d.override(o.fn, original.fn)
	}
}

// override makes sure that code written against a declaration works with its override.
func (d *declarer) override(f, original *typed.Func) {
	same := slices.EqualFunc(f.Params, original.Params, func(a, b *typed.Param) bool {
		return a.Preposition == b.Preposition && (a.Type == b.Type || a.Type == typed.BadType || b.Type == typed.BadType)
	})
	if !same || f.Subject != original.Subject || (f.Together == nil) != (original.Together == nil) {
		d.errorf(f.Pos, "override", "an override keeps the parameters of what it replaces: %s", usage(original))
	}
	if original.Sort != typed.Def {
		original.Sort = typed.Effect // the override is the event; `original` runs only a body
	}
	f.Original = original
}

func (g *game) addParam(f *typed.Func, name syntax.Name, preposition string, t typed.Type) *typed.Param {
	if slices.ContainsFunc(f.Params, func(p *typed.Param) bool { return p.Name == name.Text }) {
		g.errorf(name.Pos, "duplicate", "there is already a parameter '%s'", name.Text)
	}
	if preposition != "" && paramAfter(f.Params, preposition) >= 0 {
		all := strings.Join(syntax.Prepositions, ", ")
		g.errorf(name.Pos, "duplicate", "two parameters follow '%s'; the prepositions are %s", preposition, all)
	}
	param := &typed.Param{Local: g.namedLocal(name, t), Preposition: preposition}
	f.Params = append(f.Params, param)
	return param
}

// paramAfter finds the parameter of a preposition, or is -1.
func paramAfter(params []*typed.Param, preposition string) int {
	return slices.IndexFunc(params, func(p *typed.Param) bool { return p.Preposition == preposition })
}

// headed is the declaration that writes a verb's parameters. An override that writes none has those
// of what it replaces.
func headed(e *resolve.Entry) *resolve.Entry {
	for owner := e; owner != nil && verbOf(owner) != nil; owner = owner.Original {
		switch verb := verbOf(owner); {
		case verb.Header.Direct != nil || len(verb.Header.Others) > 0:
			return owner
		case verb.Result != nil:
			return e
		}
	}
	return e
}

func (d *declarer) header(o *object) {
	owner := headed(o.Entry)
	verb := verbOf(owner)
	f, params := o.fn, verb.Header.Others
	if verb.Header.Direct != nil {
		params = slices.Insert(slices.Clone(params), 0, syntax.PrepParams{Param: *verb.Header.Direct})
	}
	for i, written := range params {
		p := &written.Param
		name := *cmp.Or(p.Each, p.Name)
		param := d.addParam(f, name, written.Preposition.Text, d.writtenType(owner.Scope, &p.Type))
		o.defaults, param.Selector = append(o.defaults, p.Default), p.Type.Shape == "selector"
		param.Optional = p.Default != nil
		param.Yours = param.Optional && p.Default.Kind == syntax.Ident && p.Default.Text == "you"
		switch {
		case param.Selector && (f.Sort != typed.Effect || p.Each != nil || p.Default != nil):
			d.errorf(p.Type.Pos, "type", "only an effect takes a selector, and without 'each' or a default")
			param.Selector = false
		case p.Each == nil || param.Type == typed.BadType:
		case param.Type.Base != bc.Object || param.Type.Shape == bc.List || f.Subject >= 0 || verb.Result != nil:
			d.errorf(name.Pos, "type", "'each' marks one parameter, a card or a set of cards, of a verb without a result")
		case param.Type.Shape == bc.Set:
			f.Subject, f.Together, param.Type = i, d.namedLocal(name, param.Type), param.Type.Member()
		default:
			f.Subject = i
		}
	}
	if verb.Result != nil {
		f.Result = d.writtenType(owner.Scope, verb.Result)
	}
}

// usage shows how a verb is written.
func usage(f *typed.Func) string {
	words := []string{f.Name}
	for _, param := range f.Params {
		if param.Preposition != typed.Unspoken {
			words = append(words, strings.TrimSpace(param.Preposition+" "+strings.ToUpper(param.Name)))
		}
	}
	return strings.Join(words, " ")
}
