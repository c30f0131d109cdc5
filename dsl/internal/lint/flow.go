package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// flow is the graph of what can set off what. It knows no values, so it errs towards "can".
type flow struct {
	game     *code.Game
	vertices map[*code.Routine]*vertex // that of an event leads to its code and to its listeners
	phases   map[*typed.Phase]*vertex
	// The runtime picks among these.
	hooks, stateRules, anyPhase *vertex
	running                     map[*vertex]bool
}

type vertex struct{ in, out []*vertex }

func newFlow(g *code.Game) *flow {
	f := &flow{
		game: g, vertices: map[*code.Routine]*vertex{}, phases: map[*typed.Phase]*vertex{},
		hooks: &vertex{}, stateRules: &vertex{}, anyPhase: &vertex{},
	}
	for _, r := range g.Routines {
		if f.vertices[r] = new(vertex); r.Phase != nil {
			f.phases[r.Phase] = f.vertices[r]
		}
	}
	for _, r := range g.Routines {
		v := f.vertices[r]
		switch {
		case r.Phase != nil:
			f.anyPhase.link(v)
		case r.Rule != nil:
			f.stateRules.link(v)
		case r.Ability == nil || !r.Live:
		case r.Ability.Pattern != nil:
			f.of(r.Ability.Pattern.Event).link(v)
		case r.Ability.Role == bc.RoleHook:
			f.hooks.link(v)
		}
		for _, n := range r.Steps {
			f.setsOff(n, v.link)
		}
	}
	start := &vertex{}
	for _, do := range g.Start {
		f.setsOff(do, start.link)
	}
	f.running = spread([]*vertex{start}, func(v *vertex) []*vertex { return v.out })
	return f
}

func (v *vertex) link(to *vertex) { v.out, to.in = append(v.out, to), append(to.in, v) }

func (f *flow) of(fn *typed.Func) *vertex { return f.vertices[f.game.Routine(fn)] }

// setsOff gives what one node can start.
func (f *flow) setsOff(n typed.Node, yield func(*vertex)) {
	switch n := n.(type) {
	case *typed.Do:
		if n.Verb == f.game.Core.IsLooping {
			return // the end of a loop is no way to end a game
		}
		if n.Verb == f.game.Core.Run {
			f.runsPhase(n.Arg(0).Value, yield)
		}
	case *typed.Native:
		switch n.Name {
		case "check_state":
			yield(f.stateRules)
		case "prepare", "perform":
			yield(f.hooks)
		}
	}
	f.game.Starts(n, func(r *code.Routine) { yield(f.vertices[r]) })
}

func (f *flow) runsPhase(phase typed.Expr, yield func(*vertex)) {
	named, ok := phase.(*typed.Const)
	if !ok {
		yield(f.anyPhase)
	} else if phase, ok := named.Value.(*typed.Phase); ok {
		for _, phase := range phase.WithAttached() {
			yield(f.phases[phase])
		}
	}
}

func spread(from []*vertex, next func(*vertex) []*vertex) map[*vertex]bool {
	seen := map[*vertex]bool{}
	for len(from) > 0 {
		v := from[len(from)-1]
		if from = from[:len(from)-1]; !seen[v] {
			seen[v], from = true, append(from, next(v)...)
		}
	}
	return seen
}

// runs reports whether a game can get to a routine.
func (f *flow) runs(r *code.Routine) bool { return f.running[f.vertices[r]] }

func (f *flow) checksState() bool { return f.running[f.stateRules] }

// leadsTo returns a test of whether some code can lead to a step of a given sort.
func (f *flow) leadsTo(is func(typed.Node) bool) func(typed.Node) bool {
	var sources []*vertex
	for r, v := range f.vertices {
		if slices.ContainsFunc(r.Steps, is) {
			sources = append(sources, v)
		}
	}
	leading := spread(sources, func(v *vertex) []*vertex { return v.in })
	var leads func(typed.Node) bool
	leads = func(n typed.Node) bool {
		found := is(n) || slices.ContainsFunc(f.game.Implied(n), func(do *typed.Do) bool { return leads(do) })
		f.setsOff(n, func(v *vertex) { found = found || leading[v] })
		return found
	}
	return func(n typed.Node) bool { return code.Has(n, leads) }
}

// reaches is a test of code and of the functions that it calls, which remembers its answers.
type reaches struct {
	is    func(typed.Node) bool
	known map[*typed.Func]bool
}

func reaching(is func(typed.Node) bool) reaches { return reaches{is, map[*typed.Func]bool{}} }

func reachingNative(name string) reaches {
	return reaching(func(n typed.Node) bool { return code.IsNative(n, name) })
}

func (r reaches) in(n typed.Node) bool {
	return code.Has(n, func(n typed.Node) bool { return r.is(n) || r.inFunc(code.Callee(n)) })
}

func (r reaches) inFunc(f *typed.Func) bool {
	found, ok := r.known[f]
	if !ok && f != nil {
		code.Reach(func(n typed.Node) { found = found || r.is(n) }, slices.Collect(f.Parts())...)
		r.known[f] = found
	}
	return found
}
