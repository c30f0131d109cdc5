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
	vertices []vertex // by routine; that of an event leads to its code and to its listeners
	phases   map[*typed.Phase]*vertex
	// The runtime picks among these.
	hooks, stateRules, anyPhase *vertex
	running                     []bool
}

type vertex struct {
	index   int
	in, out []*vertex
}

func newFlow(g *code.Game) *flow {
	n := len(g.Routines)
	f := &flow{game: g, vertices: make([]vertex, n+4), phases: map[*typed.Phase]*vertex{}}
	for i := range f.vertices {
		f.vertices[i].index = i
	}
	start := &f.vertices[n]
	f.hooks, f.stateRules, f.anyPhase = &f.vertices[n+1], &f.vertices[n+2], &f.vertices[n+3]
	for _, r := range g.Routines {
		if r.Phase != nil {
			f.phases[r.Phase] = &f.vertices[r.Index]
		}
	}
	for _, r := range g.Routines {
		v := &f.vertices[r.Index]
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
	for _, do := range g.Start {
		f.setsOff(do, start.link)
	}
	f.running = f.spread([]*vertex{start}, func(v *vertex) []*vertex { return v.out })
	return f
}

func (v *vertex) link(to *vertex) { v.out, to.in = append(v.out, to), append(to.in, v) }

func (f *flow) of(fn *typed.Func) *vertex { return &f.vertices[f.game.Routine(fn).Index] }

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
	f.game.Starts(n, func(r *code.Routine) { yield(&f.vertices[r.Index]) })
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

// spread marks, by index, all that can be reached from some vertices.
func (f *flow) spread(from []*vertex, next func(*vertex) []*vertex) []bool {
	seen := make([]bool, len(f.vertices))
	for len(from) > 0 {
		v := from[len(from)-1]
		if from = from[:len(from)-1]; !seen[v.index] {
			seen[v.index], from = true, append(from, next(v)...)
		}
	}
	return seen
}

// runs reports whether a game can get to a routine.
func (f *flow) runs(r *code.Routine) bool { return f.running[r.Index] }

func (f *flow) checksState() bool { return f.running[f.stateRules.index] }

// leadsTo returns a test of whether some code can lead to a step of a given sort.
func (f *flow) leadsTo(is func(typed.Node) bool) func(typed.Node) bool {
	var sources []*vertex
	for _, r := range f.game.Routines {
		if slices.ContainsFunc(r.Steps, is) {
			sources = append(sources, &f.vertices[r.Index])
		}
	}
	leading := f.spread(sources, func(v *vertex) []*vertex { return v.in })
	var leads func(typed.Node) bool
	leads = func(n typed.Node) bool {
		found := is(n) || slices.ContainsFunc(f.game.Implied(n), func(do *typed.Do) bool { return leads(do) })
		f.setsOff(n, func(v *vertex) { found = found || leading[v.index] })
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
