package syntax

import (
	"slices"
	"strings"
	"unicode"

	"github.com/alecthomas/participle/v2/lexer"
)

// Excerpts quotes the declarations of a file that has no syntax error.
type Excerpts struct {
	text   string
	tokens []lexer.Token
}

// NewExcerpts reads a file once, for any number of quotations.
func NewExcerpts(text string) *Excerpts {
	text = strings.TrimPrefix(text, "\ufeff")
	return &Excerpts{text, scan(text, Pos{Line: 1, Column: 1})}
}

// Whole is the declaration that starts at a place, as it is written.
func (e *Excerpts) Whole(at Pos) string {
	from, depth := e.index(at), 0
	for _, t := range e.tokens[from:] {
		if t.Value == "{" {
			depth++
		} else if t.Value == "}" {
			depth--
		}
		if depth < 0 || depth == 0 && t.Type == tokEnd {
			return strings.TrimSpace(e.text[at.Offset:t.Pos.Offset])
		}
	}
	return ""
}

// Head is the words from a place to the next brace or the end of the statement, on one line.
func (e *Excerpts) Head(at Pos) string {
	var head strings.Builder
	for i := e.index(at); i+1 < len(e.tokens); i++ {
		t := e.tokens[i]
		if t.Type == tokEnd || t.Value == "{" || t.Value == "}" {
			break
		}
		written := e.text[t.Pos.Offset:e.tokens[i+1].Pos.Offset]
		if quoted := t.Type == tokString || strings.HasPrefix(written, "`"); !quoted {
			written, _, _ = strings.Cut(written, "//")
		}
		if word := strings.TrimRightFunc(written, unicode.IsSpace); word != written {
			written = word + " "
		}
		head.WriteString(written)
	}
	return strings.TrimSpace(head.String())
}

func (e *Excerpts) index(at Pos) int {
	i, _ := slices.BinarySearchFunc(e.tokens, at.Offset, func(t lexer.Token, offset int) int { return t.Pos.Offset - offset })
	return i
}
