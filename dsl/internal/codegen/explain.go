package codegen

import (
	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// A menu tests all its conditions together, as set algebra. To say why something is not on it,
// each condition is also compiled alone, for one choice of values.
func (g *generator) compileExplanations() {
	for _, verb := range g.model.Verbs {
		if verb.Offer == nil {
			continue
		}
		action := bc.Action{Event: g.events[verb], Site: diag.Site(verb.Pos)}
		for i, domain := range verb.Offer.Domains {
			id := g.entryPoint(&model.Func{Name: verb.Name + ": options", Pos: verb.Pos, Params: verb.Params, Result: domain.Type, Body: domain})
			action.Domains, action.Kinds = append(action.Domains, bc.Probe{Func: id, Type: domain.Type.Type}), append(action.Kinds, verb.Params[i].Type.Kinds)
			action.Rules = append(action.Rules, rulesBehind(domain, verb.Rules))
		}
		for _, condition := range verb.Offer.Conditions {
			id := g.function(verb.Name+": why not", condition.Pos, verb.Params, model.Void, func(f *function, _ bc.Addr) { f.explain(condition.Test, condition) })
			action.Conditions, g.functions[id].indirect = append(action.Conditions, id), true
		}
		g.out.Actions = append(g.out.Actions, action)
	}
	for _, a := range g.live.Abilities {
		info := &g.out.Abilities[a.ID]
		for _, condition := range a.Conditions {
			code, explain := abilityCode{generator: g, Ability: a}, func(f *function, _ bc.Addr) { f.explain(condition.Test, condition) }
			info.Conditions = append(info.Conditions, code.part("why not", false, nil, model.Void, []*model.Node{condition.Test}, explain))
		}
	}
}

// explain refuses unless a test holds. It looks into defs for what the runtime can say more about.
func (f *function) explain(test *model.Node, condition model.Condition) {
	defer f.release(f.top)
	holds := f.newLabel()
	defer f.place(holds)
	f.branch(test, true, holds)
	asksAbility := func(n *model.Node) bool { return is(n, bc.Usable) }
	telling := false
	model.Reach(func(n *model.Node) { telling = telling || n.Op == model.Allowed || asksAbility(n) }, test)
	switch {
	case test.Op == model.And:
		f.choose(test.Args[0], func() { f.explain(test.Args[1], condition) }, func() { f.explain(test.Args[0], condition) })
	case test.Op == model.Or && telling:
		f.explain(test.Args[1], condition)
	case test.Op == model.Allowed:
		f.emitK(bc.RefuseForbidden, 0, f.contiguous(test.Args[:len(test.Func.Params)], test.Func.Params), 0, f.events[test.Func])
	case test.Op == model.Call && test.Func.Body.Has(asksAbility): // the prelude's `usable`
		f.refuse(test, condition, f.value(test.Args[0]))
	case telling && f.isFormula(test):
		defer f.bindArguments(test)()
		f.explain(test.Func.Body, condition)
	default:
		f.refuse(test, condition, 0)
	}
}

// rulesBehind are those of the last def in some code that has any, or else the given ones.
func rulesBehind(code *model.Node, rules []string) []string {
	code.Walk(func(n *model.Node) {
		if n.Op == model.Call && len(n.Func.Rules) > 0 {
			rules = n.Func.Rules
		}
	})
	return rules
}

func (f *function) refuse(test *model.Node, condition model.Condition, ability bc.Addr) {
	reason := bc.Reason{Kind: condition.Kind, Site: diag.Site(condition.Pos), Rules: condition.Rules}
	if !condition.Cited {
		reason.Rules = rulesBehind(test, reason.Rules)
	}
	f.out.Reasons = append(f.out.Reasons, reason)
	f.emitK(bc.Refuse, 0, ability, 0, int32(len(f.out.Reasons)-1))
}
