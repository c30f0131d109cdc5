// Package analysis answers an editor's questions about one state of a game's files. Every
// meaning comes from the checker's index, and every place is a byte offset.
package analysis

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/lsp/internal/text"
	filetype "github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/stdlib"
)

// Span is a stretch of a file.
type Span struct {
	File       string
	Start, End int
}

// Edit replaces a span.
type Edit struct {
	Span
	NewText string
}

// Game never changes. It does each piece of work when first asked, and is safe to share.
type Game struct {
	base  *dsl.Ruleset
	files []dsl.File
	// similar differs only inside the file that is being typed, so its trees serve for completion.
	similar *Game
	typing  string

	linter   *dsl.Linter // shared with the games that come Next
	ruleset  func() *dsl.Ruleset
	findings func() []Finding
	names    func() *names
	texts    func() *cardTexts
	sources  map[string]func() *source
}

// New makes a game of the files that the author can edit, on top of a base that may be nil.
func New(base *dsl.Ruleset, files []dsl.File) *Game {
	g := &Game{base: base, files: files, linter: &dsl.Linter{}, sources: map[string]func() *source{}}
	g.ruleset = sync.OnceValue(func() *dsl.Ruleset { return parse(base, files) })
	g.findings, g.names = sync.OnceValue(g.lint), sync.OnceValue(g.index)
	g.texts = sync.OnceValue(g.wordCards)
	others := library()
	if base != nil {
		others = slices.Concat(others, base.Files())
	}
	for _, file := range slices.Concat(others, files) {
		g.sources[file.Name] = sync.OnceValue(func() *source { return newSource(file) })
	}
	return g
}

// Next is New, for a game that may differ from this one by a little typing.
func (g *Game) Next(base *dsl.Ruleset, files []dsl.File) *Game {
	next := New(base, files)
	next.linter = g.linter
	for _, earlier := range []*Game{g.similar, g} {
		if earlier == nil || earlier.base != base {
			continue
		}
		if file, ok := onlyChange(earlier.files, files); ok {
			next.similar, next.typing = &Game{base: base, files: earlier.files, ruleset: earlier.ruleset}, file
			break
		}
	}
	return next
}

var loading = regexp.MustCompile(`\b(use|variant)\b.*`)

// onlyChange names the one file that differs, unless it may load other modules or variants.
func onlyChange(before, after []dsl.File) (file string, ok bool) {
	if len(before) != len(after) {
		return "", false
	}
	for i, now := range after {
		if was := before[i]; was != now {
			if ok || was.Name != now.Name || loadsOtherwise(was.Text, now.Text) {
				return "", false
			}
			file, ok = now.Name, true
		}
	}
	return file, ok
}

// loadsOtherwise looks only at the lines from the first change to the last, since a file can be long.
func loadsOtherwise(was, now string) bool {
	start, end := 0, 0
	for start < min(len(was), len(now)) && was[start] == now[start] {
		start++
	}
	for end < min(len(was), len(now))-start && was[len(was)-1-end] == now[len(now)-1-end] {
		end++
	}
	start = strings.LastIndexByte(was[:start], '\n') + 1
	_, after, _ := strings.Cut(was[len(was)-end:], "\n")
	return !slices.Equal(loadingLines(was[start:len(was)-len(after)]), loadingLines(now[start:len(now)-len(after)]))
}

func loadingLines(text string) (found []string) {
	for line := range strings.Lines(text) {
		if strings.Contains(line, "use") || strings.Contains(line, "variant") { // the pattern alone is slow
			found = append(found, loading.FindAllString(line, -1)...)
		}
	}
	return found
}

var library = sync.OnceValue(func() []dsl.File {
	files, _ := dsl.ReadDir(stdlib.Files, ".") // embedded, so it is there
	for i := range files {
		files[i].Name = bytecode.LibraryFolder + files[i].Name
	}
	return files
})

func moduleName(file string) string { return strings.TrimSuffix(path.Base(file), ".fuda") }

func parse(base *dsl.Ruleset, files []dsl.File) *dsl.Ruleset {
	if base != nil {
		return base.With(files...)
	}
	return dsl.Parse(files...)
}

// Is reports whether New would make the same game.
func (g *Game) Is(base *dsl.Ruleset, files []dsl.File) bool {
	return g.base == base && slices.Equal(g.files, files)
}

// Editable reports whether a file is the author's, not the library's or the base's.
func (g *Game) Editable(file string) bool {
	return slices.ContainsFunc(g.files, func(f dsl.File) bool { return f.Name == file })
}

// Document is the text of a file; of an unknown one, it is empty.
func (g *Game) Document(file string) *text.Document { return g.source(file).Document }

func (g *Game) source(file string) *source {
	if get := g.sources[file]; get != nil {
		return get()
	}
	return newSource(dsl.File{Name: file})
}

func (g *Game) offset(at diag.Pos) int { return g.Document(at.Filename).At(at.Line, at.Column) }

type source struct {
	*text.Document
	name    string
	lexemes func() []syntax.Lexeme
}

func newSource(file dsl.File) *source {
	s := &source{Document: text.New(file.Text), name: file.Name}
	if filetype.IsTable(file.Name) {
		// The compiler counts columns after it has dropped invisible marks; the editor counts them all.
		read, _ := filetype.Decode([]byte(file.Text)) // a flaw is among the findings
		s.Document = text.Tidied(read, file.Text)
	}
	s.lexemes = sync.OnceValue(func() []syntax.Lexeme {
		lexemes := syntax.Lexemes(s.Text)
		for i := range lexemes {
			lexemes[i].Offset += s.Start(0)
		}
		return lexemes
	})
	return s
}

// from lists the lexemes that start at an offset or later.
func (s *source) from(offset int) []syntax.Lexeme {
	i, _ := slices.BinarySearchFunc(s.lexemes(), offset, func(l syntax.Lexeme, offset int) int { return l.Offset - offset })
	return s.lexemes()[i:]
}

// statementEnd is where the declaration or statement that holds an offset ends, with its blocks.
func (s *source) statementEnd(offset int) int {
	end, depth := offset, 0
	for i, l := range s.from(offset) {
		if l.Class == syntax.Comment {
			continue
		}
		if depth == 0 && i > 0 && (l.Starts || l.Value == "}" || l.Value == ";") {
			break
		}
		if end = l.Offset + len(l.Text); l.Value == "{" {
			depth++
		} else if l.Value == "}" {
			depth--
		}
	}
	return end
}
