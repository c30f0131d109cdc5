package syntax

import (
	"fmt"
	"slices"

	"github.com/alecthomas/participle/v2/lexer"
)

// checkTokens finds bad tokens and unbalanced brackets, which the grammar would blame on
// whatever follows them.
func checkTokens(tokens []lexer.Token) *mistake {
	if i := slices.IndexFunc(tokens, func(t lexer.Token) bool { return t.Type == tokBad }); i >= 0 {
		return &mistake{tokens[i].Pos, tokens[i].Value}
	}
	type opener struct {
		*lexer.Token
		indent int
	}
	open := make([]opener, 0, 16)
	var outdented *lexer.Token // the first '{' whose '}' stands left of its line
	indent := 0
	for i := range tokens {
		t := &tokens[i]
		if startsLine(tokens, i) {
			indent = t.Pos.Column
		}
		isBrace, last := t.Value == "{" || t.Value == "}", len(open)-1
		switch {
		case t.Type != tokPunct && t.Type != tokAttached:
		case isBrace && last >= 0 && open[last].Value != "{":
			return neverClosed(open[last].Token)
		case t.Value == "{" && len(open) >= MaxNesting:
			return &mistake{t.Pos, fmt.Sprintf("blocks are nested more than %d deep", MaxNesting)}
		case isOpener(t.Value) && len(open) >= MaxNesting:
			return &mistake{t.Pos, fmt.Sprintf("brackets are nested more than %d deep", MaxNesting)}
		case isOpener(t.Value):
			open = append(open, opener{t, indent})
		case t.Value != "}" && t.Value != ")" && t.Value != "]":
		case last < 0 || !isBrace && open[last].Value == "{":
			return closesNothing(t)
		default:
			if outdented == nil && isBrace && t.Pos.Column < open[last].indent {
				outdented = open[last].Token
			}
			open = open[:last]
		}
	}
	switch {
	case len(open) == 0:
		return nil
	case outdented != nil:
		return neverClosed(outdented)
	}
	return neverClosed(open[len(open)-1].Token)
}

func isOpener(value string) bool { return value == "{" || value == "(" || value == "[" }

func startsLine(tokens []lexer.Token, i int) bool {
	return i == 0 || tokens[i].Pos.Line > tokens[i-1].Pos.Line || tokens[i-1].Value == "" && startsLine(tokens, i-1)
}
