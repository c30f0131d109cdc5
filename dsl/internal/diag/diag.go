// Package diag holds the findings that every stage of the compiler reports.
package diag

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/fuda/fuda/internal/bytecode"
)

// Pos is a place in a source file. Columns count characters, from 1.
type Pos = lexer.Position

// Diagnostic is one finding. Code names its kind, for tools.
type Diagnostic struct {
	Pos     Pos
	End     Pos // just after the last character; zero if unknown
	Warning bool
	Code    string
	Message string
	Related []Note
	Fix     *Fix
}

// Note is another place that explains a finding.
type Note struct {
	Pos     Pos
	Message string
}

// Fix is a change that is certain to mend a finding.
type Fix struct {
	Title string
	Edits []Edit
}

// Edit replaces the text from Pos up to End.
type Edit struct {
	Pos, End Pos
	NewText  string
}

// List collects findings, one for each place: what follows from a first mistake is noise,
// and code that is checked once for each use would repeat itself.
type List struct {
	items []Diagnostic
	seen  map[Pos]bool
}

// Errorf adds an error.
func (l *List) Errorf(pos Pos, code, format string, args ...any) {
	l.Add(Diagnostic{Pos: pos, Code: code, Message: fmt.Sprintf(format, args...)})
}

// Add adds a finding, unless its place has one already.
func (l *List) Add(d Diagnostic) {
	if l.seen[d.Pos] {
		return
	}
	if l.seen == nil {
		l.seen = map[Pos]bool{}
	}
	l.seen[d.Pos] = true
	l.items = append(l.items, d)
}

// Len is the number of findings.
func (l *List) Len() int { return len(l.items) }

// Sorted returns the findings by file, line and column.
func (l *List) Sorted() []Diagnostic {
	return slices.SortedStableFunc(slices.Values(l.items), func(a, b Diagnostic) int {
		return cmp.Or(cmp.Compare(a.Pos.Filename, b.Pos.Filename), cmp.Compare(a.Pos.Offset, b.Pos.Offset))
	})
}

// Where writes a position as diagnostics do.
func Where(pos Pos) string { return fmt.Sprintf("%s:%d:%d", pos.Filename, pos.Line, pos.Column) }

// Site is a position as the runtime keeps it.
func Site(pos Pos) bytecode.Site {
	return bytecode.Site{File: pos.Filename, Line: pos.Line, Col: pos.Column}
}
