package source

import (
	"strings"
	"unicode"
)

// The limits on what is read, with sizes in units of 2^20 bytes. A release may raise them.
const (
	MaxSourceMB   = 16
	MaxBundleMB   = 64
	MaxDeckListMB = 1
	MaxRows       = 100_000
)

// Printable replaces what a terminal would take for a command.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r) {
			return '?'
		}
		return r
	}, text)
}
