package table

import (
	"cmp"
	"reflect"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
)

func (p *parser) cellFor(r row, wanted role) cell {
	return r.at(slices.IndexFunc(p.columns, func(c column) bool { return c.role == wanted }))
}

// isRemark is true of a row that starts with //, also after columns that are not read.
func (p *parser) isRemark(r row) bool {
	for i, c := range r.cells {
		if c.text != "" && (i >= len(p.columns) || p.columns[i].role != remarks) {
			return isRemark(c.text) || isRemark(r.cells[0].text) || len(r.cells) == 1 && fence.MatchString(c.text)
		}
	}
	return true
}

// emptyDashes empties the cells in which a dash stands for nothing. In a text it is a text.
func (p *parser) emptyDashes(r row) {
	for i, column := range p.columns[:min(len(p.columns), len(r.cells))] {
		f, text := column.field, r.cells[i].text
		if !dash.MatchString(text) || column.role == cardName || f.holds("text") && !f.isKeyword {
			continue
		} else if f == nil || p.values[f.types[0].Names[0].Text].find(text) == nil {
			r.cells[i].text = ""
		}
	}
}

// isBlank is true of a row that has nothing but dashes and unticked boxes.
func (p *parser) isBlank(r row) bool {
	for i, c := range r.cells {
		if c.text == "" || dash.MatchString(c.text) {
			continue
		} else if i >= len(p.columns) {
			return false
		}
		column := p.columns[i]
		isBox := column.field.holds("bool") || slices.Contains([]role{overrides, counts, unknown}, column.role)
		if column.role != remarks && !(isBox && isNo(c.text)) {
			return false
		}
	}
	return true
}

func (p *parser) readCard(r row) {
	mistakes := p.errs.Len()
	written := row{r.start, slices.Clone(r.cells)}
	p.emptyDashes(r)
	p.checkCells(r, written)
	if p.errs.Len() == mistakes {
		card, stats := p.draft(r)
		if p.errs.Len() == mistakes {
			p.declare(card, stats, r, written)
		}
	}
	if p.errs.Len() > mistakes {
		p.table.Tree.Spoilt = append(p.table.Tree.Spoilt, tidyName(p.cellFor(r, cardName).text))
	}
}

var sums = []string{"total", "totals", "subtotal", "grandtotal", "sum", "合計", "小計", "計"}

func (p *parser) checkCells(r, written row) {
	for i, c := range r.cells {
		switch {
		case c.text == "":
		case i >= len(p.columns) || p.columns[i].role == unheaded:
			p.errs.Errorf(c.start, "table", "this cell's column has no heading; head it // to leave it out, "+
				"or if the cell belongs to the one before, put the two in double quotes")
			return
		case p.columns[i].role == unknown, p.columns[i].role == counts && p.copies == nil:
			p.noteUnused(p.columns[i])
		case p.columns[i].role != remarks && source.Mangled(c.text) != "":
			p.errs.Errorf(c.start, "table", "%s", source.Mangled(c.text))
		}
	}
	const hint = "if it is not a card, start it with //"
	switch name := p.cellFor(r, cardName); {
	case name.text == "":
		p.errs.Errorf(r.start, "table", "this row has no name; "+hint)
	case p.cellFor(r, cardKind).text != "" || p.overriding(r) == itsCells:
	case p.has(cardKind) && !p.isDeclared:
		p.errs.Errorf(r.start, "table", "this row has no kind; "+hint)
	case p.kind.Text == "":
		p.lacksKind(name)
	// Without a kind, nothing else tells such rows from cards.
	case slices.Contains(sums, strings.TrimSuffix(key(name.text), ":")):
		p.errs.Errorf(name.start, "ambiguous", "this row can be a card or a sum; give a card its kind in a column, and "+hint)
	case len(written.filled()) == 1 && len(p.columns) > 2:
		p.errs.Errorf(name.start, "ambiguous", "a name alone can be a card or a heading; "+
			"give a card a - in any cell, and "+hint)
	}
}

func (p *parser) noteUnused(c column) {
	if !p.noted[c.heading.start] && !p.spoilt[identifier(c.heading.text)] && !p.spoilt["table"] {
		p.unused = append(p.unused, c)
	}
	p.noted[c.heading.start] = true
}

