package table

import (
	"cmp"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
)

// Count adds the cards of a table, which is decoded already, to a census without parsing them. It
// returns the mistake of a table that is itself past a limit, and leaves any other for Parse to report.
func Count(name, text string, vocabulary *Vocabulary, census *syntax.Census) *diag.Diagnostic {
	var errs, past diag.List
	p, s := parserOfText(name, text, vocabulary, &errs)
	header, found := p.findHeader(s)
	s.separator, p.separator, p.census = header.separator, header.separator, census
	switch {
	case !found:
	case !withinLimits(s, &past):
		return &past.Sorted()[0]
	case p.header == nil || p.readHeader(p.header):
		p.read(s, header.at.Offset)
	}
	return nil
}

func (p *parser) countCard(r row) (goOn bool) {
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
	kind := cmp.Or(p.cellFor(r, cardKind).text, p.kind.Text)
	return p.census.Row(name.start, tidyName(name.text), kind, stats, code...)
}
