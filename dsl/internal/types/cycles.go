package types

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/typed"
)

// Whether a verb can be done is decided by its requirements, which may ask the same of other verbs,
// directly or through defs. Defs may use one another in a circle, but a circle that passes through a
// `can` has no answer. Such a `can` is an edge inside a strongly connected component of the graph of
// these uses, and Tarjan's algorithm finds the components in one search.

// use is a call of a def, or a `can`.
type use struct {
	node   typed.Node
	callee *typed.Func
}

type vertex struct {
	uses       []use
	order, low int
	component  *vertex // its first vertex; nil while the search is still inside it
}

type useGraph struct {
	vertices map[*typed.Func]*vertex
	open     []*vertex
}

func checkCycles(program *typed.Program, errs *diag.List) {
	g := &useGraph{vertices: map[*typed.Func]*vertex{}}
	reported := map[*vertex]bool{}
	for _, f := range slices.Concat(program.Verbs, program.Defs) {
		v := g.visit(f)
		for _, u := range v.uses {
			if u.callee.Sort != typed.Def && g.vertices[u.callee].component == v.component && !reported[v.component] {
				reported[v.component] = true
				errs.NewErrorf(u.node.Pos(), "cycle", "whether '%s' can be done depends on whether it can be done", u.callee.Name)
			}
		}
	}
}

func (g *useGraph) visit(f *typed.Func) *vertex {
	if v := g.vertices[f]; v != nil {
		return v
	}
	v := &vertex{uses: usesOf(f), order: len(g.vertices), low: len(g.vertices)}
	start := len(g.open)
	g.vertices[f], g.open = v, append(g.open, v)
	for _, u := range v.uses {
		if next := g.visit(u.callee); next.component == nil {
			v.low = min(v.low, next.low)
		}
	}
	if v.low == v.order {
		for _, member := range g.open[start:] {
			member.component = v
		}
		g.open = g.open[:start]
	}
	return v
}

// usesOf looks at a def's code, or at a verb's requirements. `can` does not ask for an action's.
func usesOf(f *typed.Func) (uses []use) {
	code := f.Clauses
	switch f.Sort {
	case typed.Def:
		code = []typed.Node{f.Value, f.Body}
	case typed.Action:
		code = nil
	}
	for _, part := range code {
		inspectRun(part, func(n typed.Node) {
			if callee, _ := calledBy(n); callee != nil {
				uses = append(uses, use{n, callee})
			}
		})
	}
	return uses
}
