package dsl

import (
	"bytes"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	utf16 "golang.org/x/text/encoding/unicode"
)

// Decode returns the text of a table or a deck list that was saved as UTF-8, UTF-16 or Shift-JIS,
// without its byte order mark and with "\n" for line ends. It is not ok for any other data.
func Decode(data []byte) (text string, ok bool) {
	var saved encoding.Encoding
	little, big := utf16.UTF16(utf16.LittleEndian, utf16.UseBOM), utf16.UTF16(utf16.BigEndian, utf16.UseBOM)
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		saved = little // the mark overrides the order
	case bytes.IndexByte(data, 0) >= 0:
		// Without a mark, the zero halves of digits and line ends give the order away.
		var zeros [2]int
		for i, b := range data {
			if b == 0 {
				zeros[i%2]++
			}
		}
		if zeros[0] > zeros[1] {
			saved = big
		} else {
			saved = little
		}
	case utf8.Valid(data), bytes.HasPrefix(data, []byte("\ufeff")):
		saved = utf16.UTF8
	default:
		saved = japanese.ShiftJIS
	}
	decoded, err := saved.NewDecoder().Bytes(data)
	// Some programs end a file with Ctrl-Z, and joined files have a mark in the middle.
	text = lineEnds.Replace(strings.ReplaceAll(strings.TrimSuffix(string(decoded), "\x1a"), "\ufeff", ""))
	if err != nil || strings.ContainsFunc(text, isForeign) {
		return "", false
	}
	if saved == japanese.ShiftJIS && !looksJapanese(text) {
		return "", false
	}
	return text, true
}

func isForeign(r rune) bool {
	return r == utf8.RuneError || unicode.IsControl(r) && !unicode.IsSpace(r)
}

// looksJapanese guards against Western code pages, in which an accented letter and the one after
// it often make a valid kanji. Such kanji stand alone, next to Latin letters.
func looksJapanese(text string) bool {
	runes := []rune(" " + text + " ")
	latin := func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }
	for i := 1; i < len(runes)-1; i++ {
		if runes[i] >= utf8.RuneSelf && !latin(runes[i-1]) && !latin(runes[i+1]) {
			return true
		}
	}
	return false
}
