package syntax

import (
	"reflect"
	"slices"
	"strings"

	"github.com/alecthomas/participle/v2"
	"github.com/alecthomas/participle/v2/lexer"

	"github.com/fuda/fuda/internal/bytecode"
)

// Language is some of a game's words in one language.
type Language struct {
	Header       *LanguageHeader
	Translations []*Translation
}

// LanguageHeader is what stands before a language's opening brace.
type LanguageHeader struct {
	Code Name `parser:"'language' @@"`
	// Module is for the library: the block is about that module.
	Module *Name `parser:"('for' @@)?"`
}

// Translation gives something its words, as in `kind unit = "ユニット" { counter "体" }`.
type Translation struct {
	Sort       SortWord    `parser:"@@"`
	Title      *Text       `parser:"( @@"`
	Name       *Name       `parser:"| @@"`
	Member     *Name       `parser:"  ('.' @@)? )?"`
	Words      []Text      `parser:"('=' @@ ('+' @@)*)?"`
	Attributes []Attribute `parser:"('{' (@@ (',' | End))* '}')?"`
}

// Subject is the name or the text that the translation is about. It is empty if none is written.
func (t *Translation) Subject() Name {
	switch {
	case t.Title != nil:
		return Name(*t.Title)
	case t.Member != nil:
		return Name{Pos: t.Name.Pos, Text: t.Name.Text + "." + t.Member.Text}
	case t.Name != nil:
		return *t.Name
	}
	return Name{Pos: t.Sort.Pos}
}

// Attribute is a named text of a Translation.
type Attribute struct {
	Name  Name   `parser:"@@"`
	Words []Text `parser:"@@ ('+' @@)*"`
}

// Joined is the text that several make, at the place of the first.
func Joined(parts []Text) Text {
	var text strings.Builder
	for _, part := range parts {
		text.WriteString(part.Text)
	}
	return Text{Pos: parts[0].Pos, Text: text.String()}
}

// Translatable lists the words that a Translation starts with.
var Translatable = append(strings.Fields(`
	game variant card kind enum value zone phase step stat keyword tag var param const def verb effect event action
	menu ability trigger deck always rule option text message phrase`), "state rule")

// SortWord is one of Translatable.
type SortWord Name

// Parse implements participle.Parseable.
func (s *SortWord) Parse(lex *lexer.PeekingLexer) error {
	first := lex.Next()
	*s = SortWord{Pos: first.Pos, Text: first.Value}
	if first.Value == "state" && newParser(lex).accept("rule") {
		s.Text = "state rule"
	}
	if slices.Contains(Translatable, s.Text) {
		return nil
	}
	hint := bytecode.Hint(first.Value, Translatable)
	if first.Type == tokString {
		hint = `; a text is translated by: text "..." = "..."`
	}
	fail(first.Pos, "expected what is translated, such as card, zone, rule or text, but found %s%s", describe(first), hint)
	return participle.NextMatch
}

var (
	languageParser    = lazyParser[LanguageHeader]()
	translationParser = lazyParser[Translation]()
)

func startsLanguage(tokens []lexer.Token) bool {
	return tokens[0].Value == "language" || len(tokens) > 1 && isPrefix(tokens[0]) && tokens[1].Value == "language"
}

// language parses each translation alone, so that one mistake hides no other. It is nil after a
// mistake in the header.
func (f *fileParser) language(chunk []lexer.Token, end Pos) *Language {
	open := slices.IndexFunc(chunk, func(t lexer.Token) bool { return t.Value == "{" })
	if open < 0 {
		f.spoil(chunk, &mistake{end, "expected '{' and the translations, as in: language ja { zone hand = \"手札\" }"})
		return nil
	}
	header, err := parseTokens(languageParser(), chunk[:open], chunk[open].Pos)
	if err == nil {
		err = checkCode(header.Code.Text, header.Code.Pos)
		header.Code.Text = strings.ToLower(header.Code.Text)
	}
	if err == nil && chunk[len(chunk)-1].Value != "}" {
		err = neverClosed(&chunk[open])
	}
	if err != nil {
		f.spoil(chunk[:open], err)
		return nil
	}
	language := &Language{Header: header}
	for rest := chunk[open+1 : len(chunk)-1]; len(rest) > 0 && f.mistakes < maxMistakes; {
		line := rest[:lineSize(rest)]
		rest = rest[min(len(line)+1, len(rest)):]
		if len(line) == 0 {
			continue
		}
		translation, err := parseTokens(translationParser(), line, endOf(line))
		if err != nil {
			f.spoil(nil, err)
			continue
		}
		language.Translations = append(language.Translations, translation)
	}
	return language
}

// lineSize counts the tokens before the first line end outside braces.
func lineSize(tokens []lexer.Token) int {
	depth := 0
	for i, t := range tokens {
		switch {
		case t.Value == "{":
			depth++
		case t.Value == "}":
			depth--
		case t.Type == tokEnd && depth <= 0:
			return i
		}
	}
	return len(tokens)
}

// EachWord visits the names and texts in a declaration.
func (d *Decl) EachWord(visit func(string)) { eachWord(reflect.ValueOf(d.Whole()), visit) }

func eachWord(v reflect.Value, visit func(string)) {
	switch v.Kind() {
	case reflect.String:
		visit(v.String())
	case reflect.Pointer:
		if !v.IsNil() {
			eachWord(v.Elem(), visit)
		}
	case reflect.Slice:
		for i := range v.Len() {
			eachWord(v.Index(i), visit)
		}
	case reflect.Struct:
		for i := 0; v.Type() != reflect.TypeFor[Pos]() && i < v.NumField(); i++ {
			eachWord(v.Field(i), visit)
		}
	}
}
