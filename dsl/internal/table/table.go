// Package table reads a table that has a card in each row.
//
// A row is written out as a card declaration and parsed on its own, so that no mistake in it can
// swallow the next; then its places are moved back to its cells. Tables are read after the game's other
// files, whose [Vocabulary] says what a heading or a cell means. Last, [Vocabulary.Override] and
// [Vocabulary.Deal] turn overriding rows and counts into ordinary declarations, so that the checker
// knows nothing of tables.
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

	start       scanner
	rows        []placedRow
	inAbilities map[*syntax.Member]bool
	patches     []patch
	counts      []counted
}

// placedRow is enough to find a row's cells again.
type placedRow struct {
	start   diag.Pos
	number  int // as a spreadsheet counts
	columns []column
}

type parser struct {
	*Vocabulary
	settings
	table        *Table
	separator    byte
	columns      []column
	countColumns []int // for each of the settings' copies
	above        []row // the rows before the header
	underHeader  bool  // the last row was a header
	errs         *diag.List
	census       *syntax.Census // if set, cards are only counted
	unused       []column
	noted        map[diag.Pos]bool // the headings of those
	ticks        map[*field]struct{ x, other cell }
	unknownKinds int // rows that the checker will report
}

// Needs is what a table cannot do without.
const Needs = "a header that has a column 'name'"

func newParser(name, data string, v *Vocabulary, errs *diag.List) (*parser, scanner, *source.Flaw) {
	text, flaw := source.Decode([]byte(data))
	p, s := parserOfText(name, text, v, errs)
	return p, s, flaw
}

func parserOfText(name, text string, v *Vocabulary, errs *diag.List) (*parser, scanner) {
	t := &Table{Tree: &syntax.File{Name: name}, Abilities: map[diag.Pos]string{}, inAbilities: map[*syntax.Member]bool{}}
	p := &parser{
		Vocabulary: v, settings: v.settingsFor(name), table: t, errs: errs,
		noted: map[diag.Pos]bool{}, ticks: map[*field]struct{ x, other cell }{},
	}
	_, _, inSheet := source.CutSheet(name)
	return p, scanner{text: text, separator: ',', inSheet: inSheet, at: diag.Pos{Filename: name, Line: 1, Column: 1}}
}

// Parse reads a table, and adds its mistakes to errs.
func Parse(name, data string, vocabulary *Vocabulary, errs *diag.List) *Table {
	p, s, flaw := newParser(name, data, vocabulary, errs)
	header, found := p.findHeader(s)
	s.separator, p.separator = header.separator, header.separator
	switch {
	case !found && s.inSheet && !p.isForCards && !p.looksLikeCards(s):
		p.table.Notes = true
	case flaw != nil:
		errs.Errorf(diag.Pos{Filename: name, Line: flaw.Line, Column: flaw.Col}, "table", "%s", flaw.Message)
	case !found && s.inSheet:
		errs.Errorf(s.at, "table", "this sheet seems to hold cards, but lacks %s; "+
			"add one, or start the sheet's name with a dot to leave it out", Needs)
	case strings.TrimSpace(s.text) == "":
		errs.Errorf(s.at, "table", "this table is empty; it needs %s", Needs)
	case !found:
		errs.Errorf(s.at, "table", "a table of cards starts with %s, between commas, semicolons or tabs; "+
			"keep other tables out of the game's folder. If the names have another heading, %s; "+
			`with no header, list the headings, as in { columns "name", "kind" }`,
			Needs, p.advice(`column "HEADING" as "name"`))
	case withinLimits(s, errs):
		p.table.start = s
		if p.header == nil || p.readHeader(p.header) {
			p.read(s, header.at.Offset)
		}
		p.reportUnused()
	}
	return p.table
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

func (p *parser) read(s scanner, headerOffset int) {
	var buffer []cell
	for number := 1; !s.done(); number++ {
		r, mistake := s.row(buffer)
		if mistake != nil {
			p.errs.Add(*mistake)
			return
		}
		buffer = r.cells
		if len(r.cells) > 0 && !p.ignores(number) && !p.readRow(r, number, r.start.Offset == headerOffset) {
			return
		}
		if p.errs.Len()+p.unknownKinds >= maxMistakes && !s.done() {
			p.errs.Errorf(s.at, "limit", "the rest of this table is not read, after %d mistakes", maxMistakes)
			return
		}
	}
	if p.columns == nil { // it was inside a cell's quotes, or in an ignored row
		p.errs.Errorf(p.table.start.at, "table", "a table of cards starts with %s", Needs)
	}
}

// readRow reports whether the rows after this one can be read.
func (p *parser) readRow(r row, number int, isFirstHeader bool) (goOn bool) {
	placed, underHeader := placedRow{start: r.start, number: number}, p.underHeader
	defer func() { p.table.rows = append(p.table.rows, placed) }()
	var headings []cell
	switch {
	case isFirstHeader || p.isHeaderAgain(r):
		headings = r.cells
	case p.columns == nil:
		p.above = append(p.above, row{r.start, slices.Clone(r.cells)})
	case underHeader && !p.isRemark(r) && !p.isBlank(r):
		headings = p.secondLine(r)
	}
	p.underHeader = headings != nil
	if p.underHeader {
		goOn = p.readHeader(headings)
		p.checkAbove()
		return goOn
	}
	placed.columns = p.columns
	switch {
	case p.columns == nil || p.isRemark(r) || p.isBlank(r):
	case p.census != nil:
		return p.countCard(r)
	default:
		p.readCard(r)
	}
	return true
}

// isHeaderAgain is true of the header that a table repeats when it is printed, or joined to another.
func (p *parser) isHeaderAgain(r row) bool {
	if p.columns == nil || p.kinds[key(p.cellFor(r, cardKind).text)] != nil {
		return false
	}
	i := slices.IndexFunc(p.columns, func(c column) bool { return c.role == cardName })
	if len(r.cells) > 1 && p.likeness(r) == isHeader {
		return true
	}
	return key(r.at(i).text) == key(p.columns[i].heading.text) && p.likeness(r) > noHeader
}

// checkAbove finds the cards that a sort has put above the header.
func (p *parser) checkAbove() {
	for _, r := range p.above {
		filled, isCard := r.filled(), false
		isFull := len(filled) == len(p.columns) && p.likeness(r) == noHeader
		for i, c := range r.cells {
			isNumber := i < len(p.columns) && (p.columns[i].field.holds("int") || p.columns[i].role == counts) &&
				decimal.MatchString(c.text)
			isCard = isCard || p.kinds[key(c.text)] != nil ||
				!p.has(cardKind) && p.cellFor(r, cardName).text != "" && (isNumber || isFull)
		}
		if isCard && len(filled) > 1 && !isRemark(filled[0].text) {
			p.errs.Errorf(r.start, "table", "this row looks like a card, but stands above the header; "+
				"move it down, or start it with //")
		}
	}
	p.above = nil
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
	if column < len(placed.columns) && placed.columns[column].role != unheaded {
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
