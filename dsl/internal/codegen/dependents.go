package codegen

import (
	"math/bits"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Each state rule has a bit of Layout.Dirty, and the continuous effects have one. This file finds what
// each of them reads, from the rows of the operations in its code, so that a write sets only the bits
// of its readers. Where an operand names the zone, the variable or the event, only that one counts.
// Whatever reads a derived value also reads all that the continuous effects do.

// readers has, for each thing that can change, the bits to set. Those of whole aspects are in the layout.
type readers struct {
	fields map[*model.Field]int64
	zones  []int64
	phases int64
}

// stateRuleIndex is shared by several rules if there are very many, which only costs time.
func stateRuleIndex(rule int) int { return 1 + rule%62 }

func stateRuleBit(rule int) int64 { return 1 << stateRuleIndex(rule) }

// reading is what some code reads.
type reading struct {
	*generator
	aspects bc.Aspects // those that no operand narrows
	fields  map[*model.Field]bool
	zones   bc.Bits
	phases  bool
	verbs   map[*model.Func]bool // whose prohibitions count already
}

func (g *generator) newReading() *reading {
	return &reading{generator: g, fields: map[*model.Field]bool{}, verbs: map[*model.Func]bool{}}
}

func (g *generator) findReaders() {
	g.readers = readers{fields: map[*model.Field]int64{}, zones: make([]int64, len(g.model.Zones))}
	if g.out.Reference {
		g.readAspects()
		return
	}
	derived := int64(bc.DirtyStats)
	for i, rule := range g.model.StateRules {
		r := g.newReading()
		r.code(rule.Test)
		if r.markAs(stateRuleBit(i)); r.aspects&g.derivedAspects() != 0 {
			derived |= stateRuleBit(i)
		}
	}
	effects := g.newReading()
	for _, a := range g.live.Abilities {
		if a.Role == bc.RoleLayer {
			effects.ability(a, a.Body)
			effects.aspects |= bc.StateDefinition | g.derivedAspects() // what they start from
			effects.formulas()
		}
	}
	effects.markAs(derived)
}

// readAspects is for the reference mode, in which every state rule is always tested, and any write at
// all makes the stats stale. There the other bits tell which aspects an instruction has written.
func (g *generator) readAspects() {
	marks := func(aspect bc.Aspects) int64 { return int64(aspect)<<1 | bc.DirtyStats }
	for aspect := range g.layout.Readers {
		g.layout.Readers[aspect] = marks(1 << aspect)
	}
	for zone := range g.readers.zones {
		g.readers.zones[zone] = marks(bc.StateZones)
	}
	for _, field := range g.live.Fields {
		g.readers.fields[field] = bc.DirtyStats
		if field.Holder == model.OfObject {
			g.readers.fields[field] = marks(bc.StateVariables)
		}
	}
	g.readers.phases = bc.DirtyStats
}

// derivedAspects are those that continuous effects can change in this game.
func (g *generator) derivedAspects() bc.Aspects {
	if g.live.ControlDerived {
		return bc.StateStats | bc.StateControl
	}
	return bc.StateStats
}

func (r *reading) markAs(readers int64) {
	for aspects := r.aspects &^ bc.StateStats; aspects != 0; aspects &= aspects - 1 {
		r.layout.Readers[bits.TrailingZeros16(uint16(aspects))] |= readers
	}
	for zone := range r.readers.zones {
		if r.aspects&bc.StateZones != 0 || r.zones.Has(zone) {
			r.readers.zones[zone] |= readers
		}
	}
	for _, field := range r.live.Fields {
		if r.aspects&bc.StateVariables != 0 || r.fields[field] || r.aspects&bc.StatePlayers != 0 && field == r.model.Core.Players {
			r.readers.fields[field] |= readers
		}
	}
	// An operation that states nothing may read the phases too; its abilities have been narrowed.
	if r.phases || r.aspects|bc.StateAbilities == bc.Everything {
		r.readers.phases |= readers
	}
}

// row adds what an operation reads. It leaves out the aspect that an operand narrows, and reports
// whether the operation reads that.
func (r *reading) row(op bc.Op, narrowed bc.Aspects) bool {
	reads := op.Row().Reads()
	r.aspects |= reads &^ narrowed
	return reads&narrowed != 0
}

func (r *reading) code(code *model.Node) {
	bounded := map[*model.Node]bool{} // "all objects" that only filters something else
	model.ReachPure(func(n *model.Node) {
		switch n.Op {
		case model.Intersect:
			bounded[source(n.Args[0])] = true
		case model.Member:
			bounded[source(n.Args[1])] = true
		case model.All:
			if !bounded[n] {
				r.aspects |= bc.StateZones
			}
		default:
			r.node(n)
		}
	}, code)
}

// source is what a chain of filters starts from.
func source(n *model.Node) *model.Node {
	for n.Op == model.Filter {
		n = n.Args[0]
	}
	return n
}

func (r *reading) node(n *model.Node) {
	if op, ok := opcodeOf(n); ok && n.Op != model.End {
		if r.row(op, bc.StateAbilities) {
			r.holders()
		}
		return
	}
	switch n.Op {
	case model.Get:
		r.field(n)
	case model.Contents:
		r.contents(bc.Contents, n.Args[0])
	case model.End:
		r.contents(n.Row.Opcode(), n.Args[0])
	case model.Everywhere:
		r.zones = r.zones.Union(bc.BitsOf(n.Zone.ID))
	case model.InPlay:
		r.zones = r.zones.Union(r.zonesInPlay())
	case model.During:
		r.phases = true
	case model.IsKind:
		r.row(bc.JumpKind, 0)
	case model.Collect:
		if n.Type.Wide() {
			r.row(bc.Single, 0)
		}
	case model.Recall:
		r.row(bc.Recall, 0)
	case model.Allowed:
		if r.row(bc.Forbidden, bc.StateAbilities) {
			r.prohibitions(n.Func)
		}
	default:
		if !n.Op.Structural() {
			r.aspects = bc.Everything
		}
	}
}

func (r *reading) field(n *model.Node) {
	s := r.storage[n.Field]
	if s.kind == bc.InGame || s.kind == bc.InPlayer {
		r.fields[n.Field] = true // it is the operand itself
	} else if r.row(r.loadOpcode(n), bc.StateVariables) {
		r.fields[n.Field] = true
	}
	if r.live.Formulas[n.Field] {
		r.formulas()
	}
	if s.kind == bc.InFlag && n.Field.Printed {
		r.row(bc.Refresh, 0)
	}
	if n.Type.Wide() {
		r.row(bc.Prune, 0)
	}
}

// formulas adds the parameters that printed stats depend on, and the variables that hold those stats.
func (r *reading) formulas() {
	for _, param := range r.model.FormulaParams {
		r.fields[param] = true
	}
	if reprint := r.model.Reprint; reprint != nil {
		// These are written just after, and the test of a `while` can derive stats in between.
		for _, assignment := range reprint.Body.Args {
			r.fields[assignment.Args[0].Field] = true
		}
	}
}

func (r *reading) contents(op bc.Op, zone *model.Node) {
	switch {
	case !r.row(op, bc.StateZones):
	case zone.Op == model.Place:
		r.zones = r.zones.Union(bc.BitsOf(zone.Zone.ID))
	default:
		r.aspects |= bc.StateZones
	}
}

// holders adds what decides which abilities an object has.
func (r *reading) holders() { r.aspects |= bc.StateDefinition | bc.StateStats }

// ability adds what decides whether an ability works, and what its code reads.
func (r *reading) ability(a *model.Ability, code *model.Node) {
	r.holders()
	r.zones = r.zones.Union(a.Zones)
	if a.Once != nil {
		r.fields[a.Once] = true
	}
	if a.You != nil && code.Mentions(a.You) {
		r.row(bc.Controller, 0)
	}
	for _, local := range capturesOf(a) {
		// A lasting effect's own cards are left out: one that leaves is no longer changed anyway.
		if local.Type.Wide() && (a.Owner == nil || local != a.Owner.Subjects) {
			r.row(bc.Prune, 0)
		}
	}
	r.code(code)
}

func (r *reading) prohibitions(verb *model.Func) {
	if r.verbs[verb] {
		return
	}
	r.verbs[verb] = true
	for _, a := range r.live.Abilities {
		if a.Role == bc.RoleForbid && a.Event == verb {
			r.ability(a, a.Match)
		}
	}
}

func (g *generator) zonesInPlay() bc.Bits {
	var zones []int
	for _, zone := range g.model.Zones[1:] {
		if zone.InPlay {
			zones = append(zones, zone.ID)
		}
	}
	return bc.BitsOf(zones...)
}

// markDirty is for what is plain memory: the variables of the game and of players, and the phases.
func (f *function) markDirty(readers int64) {
	if readers != 0 {
		f.emit(bc.Or, f.layout.Dirty, f.layout.Dirty, f.constant(readers))
	}
}
