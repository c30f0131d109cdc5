package format

import (
	"strings"
	"unicode/utf8"

	"golang.org/x/text/width"

	"github.com/fuda/fuda/dsl/internal/syntax"
)

// wideSymbols leaves out the quotes, because what stands between two would be taken for code.
const wideSymbols = "（）［］｛｝，、：；．＝＋－＊／％＜＞｜？＃！"

// largestMended is more than anyone types, and spares a huge broken file a second parse.
const largestMended = 1 << 20

// withPlainPunctuation mends what a Japanese keyboard types in place of the language's symbols.
// It swaps a character for a character, so lines and columns stay as they are.
func withPlainPunctuation(text string) string {
	if len(text) > largestMended || !strings.ContainsAny(text, wideSymbols) {
		return text
	}
	text = strings.TrimPrefix(text, "\ufeff")
	var plain strings.Builder
	done := 0
	for _, l := range syntax.Lexemes(text) {
		if l.Class != syntax.Stray || utf8.RuneCountInString(l.Text) != 1 || !strings.Contains(wideSymbols, l.Text) || !utf8.ValidString(l.Text) {
			continue
		}
		end := l.Offset + len(l.Text)
		if l.Text == "／" && (strings.HasPrefix(text[end:], "／") || strings.HasPrefix(text[end:], "/") || strings.HasSuffix(text[:l.Offset], "/")) {
			continue // it would start a comment, whose words have been read as code
		}
		plain.WriteString(text[done:l.Offset])
		if done = end; l.Text == "、" {
			plain.WriteByte(',')
		} else {
			plain.WriteString(width.Narrow.String(l.Text))
		}
	}
	return plain.String() + text[done:]
}
