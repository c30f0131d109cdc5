package decklist

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
)

const (
	maxCards       = 1000
	maxLines       = 5000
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
	short  bool   // the part ends at a blank line
	facts  bool   // the lines are about the deck
	blank  bool   // the line before was

	gaps           []gap
	lastHeading    int // the entries above it
	namesSideboard bool

	total, errors int
	lastTotal     int // the cards above the last line that gave a total
	sections      [groupLevel + 1]*section
	announced     *section // a total above the cards
}

func (r *reader) diagnostic(severity dsl.Severity, message string) dsl.Diagnostic {
	return dsl.Diagnostic{File: r.list.file, Line: r.line, Col: 1, Severity: severity, Code: "deck-list", Message: message, Source: r.source}
}

func (r *reader) record(d dsl.Diagnostic) {
	if r.list.Diagnostics = append(r.list.Diagnostics, d); d.Severity == dsl.SeverityError {
		r.errors++
	}
}

func (r *reader) errorf(format string, args ...any) {
	r.record(r.diagnostic(dsl.SeverityError, fmt.Sprintf(format, args...)))
}

func (r *reader) warnf(format string, args ...any) {
	r.record(r.diagnostic(dsl.SeverityWarning, fmt.Sprintf(format, args...)))
}

// givesUp reports whether there are too many mistakes to go on.
func (r *reader) givesUp() bool {
	if len(r.list.Diagnostics) < maxDiagnostics {
		return false
	}
	r.errorf("the rest is not read, after %d lines that are not understood", maxDiagnostics)
	return true
}

func (r *reader) read(text string) {
	if isXML.MatchString(text) {
		r.readCockatrice(text)
	} else {
		r.readLines(text)
	}
	r.settleSideboard()
	if len(r.list.entries) == 0 && r.errors == 0 {
		r.line, r.source = 1, ""
		r.errorf("this list has no cards; write a count and a name on each line")
	}
	slices.SortStableFunc(r.list.Diagnostics, func(a, b dsl.Diagnostic) int { return a.Line - b.Line })
}

func (r *reader) readLines(text string) {
	if strings.Count(strings.TrimRight(text, "\n\t,; "), "\n") >= maxLines {
		r.errorf("a list has at most %d lines", maxLines)
		return
	}
	sources := strings.SplitN(text, "\n", maxLines+1)
	lines := make([]string, min(len(sources), maxLines))
	for i := range lines {
		if lines[i] = sources[i]; len(lines[i]) <= maxLineBytes {
			lines[i] = normalised(lines[i])
		}
	}
	firstHeader := slices.IndexFunc(lines, func(line string) bool { return headerOf(line) != nil })
	for i := 0; i < len(lines); i++ {
		r.line, r.source = i+1, sources[i]
		line := lines[i]
		// A quoted cell can go on over several lines, but one that lacks its end must not swallow a card.
		for r.header != nil && i+1 < len(lines) && len(line) <= maxLineBytes &&
			r.header.endsInQuotes(line) && !r.isCardRow(lines[i+1]) {
			i++
			line += "\n" + lines[i]
		}
		switch {
		case r.givesUp():
			return
		case layout.MatchString(line):
		case len(line) > maxLineBytes:
			r.source = ""
			r.errorf("a line has at most %d bytes", maxLineBytes)
		case sideMark.MatchString(line):
			r.readMarked(line)
		default:
			r.readLine(line, i < firstHeader)
		}
		r.blank = r.header == nil && strings.Trim(line, " \t,;\"") == ""
	}
	r.closeAll()
}

var circled = regexp.MustCompile(`^\s*([①-⑳])`)

// normalised keeps a circled number apart from the digits after it.
func normalised(line string) string {
	return strings.ReplaceAll(norm.NFKC.String(circled.ReplaceAllString(line, "$1) ")), source.CellBreak, " ")
}

var (
	// Empty rows, ruled lines, code fences, and Excel's note of its separator.
	filler  = regexp.MustCompile("^(?:[-\\s,;\"|=_*:`─━]*|\"?sep=.?\"?|```\\w+)$")
	layout  = regexp.MustCompile(`^LAYOUT [A-Z]+:`) // how XMage draws the deck
	comment = regexp.MustCompile(`^"?(?:#+(?:\D|$)|//|※)`)
	// "Creatures (12)", "Spells: 20"
	countedHeading = regexp.MustCompile(`(?i)^[^\d]+(?:[(\[]\s*\d+\s*(?:枚|cards?)?\s*[)\]]:?|:\s*\d+)$`)
)

