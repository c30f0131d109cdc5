package dsl

import (
	"fmt"
	"path"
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
	if !slices.ContainsFunc(r.files, isTable) && len(tableDeclarations(r.trees...)) == 0 {
		return
	}
	vocabulary := table.NewVocabulary(r.libraryTrees, r.trees)
	if refusal := r.countTables(census, vocabulary); refusal != nil {
		r.giveUp(*refusal)
		return
	}
	r.tables = map[string]*table.Table{}
	var all diag.List
	for i, file := range r.files {
		if isTable(file) {
			var errs diag.List // a table counts its own
			t := table.Parse(file.Name, file.Text, vocabulary, &errs)
			r.trees, r.tables[file.Name] = slices.Insert(r.trees, i, t.Tree), t
			for _, mistake := range errs.Sorted() {
				all.Add(mistake)
			}
		}
	}
	vocabulary.Override(r.trees, r.tables, &all)
	vocabulary.Deal(r.trees, r.tables, &all)
	r.mistakes = append(r.mistakes, all.Sorted()...)
	r.checkWorkbooks()
}

func isTable(file File) bool { return source.IsTable(file.Name) }

func tableDeclarations(trees ...*syntax.File) (tables []*syntax.Table) {
	for _, tree := range trees {
		for _, decl := range everyDecl(tree) {
			if decl.Table != nil {
				tables = append(tables, decl.Table)
			}
		}
	}
	return tables
}

// Workbooks lists the .xlsx files that a game's sources ask for, as in `table "cards.xlsx" { }`, each with
// its sheet if it names one. This package reads no workbook: a caller that can adds their sheets, in
// the form that package [source] gives.
func Workbooks(files ...File) (names []string) {
	for _, file := range files {
		if !source.IsFuda(file.Name) || !strings.Contains(strings.ToLower(file.Text), ".xlsx") {
			continue
		}
		for _, t := range tableDeclarations(syntax.Parse(file.Name, file.Text, &diag.List{})) {
			if t.File == nil || slices.Contains(names, t.File.Text) {
				continue
			} else if book, _, _ := source.CutSheet(t.File.Text); strings.EqualFold(path.Ext(book), ".xlsx") {
				names = append(names, t.File.Text)
			}
		}
	}
	return names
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
