// Package syntax turns source text into a syntax tree.
//
// participle stops at its first error, so a file is first cut into declarations, and each is
// parsed on its own: five mistakes in five declarations give five diagnostics. Parsing never
// depends on what has been declared.
package syntax

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode/utf8"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/internal/bytecode"
)

var startsDeclaration = setOf(strings.Fields(`
	fuda game players use limit rule enum kind extend zone tag var param const measure invariant strategy def effect event
	action phase step menu ability trigger keyword card legal deck decks state always replacements layers layout
	table position scenario rename remove language variant private override`))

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
func Parse(name, text string, errs *diag.List) *File { return (&fileParser{}).parse(name, text, errs) }

// ParseFolded is Parse for the files of a huge game: it keeps the members of cards only as text.
func ParseFolded(name, text string, errs *diag.List) *File {
	return (&fileParser{folds: true}).parse(name, text, errs)
}

func (f *fileParser) parse(name, text string, errs *diag.List) *File {
	f.file, f.text, f.errs, f.spoilt = &File{Name: name}, strings.TrimPrefix(text, "\ufeff"), errs, map[string]bool{}
	tokens, err := tokensOf(name, text, f.tokens)
	f.tokens = tokens
	if err != nil {
		errs.Errorf(err.pos, Unreadable, "%s", err.message)
		f.file.Spoilt = []string{"game", "use"} // it may well have had them
	} else if i := slices.IndexFunc(tokens, func(t lexer.Token) bool { return t.Value == notUTF8 }); i >= 0 {
		f.spoil(tokens, &mistake{tokens[i].Pos, notUTF8}) // one cause, however many places
	} else {
		f.file.Decls = f.declarations(tokens, true)
	}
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
	feed := feeds.Get().(*feed)
	defer feeds.Put(feed)
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case *mistake:
			failure = thrown.advised(tokens)
		case strayItem:
			failure = thrown.among(tokens).advised(tokens)
		default:
			panic(thrown)
		}
	}()
	if err := checkTokens(tokens); err != nil {
		return nil, err
	}
	if len(tokens) > maxDeclarationTokens {
		return nil, &mistake{tokens[0].Pos, tooLongADeclaration}
	}
	if err := cmp.Or(checkLanguages(tokens), checkTitles(tokens)); err != nil {
		return nil, err
	}
	tree, err := grammar.ParseFromLexer(feed.load(tokens, end))
	if err != nil {
		return nil, reword(err, tokens).advised(tokens)
	}
	return tree, nil
}

type fileParser struct {
	file      *File
	text      string
	tokens    []lexer.Token
	revisions *Revisions // or nil
	folds     bool
	errs      *diag.List
	mistakes  int
	spoilt    map[string]bool
}

func (f *fileParser) declarations(tokens []lexer.Token, topLevel bool) (decls []*Decl) {
	var rules []*Rule
	rulesEnd := 0
	var broken *lexer.Token // starts the last declaration, if that had a mistake
	for len(tokens) > 0 {
		if f.mistakes >= maxMistakes {
			f.giveUp(tokens)
			break
		}
		chunk := tokens[:declarationSize(tokens)]
		if tokens = tokens[len(chunk):]; len(tokens) > 0 && tokens[0].Type == tokEnd {
			tokens = tokens[1:]
		}
		if len(chunk) == 0 || broken != nil && isRemainder(&chunk[0], broken) {
			continue
		}
		end, mistakes := endOf(chunk), f.mistakes
		broken = nil
		if chunk[0].Pos.Line > rulesEnd+1 {
			rules = nil // a blank line leaves a rule standing alone
		}
		var decl *Decl
		var variant *Variant
		switch {
		case !topLevel:
			decl = f.declaration(chunk, rules)
		case f.revisions != nil:
			decl, variant = f.revisions.topLevel(f, chunk, rules)
		default:
			decl, variant = f.topLevel(chunk, rules)
		}
		if variant != nil {
			f.file.Variants = append(f.file.Variants, variant)
		} else if decl != nil {
			decls = append(decls, decl)
			if decl.Rule != nil {
				rules, rulesEnd = append(rules, decl.Rule), end.Line
				continue
			}
		}
		if rules = nil; f.mistakes > mistakes && chunk[0].Value != "variant" {
			broken = &chunk[0]
		}
	}
	return decls
}

// topLevel parses a declaration or a variant, under some rules. Both are nil after a mistake.
func (f *fileParser) topLevel(chunk []lexer.Token, rules []*Rule) (*Decl, *Variant) {
	if chunk[0].Value == "variant" {
		return nil, f.variant(chunk, endOf(chunk), rules)
	}
	return f.declaration(chunk, rules), nil
}

func endOf(chunk []lexer.Token) Pos {
	last := chunk[len(chunk)-1]
	if last.Type != tokEnd {
		last.Pos.Offset += len(last.Value)
		last.Pos.Column += utf8.RuneCountInString(last.Value)
	}
	return last.Pos
}

// isRemainder reports whether a line belongs to the body of a broken declaration, which a
// missing '{' has cut short.
func isRemainder(first, broken *lexer.Token) bool {
	return first.Pos.Line > broken.Pos.Line && (first.Pos.Column > broken.Pos.Column || first.Value == "{" || first.Value == "}")
}

// maxLookAlikes is how many lines that look like declarations one declaration may hold. It
// keeps a file of unfinished declarations from taking quadratic time.
const maxLookAlikes = 20