func (r *reader) readLine(line string, aboveHeader bool) {
	text := strings.Trim(line, " \t,;")
	if filler.MatchString(text) || r.facts && fact.MatchString(text) && len(r.game.cardReadings(readings(text))) == 0 {
		return
	}
	if h := headerOf(line); h != nil {
		r.header = h
		return
	}
	if comment.MatchString(text) && r.game.card(text) == nil {
		r.remark(strings.TrimLeft(text, `"#/※ `))
		return
	}
	if r.header != nil {
		r.row(line)
		return
	}
	text = onlyCell(text)
	if len(text) > r.game.longestLine() {
		if !r.takeSeveral(text) {
			r.errorf("this line names no card; a line has one card and its count, and a remark starts with #")
		}
		return
	}
	if s := r.sections[groupLevel]; s != nil && s.unknown != "" && countedHeading.MatchString(text) && len(r.game.cardReadings(readings(text))) > 0 {
		s.likeCards = true
	}
	if all := slices.Concat(cellReadings(line), readings(text)); !r.take(all) && !r.knownHeading(text) && !r.takeSeveral(text) {
		r.notACard(text, all, aboveHeader)
	}
}

// remark follows a heading in a remark. One that names nothing still ends the group above it.
func (r *reader) remark(text string) {
	if !r.knownHeading(text) && countedHeading.MatchString(text) {
		r.close(groupLevel)
	}
}

// notACard skips a line only if nothing suggests that a card was meant.
func (r *reader) notACard(text string, all []reading, aboveHeader bool) {
	likeliest := all[0]
	misspelt := slices.IndexFunc(all, func(w reading) bool { return r.game.misspells(bare(w.name)) })
	_, count := splitHeading(text)
	// A number that no count could be is a year or a date.
	copies, err := strconv.Atoi(likeliest.count)
	counted := likeliest.count != "" && (err == nil && copies <= maxCards || strings.HasPrefix(text, likeliest.count))
	mentioned := r.game.mentioned(text)
	switch {
	case longNumber.MatchString(text) && !aboveHeader:
		r.errorf(`no card has the number %s; give it to its card as another name, with aka "%s"`, text, text)
	case countCell.MatchString(text) && !aboveHeader:
		r.errorf("this count has no card; write the count and the name on one line")
	case !aboveHeader && r.game.amongCells(text):
		r.errorf("this row has more cells than a name and a count; put a header above the rows, such as Qty,Name,Set")
	case misspelt >= 0 && !aboveHeader:
		r.unknown(all[misspelt].name, lineHint)
	case mentioned != "" && !labelled.MatchString(text):
		r.errorf("this line names '%s', but has more than a count beside it; start a title or a remark with #", mentioned)
	case decorated.MatchString(text) && count == "":
		r.subheading("")
		r.warnf("skipped as a heading; it names no card, zone or kind")
	case mentioned != "":
		r.warnf("skipped as a title")
	case aboveHeader, labelled.MatchString(text),
		len(r.list.entries) == 0 && (!counted || dated.MatchString(text)) && len(r.game.nearest(bare(text))) == 0:
		r.warnf("skipped as a title; it names no card")
	case count != "" && (decorated.MatchString(text) || countedHeading.MatchString(text)):
		r.subheading(count)
		words, _ := splitHeading(text)
		r.sections[groupLevel].unknown = fmt.Sprintf("there is no card '%s'; if this is a heading, start it with #", words)
	default:
		r.unknown(likeliest.name, lineHint)
	}
}

var dated = regexp.MustCompile(`\b(?:\d{4}[-/.年]\d\d?[-/.月]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{4})\b|(?i)\bv(?:er\.?\s*)?\d[\d.]*$`)

var longNumber = regexp.MustCompile(`^\d{5,}$`)

const lineHint = "; a line has one card and its count, " +
	"a table of more columns needs a header, and a remark starts with #"

// unknown reports a name with those near it, or else with a hint.
func (r *reader) unknown(name, hint string) {
	name = bare(name)
	if near := r.game.nearest(name); len(near) > 0 {
		hint = "; did you mean '" + strings.Join(near, "' or '") + "'?"
	}
	r.errorf("there is no card '%s'%s", name, hint)
}
