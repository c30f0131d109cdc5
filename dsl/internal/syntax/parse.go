// Package syntax turns source text into a syntax tree.
//
// participle stops at its first error, so a file is first cut into declarations, and each is
// parsed on its own: five mistakes in five declarations give five diagnostics. Parsing never
// depends on what has been declared.
package syntax

import (
	"maps"
	"slices"
	"strings"
	"sync"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/internal/bytecode"
)

var startsDeclaration = setOf(strings.Fields(`
	fuda game players use limit rule enum kind extend zone tag var param const measure def effect event
	action phase step menu ability trigger keyword card legal deck decks state always replacements layers
	position scenario rename remove variant private override`))

func lazyParser[Production any]() func() *participle.Parser[Production] {
	return sync.OnceValue(func() *participle.Parser[Production] {
		return participle.MustBuild[Production](participle.Lexer(tokenTypes{}), participle.UseLookahead(0))
	})
}

var (
	declParser    = lazyParser[Decl]()
	variantParser = lazyParser[VariantHeader]()
	exprParser    = lazyParser[wholeExpr]()
)

type wholeExpr struct {
	Value Expr `parser:"@@ End"`
}

// Parse reads a file, and adds its mistakes to errs.
func Parse(name, text string, errs *diag.List) *File {
	f := &fileParser{file: &File{Name: name}, errs: errs}
	tokens := scan(strings.TrimPrefix(text, "\ufeff"), Pos{Filename: name, Line: 1, Column: 1})
	f.file.Decls = f.declarations(tokens, true)
	return f.file
}

// ParseExpr reads an expression that stands inside a text, at the given place.
func ParseExpr(text string, at Pos, errs *diag.List) *Expr {
	whole, err := parseTokens(exprParser(), scan(text, at), at)
	if err != nil {
		errs.Errorf(err.pos, "syntax", "%s", err.message)
		return nil
	}
	return &whole.Value
}

func parseTokens[Production any](grammar *participle.Parser[Production], tokens []lexer.Token, end Pos) (tree *Production, failure *mistake) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case *mistake:
			failure = thrown
		default:
			panic(thrown)
		}
	}()
	checkTokens(tokens)
	lex, _ := lexer.Upgrade(&replay{tokens, end}) // replay never fails
	tree, err := grammar.ParseFromLexer(lex)
	if err != nil {
		return nil, reword(err)
	}
	return tree, nil
}

func checkTokens(tokens []lexer.Token) {
	var open []lexer.Token
	for _, t := range tokens {
		switch {
		case t.Type == tokBad:
			fail(t.Pos, "%s", t.Value)
		case t.Value == "{":
			if open = append(open, t); len(open) > MaxNesting {
				fail(t.Pos, "blocks are nested more than %d deep", MaxNesting)
			}
		case t.Value == "}" && len(open) > 0:
			open = open[:len(open)-1]
		}
	}
	if len(open) > 0 {
		fail(open[len(open)-1].Pos, "this '{' is never closed; add the missing '}'")
	}
}

type fileParser struct {
	file *File
	errs *diag.List
}

func (f *fileParser) declarations(tokens []lexer.Token, topLevel bool) (decls []*Decl) {
	var rules []*Rule
	rulesEnd := 0
	for len(tokens) > 0 {
		size := declarationSize(tokens)
		chunk, end := tokens[:size], tokens[min(size, len(tokens)-1)].Pos
		if tokens = tokens[size:]; len(tokens) > 0 && tokens[0].Type == tokEnd {
			tokens = tokens[1:]
		}
		if len(chunk) == 0 {
			continue
		}
		if chunk[0].Pos.Line > rulesEnd+1 {
			rules = nil // a blank line leaves a rule standing alone
		}
		if chunk[0].Value == "variant" && topLevel {
			f.variant(chunk, end, rules)
		} else if decl := f.declaration(chunk, end); decl != nil {
			decls = append(decls, decl)
			if decl.Rule != nil {
				rules, rulesEnd = append(rules, decl.Rule), end.Line
				continue
			}
			decl.Rules = rules
		}
		rules = nil
	}
	return decls
}

// declarationSize finds where the first declaration ends: at a line end outside braces, or,
// if a brace is missing, before the next line that starts a declaration at the same indent.
func declarationSize(tokens []lexer.Token) int {
	depth, fallback := 0, 0
	for i, t := range tokens {
		switch {
		case t.Value == "{":
			depth++
		case t.Value == "}":
			depth--
		case t.Type == tokEnd && depth <= 0:
			return i
		case i > 0 && t.Pos.Column == tokens[0].Pos.Column && startsDeclaration[t.Value] && t.Pos.Line > tokens[i-1].Pos.Line:
			if fallback == 0 {
				fallback = i
			}
			// A body may be written without indent, but it never holds these.
			if tokens[0].Value != "variant" && onlyTopLevel(tokens[i:]) {
				return fallback
			}
		}
	}
	if fallback > 0 {
		return fallback
	}
	return len(tokens)
}

func onlyTopLevel(tokens []lexer.Token) bool {
	return len(tokens) > 1 && tokens[1].Type == tokString && slices.Contains([]string{"card", "scenario", "rule"}, tokens[0].Value)
}

func (f *fileParser) declaration(chunk []lexer.Token, end Pos) *Decl {
	start, private, override := chunk[0].Pos, false, false
	for ; len(chunk) > 1 && (chunk[0].Value == "private" || chunk[0].Value == "override"); chunk = chunk[1:] {
		private, override = private || chunk[0].Value == "private", override || chunk[0].Value == "override"
	}
	decl, err := parseTokens(declParser(), chunk, end)
	if first := &chunk[0]; first.Type != tokBad && !startsDeclaration[first.Value] {
		err = notADeclaration(first)
	} else if first.Value == "variant" {
		err = &mistake{first.Pos, "a variant cannot be private, override or stand inside another"}
	}
	if err != nil {
		f.spoil(chunk, err)
		return nil
	}
	decl.Pos, decl.Private, decl.Override = start, private, override
	return decl
}

func notADeclaration(found *lexer.Token) *mistake {
	if found.Value == "}" {
		return &mistake{found.Pos, "this '}' closes nothing; remove it"}
	}
	err := mismatch(found, "a declaration, such as card, zone or event")
	if near := bytecode.Nearest(found.Value, slices.Collect(maps.Keys(startsDeclaration))); near != "" {
		err.message += "; did you mean '" + near + "'?"
	}
	return err
}

func (f *fileParser) spoil(chunk []lexer.Token, err *mistake) {
	f.errs.Errorf(err.pos, "syntax", "%s", err.message)
	for _, t := range chunk {
		f.file.Spoilt = append(f.file.Spoilt, strings.Trim(t.Value, "`\"#"))
	}
}

func (f *fileParser) variant(chunk []lexer.Token, end Pos, rules []*Rule) {
	open := slices.IndexFunc(chunk, func(t lexer.Token) bool { return t.Value == "{" })
	if open < 0 {
		f.spoil(chunk, &mistake{end, "expected '{' and the variant's declarations"})
		return
	}
	header, err := parseTokens(variantParser(), chunk[:open], chunk[open].Pos)
	if err == nil && chunk[len(chunk)-1].Value != "}" {
		err = &mistake{chunk[open].Pos, "this '{' is never closed; add the missing '}'"}
	}
	if err != nil {
		f.spoil(chunk, err)
		return
	}
	decls := f.declarations(chunk[open+1:len(chunk)-1], false)
	f.file.Variants = append(f.file.Variants, &Variant{Header: header, Rules: rules, Decls: decls})
}
