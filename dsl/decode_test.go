package dsl_test

import (
	"testing"

	"github.com/fuda/fuda/dsl"
)

func TestDecode(t *testing.T) {
	for data, want := range map[string]string{
		"\ufeff1 締切\r\n":             "1 締切\n",
		"1 \x92\xf7\x90\xd8\r":       "1 締切\n",
		"\xff\xfe1\x00\n\x00":        "1\n",
		"\x001\x00\n":                "1\n",
		"Pok\xe9mon":                 "",
		"PK\x03\x04\x00\x00\x01\x00": "",
	} {
		if got, ok := dsl.Decode([]byte(data)); got != want || ok != (want != "") {
			t.Errorf("Decode(%q) = %q, %t; want %q", data, got, ok, want)
		}
	}
}
