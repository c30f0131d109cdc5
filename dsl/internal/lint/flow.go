package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// flow is the graph of what can set off what. It knows no values, so it errs towards "can".
type flow struct {
	program  *model.Program
	vertices []*vertex
	funcs    map[*model.Func]*vertex // each leads to the function's code and its listeners
	spawned  map[*model.Ability]*vertex
	// The runtime picks among these.
	hooks, stateRules, phases *vertex
	running                   map[*vertex]bool
}

type vertex struct {
	routine *model.Routine // nil for a junction
	in, out []*vertex
}

func newFlow(p *model.Program, routines []*model.Routine) *flow {
	f := &flow{program: p, funcs: map[*model.Func]*vertex{}, spawned: map[*model.Ability]*vertex{}, hooks: &vertex{}, stateRules: &vertex{}, phases: &vertex{}}
	for _, r := range routines {
		v := &vertex{routine: r}
		if f.vertices = append(f.vertices, v); r.Func != nil {
			f.funcs[r.Func] = v
		} else if r.Ability != nil && r.Ability.Owner != nil && r.Ability.Owner.Zone != nil {
			f.spawned[r.Ability] = v
		}
	}
	for _, v := range f.vertices {
		switch r := v.routine; {
		case r.Phase != nil:
			f.phases.link(v)
		case r.Rule != nil:
			f.stateRules.link(v)
		case r.Ability == nil || !r.Live:
		case r.Ability.Event != nil:
			f.funcs[r.Ability.Event].link(v)
		case r.Ability.Role == bc.RoleHook:
			f.hooks.link(v)
		}
		for _, n := range v.routine.Steps {
			f.setsOff(n, v.link)
		}
	}
	start := &vertex{}
	p.Core.Main.Walk(func(n *model.Node) { f.setsOff(n, start.link) })
	f.running = spread([]*vertex{start}, func(v *vertex) []*vertex { return v.out })
	return f
}

func (v *vertex) link(to *vertex) { v.out, to.in = append(v.out, to), append(to.in, v) }

// setsOff gives what one node can start.
func (f *flow) setsOff(n *model.Node, yield func(*vertex)) {
	switch {
	case n.Op == model.Do && n.Func != f.program.Core.IsLooping.Func: // the end of a loop is no way to end a game
		if yield(f.funcs[n.Func]); n.Func != f.runVerb() {
			break
		}
		if phase := n.Args[0]; phase.Op != model.Const {
			yield(f.phases)
		} else if phase.Int != 0 {
			yield(f.funcs[f.program.Phases[phase.Int].Func])
		}
	case n.Op == model.Ask:
		for _, action := range n.Menu.Actions {
			yield(f.funcs[action])
		}
	case n.Op == model.Spawn:
		for _, a := range n.Definition.Abilities {
			yield(f.spawned[a])
		}
	case n.Op == model.CheckState:
		yield(f.stateRules)
	case n.Is(bc.Perform) || n.Is(bc.Prepare):
		yield(f.hooks)
	}
}

// runVerb is the prelude's `run`, with which every game starts.
func (f *flow) runVerb() *model.Func {
	n := f.program.Core.Main
	for n.Op != model.Do {
		n = n.Args[0]
	}
	return n.Func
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

// runs reports whether a game can get to a verb or a phase.
func (f *flow) runs(fn *model.Func) bool { return f.running[f.funcs[fn]] }

// leadsTo returns a test of whether some code can lead to a step of a given sort.
func (f *flow) leadsTo(is func(*model.Node) bool) func(code *model.Node) bool {
	var sources []*vertex
	for _, v := range f.vertices {
		if slices.ContainsFunc(v.routine.Steps, is) {
			sources = append(sources, v)
		}
	}
	leading := spread(sources, func(v *vertex) []*vertex { return v.in })
	return func(code *model.Node) bool {
		return code.Has(func(n *model.Node) bool {
			found := is(n)
			f.setsOff(n, func(v *vertex) { found = found || leading[v] })
			return found
		})
	}
}

// reaches is a test of code and of the functions that it calls, which remembers its answers.
type reaches struct {
	is    func(*model.Node) bool
	known map[*model.Func]bool
}

func reaching(is func(*model.Node) bool) reaches { return reaches{is, map[*model.Func]bool{}} }

func (r reaches) in(code *model.Node) bool {
	return code.Has(func(n *model.Node) bool {
		if r.is(n) {
			return true
		}
		if n.Func == nil || n.Op == model.Recall {
			return false
		}
		found, ok := r.known[n.Func]
		if !ok {
			model.Reach(func(n *model.Node) { found = found || r.is(n) }, n.Func.Parts()...)
			r.known[n.Func] = found
		}
		return found
	})
}
