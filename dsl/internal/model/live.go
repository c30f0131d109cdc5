package model

// Live is the part of a program that some game or scenario can run.
type Live struct {
	Abilities []*Ability
	// Caused holds the verbs that are done, and the actions that are offered.
	Caused map[*Func]bool
}

// Live follows the game, its cards and its rules to all that they can set off. Scenarios
// count only if asked for.
func (p *Program) Live(withScenarios bool) Live {
	live := Live{Caused: map[*Func]bool{}}
	found := make([]bool, len(p.Abilities))
	roots := []*Node{p.Core.Main, p.Core.ResolveUrgent}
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
			switch n.Op {
			case Do:
				live.Caused[n.Func] = true
			case Ask:
				for _, action := range n.Menu.Actions {
					live.Caused[action] = true
				}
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
