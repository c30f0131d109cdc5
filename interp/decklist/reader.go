package decklist

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
)

const (
	maxCards       = 1000
	maxLineBytes   = 10_000
	maxDiagnostics = 200
)

type reader struct {
	game *catalogue
	list *List

	line   int
	source string // the line as the file has it
	header *header
	zone   string // that the last heading named
	aside  string // the heading of a part that the game has no zone for
	total  int
}

func (r *reader) report(severity dsl.Severity, format string, args ...any) {
	r.list.Diagnostics = append(r.list.Diagnostics, dsl.Diagnostic{
		File: r.list.file, Line: r.line, Col: 1, Severity: severity, Code: "deck-list",
		Message: fmt.Sprintf(format, args...), Source: r.source,
	})
}

func (r *reader) errorf(format string, args ...any) { r.report(dsl.SeverityError, format, args...) }

func (r *reader) read(text string) {
	sources := strings.Split(text, "\n")
	lines := strings.Split(norm.NFKC.String(text), "\n")
	firstHeader := slices.IndexFunc(lines, func(line string) bool { return headerOf(line) != nil })
	for i := 0; i < len(lines); i++ {
		r.line, r.source = i+1, sources[i]
		line := lines[i]
		// A quoted cell can go on over several lines.
		for r.header != nil && r.header.endsInQuotes(line) && i+1 < len(lines) && len(line) <= maxLineBytes {
			i++
			line += "\n" + lines[i]
		}
		switch {
		case len(r.list.Diagnostics) >= maxDiagnostics:
			r.errorf("too many lines are not understood; the rest is not read")
			return
		case len(line) > maxLineBytes:
			r.source = ""
			r.errorf("a line has at most %d bytes", maxLineBytes)
		default:
			r.readLine(line, i < firstHeader)
		}
	}
	if len(r.list.entries) == 0 && r.list.Readable() {
		r.line, r.source = 1, sources[0]
		r.errorf("this list has no cards; write a count and a name on each line")
	}
}

var (
	// Empty rows, ruled lines, code fences, and Excel's note of its separator.
	filler  = regexp.MustCompile("^(?:[-\\s,;\"|=_*:`─━]*|\"?sep=.?\"?|```\\w+)$")
	comment = regexp.MustCompile(`^(?:#+(?:\D|$)|//)`)
)

func (r *reader) readLine(line string, aboveHeader bool) {
	text := strings.Trim(line, " \t,;")
	if filler.MatchString(text) {
		return
	}
	if h := headerOf(line); h != nil {
		r.header = h
		return
	}
	if comment.MatchString(text) && r.game.card(text) == nil {
		r.knownHeading(strings.TrimLeft(text, "#/ "))
		return
	}
	if r.header != nil {
		r.row(line)
		return
	}
	all := slices.Concat(cellReadings(line), readings(text))
	if r.take(all) || r.knownHeading(text) {
		return
	}
	likeliest := all[0]
	misspelt := slices.IndexFunc(all, func(w reading) bool { return bytecode.Nearest(bare(w.name), r.game.spellings) != "" })
	switch {
	case misspelt >= 0 && !aboveHeader:
		r.unknown(all[misspelt].name)
	case decorated.MatchString(text):
		r.subheading()
		r.report(dsl.SeverityWarning, "skipped as a heading; it names no card, zone or kind")
	case aboveHeader, len(r.list.entries) == 0 && likeliest.count == "" && len(r.game.nearest(bare(text))) == 0:
		r.report(dsl.SeverityWarning, "skipped as a title; it names no card")
	default:
		r.unknown(likeliest.name)
	}
}

func (r *reader) unknown(name string) {
	name, hint := bare(name), ""
	if near := r.game.nearest(name); len(near) > 0 {
		hint = "; did you mean '" + strings.Join(near, "' or '") + "'?"
	} else if r.header == nil {
		hint = "; a line has one card and its count, a table of more columns needs a header, and a remark starts with #"
	}
	r.errorf("there is no card '%s'%s", name, hint)
}

// take adds the reading that names a card, and reports whether there is any.
func (r *reader) take(all []reading) bool {
	var found []reading
	for _, w := range all {
		if card := r.game.card(w.name); card != nil {
			if w.name = card.Name.Text; !slices.Contains(found, w) {
				found = append(found, w)
			}
		}
	}
	if len(found) == 0 {
		return false
	}
	w := found[0]
	switch {
	case len(found) > 1:
		r.errorf("this can be %s or %s; put the name in double quotes, after its count", w, found[1])
	case w.count == "" && w.ordinal != "" && w.ordinal != strconv.Itoa(len(r.list.entries)+1) && r.list.Readable():
		r.errorf("%s can be a count or the line's number; write '%sx %s' for a count", w.ordinal, w.ordinal, w.name)
	default:
		r.add(r.game.card(w.name), w.copies())
	}
	return true
}

func (w reading) copies() string {
	if w.count == "" {
		return "1"
	}
	return w.count
}

func (w reading) String() string { return fmt.Sprintf("%s of '%s'", w.copies(), w.name) }

// noFraction is how a spreadsheet can end a whole number. With three zeros it may be a thousand.
var noFraction = regexp.MustCompile(`[.,]00?$`)

func (r *reader) add(card *bytecode.DefinitionInfo, written string) {
	name := card.Name.Text
	count, err := strconv.Atoi(noFraction.ReplaceAllString(written, ""))
	homes := r.game.homes[card.Kind]
	zone := r.zone
	if zone == "" || zone == r.game.mainZone && len(homes) == 1 {
		// Lists often put every card under one heading for the whole deck.
		if zone = r.game.mainZone; len(homes) > 0 {
			zone = homes[0]
		}
	}
	switch {
	case err != nil || count < 0 || count > maxCards:
		r.errorf("the count of '%s' must be a whole number from 0 to %d, not %s", name, maxCards, written)
	case count == 0:
		r.report(dsl.SeverityWarning, "'%s' is left out, since its count is 0", name)
	case r.aside != "":
		r.errorf("'%s' is under '%s', but this game has no such zone; remove the line or start it with #", name, r.aside)
	case zone == "":
		r.errorf("this game has no deck that shows where '%s' goes; put it under a heading that names a zone", name)
	case r.zone == "" && len(homes) > 1:
		r.errorf("'%s' can go to %s; put it under a heading such as '%s:'", name, strings.Join(homes, " or "), homes[0])
	case r.total+count > maxCards:
		r.errorf("a list has at most %d cards", maxCards)
	default:
		r.total += count
		r.list.entries = append(r.list.entries, entry{Card{name, count}, zone})
		if i := slices.IndexFunc(r.list.Cards, func(c Card) bool { return c.Name == name }); i >= 0 {
			r.list.Cards[i].Count += count
		} else {
			r.list.Cards = append(r.list.Cards, Card{name, count})
		}
	}
}
