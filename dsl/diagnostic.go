package dsl

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
)

// Severity says whether a diagnostic stops a game from being played.
type Severity string

// The severities.
const (
	SeverityError   Severity = "error"
	SeverityWarning Severity = "warning"
)

// Diagnostic is a finding at a place in a file. Lines and columns count from 1, and columns
// in characters.
type Diagnostic struct {
	File string `json:"file"`
	Line int    `json:"line"`
	Col  int    `json:"col"`
	// EndLine and EndCol are just after the last character, or 0 if only the start is known.
	EndLine  int      `json:"end_line,omitempty"`
	EndCol   int      `json:"end_col,omitempty"`
	Severity Severity `json:"severity"`
	// Code names the kind of finding, and stays the same when the message is reworded.
	Code    string    `json:"code"`
	Message string    `json:"message"`
	Related []Related `json:"related,omitempty"`
	Fix     *Fix      `json:"fix,omitempty"`
	// Source is the text of the line.
	Source string `json:"-"`
}

// Related is another place that explains a diagnostic. It may be in the library.
type Related struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Col     int    `json:"col"`
	Message string `json:"message"`
}

// Fix is a change that is certain to mend a diagnostic. Its edits do not overlap.
type Fix struct {
	Title string `json:"title"`
	Edits []Edit `json:"edits"`
}

// Edit replaces the text from Line and Col up to, but not including, EndLine and EndCol.
type Edit struct {
	File    string `json:"file"`
	Line    int    `json:"line"`
	Col     int    `json:"col"`
	EndLine int    `json:"end_line"`
	EndCol  int    `json:"end_col"`
	NewText string `json:"new_text"`
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func (r *Ruleset) lines(file string) []string {
	for _, f := range slices.Concat(r.files, r.library) {
		if f.Name == file {
			return strings.Split(lineEnds.Replace(strings.TrimPrefix(f.Text, "\ufeff")), "\n")
		}
	}
	return nil
}

func lineAt(lines []string, number int) string {
	if number < 1 || number > len(lines) {
		return ""
	}
	return lines[number-1]
}

// Line returns a line of one of the game's files or of its library, or "".
func (r *Ruleset) Line(file string, number int) string { return lineAt(r.lines(file), number) }

func (r *Ruleset) diagnostics(list *diag.List) []Diagnostic {
	result, files := []Diagnostic{}, map[string][]string{}
	for _, d := range list.Sorted() {
		file, severity := d.Pos.Filename, SeverityError
		if files[file] == nil {
			files[file] = r.lines(file)
		}
		if d.Warning {
			severity = SeverityWarning
		}
		found := Diagnostic{
			File: file, Line: d.Pos.Line, Col: d.Pos.Column, EndLine: d.End.Line, EndCol: d.End.Column,
			Severity: severity, Code: d.Code, Message: r.wordedForCell(d), Fix: publicFix(d.Fix), Source: lineAt(files[file], d.Pos.Line),
		}
		if d.Code == syntax.Unreadable {
			found.Source = "" // it is not text
		}
		for _, note := range d.Related {
			found.Related = append(found.Related, Related{note.Pos.Filename, note.Pos.Line, note.Pos.Column, note.Message})
		}
		result = append(result, found)
	}
	return result
}

func publicFix(fix *diag.Fix) *Fix {
	if fix == nil {
		return nil
	}
	public := &Fix{Title: fix.Title}
	for _, e := range fix.Edits {
		public.Edits = append(public.Edits, Edit{e.Pos.Filename, e.Pos.Line, e.Pos.Column, e.End.Line, e.End.Column, e.NewText})
	}
	return public
}
