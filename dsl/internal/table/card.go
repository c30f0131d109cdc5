package table

import (
	"cmp"
	"fmt"
	"reflect"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
)

func (p *parser) cellFor(r row, wanted role) cell {
	if i := slices.IndexFunc(p.columns, func(c column) bool { return c.role == wanted }); i >= 0 && i < len(r.cells) {
		return r.cells[i]
	}
	return cell{}
}

func (p *parser) readCard(r row) {
	mistakes := p.errs.Len()
	if p.checkCells(r); p.errs.Len() == mistakes {
		if card := p.draft(r); p.errs.Len() == mistakes {
			p.declare(card, r)
		}
	}
	if p.errs.Len() > mistakes {
		p.table.Tree.Spoilt = append(p.table.Tree.Spoilt, tidyName(p.cellFor(r, cardName).text))
	}
}

func (p *parser) checkCells(r row) {
	for i, c := range r.cells {
		switch {
		case c.text == "":
		case i >= len(p.columns) || p.columns[i].role == unheaded:
			p.errs.Errorf(c.start, "table", "this cell's column has no heading; head it // to leave it out, or if the cell belongs to the one before, put the two in double quotes")
			return
		case p.columns[i].role != remarks && source.Mangled(c.text) != "":
			p.errs.Errorf(c.start, "table", "%s", source.Mangled(c.text))
		}
	}
	const hint = "; if it is not a card, start it with //"
	if p.cellFor(r, cardName).text == "" {
		p.errs.Errorf(r.start, "table", "this row has no name"+hint)
	} else if p.cellFor(r, cardKind).text == "" {
		p.errs.Errorf(r.start, "table", "this row has no kind"+hint)
	}
}

func (p *parser) draft(r row) *draft {
	name, kind := p.cellFor(r, cardName), p.cellFor(r, cardKind)
	card := &draft{}
	if c := p.cellFor(r, overrides); p.isYes(c) {
		card.add(name.start, "override ")
	}
	card.add(name.start, "card "+bytecode.Quote(tidyName(name.text)))
	for i, c := range r.cells {
		if column := p.columns[i]; column.role == alias && c.text != "" {
			card.add(c.start, " aka "+backquote(column.name)+" "+bytecode.Quote(tidyName(c.text)))
		}
	}
	if p.kinds[key(kind.text)] == nil {
		p.unknownKinds++
	}
	card.add(kind.start, ": "+backquote(p.spelling(p.kinds, kind.text, kind))+" {\n")
	for i, c := range r.cells {
		switch column := p.columns[i]; {
		case c.text == "":
		case column.role == abilities:
			card.add(c.start, " ")
			card.copy(c)
			card.add(c.end(), "\n")
		case column.role == stat:
			p.stat(card, column, c)
		}
	}
	card.add(r.cells[len(r.cells)-1].end(), "}")
	return card
}

func (p *parser) stat(card *draft, column column, c cell) {
	t, known := p.types[column.name]
	if !known {
		p.unknownColumn(column)
		return
	}
	card.add(c.start, " "+backquote(column.name)+"(")
	p.value(card, t, c)
	card.add(c.end(), ")\n")
}

// misfit words a syntax error in a stat's cell, whose author may never have seen the brackets
// that the parser would speak of. It is "" for any other place.
func (p *parser) misfit(r row, at diag.Pos) string {
	for i, c := range r.cells {
		t := p.types[p.columns[i].name]
		if p.columns[i].role != stat || len(t.Names) == 0 || at.Offset < c.start.Offset || at.Offset > c.end().Offset {
			continue
		}
		needed := cmp.Or(map[string]string{"int": "a whole number", "bool": "true or false"}[t.Names[0].Text], "a value of '"+t.Names[0].Text+"'")
		if t.Shape != "" {
			needed += ", or several between commas,"
		}
		return fmt.Sprintf("%s is needed here, not '%.40s'", needed, c.text)
	}
	return ""
}

func (p *parser) declare(card *draft, r row) {
	var errs diag.List
	tree := syntax.Parse(draftName, card.text.String(), &errs)
	if mistakes := errs.Sorted(); len(mistakes) > 0 {
		at := card.source(mistakes[0].Pos)
		p.errs.Errorf(at, mistakes[0].Code, "%s", cmp.Or(p.misfit(r, at), mistakes[0].Message))
		return
	}
	if len(tree.Decls) != 1 || len(tree.Variants) > 0 {
		p.errs.Errorf(card.places[0], "table", "a row declares one card, but a '}' in this one ends it early")
		return
	}
	decl := tree.Decls[0]
	card.relocate(reflect.ValueOf(decl))
	p.table.Tree.Decls = append(p.table.Tree.Decls, decl)
	if text := p.cellFor(r, abilities).text; text != "" {
		p.table.Abilities[decl.Card.Name.Pos] = text
	}
}