// draft writes a row as a declaration, whose first members are so many stats, and the rest its abilities.
func (p *parser) draft(r row) (card *draft, stats int) {
	name, kindCell := p.cellFor(r, cardName), p.cellFor(r, cardKind)
	card, kind := &draft{}, p.kind
	if kindCell.text != "" {
		kind = syntax.Name{Pos: kindCell.start, Text: p.spelling(p.kinds, kindCell)}
	} else if p.overriding(r) == itsCells {
		kind = syntax.Name{Text: "card"} // until it is merged
	}
	if p.kinds[key(kind.Text)] == nil {
		p.unknownKinds++
	}
	card.add(name.start, "card "+bytecode.Quote(tidyName(unmarked(name.text))))
	for i, c := range r.cells {
		if c.text != "" && p.columns[i].role == alias {
			card.add(c.start, " aka "+backquote(p.columns[i].name)+" "+bytecode.Quote(tidyName(unmarked(c.text))))
		}
	}
	card.add(cmp.Or(kind.Pos, name.start), ": "+backquote(kind.Text)+" {\n")
	hasKind := kindCell.text != "" || p.overriding(r) != itsCells
	for i, c := range r.cells {
		if c.text == "" {
			continue
		} else if column := p.columns[i]; column.role == keywords {
			stats += p.keywords(card, c)
		} else if column.role == stat && !(hasKind && isNo(c.text) && !p.isA(kind.Text, column.field.kinds...)) {
			// A 0 or an unticked box says nothing of a kind that lacks the stat.
			p.stat(card, column.name, c.start, c)
			p.noteTick(column, c)
			stats++
		}
	}
	if c := p.cellFor(r, abilities); c.text != "" {
		card.add(c.start, " ")
		card.copy(c)
		card.add(c.end(), "\n")
	}
	card.add(r.cells[len(r.cells)-1].end(), "}")
	return card, stats
}

func (p *parser) stat(card *draft, name string, at diag.Pos, c cell) {
	card.add(at, " "+backquote(name)+"(")
	p.arguments(card, p.fields[name].types, c)
	card.add(c.end(), ")\n")
}

// keywords reads "Flying, Armour 2", and says how many there are.
func (p *parser) keywords(card *draft, c cell) int {
	parts := c.split(commas + slashes)
	for _, part := range parts {
		word, amount := part, cell{text: "true", start: part.start}
		if i := strings.LastIndexAny(part.text, " \u3000"); i > 0 && p.stats[key(part.text)] == nil {
			word.text, amount.text = part.text[:i], strings.TrimSpace(part.text[i:])
		}
		if name := p.spelling(p.stats, word); p.fields[name] != nil {
			p.stat(card, name, part.start, amount)
		} else {
			p.errs.Errorf(part.start, "unknown-name", "%s", bytecode.Unknown("keyword", shown(part), p.keywordNames()))
		}
	}
	return len(parts)
}

func (p *parser) keywordNames() (names []string) {
	for name, f := range p.fields {
		if f.isKeyword {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

func (p *parser) declare(card *draft, stats int, r, written row) {
	var errs diag.List
	tree := syntax.Parse(draftName, card.text.String(), &errs)
	if mistakes := errs.Sorted(); len(mistakes) > 0 {
		p.errs.Errorf(card.source(mistakes[0].Pos), mistakes[0].Code, "%s", mistakes[0].Message)
		return
	}
	if len(tree.Decls) != 1 || len(tree.Variants) > 0 {
		p.errs.Errorf(card.places[0], "table", "a row declares one card, but a '}' in this one ends it early")
		return
	}
	t, decl := p.table, tree.Decls[0]
	card.relocate(reflect.ValueOf(decl))
	decl.Override = p.overriding(r) != nothing
	t.Tree.Decls = append(t.Tree.Decls, decl)
	text := p.cellFor(r, abilities).text
	if text != "" {
		t.Abilities[decl.Card.Name.Pos] = text
	}
	members := decl.Card.Members.List
	for _, member := range members[min(stats, len(members)):] {
		t.inAbilities[member] = true
	}
	if p.overriding(r) == itsCells {
		filled := func(wanted role) bool { return p.cellFor(r, wanted).text != "" }
		t.patches = append(t.patches, patch{decl, filled(cardKind), filled(abilities), filled(keywords)})
	}
	p.count(decl, written)
}
