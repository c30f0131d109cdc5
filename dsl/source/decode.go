package source

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	xunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// Flaw is the first place at which data is not plain text. Both numbers count from 1.
type Flaw struct {
	Line, Col int
	Message   string
}

// Decode returns the text of a table or a deck list that is in UTF-8, or in what its byte-order mark
// says, with "\n" for line ends and without invisible marks. With a flaw, the text is only for showing.
func Decode(data []byte) (string, *Flaw) {
	// Some programs end a file with Ctrl-Z.
	text := strings.TrimSuffix(string(decode(data, xunicode.UTF8)), "\x1a")
	text = strings.Map(visible, lineEnds.Replace(text))
	at := strings.IndexFunc(text, isForeign)
	if at < 0 {
		return text, nil
	}
	line := text[strings.LastIndexByte(text[:at], '\n')+1 : at]
	flaw := &Flaw{Line: 1 + strings.Count(text[:at], "\n"), Col: 1 + utf8.RuneCountInString(line), Message: notUTF8}
	if r, _ := utf8.DecodeRuneInString(text[at:]); r != utf8.RuneError && !strings.Contains(text, "\x00") {
		flaw.Message = fmt.Sprintf("there is a control character here (%U); remove it", r)
	}
	return text, flaw
}

const notUTF8 = "this is not text in UTF-8; save the file as UTF-8, " +
	"or name its encoding, as in --encoding shift_jis or --encoding windows-1252"

// ToUTF8 converts a table or a deck list from the encoding that its user names, which may be nil.
// It leaves a file that is in Unicode, so that one encoding can be named for a whole folder.
func ToUTF8(data []byte, named encoding.Encoding) []byte {
	// UTF-16 and ISO-2022-JP can be valid UTF-8, but then they hold a zero or an escape.
	if named == nil || utf8.Valid(data) && !bytes.ContainsAny(data, "\x00\x1b") {
		return data
	}
	return decode(data, named)
}

func decode(data []byte, unmarked encoding.Encoding) []byte {
	// It cannot fail: what it cannot read becomes U+FFFD.
	text, _, _ := transform.Bytes(xunicode.BOMOverride(unmarked.NewDecoder()), data)
	return text
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

// visible drops the marks that joined files and web pages leave in a text.
func visible(r rune) rune {
	switch {
	case r == '\ufeff', r == '\u200b', r == '\u2060', r == '\u00ad', r > unicode.MaxLatin1 && r < '\u3000' && unicode.Is(unicode.Bidi_Control, r):
		return -1
	case r == '\v', r == '\f', r == '\u0085':
		return ' '
	}
	return r
}

func isForeign(r rune) bool {
	return r == utf8.RuneError || unicode.IsControl(r) && r != '\n' && r != '\t'
}
