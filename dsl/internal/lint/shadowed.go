package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
)

var shadowed = Check{
	Code: "shadowed",
	Doc: `A declaration with the name of one that other code goes on using: the library's, or for a private one, the
game's. It changes nothing for that code; 'override' does. Also a local name that hides another.

A name of the library's that the library itself never uses is free to take.`,
	Run: func(p *Pass) {
		for _, d := range p.Declared {
			if d.Shadows != nil {
				p.Warnf(d.Pos, "this %s hides another '%s', which other code goes on using; "+
					"write 'override' first to replace it, or pick another name", d.Sort, d.Name).
					Related = []diag.Note{{Pos: *d.Shadows, Message: "the other is declared here"}}
			}
		}
		s := &scopes{Pass: p}
		for _, r := range p.Routines {
			s.names = s.names[:0]
			switch {
			case r.Holds&code.Names == 0:
				continue
			case r.Ability != nil && p.Nested(r.Ability):
				continue // it is met inside its statement
			case r.Ability != nil && r.Ability.Keyword != nil:
				s.keywordParams(r.Ability.Keyword)
			case r.Rule != nil && r.Rule.Selection != nil:
				s.add(r.Rule.Selection)
			case r.Func != nil:
				for _, param := range r.Func.Params {
					s.add(param.Local)
				}
			}
			for _, part := range r.Parts {
				typed.Inspect(part, s.visit)
			}
		}
	},
}

// scopes follows the local names that are in sight.
type scopes struct {
	*Pass
	names []syntax.Name
}

func (s *scopes) add(local *typed.Local) {
	s.names = append(s.names, syntax.Name{Pos: local.Pos(), Text: local.Name})
}

func (s *scopes) keywordParams(keyword *typed.Field) {
	if decl := s.Source.declarationAt(keyword.Pos); decl != nil && decl.Keyword != nil {
		for _, param := range decl.Keyword.Params {
			s.names = append(s.names, param.Name)
		}
	}
}

// within visits some nodes, and then forgets the names from a mark on.
func (s *scopes) within(mark int, nodes ...typed.Node) {
	for _, n := range nodes {
		typed.Inspect(n, s.visit)
	}
	s.names = s.names[:mark]
}

func (s *scopes) visit(n typed.Node) bool {
	mark := len(s.names)
	switch n := n.(type) {
	case *typed.Block:
		s.within(mark, n.Stmts...)
	case *typed.Let:
		s.within(mark, n.Value)
		s.declare(n.Local, n.Value)
	case *typed.For:
		s.declare(n.Each, n.In)
		s.within(mark, n.Body)
	case *typed.Ability:
		for i := 0; n.Pattern != nil && i < len(n.Pattern.Args); i++ {
			s.names = append(s.names, syntax.Name{Pos: n.Pattern.Args[i].Pos(), Text: n.Pattern.Args[i].Name})
		}
		s.within(len(s.names), n.Clauses...)
		s.within(mark, n.Body)
	case *typed.May:
		s.within(mark, n.Body, n.Else)
	case typed.Expr: // what is written out in it was written elsewhere
		_, isPhrase := n.(*typed.Do)
		_, isOriginal := n.(*typed.Original)
		return !isPhrase && !isOriginal
	default:
		return true
	}
	return false
}

func (s *scopes) declare(local *typed.Local, value typed.Expr) {
	i := slices.IndexFunc(s.names, func(outer syntax.Name) bool { return outer.Text == local.Name })
	// `var n = n` makes a copy on purpose.
	if i >= 0 && !isFree(local.Name) && !typed.Has(value, func(n typed.Node) bool { return names(n, local.Name) }) {
		s.Warnf(local.Pos(), "this hides another '%s'; pick another name, or to change the other, assign to it", local.Name).
			Related = []diag.Note{{Pos: s.names[i].Pos, Message: "the other is declared here"}}
	}
	s.add(local)
}

// names reports whether a node may be a use of a name. That of a pattern or a keyword is not in the tree.
func names(n typed.Node, name string) bool {
	switch n := n.(type) {
	case *typed.LocalRef:
		return n.Local.Name == name
	case *typed.KeywordArg:
		return true
	}
	return false
}
