package check

import (
	"cmp"
	"regexp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (c *checker) declareVerbs() {
	for _, e := range slices.Concat(c.all(nsValue), c.all(nsVerb)) {
		if c.declareFunc(e); e.space == nsVerb {
			c.program.Verbs = append(c.program.Verbs, e.fn)
			e.index = len(c.program.Verbs)
		}
	}
}

func (c *checker) newFunc(e *entry, sort model.Sort) *model.Func {
	return &model.Func{Name: e.display.Text, Pos: e.at.Pos, Rules: e.ruleNumbers(), Sort: sort, Subject: -1}
}

// declareFunc gives a def or a verb its signature. An action's comes from its options, later.
func (c *checker) declareFunc(e *entry) {
	switch d := e.decl; {
	case d.DeckRule != nil:
		e.fn = c.newFunc(e, model.Pure)
		e.fn.Params, e.fn.Result = []*model.Local{c.newLocal("you", model.Player)}, model.Bool
		return
	case d.Def != nil:
		e.fn = c.newFunc(e, model.Pure)
		for _, param := range d.Def.Params {
			c.addParam(e.fn, param.Name, "", c.writtenType(e.scope, &param.Type))
		}
		if d.Def.Result != nil {
			e.fn.Result = c.writtenType(e.scope, d.Def.Result)
		}
	case d.Effect != nil:
		e.fn = c.newFunc(e, model.Effect)
		c.declareHeader(e, d.Effect)
	case d.Event != nil:
		e.fn = c.newFunc(e, model.Event)
		c.declareHeader(e, d.Event)
	case d.Action != nil:
		e.fn = c.newFunc(e, model.Action)
		return
	default:
		return
	}
	e.fn.Self, e.fn.You = c.newLocal("self", model.Of(bc.Object, c.kinds.card.Mask)), c.newLocal("you", model.Player)
	if e.original != nil {
		c.declareFunc(e.original)
		c.matchOriginal(e)
	}
}

// matchOriginal makes sure that code written against a declaration works with its override.
func (c *checker) matchOriginal(e *entry) {
	f, original := e.fn, e.original.fn
	same := slices.EqualFunc(f.Params, original.Params, func(a, b *model.Local) bool {
		return a.Type == b.Type || a.Type == model.Bad || b.Type == model.Bad
	})
	if !same || !slices.Equal(f.Prepositions, original.Prepositions) || f.Subject != original.Subject || f.Together == nil != (original.Together == nil) {
		c.errorf(e.at.Pos, "override", "an override keeps the parameters of what it replaces: %s", usage(original))
	}
	if original.Sort != model.Pure {
		original.Sort = model.Effect // the override is the event; `original` runs only a body
	}
}

func (c *checker) addParam(f *model.Func, name syntax.Name, preposition string, t model.Type) *model.Local {
	if slices.ContainsFunc(f.Params, func(p *model.Local) bool { return p.Name == name.Text }) {
		c.errorf(name.Pos, "duplicate", "there is already a parameter '%s'", name.Text)
	}
	if preposition != "" && slices.Contains(f.Prepositions, preposition) {
		c.errorf(name.Pos, "duplicate", "two parameters follow '%s'; the prepositions are %s", preposition, strings.Join(syntax.Prepositions, ", "))
	}
	param := c.namedLocal(name, t)
	f.Params, f.Prepositions = append(f.Params, param), append(f.Prepositions, preposition)
	return param
}

func (c *checker) declareHeader(e *entry, verb *syntax.Verb) {
	f, params := e.fn, verb.Header.Others
	e.defaults, e.lazy = nil, nil
	if verb.Header.Direct != nil {
		params = slices.Insert(slices.Clone(params), 0, syntax.PrepParams{Param: *verb.Header.Direct})
	}
	for i, written := range params {
		p := &written.Param
		name, lazy := *cmp.Or(p.Each, p.Name), p.Type.Shape == "selector"
		param := c.addParam(f, name, written.Preposition.Text, c.writtenType(e.scope, &p.Type))
		e.defaults, e.lazy = append(e.defaults, p.Default), append(e.lazy, lazy)
		switch {
		case lazy && (f.Sort != model.Effect || p.Each != nil || p.Default != nil):
			c.errorf(p.Type.Pos, "type", "only an effect takes a selector, and without 'each' or a default")
			e.lazy[i] = false
		case p.Each == nil || param.Type == model.Bad:
		case param.Type.Base != bc.Object || param.Type.Shape == bc.List || f.Subject >= 0 || verb.Result != nil:
			c.errorf(name.Pos, "type", "'each' marks one parameter, a card or a set of cards, of a verb without a result")
		case param.Type.Shape == bc.Set:
			f.Subject, f.Together, param.Type = i, c.namedLocal(name, param.Type), param.Type.Member()
		default:
			f.Subject = i
		}
	}
	if verb.Result != nil {
		f.Result = c.writtenType(e.scope, verb.Result)
	}
}

