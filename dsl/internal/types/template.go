package types

import (
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var placeholder = regexp.MustCompile(`\{[^}]*\}`)

// template checks a text with {expressions} in it; nil stays nil.
func (x context) template(text *syntax.Text, aliases ...syntax.Alias) *typed.Template {
	if text == nil {
		return nil
	}
	x.note(typed.Wording{Words: typed.Words(*text), HasValues: true}, aliases)
	return x.parseTemplate(text)
}

func (x context) parseTemplate(text *syntax.Text) *typed.Template {
	x = x.purely("a line of the log")
	result, rest, at := &typed.Template{Site: typed.At(text.Pos), Source: text.Text}, text.Text, placeIn(text, 0)
	for {
		words, inside, found := strings.Cut(rest, "{")
		result.Words = append(result.Words, words)
		if !found {
			return result
		}
		at = after(at, words+"{")
		inside, rest, found = strings.Cut(inside, "}")
		if !found {
			x.errorf(at, "syntax", "this '{' in the text is never closed")
			return result
		}
		e := syntax.ParseExpr(inside, at, x.errs)
		if e == nil {
			return result
		}
		result.Values, at = append(result.Values, x.expr(e, typed.VoidType)), after(at, inside+"}")
	}
}

// placeIn is where a byte of a text stands in the source, which has its quote and its escapes.
func placeIn(text *syntax.Text, offset int) pos {
	return after(text.Pos, " "+text.Text[:offset]) // the space is as wide as the quote
}

// after is the place after a part of a text.
func after(at pos, part string) pos {
	written := bc.Quote(part)
	at.Column += utf8.RuneCountInString(written) - len(`""`)
	at.Offset += len(written) - len(`""`)
	return at
}
