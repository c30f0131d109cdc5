package board

import (
	"regexp"
	"slices"
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
)

const screen = 80

// widths ignores the locale, so that a board is the same on every machine.
var widths = &runewidth.Condition{StrictEmojiNeutral: true}

// style is the parameters of a terminal's escape for colour.
type style string

const (
	plain   style = ""
	bold    style = "1"
	faint   style = "2"
	marked  style = "33"
	changed style = "1;7"
)

var seatStyles = []style{"1;36", "1;31", "1;32", "1;35", "1;34"}

func seatStyle(seat int) style {
	if seat < 0 {
		return bold
	}
	return seatStyles[seat%len(seatStyles)]
}

// span is text in one style.
type span struct {
	text  string
	style style
}

// phrase is spans with a space between each two.
type phrase []span

func (p phrase) String() string {
	var texts []string
	for _, s := range p {
		texts = append(texts, fit.Printable(s.text))
	}
	return strings.Join(texts, " ")
}

// pieces lets a line break between any two spans.
func (p phrase) pieces() []phrase { return slices.Collect(slices.Chunk(p, 1)) }

// between puts text before a phrase and after it, with no spaces.
func (p phrase) between(before, after string) phrase {
	if p = slices.Clone(p); len(p) > 0 {
		p[0].text = before + p[0].text
		p[len(p)-1].text += after
	}
	return p
}

func words(text string) (p phrase) {
	for word := range strings.FieldsSeq(text) {
		p = append(p, span{word, plain})
	}
	return p
}

func commas(items []phrase) []phrase {
	items = slices.Clone(items)
	for i := range len(items) - 1 {
		items[i] = items[i].between("", ",")
	}
	return items
}

func (d *drawing) paint(s span) string {
	text := fit.Printable(s.text)
	if !d.Colour || s.style == plain || text == "" {
		return text
	}
	return "\x1b[" + string(s.style) + "m" + text + "\x1b[0m"
}

var escapes = regexp.MustCompile("\x1b\\[[0-9;]*m")

// width is the columns that a text takes, painted or not.
func width(text string) int { return widths.StringWidth(escapes.ReplaceAllString(text, "")) }

func pad(text string, columns int) string {
	return text + strings.Repeat(" ", max(columns-width(text), 0))
}

func clip(text string, columns int) string {
	return widths.Truncate(fit.Printable(text), columns, "..")
}

// flow fills painted lines with phrases; the first line starts with lead, and the others with indent.
// What no line can hold is broken between its spans, failing that at spaces, and failing that anywhere.
func (d *drawing) flow(columns int, lead, indent string, phrases ...phrase) []string {
	f := filler{drawing: d, columns: columns, indent: indent, line: lead}
	for _, p := range phrases {
		f.add(p)
	}
	if f.begun {
		f.endLine()
	}
	return f.lines
}

type filler struct {
	*drawing
	columns      int
	indent, line string
	// begun says that line holds more than its indent.
	begun bool
	lines []string
}

func (f *filler) add(p phrase) {
	text := p.String()
	switch needed := width(text); {
	case strings.TrimSpace(text) == "":
	case needed <= f.room():
		for _, s := range p {
			f.write(s)
		}
	case f.begun && needed <= f.columns-len(f.indent):
		f.endLine()
		f.add(p)
	case len(p) > 1:
		for _, piece := range p.pieces() {
			f.add(piece)
		}
	case strings.Contains(text, " "):
		for word := range strings.SplitSeq(text, " ") {
			f.add(phrase{{word, p[0].style}})
		}
	default:
		f.cut(span{text, p[0].style})
	}
}

// cut breaks a word that is longer than a line, as a Japanese sentence can be.
func (f *filler) cut(s span) {
	for width(s.text) > f.room() {
		head := fit.Head(s.text, max(f.room(), 0))
		if head == "" && !f.begun {
			return // not even one character fits
		}
		f.write(span{head, s.style})
		f.endLine()
		s.text = s.text[len(head):]
	}
	f.write(s)
}

func (f *filler) room() int {
	if f.begun {
		return f.columns - width(f.line) - len(" ")
	}
	return f.columns - width(f.line)
}

func (f *filler) write(s span) {
	if s.text == "" {
		return
	}
	if f.begun {
		f.line += " "
	}
	f.line, f.begun = f.line+f.paint(s), true
}

func (f *filler) endLine() { f.lines, f.line, f.begun = append(f.lines, f.line), f.indent, false }
