package codegen

import (
	"slices"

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
		if domains := verb.Offer.Domains; len(domains) > 0 && domains[0].Op == model.Call {
			action.Sources = zonesRead(domains[0])
		}
		for _, condition := range verb.Offer.Conditions {
			var amounts []bc.Amount
			for _, n := range condition.Amounts {
				amount := &model.Func{Name: verb.Name + ": amount", Pos: n.Pos, Params: verb.Params, Result: n.Type, Body: n}
				amounts = append(amounts, bc.Amount{Site: diag.Site(n.Pos), Func: g.entryPoint(amount)})
			}
			id := g.function(verb.Name+": why not", condition.Pos, verb.Params, model.Void, func(f *function, _ bc.Addr) { f.explain(condition, amounts) })
			action.Conditions, g.functions[id].indirect = append(action.Conditions, id), true
		}
		g.out.Actions = append(g.out.Actions, action)
	}
	for _, a := range g.live.Abilities {
		info := &g.out.Abilities[a.ID]
		for _, condition := range a.Conditions {
			code, explain := abilityCode{generator: g, Ability: a}, func(f *function, _ bc.Addr) { f.explain(condition, nil) }
			info.Conditions = append(info.Conditions, code.part("why not", false, nil, model.Void, []*model.Node{condition.Test}, explain))
		}
	}
}

func zonesRead(code *model.Node) (zones bc.Bits) {
	model.ReachPure(func(n *model.Node) {
		if n.Zone != nil {
			zones = zones.Union(bc.BitsOf(n.Zone.ID))
		}
	}, code)
	return zones
}

// explain refuses unless a condition holds.
func (f *function) explain(condition model.Condition, amounts []bc.Amount) {
	defer f.release(f.top)
	holds := f.newLabel()
	f.branch(condition.Test, true, holds)
	f.blame(condition.Test, false, blamed{Condition: condition, amounts: amounts, parts: new(int)})
	f.place(holds)
}

// blamed is a condition, and the way to the part of it that is being looked into.
type blamed struct {
	model.Condition
	amounts []bc.Amount
	facts   []bc.Fact
	parts   *int // how many have been looked into, in all
}

// A requirement is looked into only so many defs deep, and for so many parts.
const (
	maxFacts = 4
	maxParts = 64
)

// blame refuses with the parts of a test that have made it come out as it has.
func (f *function) blame(test *model.Node, outcome bool, why blamed) {
	defer f.release(f.top)
	fact, isWritten := f.model.Facts[test]
	if isWritten {
		why.facts = append(slices.Clip(why.facts), bc.Fact{Site: fact.Site, Holds: fact.Holds == outcome})
	}
	if test.Op == model.Call && len(test.Func.Rules) > 0 && !why.Cited {
		why.Rules = test.Func.Rules
	}
	// The runtime can say more about an ability that is not usable, and about what forbids a verb.
	asksAbility := func(n *model.Node) bool { return is(n, bc.Usable) }
	telling := false
	if !outcome {
		model.Reach(func(n *model.Node) { telling = telling || n.Op == model.Allowed || asksAbility(n) }, test)
	}
	*why.parts++
	opens := why.Kind == bc.ReasonRule && *why.parts < maxParts
	inParts := opens && !isWritten
	isDef := func(n *model.Node) bool {
		return opens && len(why.facts) < maxFacts && n.Op == model.Call && n.Func.Body.Op != model.Inline
	}
	part := func(i int) func() { return func() { f.blame(test.Args[i], outcome, why) } }
	switch {
	case test.Op == model.Not && inParts:
		f.blame(test.Args[0], !outcome, why)
	case test.Op == model.And && !outcome && (inParts || telling):
		f.choose(test.Args[0], part(1), part(0))
	case test.Op == model.Or && outcome && inParts:
		f.choose(test.Args[0], part(0), part(1))
	case test.Op == model.Or && telling:
		part(1)()
	case (test.Op == model.And || test.Op == model.Or) && inParts:
		for _, alternative := range f.worthNaming(test) {
			f.blame(alternative, outcome, why)
		}
	case test.Op == model.Cond && inParts:
		f.choose(test.Args[0], part(1), part(2))
	case test.Op == model.Eq && inParts && test.Args[0].Type == model.Bool:
		for _, side := range test.Args {
			f.choose(side, func() { f.blame(side, true, why) }, func() { f.blame(side, false, why) })
		}
	case test.Op == model.Allowed && telling:
		f.emitK(bc.RefuseForbidden, 0, f.contiguous(test.Args[:len(test.Func.Params)], test.Func.Params), 0, f.events[test.Func])
	case test.Op == model.Call && telling && test.Func.Body.Has(asksAbility): // the prelude's `usable`
		f.refuse(test, why, f.value(test.Args[0]))
	case test.Op == model.And && isDef(test.Args[1]): // `x is adjective`, which first tests that x is there
		f.choose(test.Args[0], part(1), func() { f.refuse(test, why, 0) })
	case isDef(test) || telling && f.isFormula(test):
		defer f.bindArguments(test)()
		f.blame(test.Func.Body, outcome, why)
	default:
		f.refuse(test, why, 0)
	}
}

// worthNaming picks among alternatives that have all failed. Where some are defs or have parts, as in
// `c is instant or own_time`, the last of those is the rule and the others are its exceptions.
func (g *generator) worthNaming(test *model.Node) []*model.Node {
	var all, main []*model.Node
	var add func(*model.Node)
	add = func(n *model.Node) {
		_, isWritten := g.model.Facts[n]
		if n.Op == test.Op && !isWritten {
			add(n.Args[0])
			add(n.Args[1])
			return
		}
		all = append(all, n)
		if n.Op == model.Call || !isWritten && (n.Op == model.And || n.Op == model.Or) {
			main = append(main, n)
		}
	}
	add(test)
	if main != nil {
		return main[len(main)-1:]
	}
	return all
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

func (f *function) refuse(test *model.Node, why blamed, ability bc.Addr) {
	reason := bc.Reason{Kind: why.Kind, Site: diag.Site(why.Pos), Rules: why.Rules, Facts: why.facts, Amounts: why.amounts}
	if !why.Cited {
		reason.Rules = rulesBehind(test, reason.Rules)
	}
	f.out.Reasons = append(f.out.Reasons, reason)
	f.emitK(bc.Refuse, 0, ability, 0, int32(len(f.out.Reasons)-1))
}
