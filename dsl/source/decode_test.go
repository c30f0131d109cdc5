package source_test

import (
	"fmt"
	"strings"
	"testing"

	"golang.org/x/text/encoding/htmlindex"

	"github.com/fuda/fuda/dsl/source"
)

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"\ufeff1 締切\r\n":        "1 締切\n",
		"\xff\xfe1\x00\n\x00":   "1\n",
		"\xfe\xff\x001\x00\n":   "1\n",
		"a\u200b\u202eb\fc\x1a": "ab c",
	} {
		if got, flaw := source.Decode([]byte(data)); got != want || flaw != nil {
			t.Errorf("Decode(%q) = %q, %v; want %q", data, got, flaw, want)
		}
	}
}

func TestDecodeFindsTheFlaw(t *testing.T) {
	for data, want := range map[string]string{
		"Miller\x92s":                "1:7 this is not text",
		"1 \x92\xf7\x90\xd8":         "1:3 this is not text",
		"1\x00\n\x00":                "1:2 this is not text",
		"a\r\nPok\xe9mon":            "2:4 this is not text",
		"2 \xd7 3 for \xa35":         "1:3 this is not text",
		"名前、種類\n締\xe5\x88":           "2:2 this is not text",
		"PK\x03\x04\x00\x00\x01\x00": "1:3 this is not text",
		"name\nA\x00t":               "2:2 this is not text",
		"締切\n\x1b[2J":                "2:1 there is a control character here (U+001B)",
	} {
		if _, flaw := source.Decode([]byte(data)); flaw == nil || !strings.HasPrefix(fmt.Sprintf("%d:%d %s", flaw.Line, flaw.Col, flaw.Message), want) {
			t.Errorf("Decode(%q): got %v, want %q", data, flaw, want)
		}
	}
}

func TestToUTF8LeavesUnicodeAlone(t *testing.T) {
	for _, test := range []struct{ encoding, data, want string }{
		{"windows-1252", "Miller\x92s", "Miller’s"},
		{"windows-1252", "Miller’s", "Miller’s"},
		{"shift_jis", "1 \x92\xf7\x90\xd8", "1 締切"},
		{"shift_jis", "\xff\xfe1\x00\xe9\x00", "1é"},
		{"utf-16le", "1\x00\n\x00", "1\n"},
	} {
		named, err := htmlindex.Get(test.encoding)
		if got := source.ToUTF8([]byte(test.data), named); string(got) != test.want || err != nil {
			t.Errorf("%q as %s: got %q, %v; want %q", test.data, test.encoding, got, err, test.want)
		}
	}
}
