package prose

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (w *Writer) prepareArguments(s *typed.Do) {
	for _, arg := range s.Args {
		w.fromZone = w.reading(s.Verb).Has(s.Verb.Params[arg.Param].Name, "from") && !w.namesTargetsFirst()
		w.prepareFor(w.actor(s.Implicit), arg.Written())
		w.fromZone = false
	}
}

func (w *Writer) prepare(exprs ...typed.Expr) { w.prepareFor(w.you, exprs...) }

// prepareFor gives a sentence of its own to what an expression does on the way to its value: a verb, or
// a choice by someone other than the doer. In some languages, targets are named first too.
func (w *Writer) prepareFor(doer *referent, exprs ...typed.Expr) {
	var visit func(n typed.Node) bool
	visit = func(n typed.Node) bool {
		e, _ := n.(typed.Expr)
		if e != nil && w.named[e] != nil {
			return false
		}
		switch e := e.(type) {
		case *typed.Conditional:
			typed.Inspect(e.Test, visit)
			return false
		case *typed.Binary:
			if e.Op == typed.And || e.Op == typed.Or || e.Op == typed.Otherwise {
				typed.Inspect(e.X, visit)
				return false
			}
		case *typed.May:
			return false
		case *typed.Do:
			w.named[e] = w.lead(e)
			return false
		case *typed.Choose:
			if w.referentOf(e.Chooser) != doer {
				w.named[e] = w.lead(e)
				return false
			}
		case *typed.Target:
			if w.namesTargetsFirst() {
				typed.Inspect(e.Options, visit)
				w.named[e] = w.refer(e.Type(), w.target(e))
				w.named[e].passing = false
				w.targets = append(w.targets, w.mention(w.named[e]).in("ahead"))
				return false
			}
		}
		return true
	}
	for _, e := range exprs {
		typed.Inspect(e, visit)
	}
}

// foremost lists targets, and leaves them the only things that a pronoun could mean.
func (w *Writer) foremost(targets []piece) piece {
	list := w.listed("and", targets)
	return piece{say: func(form string) string {
		text := list.say(form)
		w.earlier, w.current = nil, nil
		for _, target := range targets {
			w.note(target.of)
		}
		return text
	}}
}

func (w *Writer) namesTargetsFirst() bool { return w.grammar("targets_first")[""] != nil }

// lead puts a sentence before the statement that is being built, and returns what that gives.
func (w *Writer) lead(e typed.Expr) *referent {
	r := &referent{t: e.Type()}
	switch {
	case r.t == typed.BoolType:
		r.fixed = w.phrase("succeeded", nil)
	case r.t == typed.IntType:
		r.fixed = w.phrase("the_result", nil).keyed(keyShort)
	}
	if do, ok := e.(*typed.Do); ok && w.reading(do.Verb)["result"] != nil {
		r.fixed = w.worded(w.reading(do.Verb), "result", nil)
	}
	steps := w.step(func() piece { return w.bringing(r, w.noting(e)) })
	w.leads = append(w.leads, steps...)
	return r
}

// noting is the statement that works out a value.
func (w *Writer) noting(e typed.Expr) piece {
	switch e := w.bare(e).(type) {
	case *typed.Do, *typed.May, *typed.Ask:
		return w.statement(e, false)
	case *typed.Choose:
		w.prepare(e.Options)
		chooser := w.subject(typed.PlayerType, w.value(e.Chooser))
		if e.Optional && e.Count == nil {
			verb := w.phrase("choose", with{{"thing", w.one(w.noun(e.Options))}})
			return w.phrase("may", with{{"who", w.mention(chooser)}, {"verb", verb}})
		}
		return w.done(chooser, w.phrase("choose", with{{"thing", w.choice(e)}}))
	case *typed.Target:
		return w.done(w.you, w.phrase("choose", with{{"thing", w.target(e)}}))
	}
	w.prepare(e)
	if chance, ok := w.bare(e).(*typed.Builtin); ok && chance.Name == typed.Random {
		return w.done(w.you, w.phrase("choose", with{{"thing", w.value(e)}}))
	}
	return w.done(w.you, w.phrase("note", with{{"thing", w.value(e)}}))
}

