package dsl

import (
	"maps"
	"path"
	"reflect"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/internal/bytecode"
)

// A table has a card in each row. A row is written out as a card declaration and parsed on its
// own, so that no mistake in it can swallow the next; then its places are moved back to its cells.

var separators = map[string]rune{".csv": ',', ".tsv": '\t'}

func separatorOf(name string) rune { return separators[strings.ToLower(path.Ext(name))] }

// IsTable reports whether a file is named like a table of cards: .csv or .tsv.
func IsTable(name string) bool { return separatorOf(name) != 0 }

// column is what a header cell says.
type column struct {
	name     string
	language string // of an aka
}

// The columns that are not stats.
const (
	nameColumn      = "name"
	kindColumn      = "kind"
	akaColumn       = "aka"
	abilitiesColumn = "abilities"
)

type tableParser struct {
	stats   map[string]syntax.Type
	columns []column
	tree    *syntax.File
	errs    *diag.List
}

func parseTable(file File, stats map[string]syntax.Type, errs *diag.List) *syntax.File {
	p := &tableParser{stats: stats, tree: &syntax.File{Name: file.Name}, errs: errs}
	rows := readRows(file, errs)
	if len(rows) > 0 && p.header(rows[0]) {
		for _, row := range rows[1:] {
			p.row(row)
		}
	}
	return p.tree
}

// statTypes finds how the stats are declared, since a cell holds a text without its quotes and
// a list without its brackets.
func statTypes(trees []*syntax.File) map[string]syntax.Type {
	types := map[string]syntax.Type{}
	for _, tree := range trees {
		for _, decl := range everyDecl(tree) {
			kind := decl.Kind
			if decl.Extend != nil {
				kind = decl.Extend.Kind
			}
			if kind == nil || kind.Members == nil {
				continue
			}
			for _, member := range kind.Members.List {
				if member.Stat != nil {
					types[member.Stat.Field.Name.Text] = member.Stat.Field.Type
				}
			}
		}
	}
	return types
}

func columnOf(title string) column {
	words := strings.Fields(norm.NFKC.String(title))
	name := strings.Join(words, "_")
	if len(words) == 2 && strings.EqualFold(words[0], akaColumn) {
		return column{akaColumn, words[1]}
	}
	if lower := strings.ToLower(name); slices.Contains([]string{nameColumn, kindColumn, akaColumn, abilitiesColumn}, lower) {
		name = lower
	}
	return column{name: name}
}

// statNamed forgives a column's letter case, unless a stat is spelt just so.
func (p *tableParser) statNamed(title string) string {
	if _, exact := p.stats[title]; !exact {
		for _, stat := range slices.Sorted(maps.Keys(p.stats)) {
			if strings.EqualFold(stat, title) {
				return stat
			}
		}
	}
	return title
}

func (p *tableParser) header(cells []cell) (ok bool) {
	mistakes, seen := p.errs.Len(), map[string]bool{}
	for _, cell := range cells {
		column := columnOf(cell.text)
		column.name = p.statNamed(column.name)
		if seen[column.name] && column.name != "" && column.name != akaColumn {
			p.errs.Errorf(cell.start, "table", "there is already a column '%s'", column.name)
		}
		p.columns, seen[column.name] = append(p.columns, column), true
	}
	if !seen[nameColumn] || !seen[kindColumn] {
		p.errs.Errorf(cells[0].start, "table", "a table of cards starts with a header that has the columns 'name' and 'kind', between commas, semicolons or tabs; keep other tables out of the game's folder")
	}
	return p.errs.Len() == mistakes
}

func (p *tableParser) row(cells []cell) {
	mistakes := p.errs.Len()
	named := map[string]cell{}
	for i, cell := range cells {
		if i < len(p.columns) && p.columns[i].name != "" {
			named[p.columns[i].name] = cell
		} else if cell.text != "" {
			p.errs.Errorf(cell.start, "table", "this cell's column has no heading; if it belongs to the cell before, put that in double quotes")
			break
		}
	}
	for _, required := range []string{nameColumn, kindColumn} {
		if named[required].text == "" {
			p.errs.Errorf(cells[0].start, "table", "this row has no %s", required)
		}
	}
	if p.errs.Len() > mistakes || !p.declare(p.card(cells, named)) {
		p.tree.Spoilt = append(p.tree.Spoilt, named[nameColumn].text)
	}
}

