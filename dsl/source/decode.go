package source

import (
	"bytes"
	"fmt"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	utf16 "golang.org/x/text/encoding/unicode"
)

// Flaw is the first place at which data is not plain text. Both numbers count from 1.
type Flaw struct {
	Line, Col int
	Message   string
}

// Decode returns the text of a table or a deck list that was saved as UTF-8, UTF-16 or Shift-JIS,
// with "\n" for line ends and without invisible marks. With a flaw, the text is only for showing.
func Decode(data []byte) (string, *Flaw) {
	decoded, _ := encodingOf(data).NewDecoder().Bytes(data) // what it cannot read becomes U+FFFD
	// Some programs end a file with Ctrl-Z.
	text := strings.Map(visible, lineEnds.Replace(strings.TrimSuffix(string(decoded), "\x1a")))
	at := strings.IndexFunc(text, isForeign)
	if at < 0 {
		return text, nil
	}
	before := text[:at]
	flaw := &Flaw{Line: 1 + strings.Count(before, "\n"), Col: 1 + utf8.RuneCountInString(before[strings.LastIndexByte(before, '\n')+1:])}
	if r, _ := utf8.DecodeRuneInString(text[at:]); r == utf8.RuneError || bytes.IndexByte(data, 0) >= 0 {
		flaw.Message = "this is not text in UTF-8, UTF-16 or Shift-JIS; save the file as CSV or plain text, in UTF-8"
	} else {
		flaw.Message = fmt.Sprintf("there is a control character here (%U); remove it", r)
	}
	return text, flaw
}

var lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")

func encodingOf(data []byte) encoding.Encoding {
	little, big := utf16.UTF16(utf16.LittleEndian, utf16.UseBOM), utf16.UTF16(utf16.BigEndian, utf16.UseBOM)
	// Without a mark, the zero halves of digits and line ends give the order away.
	var zeros [2]int
	for i, b := range data {
		if b == 0 {
			zeros[i%2]++
		}
	}
	switch {
	case bytes.HasPrefix(data, []byte("\xff\xfe")), bytes.HasPrefix(data, []byte("\xfe\xff")):
		return little // the mark overrides the order
	case bytes.HasPrefix(data, []byte("\ufeff")):
	case zeros != [2]int{} && hasWideASCII(data):
		if zeros[0] > zeros[1] {
			return big
		}
		return little
	case !mostlyUTF8(data):
		if text, _ := japanese.ShiftJIS.NewDecoder().Bytes(data); looksJapanese(string(text)) {
			return japanese.ShiftJIS
		}
	}
	return utf16.UTF8
}

// hasWideASCII tells UTF-16 from narrow text with a stray zero: it has a count and a space, or
// some other pair of ASCII characters, or else it is not UTF-8 either.
func hasWideASCII(data []byte) bool {
	for i := 0; i+2 < len(data); i++ {
		if data[i] == 0 && data[i+1] != 0 && data[i+2] == 0 {
			return true
		}
	}
	return len(data)%2 == 0 && !utf8.Valid(data)
}

// mostlyUTF8 keeps damaged UTF-8 from passing for Shift-JIS, as it often can.
func mostlyUTF8(data []byte) bool {
	long, broken := 0, 0
	for _, r := range string(data) {
		if r == utf8.RuneError {
			broken++
		} else if utf8.RuneLen(r) >= 3 {
			long++
		}
	}
	return broken <= long
}

// looksJapanese guards against Western code pages, in which a sign is often a valid half-width
// kana, and an accented letter with the one after it a valid kanji. Such characters stand alone,
// and the kanji next to Latin letters.
func looksJapanese(text string) bool {
	runes := []rune(" " + text + " ")
	latin := func(r rune) bool { return r < utf8.RuneSelf && unicode.IsLetter(r) }
	for i := 1; i < len(runes)-1; i++ {
		r, before, after := runes[i], runes[i-1], runes[i+1]
		lone := isHalfWidthKana(r) && !isHalfWidthKana(after)
		if r >= utf8.RuneSelf && r != utf8.RuneError && !lone && !latin(before) && !latin(after) {
			return true
		}
	}
	return false
}

// isHalfWidthKana includes the punctuation that goes with them.
func isHalfWidthKana(r rune) bool { return r >= '｡' && r <= 'ﾟ' }

// visible drops the marks that joined files and web pages leave in a text.
func visible(r rune) rune {
	switch {
	case r == '\ufeff', r == '\u200b', r == '\u2060', r == '\u00ad', r > unicode.MaxLatin1 && unicode.Is(unicode.Bidi_Control, r):
		return -1
	case r == '\v', r == '\f', r == '\u0085':
		return ' '
	}
	return r
}

func isForeign(r rune) bool {
	return r == utf8.RuneError || unicode.IsControl(r) && r != '\n' && r != '\t'
}
