package table

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/internal/bytecode"
)

// role is what a column is for.
type role int

const (
	unheaded role = iota
	remarks
	cardName
	cardKind
	alias
	abilities
	overrides
	keywords
	counts
	stat
	unknown
)

// roles are the headings that are not stats, by key.
var roles = map[string]role{
	"name": cardName, "kind": cardKind, "aka": alias, "abilities": abilities, "override": overrides,
}

// otherRoles give way to a game's stat of the same name.
var otherRoles = map[string]role{
	"cardname": cardName, "カード名": cardName, "名前": cardName, "種類": cardKind, "別名": alias, "能力": abilities,
	"#": remarks, "note": remarks, "notes": remarks, "remark": remarks, "remarks": remarks,
	"comment": remarks, "comments": remarks, "備考": remarks, "メモ": remarks,
}

// weakRoles also give way to a column of the same role under one of the headings above.
var weakRoles = map[string]role{
	"title": cardName, "cardtitle": cardName, "card": cardName, "名称": cardName,
	"type": cardKind, "cardtype": cardKind, "タイプ": cardKind, "種別": cardKind,
	"keywords": keywords, "キーワード": keywords,
	"count": counts, "qty": counts, "quantity": counts, "copies": counts, "枚数": counts,
}

type column struct {
	role    role
	isWeak  bool
	heading cell
	key     string // of the heading that it is read under
	name    string // of a stat, or an alias's language
	field   *field
}

func identifier(text string) string { return strings.Join(strings.Fields(norm.NFKC.String(text)), "_") }

func isRemark(text string) bool { return strings.HasPrefix(text, "//") }

// fence is a line that Markdown puts around a table.
var fence = regexp.MustCompile("^```\\w*$")

func (p *parser) column(heading cell) column {
	const longestHeading = 200
	if len(heading.text) > longestHeading && !isRemark(heading.text) {
		return column{role: unknown, heading: heading}
	}
	text := cmp.Or(p.readAs[key(heading.text)], heading.text)
	c := column{heading: heading, key: key(text), name: text}
	isCounted := func(line *syntax.Copies) bool { return line.From != nil && key(line.From.Text) == c.key }
	switch parts := strings.Fields(text); {
	case text == "":
	case isRemark(text):
		c.role = remarks
	case len(parts) == 2 && roles[key(parts[0])] == alias:
		c.role, c.name = alias, strings.ToLower(identifier(parts[1]))
	case p.stats[c.key] != nil && roles[c.key] == unheaded:
		c.role = stat
	case slices.ContainsFunc(p.copies, isCounted):
		c.role = counts
	default:
		c.role, c.name = cmp.Or(roles[c.key], otherRoles[c.key], weakRoles[c.key], unknown), ""
		c.isWeak = weakRoles[c.key] != unheaded
	}
	return c
}

// How much a row looks like a header.
const (
	noHeader    = iota
	hasWeakName // as a row "Title, Insects" above the header has
	hasName
	isHeader // it has a name and something else that only a header would
)

func (p *parser) likeness(r row) int {
	likeness, hasMore := noHeader, false
	for _, heading := range r.cells {
		switch c := p.column(heading); {
		case c.role == cardName && c.isWeak:
			likeness = max(likeness, hasWeakName)
		case c.role == cardName:
			likeness = hasName
		case c.role == stat, c.role == abilities, c.role == overrides, c.role == cardKind && !c.isWeak:
			hasMore = true
		}
	}
	if likeness != noHeader && hasMore {
		return isHeader
	}
	return likeness
}

// findRow tries each separator on the first lines of a text. It returns a scanner at the first row
// with the best score, and stops at one that is good enough.
func findRow(start scanner, score func(row) int, enough int) (found scanner, best int) {
	const mostLines, mostBytes, mostAhead = 1000, 1 << 20, 4096
	found, separators := start, ",;\t"
	if start.inSheet {
		separators = ","
	}
	for line := range strings.Lines(start.text) {
		if start.at.Line > mostLines || start.at.Offset+len(line) > mostBytes || best >= enough {
			break
		}
		for _, start.separator = range []byte(separators) {
			// A heading may hold a line break, so a row can go on after its line.
			trial := start
			trial.text = start.text[:min(len(start.text), start.at.Offset+len(line)+mostAhead)]
			r, _ := trial.row(nil) // the cells before a mistake will do
			if n := score(r); n > best {
				found, best = start, n
			}
		}
		start.skip(len(line))
	}
	return found, best
}

// findHeader returns a scanner at the header, with the separator that it uses.
func (p *parser) findHeader(start scanner) (s scanner, found bool) {
	if p.header != nil {
		s, _ = findRow(start, func(r row) int { return len(r.cells) }, len(p.header))
		s.at.Offset = -1 // no row is the header
		return s, true
	}
	s, likeness := findRow(start, p.likeness, isHeader)
	// A workbook has other lists of names too, such as decks.
	return s, likeness == isHeader || likeness > noHeader && (!s.inSheet || p.isForCards || p.looksLikeCards(start))
}

