package model

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Routine is a piece of code that runs as a whole: a function, an ability, a phase or a state rule.
type Routine struct {
	Func    *Func // also of a phase
	Ability *Ability
	Phase   *Phase
	Rule    *StateRule
	Parts   []*Node
	// Steps are those of its nodes that can act, name a value, loop or start other code. They are few,
	// and a search of all the nodes of a large pool is slow.
	Steps []*Node
	// Live is false for a verb or a lasting effect that only scenarios use, or nothing does.
	Live bool
}

// Walk visits all of a routine's code, but not what it calls.
func (r *Routine) Walk(visit func(*Node)) {
	for _, part := range r.Parts {
		part.Walk(visit)
	}
}

// Routines lists the game's code, without its decks and scenarios.
func (p *Program) Routines(live Live) []*Routine {
	var routines []*Routine
	isLive := make([]bool, len(p.Abilities))
	for _, a := range live.Abilities {
		isLive[a.ID] = true
	}
	for _, a := range p.Abilities[1:] {
		routines = append(routines, &Routine{Ability: a, Parts: a.Parts(), Live: isLive[a.ID]})
	}
	for _, phase := range p.Phases[1:] {
		routines = append(routines, &Routine{Func: phase.Func, Phase: phase, Parts: []*Node{phase.Begin, phase.Func.Body, phase.End}, Live: true})
	}
	for _, rule := range p.StateRules {
		routines = append(routines, &Routine{Rule: rule, Parts: []*Node{rule.Test, rule.Body}, Live: true})
	}
	seen := map[*Func]bool{}
	add := func(f *Func) {
		if !seen[f] {
			seen[f] = true
			routines = append(routines, &Routine{Func: f, Parts: f.Parts(), Live: f.Sort == Pure || live.Callers[f] > 0})
		}
	}
	for _, f := range slices.Concat(p.Verbs, p.Measures, p.Invariants) {
		add(f)
	}
	for _, rule := range p.DeckRules {
		add(rule.Func)
	}
	for i := 0; i < len(routines); i++ { // it grows
		r := routines[i]
		r.Walk(func(n *Node) {
			if n.Func != nil {
				add(n.Func)
			}
			if n.isStep() {
				r.Steps = append(r.Steps, n)
			}
		})
	}
	return routines
}

func (n *Node) isStep() bool {
	switch n.Op {
	case Do, Ask, Spawn, RunPhase, CheckState, Let, Assign, Change, While, Instr, InstrOn:
		return true
	}
	return false
}

// Is reports whether n is the given instruction of the runtime.
func (n *Node) Is(code bc.Op) bool { return (n.Op == Instr || n.Op == InstrOn) && n.Code == code }

// Conjuncts lists the conditions that n joins with `and`. n may be nil.
func (n *Node) Conjuncts() []*Node {
	switch {
	case n == nil:
		return nil
	case n.Op == And:
		return append(n.Args[0].Conjuncts(), n.Args[1].Conjuncts()...)
	}
	return []*Node{n}
}

// Wraps reports whether a function's own body has the given instruction, as the prelude's natives do.
func (f *Func) Wraps(code bc.Op) bool {
	return f.Body.Has(func(n *Node) bool { return n.Is(code) })
}

// Card is the card that an ability is printed on, or nil.
func (a *Ability) Card() *Definition {
	if a.Owner == nil || a.Owner.Zone != nil {
		return nil
	}
	return a.Owner
}

// IsCard tells a card from the pattern for an item or a lasting effect.
func (p *Program) IsCard(d *Definition) bool { return p.Core.CardKinds>>d.Kind.ID&1 != 0 }
