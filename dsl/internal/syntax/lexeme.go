package syntax

import (
	"strings"
	"unicode"

	"github.com/alecthomas/participle/v2/lexer"
)

// Class is what sort of thing a Lexeme is.
type Class uint8

// The classes of lexeme.
const (
	Operand      Class = iota // a name, a number, a text or a tag
	ReservedWord              // a reserved word
	Symbol                    // an operator, a bracket, or a ';' that ends a statement
	Comment                   // without the spaces at its end
	Stray                     // what the language has no use for
)

// Lexeme is a token or a comment as it is written, for tools that rewrite a file.
type Lexeme struct {
	Text string
	// Value is the text as the parser sees it, in which words are normalised.
	Value        string
	Offset, Line int
	Class        Class
	// Attached is a bracket with no space before it.
	Attached bool
	// Starts says that no statement is under way before it.
	Starts bool
}

// Lexemes lists all but the white space of a file that Parse can read, with the same offsets.
func Lexemes(text string) []Lexeme { return AppendLexemes(nil, text) }

// AppendLexemes is Lexemes, for a caller that has room for them.
func AppendLexemes(lexemes []Lexeme, text string) []Lexeme {
	s := &scanner{
		text: strings.TrimPrefix(text, "\ufeff"), pos: Pos{Line: 1, Column: 1},
		onlyCounts: true, keepsLexemes: true, lexemes: lexemes,
	}
	s.all()
	return s.lexemes
}

// Continues reports whether a line that ends in this lexeme goes on in the next.
func (l Lexeme) Continues() bool { return continuesAfter[l.Value] }

func (s *scanner) keep(kind lexer.TokenType, value string, size int) {
	last := s.last()
	l := Lexeme{
		Text: s.text[:size], Value: value, Offset: s.pos.Offset, Line: s.pos.Line,
		Attached: kind == tokAttached, Starts: last.Type == tokEnd || last.Value == "{",
	}
	switch kind {
	case tokEnd:
		if value != ";" {
			return
		}
		l.Text, l.Class = value, Symbol
	case tokPunct, tokAttached:
		l.Class = Symbol
	case tokKeyword:
		l.Class = ReservedWord
	case tokBad:
		l.Class = Stray
	}
	s.lexemes = append(s.lexemes, l)
}

func (s *scanner) comment(size int) {
	if s.count++; s.keepsLexemes {
		text := strings.TrimRightFunc(s.text[:size], unicode.IsSpace)
		s.lexemes = append(s.lexemes, Lexeme{Text: text, Value: text, Offset: s.pos.Offset, Line: s.pos.Line, Class: Comment})
	}
	s.skip(size)
}
