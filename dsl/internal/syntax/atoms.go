package syntax

import (
	"math"
	"strconv"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"
	"golang.org/x/text/unicode/norm"

	"github.com/fuda/fuda/dsl/internal/diag"
)

// Pos is a place in a source file.
type Pos = diag.Pos

// Name is an identifier, normalised and without its backquotes.
type Name struct {
	Pos  Pos
	Text string
}

// Parse implements participle.Parseable.
func (n *Name) Parse(lex *lexer.PeekingLexer) error {
	if lex.Peek().Type != tokIdent {
		return participle.NextMatch
	}
	*n = nameOf(lex.Next())
	return nil
}

func nameOf(t *lexer.Token) Name {
	return Name{Pos: t.Pos, Text: norm.NFKC.String(strings.Trim(t.Value, "`"))}
}

// Tag is a name after #.
type Tag Name

// Parse implements participle.Parseable.
func (t *Tag) Parse(lex *lexer.PeekingLexer) error {
	if lex.Peek().Type != tokTag {
		return participle.NextMatch
	}
	token := lex.Next()
	*t = Tag{Pos: token.Pos, Text: token.Value[1:]}
	return nil
}

// Text is a string literal with its escapes undone.
type Text Name

// Parse implements participle.Parseable.
func (t *Text) Parse(lex *lexer.PeekingLexer) error {
	if lex.Peek().Type != tokString {
		return participle.NextMatch
	}
	token := lex.Next()
	*t = Text{Pos: token.Pos, Text: unquote(token)}
	return nil
}

func unquote(t *lexer.Token) string {
	var text strings.Builder
	escaped := false
	for _, r := range t.Value[1 : len(t.Value)-1] {
		switch {
		case escaped && r == 'n':
			text.WriteByte('\n')
		case escaped && r != '"' && r != '\\':
			fail(t.Pos, `\%c is not an escape; the escapes are \", \\ and \n`, r)
		case escaped || r != '\\':
			text.WriteRune(r)
		}
		escaped = !escaped && r == '\\'
	}
	return text.String()
}

// Number is a decimal literal.
type Number struct {
	Pos   Pos
	Value int64
}

// Parse implements participle.Parseable.
func (n *Number) Parse(lex *lexer.PeekingLexer) error {
	if lex.Peek().Type != tokInt {
		return participle.NextMatch
	}
	token := lex.Next()
	if strings.Trim(token.Value, "0123456789") != "" {
		fail(token.Pos, "'%s' is not a number; a name that starts with a digit goes in backquotes", token.Value)
	}
	value, err := strconv.ParseInt(token.Value, 10, 32)
	if err != nil {
		fail(token.Pos, "this number is too large; the largest is %d", math.MaxInt32)
	}
	*n = Number{Pos: token.Pos, Value: value}
	return nil
}

// Preposition is one of Prepositions.
type Preposition Name

// Parse implements participle.Parseable.
func (p *Preposition) Parse(lex *lexer.PeekingLexer) error {
	if !isPreposition(lex.Peek()) {
		return participle.NextMatch
	}
	*p = Preposition(nameOf(lex.Next()))
	return nil
}

var prepositions = setOf(Prepositions)

func isPreposition(t *lexer.Token) bool { return prepositions[t.Value] }

// Alias is another name for something, in the language given or in none.
type Alias struct {
	Language *Name `parser:"'aka' @@?"`
	Text     Text  `parser:"@@"`
}

// Type is a written type: `unit | ruler`, `set of card`.
type Type struct {
	Pos   Pos
	Shape string // "", "set", "list" or "selector"
	Names []Name
}

// Parse implements participle.Parseable.
func (t *Type) Parse(lex *lexer.PeekingLexer) error {
	p := newParser(lex)
	t.Pos = lex.Peek().Pos
	if shape := lex.Peek().Value; (shape == "set" || shape == "list" || shape == "selector") && p.ahead(1).Value == "of" {
		t.Shape = lex.Next().Value
		lex.Next()
	}
	for more := true; more; more = p.accept("|") {
		t.Names = append(t.Names, p.name("a type, such as int or a kind of card"))
	}
	return nil
}
