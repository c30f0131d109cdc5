package syntax

import (
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
)

// `reads "..."` says how a declaration is worded on a card. The word is not reserved: it counts only
// before a text, where the head of a declaration could end. A head can end in an expression, which would
// take the word for one of its own, so the clause is found among the tokens before they are parsed.

const readsWord = "reads"

var takesReading = setOf(strings.Fields(`
	effect event action def keyword zone kind tag var param ability trigger phase step rename`))

// Reads is a `reads` clause: texts that are joined.
type Reads struct{ Parts []Text }

// Parse implements participle.Parseable.
func (r *Reads) Parse(lex *lexer.PeekingLexer) error {
	p := newParser(lex)
	if p.Peek().Value != readsWord || p.ahead(1).Type != tokString {
		return participle.NextMatch
	}
	p.Next()
	parts := []Text{p.text("a text")}
	for p.accept("+") {
		parts = append(parts, p.text("a text after '+'"))
	}
	r.Parts = parts
	return nil
}

var readsParser = lazyParser[struct {
	Clause Reads `parser:"@@"`
}]()

func startsReads(tokens []lexer.Token, i int) bool {
	if i < 2 || i+1 == len(tokens) || tokens[i].Value != readsWord || tokens[i+1].Type != tokString {
		return false
	}
	before := tokens[i-1]
	return before.Type != tokEnd && (before.Type != tokKeyword && before.Type != tokPunct ||
		slices.Contains([]string{")", "]", "}", "true", "false", "none", "once"}, before.Value))
}

// cutReads takes a declaration's own clause out of its tokens, and marks those of its stats as keywords.
func cutReads(chunk []lexer.Token) (rest []lexer.Token, clause *Reads, err *mistake) {
	isKind := chunk[0].Value == "kind" || chunk[0].Value == "extend"
	if !isKind && !takesReading[chunk[0].Value] {
		return chunk, nil, nil
	}
	depth, member := 0, 0
	for i := 0; i < len(chunk); i++ {
		switch t := chunk[i]; {
		case t.Value == "{":
			depth, member = depth+1, i+1
		case t.Value == "}":
			depth--
		case t.Type == tokEnd || t.Value == ",":
			member = i + 1
		case !startsReads(chunk, i):
		case depth == 1 && isKind && declaresField(chunk[member:i]):
			chunk[i].Type = tokKeyword
		case depth == 0 && clause == nil && takesReading[chunk[0].Value]:
			end := i + 2
			for end < len(chunk) && chunk[end].Value == "+" {
				end = min(end+2, len(chunk))
			}
			whole, err := parseTokens(readsParser(), chunk[i:end], endOf(chunk[:end]))
			if err != nil {
				return chunk, nil, err
			}
			chunk, clause = slices.Concat(chunk[:i], chunk[end:]), &whole.Clause
			i--
		}
	}
	return chunk, clause, nil
}

func declaresField(member []lexer.Token) bool {
	return len(member) > 2 && (member[1].Value == ":" || member[0].Value == "var" || member[1].Value == "var")
}

// continuesHead reports whether a word at the start of a line is the `reads` of the declaration above.
func (s *scanner) continuesHead(word string, size int) bool {
	if word != readsWord || s.braces > 0 || s.last().Value != "\n" {
		return false
	}
	return strings.HasPrefix(strings.TrimLeft(s.text[size:], " \t\u3000"), `"`)
}

// countBraces passes over those of a variant, which hold whole declarations.
func (s *scanner) countBraces(kind lexer.TokenType, value string) {
	switch {
	case value == "variant" && s.braces == 0 && s.last().Type == tokEnd:
		s.inVariantHead = true
	case kind != tokPunct:
	case value == "{" && s.inVariantHead:
		s.inVariantHead = false
	case value == "{":
		s.braces++
	case value == "}":
		s.braces = max(s.braces-1, 0)
	}
}
