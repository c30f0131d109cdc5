// Package table reads a table that has a card in each row.
//
// A row is written out as a card declaration and parsed on its own, so that no mistake in it can
// swallow the next; then its places are moved back to its cells.
package table

import (
	"fmt"
	"slices"
	"sort"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/source"
)

const maxMistakes = 1000

// Table is a table, parsed.
type Table struct {
	Tree *syntax.File
	// Abilities is the text of the cells that hold any, by the place of the card's name.
	Abilities map[diag.Pos]string
	// Notes says that this is a sheet of something other than cards.
	Notes bool

	start scanner
	rows  []placedRow
}

// placedRow is enough to find a row's cells again.
type placedRow struct {
	start    diag.Pos
	number   int // as a spreadsheet counts
	columns  []column
	isHeader bool
}

type parser struct {
	*Vocabulary
	table        *Table
	separator    byte
	columns      []column
	errs         *diag.List
	census       *syntax.Census    // if set, cards are only counted
	reported     map[diag.Pos]bool // unknown headings
	unknownKinds int               // rows that the checker will report
}

// Needs is what a table cannot do without.
const Needs = "a header that has the columns 'name' and 'kind'"

// Parse reads a table, and adds its mistakes to errs.
func Parse(name, data string, vocabulary *Vocabulary, errs *diag.List) *Table {
	return read(name, data, vocabulary, errs, nil)
}

func read(name, data string, vocabulary *Vocabulary, errs *diag.List, census *syntax.Census) *Table {
	t := &Table{Tree: &syntax.File{Name: name}, Abilities: map[diag.Pos]string{}}
	text, flaw := source.Decode([]byte(data))
	top := diag.Pos{Filename: name, Line: 1, Column: 1}
	_, _, inSheet := source.CutSheet(name)
	s, found := vocabulary.findHeader(scanner{text: text, separator: ',', inSheet: inSheet, at: top})
	switch {
	case !found && s.inSheet && !vocabulary.looksLikeCards(s):
		t.Notes = true
	case flaw != nil:
		errs.Errorf(diag.Pos{Filename: name, Line: flaw.Line, Column: flaw.Col}, "table", "%s", flaw.Message)
	case !found && s.inSheet:
		errs.Errorf(top, "table", "this sheet seems to hold cards, but lacks %s; add one, or start the sheet's name with a dot to leave it out", Needs)
	case strings.TrimSpace(text) == "":
		errs.Errorf(top, "table", "this table is empty; it needs %s", Needs)
	case !found:
		errs.Errorf(top, "table", "a table of cards starts with %s, between commas, semicolons or tabs; keep other tables out of the game's folder", Needs)
	case withinLimits(s, errs):
		t.start = s
		(&parser{Vocabulary: vocabulary, table: t, separator: s.separator, errs: errs, census: census, reported: map[diag.Pos]bool{}}).read(s)
	}
	return t
}

// withinLimits goes through a table before any time is spent on its cards.
func withinLimits(s scanner, errs *diag.List) bool {
	var buffer []cell
	for rows := 0; !s.done(); {
		r, mistake := s.row(buffer)
		if mistake != nil && mistake.Code == "limit" {
			errs.Add(*mistake)
			return false
		} else if mistake != nil {
			break
		}
		if buffer = r.cells; len(r.cells) > 0 {
			rows++
		}
		if rows > source.MaxRows {
			errs.Errorf(r.start, "limit", "a table has at most %d rows", source.MaxRows)
			return false
		}
	}
	return true
}

func (p *parser) read(s scanner) {
	var buffer []cell
	for number := 1; !s.done(); number++ {
		r, mistake := s.row(buffer)
		if mistake != nil {
			p.errs.Add(*mistake)
			return
		}
		if buffer = r.cells; len(r.cells) > 0 && !p.readRow(r, number) {
			return
		}
		if p.errs.Len()+p.unknownKinds >= maxMistakes && !s.done() {
			p.errs.Errorf(s.at, "limit", "the rest of this table is not read, after %d mistakes", maxMistakes)
			return
		}
	}
	if p.columns == nil { // it was inside a cell's quotes
		p.errs.Errorf(p.table.start.at, "table", "a table of cards starts with %s", Needs)
	}
}

// readRow reports whether the rows after this one can be read.
func (p *parser) readRow(r row, number int) (goOn bool) {
	filled := r.filled()
	// Tables that were joined, or printed, have their header again.
	isHeader := (p.columns == nil || p.kinds[key(p.cellFor(r, cardKind).text)] == nil) && p.isHeader(r)
	p.table.rows = append(p.table.rows, placedRow{r.start, number, p.columns, isHeader})
	switch {
	case isHeader:
		return p.readHeader(r)
	case p.columns == nil:
		if !isRemark(filled[0].text) && len(filled) > 1 && slices.ContainsFunc(filled, func(c cell) bool { return p.kinds[key(c.text)] != nil }) {
			p.errs.Errorf(r.start, "table", "this row looks like a card, but stands above the header; move it down, or start it with //")
		}
	case p.holdsCard(r) && p.census != nil:
		p.countCard(r)
	case p.holdsCard(r):
		p.readCard(r)
	}
	return true
}

// holdsCard is false for a row of remarks, and for one with nothing outside the columns of remarks.
func (p *parser) holdsCard(r row) bool {
	for i, c := range r.cells {
		if c.text != "" && (i >= len(p.columns) || p.columns[i].role != remarks) {
			return !isRemark(c.text) && (len(r.cells) > 1 || !fence.MatchString(c.text))
		}
	}
	return false
}

// Where names the cell at a place as a spreadsheet would, or is "" if the place is in none.
func (t *Table) Where(at diag.Pos) string {
	i := sort.Search(len(t.rows), func(i int) bool { return t.rows[i].start.Offset > at.Offset }) - 1
	if i < 0 {
		return ""
	}
	placed, s := t.rows[i], t.start
	s.at = placed.start
	r, _ := s.row(nil) // it was read before
	if at.Offset >= s.at.Offset && (!s.done() || at.Line > s.at.Line) {
		return ""
	}
	column := max(0, sort.Search(len(r.cells), func(i int) bool { return r.cells[i].start.Offset > at.Offset })-1)
	where := fmt.Sprintf("cell %s%d", letters(column), placed.number)
	if placed.isHeader {
		return where + "; a heading that starts with // leaves its column out"
	} else if column < len(placed.columns) && placed.columns[column].role != unheaded {
		return where + ", under '" + tidyName(placed.columns[column].heading.text) + "'"
	}
	return where
}

// letters names a column: A for 0, AA for 26.
func letters(column int) string {
	if column < 0 {
		return ""
	}
	return letters(column/26-1) + string(rune('A'+column%26))
}
