package types

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
)

// splitClauses separates what a declaration says about itself from what it does.
func splitClauses(b *syntax.Block) (clauses, rest []*syntax.Stmt) {
	if b == nil {
		return nil, nil
	}
	end := slices.IndexFunc(b.Stmts, func(s *syntax.Stmt) bool {
		return s.Require == nil && s.Cost == nil && (s.Says == nil || s.Says.Audience != nil) && s.Triggers == nil
	})
	if end < 0 {
		end = len(b.Stmts)
	}
	return b.Stmts[:end], b.Stmts[end:]
}

func verbOf(e *resolve.Entry) *syntax.Verb { return cmp.Or(e.Decl.Effect, e.Decl.Event) }

func isRequire(s *syntax.Stmt) bool { return s.Require != nil }

// inherited returns a verb's clauses of one sort, and the declaration that has them: an override
// keeps those that it does not write anew. An action has none in this sense.
func inherited(e *resolve.Entry, is func(*syntax.Stmt) bool) (owner *resolve.Entry, found []*syntax.Stmt) {
	for ; e != nil && e.Decl.Action == nil; e = e.Original {
		clauses, _ := splitClauses(verbOf(e).Body)
		for _, clause := range clauses {
			if is(clause) {
				found = append(found, clause)
			}
		}
		if found != nil {
			return e, found
		}
	}
	return nil, nil
}

// citedBy is the rule that a `require` cites, or else those of its declaration.
func citedBy(r *syntax.Require, rules []string) []string {
	if r.Cites != nil {
		return []string{r.Cites.Text}
	}
	return rules
}

func (x context) require(clause *syntax.Stmt, rules []string) *typed.Require {
	r := clause.Require
	if r.Cites != nil {
		x.names.Cite(*r.Cites)
	}
	x.targets, x.advance = nil, nil
	return &typed.Require{
		Site: typed.At(clause.Pos), Test: x.test(&r.Condition), Rules: citedBy(r, rules), Cited: r.Cites != nil,
	}
}

// cost stands under the rules that its verb stands on, and some more.
func (x context) cost(clause *syntax.Stmt, rules []string) *typed.Cost {
	x.paying, x.targets, x.result = true, nil, nil
	cost := &typed.Cost{Site: typed.At(clause.Pos), Rules: rules}
	if block := clause.Cost.Block; block != nil {
		cost.Body = x.block(block)
		first, _ := splitClauses(block)
		for _, s := range cost.Body.Stmts[:len(first)] {
			if require, ok := s.(*typed.Require); ok {
				cost.Tests = append(cost.Tests, require.Test)
			}
		}
		return cost
	}
	c, ok := x.phrase(clause.Cost.Phrase)
	if c.verb == nil {
		return cost
	}
	_, requirements := inherited(c.verb.Entry, isRequire)
	cost.Rules = nil
	for _, s := range requirements {
		cost.Rules = append(cost.Rules, citedBy(s.Require, c.verb.fn.Rules)...)
	}
	cost.Rules = append(cost.Rules, rules...)
	if !ok {
		return cost
	}
	if c.Verb.Subject < 0 && requirements == nil {
		const message = "'%s' is no cost, since it can always be done; give it a 'require' that says when it can be paid"
		x.errorf(c.at, "cost", message, c.Verb.Name)
	}
	cost.Do = x.do(c)
	return cost
}

// assumingClauses is x where what some clauses require is known to hold.
func (x context) assumingClauses(clauses []typed.Node) context {
	for _, clause := range clauses {
		switch clause := clause.(type) {
		case *typed.Require:
			x = x.assuming(clause.Test, true)
		case *typed.Cost:
			x = x.assumingAll(clause.Tests)
		}
	}
	return x
}

// eventClause checks a `says` or a `triggers` of an event or an action.
func (x context) eventClause(f *typed.Func, clause *syntax.Stmt) {
	switch {
	case clause.Says != nil:
		f.Says = x.line(f, clause)
	case clause.Triggers.Before:
		f.LooksBack = true
	default:
		f.TriggerIf = append(f.TriggerIf, x.test(clause.Triggers.Condition))
	}
}

func (x context) line(f *typed.Func, clause *syntax.Stmt) *typed.Line {
	says := clause.Says
	line := &typed.Line{Site: typed.At(clause.Pos), Brief: says.Minor && !says.Nothing}
	line.Text = x.template(says.Text, says.Aliases...)
	x.noteTranslations(says)
	if plural := says.Plural; plural != nil {
		line.Plural = x.parseTemplate(plural)
		x.note(typed.Wording{Words: typed.Words(*plural), HasValues: true, Optional: true}, nil)
		same := slices.Equal(placeholder.FindAllString(plural.Text, -1), placeholder.FindAllString(says.Text.Text, -1))
		if f.Subject < 0 || !same {
			x.errorf(plural.Pos, "type", "the text after 'or' is for several cards of an 'each' parameter, "+
				"and has the same {values} in the same order")
		}
	}
	return line
}
