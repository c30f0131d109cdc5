package table

import (
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
)

// FromVersion1 rewrites a table of a version 1 bundle to say today what it meant then.
//
// In version 1 the header was the first row with 'name' and 'kind', an override kept nothing of its
// card, and a stat's cell in no known form was an expression. So each stat's cell is read both ways,
// and where the readings differ, the old one moves to the row's abilities, which are still fuda. Rows
// that need no change keep their text.
func FromVersion1(name, data string, v *Vocabulary) string {
	p, start, flaw := newParser(name, data, v, &diag.List{})
	s, score := findRow(start, p.wasHeader, 1)
	if flaw != nil || score == 0 {
		return data
	}
	today, _ := p.findHeader(start)
	hidesHeader := today.at != s.at || today.separator != s.separator
	s.at, p.separator = start.at, s.separator
	var rows []*oldRow
	var header *oldRow
	for !s.done() {
		r, mistake := s.row(nil)
		if mistake != nil {
			return data
		}
		old := &oldRow{row: r, text: s.text[r.start.Offset:s.at.Offset]}
		rows = append(rows, old)
		if p.kinds[key(p.cellFor(r, cardKind).text)] == nil && p.wasHeader(r) > 0 {
			header = old
			p.readHeader(r.cells)
		} else if header == nil && hidesHeader {
			old.text = "\n"
		} else if header != nil && len(r.cells) <= len(header.cells) {
			p.upgrade(old, header)
		}
	}
	var text strings.Builder
	for _, r := range rows {
		text.WriteString(r.written(s))
	}
	return text.String()
}

type oldRow struct {
	row
	text      string
	isChanged bool
}

func (r *oldRow) set(i int, text string) {
	r.cells = append(r.cells, make([]cell, max(0, i+1-len(r.cells)))...)
	r.cells[i].text, r.isChanged = text, true
}

func (r *oldRow) written(s scanner) string {
	if !r.isChanged {
		return r.text
	}
	var cells []string
	for _, c := range r.cells {
		if s.inSheet {
			c.text = strings.ReplaceAll(c.text, "\n", source.CellBreak)
		}
		if strings.ContainsAny(c.text, "\"\n"+string(s.separator)) {
			c.text = `"` + strings.ReplaceAll(c.text, `"`, `""`) + `"`
		}
		cells = append(cells, c.text)
	}
	return strings.Join(cells, string(s.separator)) + "\n"
}

func (p *parser) wasHeader(r row) int {
	has := func(wanted role) bool {
		return slices.ContainsFunc(r.cells, func(heading cell) bool {
			c := p.column(heading)
			return c.role == wanted && !c.isWeak
		})
	}
	if has(cardName) && has(cardKind) {
		return 1
	}
	return 0
}

func (p *parser) upgrade(r, header *oldRow) {
	if p.columns[0].role == remarks && isRemark(r.at(0).text) {
		r.set(0, "'"+r.at(0).text) // it did not make its row a remark
	}
	if p.isRemark(r.row) {
		return
	}
	var moved []string
	for i, c := range r.cells {
		switch column := p.columns[i]; {
		case c.text == "":
		case column.role == overrides && truths[bytecode.Fold(c.text)]:
			r.set(i, overrideAll)
		case column.role == alias && dash.MatchString(c.text),
			(column.role == alias || column.role == cardName) && source.Mangled(c.text) != "":
			r.set(i, "'"+c.text)
		case column.role == stat:
			if meant := p.oldArguments(column.field, c); !p.stillMeans(column, c, meant) {
				moved = append(moved, backquote(column.name)+"("+meant+")")
				r.set(i, "")
			}
		}
	}
	if moved == nil {
		return
	}
	if !p.has(abilities) {
		header.set(len(header.cells), "abilities")
		p.readHeader(header.cells)
	}
	i := slices.IndexFunc(p.columns, func(c column) bool { return c.role == abilities })
	r.set(i, strings.TrimSpace(strings.Join(moved, "; ")+"; "+r.at(i).text))
}

func (p *parser) stillMeans(c column, written cell, meant string) bool {
	trial, card := *p, &draft{}
	trial.errs, trial.columns = &diag.List{}, []column{c}
	r := row{cells: []cell{written}}
	trial.emptyDashes(r)
	if r.cells[0].text == "" || source.Mangled(written.text) != "" {
		return false
	}
	trial.arguments(card, c.field.types, written)
	bare := func(text string) string { return strings.ReplaceAll(text, "`", "") }
	return trial.errs.Len() == 0 && bare(card.text.String()) == bare(meant)
}

// oldArguments is a stat's cell as fuda, as version 1 read it. What it gives must never change.
func (p *parser) oldArguments(f *field, c cell) string {
	if len(f.types) == 1 && (f.types[0].Shape == "" || f.isKeyword) {
		if literal, ok := p.oldLiteral(f.types[0], c.text); ok {
			return literal
		}
		return c.text
	}
	open, shut := "[", "]"
	if f.isKeyword {
		open, shut = "", ""
	}
	if literals := p.oldLiterals(f.types, c.text); literals != nil {
		return open + strings.Join(literals, ", ") + shut
	} else if strings.HasPrefix(c.text, "[") {
		return c.text
	}
	return open + c.text + shut
}

func (p *parser) oldLiterals(types []syntax.Type, text string) (literals []string) {
	if strings.HasPrefix(text, "[") && strings.HasSuffix(text, "]") {
		text = text[1 : len(text)-1]
	}
	dividers := ",;、，､；\n"
	if p.values[types[0].Names[0].Text] != nil {
		dividers += "/／|"
	}
	for i, part := range strings.FieldsFunc(text, func(r rune) bool { return strings.ContainsRune(dividers, r) }) {
		if part = strings.TrimSpace(part); part == "" {
			continue
		}
		literal, ok := p.oldLiteral(types[min(i, len(types)-1)], part)
		if !ok || strings.Contains(part, `"`) {
			return nil
		}
		literals = append(literals, literal)
	}
	return literals
}

func (p *parser) oldLiteral(t syntax.Type, text string) (literal string, ok bool) {
	switch name := t.Names[0].Text; {
	case name == "text", name == "definition":
		return bytecode.Quote(tidy(text)), name == "text" || !strings.HasPrefix(text, `"`)
	case name == "bool":
		truth, ok := truths[bytecode.Fold(text)]
		return strconv.FormatBool(truth), ok && !p.constants[text] || slices.Contains(oldTruths, bytecode.Fold(text))
	case name == "int":
		return p.number(cell{text: text})
	case p.values[name].find(text) != nil:
		return backquote(p.values[name].find(text)[0]), true
	}
	return "", false
}

// oldTruths are the words that won over a constant of the same name.
var oldTruths = strings.Fields("true yes y はい あり " +
	"false no n いいえ なし wahr vrai verdadero falsch faux falso")
