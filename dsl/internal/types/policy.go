package types

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// checkPolicies reads how competing replacements of each event are ordered.
func (g *game) checkPolicies() {
	for _, e := range g.names.All(resolve.Policies) {
		g.contextOf(e).purely("a replacement policy").policy(e.Decl.Replacements)
	}
}

func (x context) policy(written *syntax.Replacements) {
	p := x.pattern(&written.Pattern, bc.RoleForbid)
	f := p.Event
	if f == nil {
		return
	}
	if p.tests() != nil {
		x.errorf(p.Pos(), "pattern", "a policy is for every '%s'; its pattern can only bind names, as in '?name'", f.Name)
	}
	for _, line := range written.Lines {
		for _, name := range line.Order {
			f.Classes = append(f.Classes, name.Text)
			x.index.DeclareWord(name, resolve.Word{Sort: resolve.SortClass, Event: f}, "")
		}
	}
	policy := &typed.Policy{Rules: x.entry.RuleNumbers(), Pattern: p.Pattern, Claimants: newLocal("claimants", players)}
	for _, line := range written.Lines {
		switch {
		case line.Chooser != nil:
			policy.Chooser = p.inside.bind(policy.Claimants).value(line.Chooser, typed.PlayerType)
		case line.Prevent:
			policy.Skips = append(policy.Skips, typed.Skip{Class: bc.Preventions, If: p.inside.condition(line.SkipIf)})
		case line.Skip != nil:
			skip := typed.Skip{Class: x.classOf(f, *line.Skip), If: p.inside.condition(line.SkipIf)}
			policy.Skips = append(policy.Skips, skip)
		}
	}
	x.program.Policies = append(x.program.Policies, policy)
}

func (g *game) classOf(event *typed.Func, name syntax.Name) int {
	g.index.NoteWord(name, resolve.Word{Sort: resolve.SortClass, Event: event})
	class := slices.Index(event.Classes, name.Text)
	if class < 0 {
		hint := "a 'replacements of " + event.Name + "' declaration lists them"
		g.names.Unknown(name, resolve.SortClass, slices.Clone(event.Classes), hint)
	}
	return max(class, 0)
}
