// Package fit fits text into a terminal's 80 columns.
package fit

import (
	"strings"
	"unicode/utf8"

	"github.com/mattn/go-runewidth"

	"github.com/fuda/fuda/cmd/fuda/internal/console"
)

const columns = 80

// widths ignores the locale, so that output is the same on every machine.
var widths = &runewidth.Condition{StrictEmojiNeutral: true}

func fits(line string) bool { return widths.StringWidth(line) <= columns }

// Width is the number of columns that a text takes.
func Width(text string) int { return widths.StringWidth(text) }

// Short cuts what a person typed to a length that can be quoted back.
func Short(typed string) string { return widths.Truncate(typed, columns/2, "...") }

// Printable keeps a card's text from moving the cursor or breaking a line.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if console.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// Text breaks text at spaces. The first line starts with lead, and the others with indent.
// A long run of Japanese is a sentence and no word, so it can break anywhere.
func Text(lead, indent, text string) []string {
	const longestName = 24
	isSentence := func(word string) bool { return Width(word) > max(longestName, utf8.RuneCountInString(word)) }
	return fill(lead, indent, strings.Fields(text), isSentence)
}

// List is Text for items between commas. It breaks an item only if no line can hold it,
// and then at its own commas if it can, so that a stat stays with its value.
func List(lead, indent string, items []string) []string {
	var pieces []string
	for i, item := range items {
		if i < len(items)-1 {
			item += ","
		}
		if fits(indent+item) && (i > 0 || fits(lead+item)) {
			pieces = append(pieces, item)
			continue
		}
		for part := range strings.SplitAfterSeq(item, ", ") {
			if part = strings.TrimSpace(part); fits(indent + part) {
				pieces = append(pieces, part)
			} else {
				pieces = append(pieces, strings.Fields(part)...)
			}
		}
	}
	return Pieces(lead, indent, pieces)
}

// Pieces is Text for pieces that are broken only if no line can hold them.
func Pieces(lead, indent string, pieces []string) []string {
	return fill(lead, indent, pieces, func(string) bool { return false })
}

func fill(lead, indent string, pieces []string, breaks func(piece string) bool) (lines []string) {
	indent = widths.Truncate(indent, columns/2, "") // so that every line has room
	line, gap := lead, ""
	for _, piece := range pieces {
		if gap != "" && !fits(line+gap+piece) && fits(indent+piece) && !breaks(piece) {
			lines, line, gap = append(lines, line), indent, ""
		}
		// Japanese has no spaces, so a piece can be longer than a line.
		for line += gap + piece; !fits(line); {
			head := Head(line, columns)
			lines, line = append(lines, strings.TrimRight(head, " ")), indent+strings.TrimLeft(line[len(head):], " ")
		}
		gap = " "
	}
	return append(lines, strings.TrimRight(line, " "))
}

// Head is as much of a text as fits some columns. It leaves the rest no closing mark to start a line with,
// and ends in no opening one or half a number or Latin word, unless that would leave it less than half of its room.
func Head(text string, columns int) string {
	const closing, opening = "、。，．）」』］】！？：ーッっャュョゃゅょ", "（「『［【"
	most := widths.Truncate(text, columns, "")
	for head := most; len(head) < len(text) && Width(head) > columns/2; {
		next, _ := utf8.DecodeRuneInString(text[len(head):])
		last, size := utf8.DecodeLastRuneInString(head)
		if !strings.ContainsRune(closing, next) && !strings.ContainsRune(opening, last) && !(joins(last) && joins(next)) {
			return head
		}
		head = head[:len(head)-size]
	}
	return most
}

func joins(r rune) bool { return ' ' < r && r < utf8.RuneSelf }

// After cuts a text to what is left of a line that starts with lead.
func After(lead, text string) string { return widths.Truncate(text, columns-Width(lead), "...") }
