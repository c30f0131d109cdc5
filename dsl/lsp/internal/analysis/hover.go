package analysis

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	filetype "github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
)

// Hover describes the name at an offset in Markdown, or gives "".
func (g *Game) Hover(file string, offset int) (markdown string, span Span) {
	m := g.names().at(file, offset)
	switch {
	case m == nil:
		return "", Span{}
	case m.about != "":
		return code(m.about), m.Span
	}
	declarations := g.declarations(m)
	if m.symbol != nil && !slices.Contains(declarations, m) {
		declarations = slices.Insert(declarations, 0, m)
	}
	const mostShown = 3
	var parts []string
	for _, d := range declarations[:min(len(declarations), mostShown)] {
		parts = append(parts, g.describe(*d.symbol, d.File, d.Start, g.names().rules))
	}
	return strings.Join(parts, "\n\n---\n\n"), m.Span
}

func code(text string) string { return "```fuda\n" + text + "\n```" }

// rulesOf gives the text of each rule by its number.
func rulesOf(inputs []resolve.Input) map[string]string {
	rules := map[string]string{}
	note := func(decls []*syntax.Decl) {
		for _, decl := range decls {
			if decl.Rule != nil && decl.Rule.Text != nil {
				rules[decl.Rule.Number.Text] = ""
				for _, part := range decl.Rule.Text {
					rules[decl.Rule.Number.Text] += part.Text
				}
			}
		}
	}
	for _, choice := range inputs[:min(len(inputs), 1)] {
		for _, file := range slices.Concat(choice.Library, choice.Files) {
			note(file.Decls)
			for _, variant := range file.Variants {
				note(variant.Decls)
			}
		}
	}
	return rules
}

// describe gives a declaration as it is written, what it is, its comment and its rules.
func (g *Game) describe(symbol resolve.Symbol, file string, offset int, rules map[string]string) string {
	s := g.source(file)
	line := s.LineOf(offset)
	rule := func(number string) string { return strings.TrimSpace("**Rule " + number + "** " + rules[number]) }
	switch {
	case symbol.Sort == resolve.SortLocal:
		return code(strings.TrimSuffix(symbol.Name+": "+symbol.Type, ": "))
	case symbol.Sort == resolve.SortModule:
		return paragraphs(code("use "+symbol.Name), s.introduction())
	case symbol.Decl != nil && symbol.Decl.Rule != nil:
		return rule(symbol.Name)
	case filetype.IsTable(file):
		return paragraphs(code(s.Line(line)), summary(symbol, file), g.textOf(symbol, file, line))
	case symbol.Decl == nil:
		return paragraphs(code(strings.TrimSpace(s.Line(line))), summary(symbol, file), s.commentAbove(line))
	}
	start, comment := g.offset(symbol.Decl.Pos), s.commentAbove(line)
	if len(symbol.Decl.Rules) > 0 {
		comment = paragraphs(s.commentAbove(symbol.Decl.Rules[0].Number.Pos.Line-1), comment)
	}
	parts := []string{code(s.excerpt(start)), summary(symbol, file), g.textOf(symbol, file, line), comment}
	for _, above := range symbol.Decl.Rules {
		parts = append(parts, rule(above.Number.Text))
	}
	return paragraphs(parts...)
}

func paragraphs(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n\n")
}

func summary(symbol resolve.Symbol, file string) string {
	words := detail(symbol)
	if bytecode.InLibrary(file) {
		words += ", from the library's `" + moduleName(file) + "`"
	}
	return words
}

// detail says in a few words what a symbol is.
func detail(symbol resolve.Symbol) string {
	if symbol.Sort == resolve.SortWord {
		return symbol.Type
	}
	return strings.TrimSuffix(symbol.Sort+": "+symbol.Type, ": ")
}

// excerpt is the first lines of a declaration, with the comment at its end.
func (s *source) excerpt(start int) string {
	const mostLines = 12
	first, last := s.LineOf(start), s.LineOf(s.statementEnd(start))
	indent := s.Text[min(s.Start(first), start):start]
	var lines []string
	for line := first; line <= min(last, first+mostLines-1); line++ {
		lines = append(lines, strings.TrimPrefix(s.Line(line), indent))
	}
	if last >= first+mostLines {
		lines = append(lines, "  ...")
	}
	return strings.Join(lines, "\n")
}

func (s *source) comment(line int) (words string, ok bool) {
	words, ok = strings.CutPrefix(strings.TrimSpace(s.Line(line)), "//")
	return strings.TrimSpace(words), ok
}

func (s *source) commentAbove(line int) string {
	var lines []string
	for line--; line >= 0; line-- {
		words, ok := s.comment(line)
		if !ok {
			break
		}
		lines = append(lines, words)
	}
	slices.Reverse(lines)
	return strings.Join(lines, "\n")
}

// introduction is the comment that a file starts with.
func (s *source) introduction() string {
	line := 0
	for _, ok := s.comment(line); ok; _, ok = s.comment(line) {
		line++
	}
	return s.commentAbove(line)
}
