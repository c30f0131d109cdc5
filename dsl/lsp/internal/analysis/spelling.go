package analysis

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fuda/fuda/dsl/internal/syntax"
	filetype "github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
)

var quoted = regexp.MustCompile("^(?:\"(?:\\\\.|[^\"\\\\\r\n])*\"|`[^`\r\n]*`)")

// nameSize is the size of the word or the quotation that a text starts with.
func nameSize(text string) int {
	if strings.HasPrefix(text, `"`) || strings.HasPrefix(text, "`") {
		return len(quoted.FindString(text))
	}
	return len(text) - len(strings.TrimLeftFunc(text, syntax.IsNamePart))
}

// spell writes a name so that it can be read back.
func spell(name string) string {
	if syntax.IsName(name) {
		return name
	}
	return "`" + name + "`"
}

func syntaxWord(name string) bool { return slices.Contains(syntax.Reserved, name) }

// escaped is a text as it stands between its quotes.
func escaped(text string) string {
	written := bytecode.Quote(text)
	return written[1 : len(written)-1]
}

// spelling finds a name that the checker met at an offset. The span has a name's backquotes, but
// not a text's quotes, a tag's # or a pattern's ?.
func (s *source) spelling(offset int, name string) (span Span, ok bool) {
	rest := strings.TrimLeft(s.Text[offset:], "#? \t\u3000")
	start := len(s.Text) - len(rest)
	written := rest[:nameSize(rest)]
	span = Span{s.name, start, start + len(written)}
	switch {
	case strings.HasPrefix(written, `"`) && bytecode.Fold(written) == bytecode.Fold(bytecode.Quote(name)):
		return Span{s.name, span.Start + 1, span.End - 1}, true
	case norm.NFKC.String(strings.Trim(written, "`")) == name:
		return span, true
	}
	// A table has a card's name without quotes.
	return Span{s.name, start, start + len(name)}, filetype.IsTable(s.name) && strings.HasPrefix(rest, name)
}

// column finds the heading of a stat in a table.
func (s *source) column(stat string) (span Span, ok bool) {
	words := strings.ReplaceAll(regexp.QuoteMeta(stat), "_", "[_ ]")
	match := regexp.MustCompile(`(?im)(?:^|[,;\t\x{feff}])[" ]*(` + words + `)[" ]*(?:$|[,;\t\r])`).FindStringSubmatchIndex(s.Text)
	if match == nil {
		return Span{}, false
	}
	return Span{s.name, match[2], match[3]}, true
}
