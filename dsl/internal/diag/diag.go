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

// Moved is a copy with each place mapped to another.
func (d Diagnostic) Moved(to func(Pos) Pos) Diagnostic {
	d.Pos, d.End, d.Related = to(d.Pos), to(d.End), slices.Clone(d.Related)
	for i, note := range d.Related {
		d.Related[i].Pos = to(note.Pos)
	}
	if d.Fix != nil {
		d.Fix = &Fix{d.Fix.Title, slices.Clone(d.Fix.Edits)}
		for i, edit := range d.Fix.Edits {
			d.Fix.Edits[i] = Edit{to(edit.Pos), to(edit.End), edit.NewText}
		}
	}
	return d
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
	// FromFirstRelease reports whether a file comes from a bundle or a save of version 1. It may be nil.
	FromFirstRelease func(file string) bool

	items   []Diagnostic
	places  map[Pos]int // in items
	errors  int
	reports int
}

// Errorf adds an error.
func (l *List) Errorf(pos Pos, code, format string, args ...any) {
	l.Add(Diagnostic{Pos: pos, Code: code, Message: fmt.Sprintf(format, args...)})
}

// NewErrorf adds an error that the first release did not give. What that release has stored must
// go on opening, so there it is only a warning. The caller therefore goes on as that release did.
func (l *List) NewErrorf(pos Pos, code, format string, args ...any) {
	l.Add(Diagnostic{Pos: pos, Warning: l.IsOld(pos), Code: code, Message: fmt.Sprintf(format, args...)})
}

// IsOld reports whether a place is in a file that the first release has stored.
func (l *List) IsOld(pos Pos) bool {
	return l.FromFirstRelease != nil && l.FromFirstRelease(pos.Filename)
}

// Add adds a finding, unless its place has one already. An error takes the place of a warning.
func (l *List) Add(d Diagnostic) {
	l.reports++
	i, taken := l.places[d.Pos]
	switch {
	case !taken:
		if l.places == nil {
			l.places = map[Pos]int{}
		}
		l.places[d.Pos], l.items = len(l.items), append(l.items, d)
	case l.items[i].Warning && !d.Warning:
		l.items[i] = d
	default:
		return
	}
	if !d.Warning {
		l.errors++
	}
}

// Len is the number of errors.
func (l *List) Len() int { return l.errors }

// Reports counts the findings that have been offered, even at a place that had one.
func (l *List) Reports() int { return l.reports }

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
