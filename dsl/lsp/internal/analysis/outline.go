package analysis

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/handover"
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	filetype "github.com/fuda/fuda/dsl/source"
)

// Heading is a declaration in the outline of a file.
type Heading struct {
	Name, Sort   string
	Whole, Title Span
	Parts        []Heading
}

// Outline lists the declarations of a file that parse.
func (g *Game) Outline(file string) []Heading {
	if filetype.IsTable(file) {
		return nil
	}
	s := g.source(file)
	return s.outline(syntax.Parse(file, s.Text, &diag.List{}))
}

// Outlines lists the declarations of all the author's source files.
func (g *Game) Outlines() (headings []Heading) {
	inputs := handover.Inputs(g.ruleset())
	for _, choice := range inputs[:min(len(inputs), 1)] {
		for _, tree := range choice.Files {
			if g.Editable(tree.Name) && !filetype.IsTable(tree.Name) {
				headings = append(headings, g.source(tree.Name).outline(tree)...)
			}
		}
	}
	return headings
}

func (s *source) outline(tree *syntax.File) []Heading {
	headings := s.headings(tree.Decls)
	for _, variant := range tree.Variants {
		heading := s.heading("variant", variant.Header.Names[0], variant.Header.Names[0].Pos)
		heading.Name, heading.Parts = strings.Join(texts(variant.Header.Names), ", "), s.headings(variant.Decls)
		headings = append(headings, heading)
	}
	slices.SortFunc(headings, func(a, b Heading) int { return a.Whole.Start - b.Whole.Start })
	return headings
}

func (s *source) headings(decls []*syntax.Decl) (headings []Heading) {
	for _, decl := range decls {
		sort, name := resolve.Identify(decl)
		enum, kind := decl.Enum, decl.Kind
		if extend := decl.Extend; extend != nil && extend.Enum != nil {
			enum, sort, name = extend.Enum, "enum", extend.Enum.Term.Name
		} else if extend != nil && extend.Kind != nil {
			kind, sort, name = extend.Kind, "kind", extend.Kind.Term.Name
		}
		if sort == "" || strings.TrimSpace(name.Text) == "" {
			continue
		}
		heading := s.heading(sort, name, decl.Pos)
		if enum != nil {
			for _, value := range enum.Values {
				heading.Parts = append(heading.Parts, s.part("value", value.Name))
			}
		} else if kind != nil && kind.Members != nil {
			heading.Parts = s.stats(kind.Members)
		}
		headings = append(headings, heading)
	}
	return headings
}

func (s *source) stats(members *syntax.Members) (parts []Heading) {
	for _, member := range members.List {
		field := cmp.Or(member.Var, member.Secret, member.Public)
		if member.Stat != nil {
			field = &member.Stat.Field
		}
		if field != nil {
			parts = append(parts, s.part("stat", field.Name))
		}
	}
	return parts
}

func (s *source) part(sort string, name syntax.Name) Heading {
	start := s.At(name.Pos.Line, name.Pos.Column)
	title := Span{s.name, start, start + nameSize(s.Text[start:])}
	return Heading{Name: name.Text, Sort: sort, Whole: title, Title: title}
}

func (s *source) heading(sort string, name syntax.Name, start diag.Pos) Heading {
	heading := s.part(sort, name)
	heading.Whole.Start, heading.Whole.End = s.At(start.Line, start.Column), s.statementEnd(heading.Title.Start)
	return heading
}
