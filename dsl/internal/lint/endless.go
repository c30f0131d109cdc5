package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var endless = Check{
	Code: "endless",
	Doc: `A game, a phase or a loop that cannot end: a 'while' that nothing leaves, in which nothing changes its
condition or ends the game; or a state rule that changes nothing that it tests.

It asks only whether there is a way out, not whether play ever takes it.`,
	Run: func(p *Pass) {
		e := &endings{Pass: p, ways: map[wayOut]func(typed.Node) bool{}}
		for _, r := range p.Routines {
			if r.Rule != nil && !e.canStop(r.Rule.Test, r.Rule.Body) {
				p.Warnf(r.Rule.Pos, "this state rule changes nothing that it tests, so once it applies, it applies for ever")
			}
			for _, n := range r.Steps {
				loop, ok := n.(*typed.While)
				if !ok || !r.Live || breaks(loop.Body) || returns(loop.Body) {
					continue
				}
				if !code.Acts(loop.Test) && !e.canStop(loop.Test, loop.Body) {
					e.report(r, loop)
				}
			}
		}
	},
}

type endings struct {
	*Pass
	// ways says for each whether some code can lead to it, and is filled when first needed.
	ways map[wayOut]func(typed.Node) bool
}

// wayOut is a change to a variable, or to some aspects of the state. With neither, it is the end of the game.
type wayOut struct {
	variable *typed.Field
	aspects  bc.Aspects
}

// canStop reports whether running a body again and again can make a test false, or end the game.
func (e *endings) canStop(test typed.Expr, body *typed.Block) bool {
	var ways []wayOut
	code.Reach(func(n typed.Node) {
		if way := (wayOut{code.FieldRead(n), e.Reads(n)}); way != (wayOut{}) && !slices.Contains(ways, way) {
			ways = append(ways, way)
		}
	}, test)
	counts := code.Has(body, func(n typed.Node) bool {
		_, local := code.Assigned(n)
		return local != nil && code.Mentions(test, local)
	})
	fixed, isFixed := test.(*typed.Const)
	// A counter that is never counted is a mistake even where the game could end meanwhile.
	if isFixed || len(ways) > 0 {
		ways = append(ways, wayOut{})
	}
	return counts || isFixed && typed.Ordinal(fixed.Value) == 0 || slices.ContainsFunc(ways, func(way wayOut) bool {
		if e.ways[way] == nil {
			e.ways[way] = e.Flow.leadsTo(func(n typed.Node) bool { return e.takes(n, way) })
		}
		return e.ways[way](body)
	})
}

func (e *endings) takes(step typed.Node, way wayOut) bool {
	variable, _ := code.Assigned(step)
	_, isCall := step.(*typed.Do)
	switch {
	case way == wayOut{}:
		return code.IsNative(step, "end_game")
	case variable != nil && (variable.Field == way.variable || way.aspects == bc.Everything):
		return true
	case isCall:
		return way.aspects&bc.StateHistory != 0 // it may be, or lead to, an event that is remembered
	case way.variable != nil && way.variable.Period != nil && code.IsNative(step, "run_phase"):
		return true
	}
	return e.Writes(step)&way.aspects != 0
}

func (e *endings) report(r *code.Routine, loop *typed.While) {
	if _, isFixed := loop.Test.(*typed.Const); !isFixed {
		e.Warnf(loop.Pos(), "once this loop starts it cannot end: nothing in it changes its condition")
		return
	}
	if isOwn(loop.Pos()) {
		what := "this loop"
		if r.Phase != nil {
			what = "the phase '" + r.Phase.Name.Text + "'"
		}
		e.Warnf(loop.Pos(), "%s cannot end: nothing in the loop breaks, returns or ends the game", what)
	} else if r.Phase != nil && e.Flow.runs(r) {
		notes := []diag.Note{{Pos: loop.Pos(), Message: "it goes round here"}}
		for _, rule := range e.uncheckedRules() {
			message := "the state rule '" + rule.Name + "' never applies, because nothing says 'check_state'"
			notes = append(notes, diag.Note{Pos: rule.Pos, Message: message})
		}
		e.Warnf(e.Source.title, "this game cannot end: nothing that it runs leads to 'end_game'").Related = notes
	}
}
