package analysis

import (
	"cmp"
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/handover"
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/types"
	filetype "github.com/fuda/fuda/dsl/source"
)

// mention is a name where it is written.
type mention struct {
	Span
	name    string
	about   string
	symbol  *resolve.Symbol // if it is declared here
	targets []*mention      // what it refers to, which can depend on the variant
	// Mentions form a family if they must be spelt alike, or are other names of one thing: a
	// declaration, its overrides, and all that a shared use can mean under any variant.
	parent *mention
}

func (m *mention) family() *mention {
	root := m
	for root.parent != nil {
		root = root.parent
	}
	return root
}

func (m *mention) refersTo(target *mention) {
	if m == target || slices.Contains(m.targets, target) {
		return
	}
	m.targets = append(m.targets, target)
	if a, b := m.family(), target.family(); a != b {
		a.parent = b
	}
}

func bySpan(a, b *mention) int {
	return cmp.Or(cmp.Compare(a.File, b.File), a.Start-b.Start, b.End-a.End, cmp.Compare(a.name, b.name))
}

// names is a game's mentions, in order of place.
type names struct {
	mentions []*mention
	rules    map[string]string
}

func (g *Game) index() *names {
	index := resolve.NewIndex()
	inputs := handover.Inputs(g.ruleset())
	if len(inputs) > 0 {
		types.Index(withoutEdits(inputs[0]), index)
	}
	for _, input := range inputs {
		types.Index(input, index)
	}
	mentions, declared := map[Span]*mention{}, map[diag.Pos]*mention{}
	add := func(span Span, name string) *mention {
		if mentions[span] == nil {
			mentions[span] = &mention{Span: span, name: name}
		}
		return mentions[span]
	}
	for at, symbol := range index.Symbols {
		span, ok := g.source(at.Filename).spelling(g.offset(at), symbol.Name)
		if !ok || symbol.Sort == resolve.SortModule {
			span = Span{at.Filename, g.offset(at), g.offset(at)}
		}
		declared[at] = add(span, symbol.Name)
		declared[at].symbol = &symbol
	}
	columns := map[[2]string]Span{}
	for use := range index.Uses {
		s, target := g.source(use.At.Filename), declared[use.Declared]
		span, ok := s.spelling(g.offset(use.At), use.Name)
		if column := [2]string{s.name, use.Name}; !ok && target != nil && filetype.IsTable(s.name) {
			if span, ok = columns[column]; !ok {
				if span, ok = s.column(use.Name); ok {
					columns[column] = span
				}
			}
		}
		if !ok {
			continue
		}
		m := add(span, use.Name)
		if m.about = max(m.about, use.About); target != nil {
			m.refersTo(target)
		}
	}
	return &names{slices.SortedFunc(maps.Values(mentions), bySpan), rulesOf(inputs)}
}

// withoutEdits brings back the author's declarations that the base game overrides or removes,
// whose code no variant has.
func withoutEdits(input resolve.Input) resolve.Input {
	input.Files = slices.Clone(input.Files)
	for i, file := range input.Files {
		plain := *file
		plain.Decls = slices.DeleteFunc(slices.Clone(file.Decls), func(d *syntax.Decl) bool { return d.Override || d.Remove != nil })
		input.Files[i] = &plain
	}
	return input
}

// at is the innermost mention that touches an offset, or nil.
func (n *names) at(file string, offset int) (found *mention) {
	for _, m := range n.mentions {
		if m.File == file && m.Start <= offset && offset <= m.End && m.Start < m.End {
			found = m
		}
	}
	return found
}

func (n *names) familyOf(m *mention) (family []*mention) {
	root := m.family()
	for _, other := range n.mentions {
		if other.family() == root {
			family = append(family, other)
		}
	}
	return family
}

// declarations are those that a mention refers to, the author's first, or else itself.
func (g *Game) declarations(m *mention) []*mention {
	if len(m.targets) == 0 && m.symbol != nil {
		return []*mention{m}
	}
	var own, others []*mention
	for _, target := range slices.SortedFunc(slices.Values(m.targets), bySpan) {
		if g.Editable(target.File) {
			own = append(own, target)
		} else {
			others = append(others, target)
		}
	}
	return append(own, others...)
}

// Definition lists where the name at an offset is declared and overridden. From an override's own
// name, it leads to what that replaces.
func (g *Game) Definition(file string, offset int) (spans []Span) {
	if m := g.names().at(file, offset); m != nil {
		for _, declaration := range g.declarations(m) {
			spans = append(spans, declaration.Span)
		}
	}
	return spans
}

// References lists where the name at an offset is used, under any of its names.
func (g *Game) References(file string, offset int, withDeclarations bool) (spans []Span) {
	if m := g.names().at(file, offset); m != nil {
		for _, other := range g.names().familyOf(m) {
			if withDeclarations || other.symbol == nil {
				spans = append(spans, other.Span)
			}
		}
	}
	return spans
}
