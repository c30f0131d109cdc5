package types

import (
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/typed"
	"github.com/fuda/fuda/internal/bytecode"
)

func (x context) phaseBody() *typed.Block {
	x.result = &typed.VoidType
	return x.block(x.entry.Decl.Phase.Body)
}

// checkPhases also checks what the runtime does by itself, where there is no self and no you.
func (g *game) checkPhases() {
	for _, o := range g.all(resolve.Phases) {
		x := g.contextOf(o.Entry)
		o.phase.Body = x.phaseBody()
		x.handTo(g.core.Begin, o.At.Pos)
		x.handTo(g.core.End, o.At.Pos)
	}
	game := g.of(g.names.User.Use("game", resolve.Phases))
	if game == nil {
		if !g.names.IsSpoilt("game") && !g.names.IsSpoilt("use") {
			const message = "nothing says how this game is played; declare 'phase game { ... }', or write 'use turns'"
			g.errorf(g.names.Start(), "incomplete", message)
		}
		return
	}
	g.core.Game = game.phase
	c := g.core
	for _, verb := range []*typed.Func{c.Run, c.EndOnScore, c.IsLooping, c.ResolveUrgent, c.GiveNotice, c.Withdraw} {
		g.contextOf(game.Entry).handTo(verb, game.At.Pos)
	}
}

func (g *game) checkRules() {
	p := g.program
	for _, e := range g.names.All(resolve.Rules) {
		p.Rules = append(p.Rules, g.contextOf(e).rule())
	}
	for _, e := range g.names.All(resolve.Measures) {
		f, x := g.newFunc(e, typed.Def), g.contextOf(e).purely("a measure")
		f.Value, f.Result = x.expr(&e.Decl.Measure.Value, typed.VoidType), typed.IntType
		if f.Value.Type() != typed.BoolType {
			f.Value = x.coerce(f.Value, typed.IntType)
		}
		p.Measures = append(p.Measures, f)
	}
	for _, e := range g.names.All(resolve.Invariants) {
		f := g.newFunc(e, typed.Def)
		f.Value, f.Result = g.contextOf(e).purely("an invariant").condition(&e.Decl.Invariant.Value), typed.BoolType
		p.Invariants = append(p.Invariants, f)
	}
	for _, o := range g.all(resolve.Tags) {
		if means := o.Decl.Tag.Means; means != nil {
			if verb := g.lookup(o.Scope, *means, resolve.Verbs); verb != nil {
				o.field.Means = verb.fn
			}
		}
	}
}

// rule checks an `always` or a state rule.
func (x context) rule() *typed.Rule {
	e := x.entry
	rule := &typed.Rule{Name: bytecode.Spaced(e.At.Text), Pos: e.At.Pos, Rules: e.RuleNumbers()}
	if always := e.Decl.Always; always != nil {
		label := x.nameText(e.At.Pos, bytecode.Spaced(e.Name), typed.TermOf(rule))
		x.memberList(&always.Members, owner{label: label, abilities: &rule.Abilities})
		return rule
	}
	written := e.Decl.StateRule
	if written.For != nil {
		rule.Test = x.purely("a state rule's selection").members(&written.For.Options, typed.VoidType)
		rule.Selection = x.namedLocal(written.For.Name, rule.Test.Type())
	} else {
		rule.Test = x.test(written.Condition)
	}
	x.result = &typed.VoidType
	rule.Body = x.bind(rule.Selection).block(&written.Body)
	return rule
}