func (c *checker) checkFuncs() {
	for _, e := range slices.Concat(c.all(nsValue), c.all(nsVerb)) {
		switch d := e.decl; {
		case d.Const != nil:
			c.constantOf(e)
		case d.Def != nil || d.DeckRule != nil:
			c.checkDef(e)
		case d.Action != nil:
			c.checkAction(e)
		case e.fn != nil:
			c.checkVerb(e)
		}
	}
}

// inside is the context of a function's body.
func (c *checker) inside(e *entry) context {
	x := c.contextOf(e).bind(e.fn.Self, e.fn.You).bind(e.fn.Params...)
	x.result = &e.fn.Result
	return x
}

func (c *checker) checkDef(e *entry) {
	if e.state != unchecked {
		return
	}
	if c.depth++; c.depth > syntax.MaxNesting {
		c.errorf(e.at.Pos, "limit", "defs use one another more than %d deep", syntax.MaxNesting)
		e.fn.Result, e.state = model.Bad, checked
	}
	defer func() { c.depth-- }()
	if e.state == checked {
		return
	}
	e.state = checking
	f, x := e.fn, c.inside(e).purely("a def")
	if e.original != nil && e.decl.Def != nil {
		if c.checkDef(e.original); f.Result == model.Void {
			f.Result = e.original.fn.Result
		} else if f.Result != e.original.fn.Result && f.Result != model.Bad {
			c.errorf(e.at.Pos, "override", "an override keeps the result of what it replaces: %s", c.describe(e.original.fn.Result))
		}
	}
	switch def := e.decl.Def; {
	case def == nil:
		f.Body = x.condition(&e.decl.DeckRule.Condition)
	case def.Body != nil && f.Result == model.Void:
		c.errorf(e.at.Pos, "type", "a def with a block names its result, as in def %s(...): int; to change the game, write 'effect'", f.Name)
		f.Result = model.Bad
	case def.Body != nil:
		f.Body = node(model.Inline, f.Pos, f.Result, c.mustReturn(x.block(def.Body), f))
	case f.Result != model.Void:
		f.Body = x.typed(def.Value, f.Result)
	default:
		if f.Body = x.expr(def.Value, model.Void); f.Body.Type.Loose == model.None || f.Body.Type.Loose == model.Empty {
			f.Body = x.fail(e.at.Pos, "type", "say what '%s' gives, as in def %s: set of card = ...", f.Name, f.Name)
		} else if f.Body.Op == model.Family {
			f.Body = x.contents(f.Body)
		}
		f.Result = f.Body.Type
	}
	e.state = checked
}

func (c *checker) mustReturn(body *model.Node, f *model.Func) *model.Node {
	if f.Result != model.Void && !returns(body) {
		c.errorf(f.Pos, "type", "'%s' can reach its end without returning %s", f.Name, c.describe(f.Result))
	}
	return body
}

func returns(n *model.Node) bool {
	switch n.Op {
	case model.Seq:
		return slices.ContainsFunc(n.Args, returns)
	case model.Cond:
		return returns(n.Args[1]) && returns(n.Args[2])
	case model.While:
		return n.Args[0].Op == model.Const && n.Args[0].Int != 0 && !n.Has(func(n *model.Node) bool { return n.Op == model.Break })
	}
	return n.Op == model.Return || n.Type == model.Bad
}

func verbOf(e *entry) *syntax.Verb { return cmp.Or(e.decl.Effect, e.decl.Event) }

// inherited returns the clauses of one sort and the declaration that has them: an override
// keeps those that it does not write anew.
func inherited(e *entry, is func(*syntax.Stmt) bool) (*entry, []*syntax.Stmt) {
	for ; e != nil; e = e.original {
		clauses, _ := splitClauses(verbOf(e).Body)
		if clauses = slices.DeleteFunc(slices.Clone(clauses), func(s *syntax.Stmt) bool { return !is(s) }); len(clauses) > 0 {
			return e, clauses
		}
	}
	return nil, nil
}

func isRequire(s *syntax.Stmt) bool { return s.Require != nil }

func requires(e *entry) bool {
	if e.decl.Action != nil {
		return false
	}
	owner, _ := inherited(e, isRequire)
	return owner != nil
}

// asWrittenIn is the inside of a verb, under the names of a declaration that it overrides.
func (c *checker) asWrittenIn(owner *entry, f *model.Func, together bool) context {
	x := c.contextOf(owner).bind(f.Self, f.You)
	for i, param := range f.Params[:min(len(f.Params), len(owner.fn.Params))] {
		if together && i == f.Subject {
			param = cmp.Or(f.Together, param)
		}
		x = x.withOrigin(owner.fn.Params[i].Name, c.origins[owner.fn.Params[i]], ref(f.Pos, param))
	}
	return x
}

