package syntax

import (
	"fmt"
	"io"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2/lexer"
)

const (
	tokIdent lexer.TokenType = iota + 1
	tokKeyword
	tokInt
	tokString
	tokTag
	tokPunct
	tokAttached // a ( or [ with no space before it
	tokEnd      // a line break or semicolon that ends a statement
	tokBad      // its value says what is wrong
)

// Prepositions is the closed set of words that introduce the arguments of a phrase.
var Prepositions = []string{"to", "from", "by", "with", "of", "on", "into", "for"}

// Reserved is final: every other keyword means something in one position only.
var Reserved = slices.Concat(Prepositions, strings.Fields(`
	and or not in is except otherwise where each during
	if then else while let var return break continue
	do may can choose ask true false none
	modify replace prevent forbid gets
	as at once this until cites aka`))

var reserved = setOf(Reserved)

// A line that ends in one of these goes on in the next.
var continuesAfter = setOf(strings.Fields(`
	, = += -= *= + - * / % == != < <= > >= .. | : and or not in is except otherwise where then else`))

// A line that starts with one of these belongs to the one before.
var continuesBefore = setOf(strings.Fields(`and or except otherwise where then else`))

func setOf(words []string) map[string]bool {
	set := make(map[string]bool, len(words))
	for _, word := range words {
		set[word] = true
	}
	return set
}

// describe names a token in an author's words.
func describe(t *lexer.Token) string {
	switch t.Type {
	case lexer.EOF:
		return "the end of the declaration"
	case tokEnd:
		return "the end of the line"
	case tokString:
		const longest = 60
		if text := []rune(t.Value); len(text) > longest {
			return "the text " + string(text[:longest]) + `..."`
		}
		return "the text " + t.Value
	}
	return fmt.Sprintf("'%s'", t.Value)
}

// tokenTypes tells participle the token names that the grammar uses. It is never asked to
// read a file, since declarations are cut from the token list first.
type tokenTypes struct{}

func (tokenTypes) Symbols() map[string]lexer.TokenType {
	return map[string]lexer.TokenType{"EOF": lexer.EOF, "End": tokEnd}
}

func (tokenTypes) Lex(string, io.Reader) (lexer.Lexer, error) {
	return nil, io.ErrUnexpectedEOF
}

// feed hands participle one run of tokens after another. A lexer of its own for each would copy
// the tokens as it grows, which takes longer than parsing them.
type feed struct {
	lex     *lexer.PeekingLexer
	start   lexer.Checkpoint
	room    int
	scanned []lexer.Token // for a caller to scan into
}

var feeds = sync.Pool{New: func() any { return &feed{} }}

func (f *feed) load(tokens []lexer.Token, end Pos) *lexer.PeekingLexer {
	if len(tokens) >= f.room {
		f.room = 2*len(tokens) + 1
		f.lex, _ = lexer.Upgrade(new(blanks(f.room))) // blanks never fail
		f.start = f.lex.MakeCheckpoint()
	}
	room := f.lex.Range(0, lexer.RawCursor(f.room))
	room[copy(room, tokens)] = lexer.EOFToken(end)
	f.lex.LoadCheckpoint(f.start)
	return f.lex
}

// blanks is a lexer of so many empty tokens.
type blanks int

func (b *blanks) Next() (lexer.Token, error) {
	if *b == 0 {
		return lexer.EOFToken(Pos{}), nil
	}
	*b--
	return lexer.Token{}, nil
}
