package types

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
)

// Extender checks other versions of the scenario that a checked game ends with.
type Extender struct {
	*game
	entry *resolve.Entry
}

// CheckExtensible is Check, for a game whose last file has a scenario and nothing else.
func CheckExtensible(input resolve.Input, errs *diag.List) (*typed.Program, Extender) {
	g := newGame(input, errs, nil)
	g.check(input)
	last := input.Files[len(input.Files)-1].Decls[0]
	if i := slices.IndexFunc(g.names.Entries, func(e *resolve.Entry) bool { return e.Decl == last }); i >= 0 {
		return g.program, Extender{g, g.names.Entries[i]}
	}
	return g.program, Extender{}
}

// Extend checks a version, and leaves the game as it was but for its phrases. It is nil if that version
// has a finding, or would have changed how the rest of the game is checked or lowered.
func (e Extender) Extend(decl *syntax.Decl) (scenario *typed.Scenario) {
	g, p := e.game, e.program
	errs, budget, was := *g.errs, g.budget, *p
	asked, marks := g.asksOfGains, unset(g.verbMarks())
	defer func() {
		*g.errs, g.budget, *p, g.handovers = errs, budget, was, nil
		for _, mark := range marks {
			*mark = false
		}
	}()
	*g.errs = diag.List{}
	entry := *e.entry
	entry.Decl = decl
	withinBudget(func() {
		s := g.newScript(&entry)
		s.finish()
		g.handovers.check(g.errs)
		scenario = s.Scenario
	})
	isMarked := slices.ContainsFunc(marks, func(mark *bool) bool { return *mark })
	if g.errs.Reports() > 0 || isMarked || g.asksOfGains > asked || len(p.Gains) > len(was.Gains) || p.Changing != was.Changing {
		return nil
	}
	return scenario
}