func (p *tableParser) card(cells []cell, named map[string]cell) *draft {
	cells = cells[:min(len(cells), len(p.columns))]
	card := &draft{}
	card.add(named[nameColumn].start, "card "+bytecode.Quote(named[nameColumn].text))
	for i, cell := range cells {
		if column := p.columns[i]; column.name == akaColumn && cell.text != "" {
			card.add(cell.start, " aka "+backquote(column.language)+" "+bytecode.Quote(cell.text))
		}
	}
	card.add(named[kindColumn].start, ": "+backquote(strings.Join(strings.Fields(named[kindColumn].text), "_"))+" {\n")
	for i, cell := range cells {
		switch name := p.columns[i].name; {
		case cell.text == "" || name == nameColumn || name == kindColumn || name == akaColumn:
		case name == abilitiesColumn:
			card.add(cell.start, " ")
			card.copy(cell)
			card.add(cell.end(), "\n")
		default:
			p.stat(card, name, cell)
		}
	}
	card.add(cells[len(cells)-1].end(), "}")
	return card
}

func (p *tableParser) stat(card *draft, name string, value cell) {
	card.add(value.start, " "+backquote(name)+"(")
	switch t, lower := p.stats[name], strings.ToLower(value.text); {
	case t.Shape != "" && !strings.HasPrefix(value.text, "["):
		card.add(value.start, "[")
		card.copy(value)
		card.add(value.end(), "]")
	case t.Shape == "" && len(t.Names) == 1 && t.Names[0].Text == "text":
		card.add(value.start, bytecode.Quote(value.text))
	case lower == "true" || lower == "false": // spreadsheets write capitals
		card.add(value.start, lower)
	default:
		card.copy(value)
	}
	card.add(value.end(), ")\n")
}

func backquote(name string) string {
	if name == "" {
		return ""
	}
	return "`" + name + "`"
}

func (p *tableParser) declare(card *draft) (ok bool) {
	var errs diag.List
	tree := syntax.Parse(draftName, card.text.String(), &errs)
	if mistakes := errs.Sorted(); len(mistakes) > 0 {
		mistakes[0].Pos = card.source(mistakes[0].Pos)
		p.errs.Add(mistakes[0])
		return false
	}
	if len(tree.Decls) != 1 || len(tree.Variants) > 0 {
		p.errs.Errorf(card.places[0], "table", "a row declares one card, but a '}' in this one ends it early")
		return false
	}
	card.relocate(reflect.ValueOf(tree.Decls[0]))
	p.tree.Decls = append(p.tree.Decls, tree.Decls[0])
	return true
}

// draft is source text that is made from a row.
type draft struct {
	text   strings.Builder
	places []diag.Pos // in the table, for each byte of the text
}

// draftName marks the places that are still in a draft. No file can have it.
const draftName = "\x00"

func (d *draft) add(at diag.Pos, text string) {
	d.text.WriteString(text)
	for range len(text) {
		d.places = append(d.places, at)
	}
}

func (d *draft) copy(c cell) {
	at := c.start
	for _, r := range c.text {
		d.add(at, string(r))
		at = c.after(at, string(r))
	}
}

func (d *draft) source(at diag.Pos) diag.Pos { return d.places[min(at.Offset, len(d.places)-1)] }

// relocate moves every place in a syntax tree to the table. It reflects so that it holds for
// whatever nodes the grammar has.
func (d *draft) relocate(node reflect.Value) {
	switch node.Kind() {
	case reflect.Pointer, reflect.Interface:
		d.relocate(node.Elem())
	case reflect.Slice, reflect.Array:
		for i := range node.Len() {
			d.relocate(node.Index(i))
		}
	case reflect.Struct:
		if node.Type() != reflect.TypeFor[diag.Pos]() {
			for i := range node.NumField() {
				d.relocate(node.Field(i))
			}
		} else if node.CanSet() {
			if at := node.Addr().Interface().(*diag.Pos); at.Filename == draftName {
				*at = d.source(*at)
			}
		}
	}
}
