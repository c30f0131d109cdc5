package text_test

import (
	"testing"

	"github.com/fuda/fuda/dsl/lsp/internal/text"
)

func TestPlaces(t *testing.T) {
	// The mark and 締 are three bytes and one UTF-16 unit; 𠮷 is four and two.
	doc := text.New("\ufeffa\r\n締𠮷b\rc\n")
	for _, test := range []struct{ offset, line, column, utf8, utf16, utf32 int }{
		{3, 0, 1, 3, 1, 1}, {4, 0, 2, 4, 2, 2}, {6, 1, 1, 0, 0, 0}, {9, 1, 2, 3, 1, 1}, {13, 1, 3, 7, 3, 2}, {15, 2, 1, 0, 0, 0}, {17, 3, 1, 0, 0, 0},
	} {
		if got := doc.At(test.line+1, test.column); got != test.offset {
			t.Errorf("At(%d, %d) = %d, want %d", test.line+1, test.column, got, test.offset)
		}
		for encoding, character := range map[text.Encoding]int{text.UTF8: test.utf8, text.UTF16: test.utf16, text.UTF32: test.utf32} {
			want := text.Position{Line: test.line, Character: character}
			if got, back := doc.Position(test.offset, encoding), doc.Offset(want, encoding); got != want || back != test.offset {
				t.Errorf("%s: offset %d is %v, and %v is offset %d", encoding, test.offset, got, want, back)
			}
		}
	}
	for outside, want := range map[text.Position]int{
		{Line: 1, Character: 2}: 9, {Line: 1, Character: 99}: 14, {Line: 99}: 17, {Line: -1, Character: -1}: 3,
	} {
		if got := doc.Offset(outside, text.UTF16); got != want {
			t.Errorf("%v is offset %d, want %d", outside, got, want)
		}
	}
}