// let is absent if the name can wait for its first use, as in "deal 2 damage to target unit. Rest it".
func (w *Writer) let(s *typed.Let, rest []typed.Node) piece {
	local, value := s.Local, w.bare(s.Value)
	_, isFixed := w.fixed(value)
	_, isTarget := value.(*typed.Target)
	choice, isChoice := value.(*typed.Choose)
	switch {
	case local.Mutable:
		return w.variable(s)
	case isFixed || w.isSteady(value) && !isTarget, local.Name == "you" && !acts(value):
		w.aliases[local] = s.Value
		return piece{}
	case isTarget && w.namesTargetsFirst() && len(rest) > 0:
		w.prepare(value)
		w.bind(local, w.named[value])
		return piece{}
	case local.Type == typed.BoolType && !acts(value):
		return w.variable(s)
	case local.Type == typed.IntType && !acts(value):
		if len(rest) > 0 && uses(&typed.Block{Stmts: rest}, local) == 1 && w.opensWith(rest[0], local) {
			w.aliases[local] = s.Value
			return piece{}
		}
		return w.variable(s)
	}
	isOwn := isChoice && !choice.Optional && len(rest) > 0 && w.referentOf(choice.Chooser) == w.doerOfStatement(rest[0])
	if (isTarget || isOwn || !acts(value)) && len(rest) > 0 && w.opensWith(rest[0], local) {
		w.prepare(value)
		w.fromZone = w.takesFrom(rest[0], local)
		w.bind(local, w.subject(local.Type, w.value(value)))
		w.fromZone = false
		return piece{}
	}
	w.locals[local] = w.lead(s.Value)
	if isChoice {
		w.chosen = w.locals[local]
	}
	return piece{}
}

// isSteady reports whether a value is the same whenever it is worked out.
func (w *Writer) isSteady(e typed.Expr) bool {
	if owner, ok := e.(*typed.Property); ok && owner.Name == typed.Owner {
		e = owner.Of
	}
	r := w.referentOf(e)
	return r != nil && !r.fixed.is("variable")
}

func acts(e typed.Expr) bool {
	return typed.Has(e, func(n typed.Node) bool {
		switch n.(type) {
		case *typed.Do, *typed.May, *typed.Ask, *typed.Choose:
			return true
		}
		return false
	})
}

// opensWith reports whether a statement is a plain one that mentions a local.
func (w *Writer) opensWith(n typed.Node, local *typed.Local) bool {
	switch s := n.(type) {
	case *typed.Do:
		return slices.ContainsFunc(s.Args, func(a typed.Arg) bool { return !a.Default && uses(a.Written(), local) > 0 })
	case *typed.Gets:
		return uses(s.Cards, local) > 0
	case *typed.Assign:
		return uses(s, local) > 0
	case *typed.Lasting:
		return local.Target != nil && s.Ability.Role != bc.RoleTrigger && uses(s.Ability.Pattern, local) > 0
	}
	return false
}

// takesFrom reports whether a statement moves a local out of its zone.
func (w *Writer) takesFrom(n typed.Node, local *typed.Local) bool {
	do, ok := n.(*typed.Do)
	return ok && slices.ContainsFunc(do.Args, func(a typed.Arg) bool {
		return w.isLocal(a.Written(), local) && w.parsed(do.Verb).Has(do.Verb.Params[a.Param].Name, "from")
	})
}

func (w *Writer) doerOfStatement(n typed.Node) *referent {
	if do, ok := n.(*typed.Do); ok && do.Implicit.You != nil {
		return w.referentOf(do.Implicit.You)
	}
	return w.you
}

// variable names a value: a number by a letter, and anything else as the author did.
func (w *Writer) variable(s *typed.Let) piece {
	w.prepare(s.Value)
	value, name := w.value(s.Value), w.words(bc.Spaced(s.Local.Name))
	r := &referent{t: s.Local.Type, fixed: w.phrase("variable", with{{"name", name}})}
	called := r.fixed
	switch r.t {
	case typed.IntType:
		r.fixed = w.letter(s.Local.Name)
		called = r.fixed
	case typed.BoolType:
		r.fixed = w.phrase("holds", with{{"name", called}})
	}
	if s.Local.Mutable {
		r.fixed = r.fixed.keyed("variable")
	}
	w.locals[s.Local] = r
	return w.done(w.you, w.phrase("let", with{{"name", called}, {"value", value}}))
}
