// Package format lays a source file out in the one layout.
//
// It works on the tokens, since the syntax tree keeps neither brackets nor comments, and asks the
// tree only what the tokens cannot tell. Each line stays a line: the author's breaks are kept.
package format

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/source"
)

// Source returns a file in the layout, or adds to errs why it cannot.
func Source(name, text string, errs *diag.List) (formatted string, ok bool) {
	var mistakes diag.List
	tree := syntax.Parse(name, text, &mistakes)
	if mistakes.Len() > 0 && mistakes.Sorted()[0].Code != syntax.Unreadable {
		if plain := withPlainPunctuation(text); plain != text {
			text, mistakes = plain, diag.List{}
			tree = syntax.Parse(name, text, &mistakes)
		}
	}
	for _, mistake := range mistakes.Sorted() {
		errs.Add(mistake)
	}
	if mistakes.Len() > 0 {
		return "", false
	}
	lexemes := withoutIdleSemicolons(syntax.Lexemes(text))
	start := diag.Pos{Filename: name, Line: 1, Column: 1}
	if formatted, ok = write(layOut(lexemes, rolesIn(tree))); !ok {
		errs.Errorf(start, "limit", "once formatted, this file would pass the limit of %d MB; split it", source.MaxSourceMB)
		return "", false
	}
	if !slices.EqualFunc(lexemes, syntax.Lexemes(formatted), same) {
		errs.Errorf(start, "internal", "formatting would change this file's words or comments; this is a fault in fuda, so please report it")
		return "", false
	}
	return formatted, true
}

func same(a, b syntax.Lexeme) bool {
	return a.Text == b.Text && a.Starts == b.Starts
}

// withoutIdleSemicolons drops those that stand where a statement ends anyway.
func withoutIdleSemicolons(lexemes []syntax.Lexeme) []syntax.Lexeme {
	kept := lexemes[:0]
	for i, l := range lexemes {
		if l.Value == ";" && !kept[len(kept)-1].Continues() {
			rest := lexemes[i+1:]
			if len(rest) == 0 || rest[0].Line > l.Line || rest[0].Value == "}" || rest[0].Class == syntax.Comment {
				continue
			}
		}
		kept = append(kept, l)
	}
	return kept
}