func (p *parser) readHeader(headings []cell) (ok bool) {
	mistakes := p.errs.Len()
	p.columns = nil
	taken := map[role]bool{}
	for _, heading := range headings {
		c := p.column(heading)
		p.columns, taken[c.role] = append(p.columns, c), taken[c.role] || !c.isWeak
	}
	type purpose struct {
		role  role
		field *field
	}
	seen := map[purpose]cell{}
	for i := range p.columns {
		c := &p.columns[i]
		if c.isWeak && taken[c.role] && c.role != counts {
			c.role = unknown
		}
		if p.ignoreOthers && (c.role == unknown || c.role == unheaded || c.role == counts && p.copies == nil) {
			c.role = remarks
		} else if c.role == stat {
			c.name = p.spelling(p.stats, cell{text: c.name, start: c.heading.start})
			c.field = p.fields[c.name]
		}
		earlier, twice := seen[purpose{c.role, c.field}]
		if twice && !slices.Contains([]role{unheaded, remarks, alias, unknown}, c.role) && (c.role != counts || c.isWeak) {
			p.errs.Errorf(c.heading.start, "table", "there is already a column for this, '%s'; "+
				"give one of them another heading, or to leave this one out, %s", shown(earlier), p.ignoring(*c))
		} else if c.role != counts || c.isWeak {
			seen[purpose{c.role, c.field}] = c.heading
		}
	}
	if !p.has(cardName) {
		p.errs.Errorf(headings[0].start, "table", `one of the columns must be "name"`)
	} else if !p.has(cardKind) && !p.has(overrides) && p.kind.Text == "" {
		p.lacksKind(headings[0])
	}
	p.findCounts()
	return p.errs.Len() == mistakes
}

func (p *parser) has(wanted role) bool {
	return slices.ContainsFunc(p.columns, func(c column) bool { return c.role == wanted })
}

func (p *parser) lacksKind(at cell) {
	p.errs.Errorf(at.start, "ambiguous", "with no column 'kind', a card here can be '%s' or '%s'; "+
		"add that column, name the table after a kind, or %s",
		p.cardKinds[0], p.cardKinds[1], p.advice("kind "+p.cardKinds[0]))
}

// secondLine returns the headings if a row continues the header above it, as Attack and Life do under Stats.
func (p *parser) secondLine(r row) (headings []cell) {
	if p.cellFor(r, cardName).text != "" {
		return nil
	}
	headings = make([]cell, max(len(r.cells), len(p.columns)))
	for i, c := range p.columns {
		headings[i] = c.heading
	}
	namesStat := false
	for i, below := range r.cells {
		if below.text == "" {
			continue
		}
		above := p.column(headings[i]).role
		headings[i].text += " " + below.text
		if above == unheaded || p.column(headings[i]).role == unknown {
			headings[i] = below
		}
		role := p.column(headings[i]).role
		if above == stat && role == unknown {
			return nil
		}
		namesStat = namesStat || role == stat
	}
	if !namesStat {
		return nil
	}
	return headings
}

// reportUnused names the columns that hold something and that nothing reads, with one line for all.
func (p *parser) reportUnused() {
	names := slices.Sorted(maps.Keys(p.fields))
	strangers := slices.DeleteFunc(slices.Clone(p.unused), func(c column) bool { return c.role == counts })
	isFirst := true
	for _, c := range p.unused {
		if c.role == counts {
			p.reportUncounted(c)
			continue
		}
		hint := bytecode.Hint(identifier(c.heading.text), slices.Concat(names, slices.Sorted(maps.Keys(roles))))
		if isFirst {
			p.errs.Errorf(c.heading.start, "unknown-name", "there is no stat or keyword '%s'%s "+
				"To leave out the columns that the game does not declare, %s",
				shown(c.heading), cmp.Or(hint, " (the choices are "+strings.Join(names, ", ")+")."), p.ignoring(strangers...))
		} else if hint != "" {
			p.errs.Errorf(c.heading.start, "unknown-name", "there is no stat or keyword '%s'%s", shown(c.heading), hint)
		}
		isFirst = false
	}
}

func (p *parser) ignoring(columns ...column) string {
	const mostNamed = 12
	var headings []string
	for _, c := range columns {
		if heading := bytecode.Quote(tidyName(c.heading.text)); !slices.Contains(headings, heading) {
			headings = append(headings, heading)
		}
		if len(headings) > mostNamed || c.key == "" {
			return p.advice("ignore others")
		}
	}
	return p.advice("ignore " + strings.Join(headings, ", "))
}

// spelling is the declared name that a cell means. What means none is left for the checker, which
// knows the nearest.
func (p *parser) spelling(among words, c cell) string {
	names := among.find(c.text)
	if len(names) > 1 {
		p.errs.Errorf(c.start, "ambiguous", "'%s' can be '%s' or '%s'; write one of them exactly",
			shown(c), names[0], names[1])
	} else if len(names) == 0 {
		return identifier(c.text)
	}
	return names[0]
}

// looksLikeCards tells a sheet of cards that lacks its header from notes, sums and lists of
// choices, which name each kind once.
func (p *parser) looksLikeCards(s scanner) bool {
	type place struct {
		column int
		kind   string
	}
	seen := map[place]bool{}
	for !s.done() {
		r, mistake := s.row(nil)
		if mistake != nil {
			break
		} else if len(r.filled()) < 2 {
			continue
		} else if p.likeness(r) == isHeader {
			return true
		}
		for i, c := range r.cells {
			if k := key(c.text); seen[place{i, k}] {
				return true
			} else if p.kinds[k] != nil {
				seen[place{i, k}] = true
			}
		}
	}
	return false
}
