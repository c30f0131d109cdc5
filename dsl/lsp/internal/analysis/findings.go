package analysis

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/fuda/fuda/dsl"
	filetype "github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
)

// Finding is an error or a warning.
type Finding struct {
	Span
	Warning       bool
	Code, Message string
	Related       []Note
	Fix           *Fix
}

// Note is another place that explains a finding.
type Note struct {
	Span
	Message string
}

// Fix mends a finding. One that is not certain is the compiler's guess at a misspelt name.
type Fix struct {
	Title   string
	Edits   []Edit
	Certain bool
}

// Findings lists the game's errors, or if it has none, its warnings.
func (g *Game) Findings() []Finding { return g.findings() }

func (g *Game) lint() (findings []Finding) {
	diagnostics := g.linter.Lint(g.base, g.files...)
	if g.base == nil && !slices.ContainsFunc(g.files, DeclaresGame) {
		return g.withoutGame(diagnostics)
	}
	for _, d := range diagnostics {
		if d.Severity == dsl.SeverityError || g.Editable(d.File) {
			findings = append(findings, g.finding(d))
		}
	}
	return findings
}

var gameLine = regexp.MustCompile(`(?m)(^|[;\r\x{feff}])[\pZ\t]*game[\pZ\t]*"`)

// DeclaresGame reports whether a file has the line that gives a game its title.
func DeclaresGame(file dsl.File) bool {
	if filetype.IsTable(file.Name) || !strings.Contains(file.Text, "game") {
		return false
	}
	for line := range strings.Lines(file.Text) {
		if strings.Contains(line, "game") && gameLine.MatchString(line) { // the pattern alone is slow on a large pool
			return true
		}
	}
	return false
}

// withoutGame keeps what holds in any game, since here nearly every name would be unknown.
func (g *Game) withoutGame(diagnostics []dsl.Diagnostic) []Finding {
	findings := []Finding{{
		Span: g.word(g.files[0].Name, 1, 1), Warning: true, Code: "incomplete",
		Message: `only the syntax is checked: no file in this folder or above it has a line such as game "Title"; if this file adds to a game, name that game in the editor's setting 'ruleset'`,
	}}
	for _, d := range diagnostics {
		if d.Code == "syntax" || d.Code == "unknown-module" {
			findings = append(findings, g.finding(d))
		}
	}
	return findings
}

func (g *Game) finding(d dsl.Diagnostic) Finding {
	f := Finding{Span: g.word(d.File, d.Line, d.Col), Warning: d.Severity == dsl.SeverityWarning, Code: d.Code, Message: d.Message}
	if d.EndLine > 0 {
		f.End = max(f.Start, g.Document(d.File).At(d.EndLine, d.EndCol))
	}
	for _, r := range d.Related {
		f.Related = append(f.Related, Note{g.word(r.File, r.Line, r.Col), r.Message})
	}
	if d.Fix == nil {
		f.Fix = g.respelling(f)
		return f
	}
	f.Fix = &Fix{Title: d.Fix.Title, Certain: true}
	for _, e := range d.Fix.Edits {
		doc := g.Document(e.File)
		f.Fix.Edits = append(f.Fix.Edits, Edit{Span{e.File, doc.At(e.Line, e.Col), doc.At(e.EndLine, e.EndCol)}, e.NewText})
	}
	return f
}

// word is the name, number or text at a place, or else the one character.
func (g *Game) word(file string, line, column int) Span {
	doc := g.Document(file)
	start := doc.At(line, column)
	rest := doc.Text[start:doc.At(line, len(doc.Text)+1)]
	_, size := utf8.DecodeRuneInString(rest)
	if strings.HasPrefix(rest, "#") {
		size += nameSize(rest[1:])
	}
	return Span{file, start, start + max(size, nameSize(rest))}
}

var guess = regexp.MustCompile(`; did you mean (?:'(.+)'|"(.+)")\?`)

func (g *Game) respelling(f Finding) *Fix {
	match := guess.FindStringSubmatch(f.Message)
	if match == nil || filetype.IsTable(f.File) {
		return nil
	}
	name := match[1] + match[2]
	edit := Edit{f.Span, spell(name)}
	switch written := g.Document(f.File).Text[f.Start:f.End]; {
	case strings.HasPrefix(written, `"`):
		edit.NewText = bytecode.Quote(name)
	case strings.HasPrefix(written, "#"):
		edit.NewText = "#" + name
	case syntaxWord(name):
		edit.NewText = name
	}
	return &Fix{Title: "Change to " + edit.NewText, Edits: []Edit{edit}}
}
