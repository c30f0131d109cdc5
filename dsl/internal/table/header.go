package table

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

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
	stat
)

// roles are the headings that are not stats, by key.
var roles = map[string]role{"name": cardName, "kind": cardKind, "aka": alias, "abilities": abilities, "override": overrides}

// otherRoles give way to a game's stat of the same name.
var otherRoles = map[string]role{
	"cardname": cardName, "カード名": cardName, "名前": cardName, "種類": cardKind, "別名": alias, "能力": abilities,
	"#": remarks, "note": remarks, "notes": remarks, "remark": remarks, "remarks": remarks, "comment": remarks, "comments": remarks, "備考": remarks, "メモ": remarks,
}

type column struct {
	role    role
	heading cell
	name    string // of a stat, or an alias's language
}

func identifier(text string) string { return strings.Join(strings.Fields(norm.NFKC.String(text)), "_") }

func isRemark(text string) bool { return strings.HasPrefix(text, "//") }

// fence is a line that Markdown puts around a table.
var fence = regexp.MustCompile("^```\\w*$")

func (v *Vocabulary) roleOf(heading string) role {
	const longestHeading = 200
	if heading == "" {
		return unheaded
	} else if isRemark(heading) {
		return remarks
	} else if len(heading) > longestHeading {
		return stat
	}
	k := key(heading)
	if parts := strings.Fields(heading); len(parts) == 2 && roles[key(parts[0])] == alias {
		return alias
	} else if v.stats[k] != nil {
		return cmp.Or(roles[k], stat)
	}
	return cmp.Or(roles[k], otherRoles[k], stat)
}

// isHeader reports whether a row has the two headings that every table needs.
func (v *Vocabulary) isHeader(r row) bool {
	has := func(wanted role) bool {
		return slices.ContainsFunc(r.cells, func(c cell) bool { return v.roleOf(c.text) == wanted })
	}
	return has(cardName) && has(cardKind)
}

func (p *parser) readHeader(r row) (ok bool) {
	mistakes := p.errs.Len()
	type purpose struct {
		role role
		name string
	}
	seen := map[purpose]bool{}
	p.columns = nil
	for _, heading := range r.cells {
		c := column{role: p.roleOf(heading.text), heading: heading}
		if parts := strings.Fields(heading.text); c.role == alias && len(parts) == 2 {
			c.name = strings.ToLower(identifier(parts[1]))
		} else if c.role == stat {
			c.name = p.spelling(p.stats, heading.text, heading)
		}
		if seen[purpose{c.role, c.name}] && c.role != unheaded && c.role != remarks && c.role != alias {
			p.errs.Errorf(heading.start, "table", "there is already a column '%s'", heading.text)
		}
		p.columns, seen[purpose{c.role, c.name}] = append(p.columns, c), true
	}
	return p.errs.Len() == mistakes
}

// unknownColumn is reported once, at its heading, and only if the column holds anything.
func (p *parser) unknownColumn(c column) {
	if p.reported[c.heading.start] || p.spoilt[c.name] {
		return
	}
	p.reported[c.heading.start] = true
	names := slices.Sorted(maps.Keys(p.types))
	hint := "the choices are " + strings.Join(names, ", ")
	if near := bytecode.Nearest(c.name, append(names, slices.Sorted(maps.Keys(roles))...)); near != "" {
		hint = "did you mean '" + near + "'?"
	}
	p.errs.Errorf(c.heading.start, "unknown-name", "there is no stat or keyword '%s'; %s", c.name, hint)
}

// spelling is the declared name that a part of a cell means. What means none is left for the
// checker, which knows the nearest.
func (p *parser) spelling(among words, text string, c cell) string {
	names := among.find(text)
	if len(names) > 1 {
		p.errs.Errorf(c.start, "ambiguous", "'%s' can be '%s' or '%s'; write one of them exactly", text, names[0], names[1])
	} else if len(names) == 0 {
		return identifier(text)
	}
	return names[0]
}

// findHeader returns a scanner at the start of a text, with the separator that its header uses.
func (v *Vocabulary) findHeader(start scanner) (s scanner, found bool) {
	const mostLines, mostBytes = 1000, 1 << 20
	separators, lines, size := ",;\t", 0, 0
	if start.inSheet {
		separators = ","
	}
	for line := range strings.Lines(start.text) {
		if lines, size = lines+1, size+len(line); lines > mostLines || size > mostBytes {
			break
		}
		for _, separator := range []byte(separators) {
			trial := scanner{text: line, separator: separator, inSheet: start.inSheet}
			// A later heading may hold a line break, which leaves a quote open on this line.
			if r, _ := trial.row(nil); v.isHeader(r) {
				start.separator = separator
				return start, true
			}
		}
	}
	return start, false
}

// looksLikeCards tells a sheet of cards that lacks its header from notes, sums and lists of
// choices, which name each kind once.
func (v *Vocabulary) looksLikeCards(s scanner) bool {
	type place struct {
		column int
		kind   string
	}
	seen := map[place]bool{}
	for !s.done() {
		r, mistake := s.row(nil)
		if mistake != nil {
			break
		}
		filled := r.filled()
		if len(filled) < 2 {
			continue
		}
		hasName := slices.ContainsFunc(filled, func(c cell) bool { return v.roleOf(c.text) == cardName })
		for i, c := range r.cells {
			k := key(c.text)
			if seen[place{i, k}] || hasName && (v.stats[k] != nil || roles[k] == abilities) {
				return true
			} else if v.kinds[k] != nil {
				seen[place{i, k}] = true
			}
		}
	}
	return false
}
