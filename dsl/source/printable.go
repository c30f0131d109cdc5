package source

import (
	"strings"
	"unicode"
)

// Printable puts '?' for each character that a terminal would take for a command, line ends
// included, and for each that changes the direction of text.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return '?'
		}
		return r
	}, text)
}
