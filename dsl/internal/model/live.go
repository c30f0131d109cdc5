package model

import "slices"

// Live is the part of a program that some game or scenario can run.
type Live struct {
	Abilities []*Ability
	// Callers counts the places that call or offer each function.
	Callers map[*Func]int
	Recalls []*Node
}

// Live follows the game, its cards and its rules to all that they can set off. Scenarios
// count only if asked for.
func (p *Program) Live(withScenarios bool) Live {
	live := Live{Callers: map[*Func]int{}}
	seen := map[*Node]bool{}
	found := make([]bool, len(p.Abilities))
	roots := []*Node{p.Core.Main, p.Core.ResolveUrgent, p.Core.IsLooping, p.Core.Evaluation.Body}
	add := func(a *Ability) {
		if !found[a.ID] {
			found[a.ID], roots = true, append(roots, a.Parts()...)
		}
	}
	for _, a := range p.Abilities[1:] {
		if a.Owner == nil || a.Owner.Zone == nil {
			add(a)
		}
	}
	for _, phase := range p.Phases[1:] {
		roots = append(roots, phase.Func.Body, phase.Begin, phase.End)
	}
	for _, rule := range p.StateRules {
		roots = append(roots, rule.Test, rule.Body)
	}
	for _, f := range slices.Concat(p.Measures, p.Invariants) {
		roots = append(roots, f.Body)
	}
	for _, f := range p.Verbs {
		for _, policy := range []*Func{f.Skip, f.Chooser} {
			if policy != nil {
				roots = append(roots, policy.Body)
			}
		}
	}
	for _, rule := range p.DeckRules {
		roots = append(roots, rule.Func.Body)
	}
	for _, zone := range p.Zones {
		if zone.Audience != nil {
			roots = append(roots, zone.Audience.Body)
		}
	}
	for _, scenario := range p.Scenarios {
		for _, f := range scenario.Funcs {
			if withScenarios {
				roots = append(roots, f.Body)
			}
		}
	}
	for len(roots) > 0 {
		batch := roots
		roots = nil
		Reach(func(n *Node) {
			if n.Op != Do && n.Op != Call && n.Op != Ask && n.Op != Spawn && n.Op != Recall || seen[n] {
				return
			}
			switch seen[n] = true; n.Op {
			case Do, Call:
				live.Callers[n.Func]++
			case Ask:
				for _, action := range n.Menu.Actions {
					live.Callers[action]++
				}
			case Recall:
				live.Recalls = append(live.Recalls, n)
			case Spawn:
				for _, a := range n.Definition.Abilities {
					add(a)
				}
			}
		}, batch...)
	}
	for _, a := range p.Abilities[1:] {
		if found[a.ID] {
			live.Abilities = append(live.Abilities, a)
		}
	}
	return live
}
