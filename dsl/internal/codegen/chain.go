package codegen

import (
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Whatever happens after an item has resolved counts as set off by it, until a player makes a real
// choice. That is how a loop through the stack or through state rules is found. But the next round of a
// loop that counts its rounds is that loop's own doing, and a position does not show the count.

// ownRounds returns what starts each round of such a loop outside the chain of the round before.
func (f *function) ownRounds(body *model.Node) (startRound func()) {
	if len(f.live.Abilities) == 0 || !f.reaches(body, f.performs, performsItem) {
		return func() {}
	}
	outer := f.registers(1)
	f.emit(bc.Copy, outer, f.layout.Chain, 0)
	return func() { f.emit(bc.Copy, f.layout.Chain, outer, 0) }
}

func countsLocally(n *model.Node) bool {
	return n.Op == model.Assign && n.Args[0].Op == model.LocalRef && n.Args[0].Type.Base == bc.Int
}

func performsItem(n *model.Node) bool {
	op, _ := opcodeOf(n)
	return n.Op == model.RunPhase || op == bc.Perform
}

// reaches reports whether some code, or a verb that it does, has a node that passes a test. known keeps
// the answers for that test. A verb that does itself is taken to pass.
func (g *generator) reaches(code *model.Node, known map[*model.Func]bool, test func(*model.Node) bool) bool {
	inside := func(fn *model.Func) bool {
		if _, ok := known[fn]; !ok {
			known[fn] = true
			known[fn] = g.reaches(fn.Body, known, test) || g.reaches(fn.Then, known, test) || fn.Offer != nil && g.reaches(fn.Offer.Pay, known, test)
		}
		return known[fn]
	}
	return code.Has(func(n *model.Node) bool {
		if n.Op == model.Ask {
			for _, action := range n.Menu.Actions {
				if inside(action) {
					return true
				}
			}
		}
		return n.Op == model.Do && inside(n.Func) || test(n)
	})
}

// linkOfStateRules jumps if the rounds of one check of the state rules, of which watch has the
// count so far, are endless. They are a chain of their own.
func (f *function) linkOfStateRules(watch bc.Addr, endless label) {
	outer, looping := f.registers(1), *f.model.Core.IsLooping
	looping.Pos = f.pos
	f.emit(bc.Copy, outer, f.layout.Chain, 0)
	f.emit(bc.Copy, f.layout.Chain, watch, 0)
	f.branch(&looping, true, endless)
	f.emit(bc.Copy, watch, f.layout.Chain, 0)
	f.emit(bc.Copy, f.layout.Chain, outer, 0)
}

// boundCounts finds the numbers that a count of past events may be compared with: all that the code
// around it names. It notes the greatest constant, and returns the variables.
func (g *generator) boundCounts() map[*model.Field]bool {
	fields := map[*model.Field]bool{}
	if len(g.live.Recalls) == 0 {
		return fields
	}
	note := func(n int64) { g.out.CountBound = max(g.out.CountBound, n, -n) }
	visit := func(parts ...*model.Node) {
		counts := false
		model.ReachPure(func(n *model.Node) { counts = counts || n.Op == model.Recall }, parts...)
		if !counts {
			return
		}
		model.ReachPure(func(n *model.Node) {
			if n.Op == model.Const && n.Type == model.Int {
				note(n.Int)
			} else if n.Op == model.Get && n.Type == model.Int {
				fields[n.Field] = true
			}
		}, parts...)
	}
	for _, a := range g.live.Abilities {
		visit(a.Parts()...)
	}
	for _, verb := range g.model.Verbs {
		visit(verb.Parts()...)
	}
	for _, rule := range g.model.StateRules {
		visit(rule.Test, rule.Body)
	}
	for _, phase := range g.model.Phases[1:] {
		visit(phase.Func.Body)
	}
	for id, d := range g.model.Definitions {
		if !g.live.Definitions[id] {
			continue
		}
		for field, words := range d.Printed {
			if fields[field] && len(words) > 0 {
				note(words[0])
			}
		}
	}
	return fields
}
