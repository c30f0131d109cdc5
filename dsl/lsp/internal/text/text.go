// Package text converts between three ways to name a place in a file: a byte offset, the
// compiler's line and column, and an editor's position. A place past an end moves back to it.
package text

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// ByteOrderMark is a character to an editor that sends it, but takes no column for the compiler.
const ByteOrderMark = "\ufeff"

// Encoding is the unit in which an editor counts along a line.
type Encoding string

// The encodings of the protocol.
const (
	UTF8  Encoding = "utf-8"
	UTF16 Encoding = "utf-16"
	UTF32 Encoding = "utf-32"
)

func (e Encoding) units(r rune, size int) int {
	switch e {
	case UTF8:
		return size
	case UTF32:
		return 1
	}
	return utf16.RuneLen(r)
}

// Position is a place as an editor names it, counting from 0.
type Position struct {
	Line      int `json:"line"`
	Character int `json:"character"`
}

// Range is from Start up to End.
type Range struct {
	Start Position `json:"start"`
	End   Position `json:"end"`
}

// Document is a text whose lines are known. A line ends with LF, CR LF or CR.
type Document struct {
	Text   string
	starts []int
	// shown is the text as the editor has it, if that is not Text.
	shown *Document
}

// New finds a text's lines.
func New(text string) *Document {
	d := &Document{Text: text, starts: []int{0}}
	for i := range len(text) {
		if text[i] == '\n' || text[i] == '\r' && !strings.HasPrefix(text[i+1:], "\n") {
			d.starts = append(d.starts, i+1)
		}
	}
	return d
}

// Lines is the number of lines.
func (d *Document) Lines() int { return len(d.starts) }

// LineOf is the line, from 0, that holds an offset.
func (d *Document) LineOf(offset int) int {
	line, _ := slices.BinarySearch(d.starts, offset+1)
	return max(line-1, 0)
}

// Start is the offset of a line, after any byte-order mark.
func (d *Document) Start(line int) int {
	switch {
	case line >= len(d.starts):
		return len(d.Text)
	case line <= 0 && strings.HasPrefix(d.Text, ByteOrderMark):
		return len(ByteOrderMark)
	}
	return d.starts[max(line, 0)]
}

// Line is the text of a line, without its end.
func (d *Document) Line(line int) string {
	return strings.TrimRight(d.Text[d.Start(line):d.Start(max(line, 0)+1)], "\r\n")
}

// At is the offset of the compiler's line and column, which count characters from 1.
func (d *Document) At(line, column int) int { return d.advance(d.Start(line-1), column-1, UTF32) }

// Offset is the offset of an editor's position. One inside a character goes to its start.
func (d *Document) Offset(p Position, encoding Encoding) int {
	if p.Line >= len(d.starts) {
		return len(d.Text)
	}
	if d.shown != nil {
		return d.fromShown(d.shown.Offset(p, encoding))
	}
	return max(d.advance(d.starts[max(p.Line, 0)], p.Character, encoding), d.Start(0))
}

func (d *Document) advance(offset, units int, encoding Encoding) int {
	for offset < len(d.Text) {
		r, size := utf8.DecodeRuneInString(d.Text[offset:])
		if units -= encoding.units(r, size); units < 0 || r == '\n' || r == '\r' {
			break
		}
		offset += size
	}
	return offset
}

// Position is an offset as an editor names it.
func (d *Document) Position(offset int, encoding Encoding) Position {
	if d.shown != nil {
		_, afterMarks := d.toShown(offset)
		return d.shown.Position(afterMarks, encoding)
	}
	p := Position{Line: d.LineOf(offset)}
	for before := d.Text[d.starts[p.Line]:offset]; before != ""; {
		r, size := utf8.DecodeRuneInString(before)
		p.Character, before = p.Character+encoding.units(r, size), before[size:]
	}
	return p
}

// Range is two offsets as an editor names them.
func (d *Document) Range(start, end int, encoding Encoding) Range {
	if d.shown != nil && start < end {
		beforeMarks, _ := d.toShown(end)
		return Range{d.Position(start, encoding), d.shown.Position(beforeMarks, encoding)}
	}
	return Range{d.Position(start, encoding), d.Position(end, encoding)}
}
