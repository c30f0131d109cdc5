package dsl

import (
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"
)

// widths ignores the locale, so that output is the same on every machine.
var widths = &runewidth.Condition{StrictEmojiNeutral: true}

// String gives the finding, its line, a caret, and a note for each related place.
func (d Diagnostic) String() string {
	text := d.excerpt()
	for _, r := range d.Related {
		text += "\n" + printable(fmt.Sprintf("%s:%d:%d: note: %s", r.File, r.Line, r.Col, r.Message))
	}
	return text
}

func (d Diagnostic) excerpt() string {
	head := printable(fmt.Sprintf("%s:%d:%d: %s: %s", d.File, d.Line, d.Col, d.Severity, d.Message))
	if d.Source == "" {
		return head
	}
	const margin = 80 // characters shown on each side of the caret
	at := min(max(d.Col-1, 0), utf8.RuneCountInString(d.Source))
	_, line := cutRunes(d.Source, at-margin)
	before, line := cutRunes(line, min(at, margin))
	after, _ := cutRunes(line, margin)
	before, after = printable(before), printable(after)
	return fmt.Sprintf("%s\n  %s%s\n  %s^", head, before, after, strings.Repeat(" ", widths.StringWidth(before)))
}

// cutRunes splits a text after n characters. It copies nothing, because a line can be huge.
func cutRunes(text string, n int) (head, tail string) {
	for i := range text {
		if n--; n < 0 {
			return text[:i], text[i:]
		}
	}
	return text, ""
}

func printable(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return ' '
		}
		return r
	}, s)
}