// declarationSize finds where the first declaration ends: at a line end outside braces, or,
// if it is unfinished, before the next line that starts a declaration at the same indent.
func declarationSize(tokens []lexer.Token) int {
	depth, fallback, lookAlikes := 0, 0, 0
	holdsLookAlikes := tokens[0].Value == "variant" || startsLanguage(tokens)
	for i, t := range tokens {
		switch {
		case t.Value == "{":
			depth++
		case t.Value == "}":
			depth--
		case t.Type == tokEnd && depth <= 0:
			if fallback > 0 && !startsLanguage(tokens) && failsOnLine(tokens[:i], tokens[fallback].Pos.Line) {
				return fallback
			}
			return i
		case i > 0 && t.Pos.Column == tokens[0].Pos.Column && startsDeclaration[t.Value] && startsLine(tokens, i):
			if fallback == 0 {
				fallback = i
			}
			// A body may be written without indent, and may hold any number of variables and zones.
			if (t.Value == "var" || t.Value == "table" || holdsLookAlikes) && depth > 0 && depth < MaxNesting {
				continue
			}
			if lookAlikes++; lookAlikes > maxLookAlikes || onlyTopLevel(tokens[i:]) {
				return fallback
			}
		}
	}
	if fallback > 0 {
		return fallback
	}
	return len(tokens)
}

// failsOnLine reports whether a declaration goes wrong just where another seems to start.
func failsOnLine(chunk []lexer.Token, line int) bool {
	for len(chunk) > 1 && isPrefix(chunk[0]) {
		chunk = chunk[1:]
	}
	_, err := parseDeclaration(chunk, endOf(chunk))
	return err != nil && err.pos.Line == line
}

func isPrefix(t lexer.Token) bool { return t.Value == "private" || t.Value == "override" }

func onlyTopLevel(tokens []lexer.Token) bool {
	return len(tokens) > 1 && tokens[1].Type == tokString && slices.Contains([]string{"card", "scenario", "rule"}, tokens[0].Value)
}

func (f *fileParser) declaration(chunk []lexer.Token, rules []*Rule) *Decl {
	start, end, private, override := chunk[0].Pos, endOf(chunk), false, false
	for ; len(chunk) > 1 && isPrefix(chunk[0]); chunk = chunk[1:] {
		private, override = private || chunk[0].Value == "private", override || chunk[0].Value == "override"
	}
	if chunk[0].Value == "language" {
		if language := f.language(chunk, end); language != nil {
			return &Decl{Pos: start, Rules: rules, Override: override, Language: language}
		}
		return nil
	}
	decl, err := parseDeclaration(chunk, end)
	if first := &chunk[0]; first.Type != tokBad && !startsDeclaration[first.Value] {
		err = notADeclaration(first)
	} else if isPrefix(*first) {
		err = &mistake{end, "expected a declaration after '" + first.Value + "', on the same line"}
	} else if first.Value == "variant" {
		err = &mistake{first.Pos, "a variant cannot be private, override or stand inside another"}
	}
	if err != nil {
		f.spoil(chunk, err)
		return nil
	}
	decl.Pos, decl.Private, decl.Override = start, private, override
	if decl.Rule == nil {
		decl.Rules = rules
	}
	if f.folds && decl.Card != nil {
		decl.Card.fold(chunk, f.text)
	}
	return decl
}

func parseDeclaration(chunk []lexer.Token, end Pos) (*Decl, *mistake) {
	rest, reads, err := cutReads(chunk)
	if err != nil {
		return nil, err
	}
	decl, err := parseTokens(declParser(), rest, end)
	if err == nil {
		decl.Reads = reads
	}
	return decl, err
}

func notADeclaration(found *lexer.Token) *mistake {
	switch found.Value {
	case "}":
		return closesNothing(found)
	case "{":
		return &mistake{found.Pos, "a block opens on the line before; move this '{' to the end of that line"}
	}
	err := mismatch(found, "a declaration, such as card, zone or event")
	err.message += bytecode.Hint(found.Value, slices.Collect(maps.Keys(startsDeclaration)))
	return err
}

func (f *fileParser) spoil(chunk []lexer.Token, err *mistake) {
	f.errs.Errorf(err.pos, "syntax", "%s", err.message)
	f.mistakes++
	f.leaveOut(chunk)
}

func (f *fileParser) leaveOut(tokens []lexer.Token) {
	for _, t := range tokens {
		if word := strings.Trim(t.Value, "`\"#"); t.Type != tokBad && !f.spoilt[word] {
			f.spoilt[word], f.file.Spoilt = true, append(f.file.Spoilt, word)
		}
	}
}

// giveUp says so once, though it ends both a variant and the file.
func (f *fileParser) giveUp(rest []lexer.Token) {
	if f.mistakes > maxMistakes {
		f.leaveOut(rest)
		return
	}
	f.spoil(rest, &mistake{rest[0].Pos, fmt.Sprintf("at most %d syntax errors are reported for a file; mend those above to see any from here on", maxMistakes)})
}

func (f *fileParser) variant(chunk []lexer.Token, end Pos, rules []*Rule) *Variant {
	open := slices.IndexFunc(chunk, func(t lexer.Token) bool { return t.Value == "{" })
	if open < 0 {
		f.spoil(chunk, &mistake{end, "expected '{' and the variant's declarations"})
		return nil
	}
	header, err := parseTokens(variantParser(), chunk[:open], chunk[open].Pos)
	if err == nil && chunk[len(chunk)-1].Value != "}" {
		err = neverClosed(&chunk[open])
	}
	if err != nil {
		f.spoil(chunk, err)
		return nil
	}
	decls := f.declarations(chunk[open+1:len(chunk)-1], false)
	return &Variant{Header: header, Rules: rules, Decls: decls}
}