func (c *checker) checkVerb(e *entry) {
	if slices.Contains(e.lazy, true) {
		// Each use has its own copy of the body; this one is checked only for its errors.
		c.inside(e).block(verbOf(e).Body)
		return
	}
	f := e.fn
	owner, clauses := inherited(e, isRequire)
	for _, clause := range clauses {
		f.Require = and(f.Require, c.asWrittenIn(owner, f, true).narrowed(f.Require).requirement(clause.Require))
	}
	c.checkBody(e, f.Require)
	for owner := e; owner != nil && f.Then == nil; owner = owner.original {
		if then := verbOf(owner).Then; then != nil {
			f.Then = c.contextOf(owner).bind(f.Self, f.You).block(then)
		}
	}
	if f.Sort != model.Event {
		return
	}
	f.Says = plainLine(f)
	for _, is := range []func(*syntax.Stmt) bool{
		func(s *syntax.Stmt) bool { return s.Says != nil },
		func(s *syntax.Stmt) bool { return s.Triggers != nil },
	} {
		owner, clauses := inherited(e, is)
		for _, clause := range clauses {
			c.asWrittenIn(owner, f, false).eventClause(f, clause)
		}
	}
}

// checkBody checks what a verb does, where its requirement is known to hold.
func (c *checker) checkBody(e *entry, known *model.Node) {
	f := e.fn
	e.state = checked
	clauses, rest := splitClauses(verbOf(e).Body)
	// In an effect, `says` is a statement; the other clauses that are out of place get their errors.
	clauses = slices.DeleteFunc(slices.Clone(clauses), func(s *syntax.Stmt) bool { return isRequire(s) || e.decl.Event != nil && s.Cost == nil })
	body := c.inside(e).bind(f.Together).narrowed(known).statements(f.Pos, append(clauses, rest...))
	f.Body = node(model.Inline, f.Pos, f.Result, c.mustReturn(body, f))
}

func (x context) requirement(r *syntax.Require) *model.Node {
	if r.Cites != nil {
		x.citation(*r.Cites)
	}
	return x.test(&r.Condition)
}

func (x context) eventClause(f *model.Func, clause *syntax.Stmt) {
	switch {
	case clause.Says != nil && clause.Says.Nothing:
		f.Says = node(model.Say, clause.Pos, model.Void)
	case clause.Says != nil:
		f.Says, f.Brief = x.template(clause.Says.Text), clause.Says.Minor
		x.noteTranslations(clause.Says)
		if plural := clause.Says.Plural; plural != nil {
			if say := x.template(plural); say.Op == model.Say {
				f.SaysOfMany = say.Labels
			}
			if f.Subject < 0 || !slices.Equal(placeholder.FindAllString(plural.Text, -1), placeholder.FindAllString(clause.Says.Text.Text, -1)) {
				x.errorf(plural.Pos, "type", "the text after 'or' is for several cards of an 'each' parameter, and has the same {values} in the same order")
			}
		}
	case clause.Triggers.Before:
		f.LooksBack = true
	default:
		f.TriggerIf = and(f.TriggerIf, x.test(clause.Triggers.Condition))
	}
}

var placeholder = regexp.MustCompile(`\{[^}]*\}`)

// plainLine words an event as its own phrase.
func plainLine(f *model.Func) *model.Node {
	say, params := node(model.Say, f.Pos, model.Void), f.Params
	words := spaced(f.Name)
	if f.Sort == model.Action {
		say.Labels, say.Args, words = []string{""}, []*model.Node{ref(f.Pos, params[len(params)-1])}, ": "+words
		params = params[:len(params)-1]
	}
	for i, param := range params {
		words = strings.TrimRight(words+" "+f.Prepositions[i], " ") + " "
		say.Labels, say.Args, words = append(say.Labels, words), append(say.Args, ref(f.Pos, param)), ""
	}
	say.Labels = append(say.Labels, words)
	return say
}

// callOriginal runs what the declaration being checked overrides, with the same arguments.
func (x context) callOriginal(at pos) *model.Node {
	e, original := x.entry, x.entry.original
	switch {
	case original == nil:
		return x.fail(at, "override", "'original' works in an overridden def, phase, action, event or effect")
	case e.decl.Def != nil:
		return x.apply(original, at, paramValues(e.fn, at))
	case e.decl.Phase != nil:
		return x.contextOf(original).phaseBody()
	case e.decl.Action != nil:
		return x.originalAction(at)
	case e.space != nsVerb:
		return x.fail(at, "override", "'original' works in an overridden def, phase, action, event or effect")
	case slices.Contains(original.lazy, true) && len(original.fn.Params) == len(e.fn.Params):
		inner := x.visiting(original)
		inner.result = &original.fn.Result
		for i, param := range original.fn.Params {
			same := *x.local(e.fn.Params[i].Name)
			same.outer, same.name, same.origin = inner.names, param.Name, x.origins[param]
			inner.names = &same
		}
		return node(model.Inline, at, original.fn.Result, inner.block(original.decl.Effect.Body))
	}
	if original.state == unchecked {
		var known *model.Node
		owner, clauses := inherited(original, isRequire)
		for _, clause := range clauses {
			known = and(known, x.asWrittenIn(owner, original.fn, true).narrowed(known).requirement(clause.Require))
		}
		x.checkBody(original, known)
	}
	return x.invocation(model.Do, at, original.fn.Result, original.fn, paramValues(e.fn, at))
}
