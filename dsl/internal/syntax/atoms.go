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
	if isASCII(t.Value) && !strings.HasPrefix(t.Value, "`") {
		return Name{Pos: t.Pos, Text: t.Value}
	}
	return Name{Pos: t.Pos, Text: norm.NFKC.String(strings.Trim(t.Value, "`"))}
}

// Tag is a name after #.
type Tag Name

func (p *parser) tag() *Tag {
	token := p.Next()
	return &Tag{Pos: token.Pos, Text: token.Value[1:]}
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
	written := t.Value[1 : len(t.Value)-1]
	if !strings.Contains(written, `\`) {
		return written
	}
	var text strings.Builder
	escaped := false
	for _, r := range written {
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
	if strings.ContainsFunc(token.Value, func(r rune) bool { return r < '0' || r > '9' }) {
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

func isPreposition(t *lexer.Token) bool { return t.Type == tokKeyword && prepositions[t.Value] }

// Alias is another name for something, in the language given or in none.
type Alias struct {
	Language *Name
	Text     Text
}

// Parse implements participle.Parseable.
func (a *Alias) Parse(lex *lexer.PeekingLexer) error {
	if lex.Peek().Value != "aka" {
		return participle.NextMatch
	}
	*a = newParser(lex).alias()
	return nil
}

func (p *parser) alias() (a Alias) {
	p.Next()
	if p.Peek().Type == tokIdent {
		a.Language = new(nameOf(p.Next()))
	}
	a.Text = p.text(aText)
	return a
}

func (p *parser) aliases() (list []Alias) {
	for p.Peek().Value == "aka" {
		list = append(list, p.alias())
	}
	return list
}

// Type is a written type: `unit | ruler`, `set of card`.
type Type struct {
	Pos   Pos
	Shape string // "", "set", "list" or "selector"
	Names []Name
}

// Parse implements participle.Parseable.
func (t *Type) Parse(lex *lexer.PeekingLexer) error {
	*t = newParser(lex).writtenType()
	return nil
}

func (p *parser) writtenType() Type {
	t := Type{Pos: p.Peek().Pos}
	if shape := p.Peek().Value; (shape == "set" || shape == "list" || shape == "selector") && p.ahead(1).Value == "of" {
		t.Shape = p.Next().Value
		p.Next()
	}
	for more := true; more; more = p.accept("|") {
		t.Names = append(t.Names, p.name("a type, such as int or a kind of card"))
	}
	return t
}
