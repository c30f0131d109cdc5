package syntax

import (
	"fmt"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2/lexer"

	"github.com/fuda/fuda/dsl/internal/input"
	"github.com/fuda/fuda/dsl/source"
)

// The limits on one file. They are far above real use, and bound the time and memory that any
// text can take.
const (
	// MaxNesting bounds the depth of the syntax tree, which every later stage walks recursively.
	MaxNesting = 200
	// MaxTokens counts comments too, and also holds for a ruleset's files together.
	MaxTokens = 4_000_000

	maxDeclarations      = 100_000
	maxDeclarationTokens = 100_000 // which bounds every sort of chain and list
	maxNameLength        = 200
	maxTextLength        = 10_000
	maxMistakes          = 40
)

// TooManyTokens is the refusal for MaxTokens.
var TooManyTokens = fmt.Sprintf("a ruleset has at most %d words, symbols and comments", MaxTokens)

var (
	tooManyDeclarations = fmt.Sprintf("a file has at most %d declarations; split this one", maxDeclarations)
	tooLongADeclaration = fmt.Sprintf("a declaration has at most %d words and symbols; split this one", maxDeclarationTokens)
)

// CountTokens stops soon after MaxTokens. What is not text has none, since it is never parsed.
func CountTokens(text string) int {
	if isBinary(text) {
		return 0
	}
	counter := &scanner{text: text, onlyCounts: true}
	counter.all()
	return counter.count
}

func isBinary(text string) bool { return strings.Contains(text, "\x00") }

// Unreadable is the code of a mistake that leaves nothing known of a file.
const Unreadable = "unreadable"

// tokensOf scans a file, unless it is no text or passes a limit on a whole file. It may overwrite spare.
func tokensOf(name, text string, spare []lexer.Token) ([]lexer.Token, *mistake) {
	const binary = "this file holds binary data; a source file is text, saved as UTF-8"
	start := Pos{Filename: name, Line: 1, Column: 1}
	switch {
	case len(text) > source.MaxSourceMB<<20:
		return nil, &mistake{start, input.TooLarge}
	case isUTF16(text):
		return nil, &mistake{start, "this file is in UTF-16; save it as UTF-8"}
	case isBinary(text):
		return nil, &mistake{start, binary}
	}
	text = strings.TrimPrefix(text, "\ufeff")
	room := len(text) / 4
	// A token takes 64 bytes, so those of a large file are counted before any is stored.
	if len(text) > MaxTokens/4 {
		counter := &scanner{text: text, pos: start, onlyCounts: true}
		switch counter.all(); {
		case counter.text == "":
			room = counter.count
		case !utf8.ValidString(text):
			return nil, &mistake{start, binary}
		default:
			return nil, &mistake{counter.pos, TooManyTokens}
		}
	}
	tokens := (&scanner{text: text, pos: start, tokens: slices.Grow(spare[:0], room)}).all()
	return tokens, checkDeclarationCount(tokens)
}

func checkDeclarationCount(tokens []lexer.Token) *mistake {
	count, depth := 0, 0
	for i, t := range tokens {
		switch {
		case t.Value == "{":
			depth++
		case t.Value == "}":
			depth--
		case depth == 0 && (i == 0 || tokens[i-1].Type == tokEnd) && startsDeclaration[t.Value]:
			if count++; count > maxDeclarations {
				return &mistake{t.Pos, tooManyDeclarations}
			}
		}
	}
	return nil
}
