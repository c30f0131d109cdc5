package format

import (
	"strings"

	"github.com/mattn/go-runewidth"

	"github.com/fuda/fuda/dsl/source"
)

const (
	indentUnit = "  "
	commentGap = 2
	// widestAligned keeps one long line from pushing its neighbours' comments out of sight.
	widestAligned = 80
)

// widths ignores the locale, so that the layout is the same on every machine.
var widths = &runewidth.Condition{StrictEmojiNeutral: true}

// write is not ok if the text is larger than a file may be.
func write(lines []line) (text string, ok bool) {
	var out strings.Builder
	for len(lines) > 0 {
		size, widest := alignedRun(lines)
		for _, l := range lines[:size] {
			if l.afterBlank {
				out.WriteByte('\n')
			}
			out.WriteString(strings.Repeat(indentUnit, l.indent))
			out.WriteString(l.code)
			if l.hasBoth() {
				out.WriteString(strings.Repeat(" ", widest-widths.StringWidth(l.code)+commentGap))
			}
			out.WriteString(l.comment)
			out.WriteByte('\n')
			if out.Len() > source.MaxSourceMB<<20 {
				return "", false
			}
		}
		lines = lines[size:]
	}
	return out.String(), true
}

func (l line) hasBoth() bool { return l.code != "" && l.comment != "" }

// alignedRun counts the first lines whose comments share a column, and measures their code. One
// line without a comment can stand between two that have one.
func alignedRun(lines []line) (size, widest int) {
	if !lines[0].hasBoth() {
		return 1, 0
	}
	size, widest = 1, widths.StringWidth(lines[0].code)
	for i, reach := 1, widest; i < len(lines) && i <= size+1; i++ {
		l := lines[i]
		reach = max(reach, widths.StringWidth(l.code))
		if l.afterBlank || l.code == "" || l.indent != lines[0].indent || reach > widestAligned {
			break
		}
		if l.hasBoth() {
			size, widest = i+1, reach
		}
	}
	return size, widest
}
