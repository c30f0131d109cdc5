package source_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl/source"
)

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"\ufeff1 締切\r\n":        "1 締切\n",
		"1 \x92\xf7\x90\xd8\r":  "1 締切\n",
		"1 \xb1\xd8":            "1 ｱﾘ",
		"\xff\xfe1\x00\n\x00":   "1\n",
		"\x001\x00\n":           "1\n",
		"a\u200b\u202eb\fc\x1a": "ab c",
	} {
		if got, flaw := source.Decode([]byte(data)); got != want || flaw != nil {
			t.Errorf("Decode(%q) = %q, %v; want %q", data, got, flaw, want)
		}
	}
}

func TestDecodeFindsTheFlaw(t *testing.T) {
	for data, want := range map[string]string{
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
