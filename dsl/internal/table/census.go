package table

import (
	"cmp"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
)

// Count adds a table's cards to a census, without parsing them. It returns the mistake of a table
// that is itself past a limit, and leaves any other for Parse to report.
func Count(name, data string, vocabulary *Vocabulary, census *syntax.Census) *diag.Diagnostic {
	var errs diag.List
	if t := read(name, data, vocabulary, &errs, census); t.start.text == "" && errs.Len() > 0 && errs.Sorted()[0].Code == "limit" {
		return &errs.Sorted()[0]
	}
	return nil
}

func (p *parser) countCard(r row) {
	stats, code := 0, []string(nil)
	for i, c := range r.cells[:min(len(r.cells), len(p.columns))] {
		switch role := p.columns[i].role; {
		case c.text != "" && role == stat && !dash.MatchString(c.text) && !isNo(c.text): // these may give no member
			stats++
		case c.text != "" && role == abilities:
			code = append(code, c.text)
		}
	}
	name := p.cellFor(r, cardName)
	p.census.Row(name.start, tidyName(name.text), cmp.Or(p.cellFor(r, cardKind).text, p.kind.Text), stats, code...)
}
