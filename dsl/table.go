package dsl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/table"
	"github.com/fuda/fuda/dsl/source"
)

// decoded turns a table into UTF-8. One that is not text is left for the reader to report.
func decoded(file File) File {
	if source.IsTable(file.Name) {
		if text, flaw := source.Decode([]byte(file.Text)); flaw == nil {
			file.Text = text
		}
	}
	return file
}

// parseTables comes last, because a cell is read by the type of its stat.
func (r *Ruleset) parseTables(census *syntax.Census) {
	if !slices.ContainsFunc(r.files, func(f File) bool { return source.IsTable(f.Name) }) {
		return
	}
	var decls []*syntax.Decl
	var spoilt []string
	for _, tree := range slices.Concat(r.libraryTrees, r.trees) {
		decls, spoilt = append(decls, everyDecl(tree)...), append(spoilt, tree.Spoilt...)
	}
	vocabulary := table.NewVocabulary(decls, spoilt)
	if refusal := r.countTables(census, vocabulary); refusal != nil {
		r.giveUp(*refusal)
		return
	}
	r.tables = map[string]*table.Table{}
	for i, file := range r.files {
		if source.IsTable(file.Name) {
			var errs diag.List
			t := table.Parse(file.Name, file.Text, vocabulary, &errs)
			r.trees, r.tables[file.Name] = slices.Insert(r.trees, i, t.Tree), t
			r.mistakes = append(r.mistakes, errs.Sorted()...)
		}
	}
	r.checkWorkbooks()
}

func (r *Ruleset) isNotes(file File) bool {
	return r.tables[file.Name] != nil && r.tables[file.Name].Notes
}

// checkWorkbooks reports those in which every sheet was taken for notes.
func (r *Ruleset) checkWorkbooks() {
	settled := map[string]bool{}
	for _, file := range r.files {
		if book, _, _ := source.CutSheet(file.Name); !r.isNotes(file) {
			settled[book] = true
		}
	}
	for _, file := range r.files {
		if book, _, _ := source.CutSheet(file.Name); !settled[book] {
			settled[book] = true
			r.refuse(file, "table", fmt.Sprintf("no sheet of this workbook has %s", table.Needs))
		}
	}
}

// wordedForCell is a message, which for a place in a table ends like " (cell C3, under 'atk')".
func (r *Ruleset) wordedForCell(d diag.Diagnostic) string {
	if t := r.tables[d.Pos.Filename]; t != nil {
		if where := t.Where(d.Pos); where != "" {
			return strings.Replace(d.Message, "write 'override' first", "put 'yes' in a column headed 'override'", 1) + " (" + where + ")"
		}
	}
	return d.Message
}
