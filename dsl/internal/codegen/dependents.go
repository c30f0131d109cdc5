package codegen

import (
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// dependents says, for each thing that can change, which bits of Layout.Dirty to set.
type dependents struct {
	fields map[*model.Field]int64
	zones  []int64
	phases int64
	// For each verb: the bits whose prohibitions are noted, and whether those read derived stats.
	verbs        map[*model.Func]int64
	derivedVerbs map[*model.Func]bool
}

// stateRuleIndex is shared by several rules if there are very many, which only costs time.
func stateRuleIndex(rule int) int { return 1 + rule%62 }

func stateRuleBit(rule int) int64 { return 1 << stateRuleIndex(rule) }

func (g *generator) findDependents() {
	g.dirty = dependents{fields: map[*model.Field]int64{}, zones: make([]int64, len(g.model.Zones)), verbs: map[*model.Func]int64{}, derivedVerbs: map[*model.Func]bool{}}
	derived := int64(bc.DirtyStats)
	for i, rule := range g.model.StateRules {
		if g.noteReads(stateRuleBit(i), rule.Test) {
			derived |= stateRuleBit(i)
		}
	}
	for _, a := range g.live.Abilities {
		if a.Role != bc.RoleLayer {
			continue
		}
		g.noteReads(derived, a.Body)
		g.noteZones(derived, func(zone *model.Zone) bool { return a.Zones>>zone.ID&1 != 0 })
	}
}

func (g *generator) noteZones(bits int64, read func(*model.Zone) bool) {
	for _, zone := range g.model.Zones[1:] {
		if read(zone) {
			g.dirty.zones[zone.ID] |= bits
		}
	}
}

// noteReads marks all that some code reads, and reports whether that includes derived stats.
func (g *generator) noteReads(bits int64, code *model.Node) (derived bool) {
	everywhere := func() { g.noteZones(bits, func(*model.Zone) bool { return true }) }
	bounded := map[*model.Node]bool{} // "all objects" that only filters another set
	model.Reach(func(n *model.Node) {
		switch n.Op {
		case model.Get:
			if g.dirty.fields[n.Field] |= bits; n.Type.Wide() {
				everywhere()
			}
			derived = derived || g.live.Derived[n.Field]
		case model.Place, model.Family, model.Everywhere:
			g.dirty.zones[n.Zone.ID] |= bits
		case model.InPlay:
			g.noteZones(bits, func(zone *model.Zone) bool { return zone.InPlay })
		case model.Intersect:
			bounded[source(n.Args[0])] = true
		case model.During:
			g.dirty.phases |= bits
		case model.All:
			if !bounded[n] {
				everywhere()
			}
		case model.Contents:
			if n.Args[0].Op != model.Place {
				everywhere()
			}
		case model.Instr:
			switch n.Code {
			case bc.Exists, bc.Follow, bc.ZoneOf, bc.Room, bc.Link, bc.Newest, bc.Oldest, bc.InOrder:
				everywhere()
			case bc.Controller:
				derived = derived || g.live.ControlDerived
			case bc.NextPlayer, bc.PreviousPlayer:
				g.dirty.fields[g.model.Core.Players] |= bits
			}
		}
		if n.Op == model.Allowed {
			derived = g.noteProhibitions(bits, n.Func) || derived
		}
		// Whether an ability can be used may depend on anything.
		if n.Op == model.Instr && (n.Code == bc.Usable || n.Code == bc.AbilityOf || n.Code == bc.Abilities) {
			everywhere()
			for _, field := range g.live.Fields {
				g.dirty.fields[field] |= bits
			}
			g.dirty.phases |= bits
		}
	}, code)
	return derived
}

// noteProhibitions marks what decides whether a verb is forbidden.
func (g *generator) noteProhibitions(bits int64, verb *model.Func) (derived bool) {
	if g.dirty.verbs[verb]&bits == bits {
		return g.dirty.derivedVerbs[verb]
	}
	g.dirty.verbs[verb] |= bits
	g.dirty.derivedVerbs[verb] = true // for a prohibition that asks about its own verb
	for _, a := range g.live.Abilities {
		if a.Role != bc.RoleForbid || a.Event != verb {
			continue
		}
		g.noteZones(bits, func(zone *model.Zone) bool { return a.Zones>>zone.ID&1 != 0 })
		derived = g.noteReads(bits, a.Match) || derived || g.abilitiesVary() || a.Keyword != nil && g.live.Derived[a.Keyword]
		if a.Once != nil {
			g.dirty.fields[a.Once] |= bits
		}
	}
	g.dirty.derivedVerbs[verb] = derived
	return derived
}

// source is what a chain of filters starts from.
func source(n *model.Node) *model.Node {
	for n.Op == model.Filter {
		n = n.Args[0]
	}
	return n
}

func (f *function) markDirty(bits int64) {
	if bits != 0 {
		f.emit(bc.Or, f.layout.Dirty, f.layout.Dirty, f.constant(bits))
	}
}
