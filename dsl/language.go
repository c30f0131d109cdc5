package dsl

import (
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/stdlib"
)

// The library's languages are parsed when one is first asked for, so a game in English pays nothing
// for them. They hold Go's own messages, and so are tied to the release, like the prelude: no bundle has them.

const languageFolder = "languages"

// libraryLanguages parses a language's files: CODE.fuda and CODE_*.fuda. A test sees to it that they have no mistakes.
var libraryLanguages = sync.OnceValue(func() map[string]func() []*syntax.File {
	names := map[string][]string{}
	entries, _ := stdlib.Languages.ReadDir(languageFolder) // embedded, so it is there
	for _, entry := range entries {
		code, _, _ := strings.Cut(strings.TrimSuffix(entry.Name(), ".fuda"), "_")
		names[code] = append(names[code], path.Join(languageFolder, entry.Name()))
	}
	parsers := map[string]func() []*syntax.File{}
	for code := range names {
		parsers[code] = sync.OnceValue(func() (trees []*syntax.File) {
			for _, name := range names[code] {
				text, _ := stdlib.Languages.ReadFile(name)
				trees = append(trees, syntax.Parse(bytecode.LibraryFolder+name, string(text), &diag.List{}))
			}
			return trees
		})
	}
	return parsers
})

func libraryLanguageFiles(codes []string) (trees []*syntax.File) {
	for _, code := range codes {
		if parse := libraryLanguages()[code]; parse != nil {
			trees = append(trees, parse()...)
		}
	}
	return trees
}

// libraryMessages lists the messages and phrases that there are: those that some language of the library has.
var libraryMessages = sync.OnceValue(func() (terms []bytecode.Term) {
	known := map[bytecode.Term]bool{}
	for _, tree := range libraryLanguageFiles(slices.Sorted(maps.Keys(libraryLanguages()))) {
		for _, decl := range tree.Decls {
			if decl.Language == nil {
				continue
			}
			for _, t := range decl.Language.Translations {
				term := bytecode.Term{Sort: bytecode.Sort(t.Sort.Text), Name: t.Subject().Text}
				if (term.Sort == bytecode.OfMessage || term.Sort == bytecode.OfPhrase) && !known[term] {
					terms, known[term] = append(terms, term), true
				}
			}
		}
	}
	return terms
})

// Languages lists the codes of the languages that the game's own files declare, such as "ja".
func (r *Ruleset) Languages() (codes []string) {
	for _, tree := range r.trees {
		for _, decl := range everyDecl(tree) {
			if decl.Language != nil {
				codes = append(codes, decl.Language.Header.Code.Text)
			}
		}
	}
	return slices.Compact(slices.Sorted(slices.Values(codes)))
}

// CheckLanguage says whether the game can be read in a language: English, one that it declares, or one
// of the library's, in which its own words stay as they are. The error is a *SettingError that lists those.
func (r *Ruleset) CheckLanguage(code string) error {
	known := slices.AppendSeq(append(r.Languages(), bytecode.English), maps.Keys(libraryLanguages()))
	if slices.Contains(known, code) {
		return nil
	}
	known = slices.Compact(slices.Sorted(slices.Values(known)))
	return &SettingError{bytecode.Unknown("language", code, known)}
}

// readIn is the same ruleset, to be checked with the library's words in some languages.
func (r *Ruleset) readIn(codes ...string) *Ruleset {
	reading := *r
	reading.reading = codes
	return &reading
}

// checkedIn is the typed tree with one language whole. The error is an *Error or a *SettingError.
func (r *Ruleset) checkedIn(code string, variants []string) (*typed.Program, error) {
	if err := r.CheckLanguage(code); err != nil {
		return nil, err
	}
	return r.readIn(code).checkedWith(variants)
}

// checkedWith is the typed tree under some variants. The error is an *Error or a *SettingError.
func (r *Ruleset) checkedWith(variants []string) (*typed.Program, error) {
	selected, err := r.selectVariants(variants)
	if err != nil {
		return nil, err
	}
	var errs diag.List
	tree := r.checked(selected, &errs)
	if tree == nil {
		return nil, &Error{r.diagnostics(&errs)}
	}
	return tree, nil
}

// language gives a compiled game its words. It starts again from the syntax trees, as a build does.
func (b *builds) language(code string) (*bytecode.Language, error) {
	usual, err := b.get(bytecode.Build{})
	if err != nil {
		return nil, err
	}
	b.mutex.Lock()
	defer b.mutex.Unlock()
	if known := b.languages[code]; known != nil {
		return known, nil
	}
	catalogue, err := b.catalogue(code)
	if err != nil {
		return nil, err
	}
	catalogue.Phrases = usual.Phrases // lowering makes more of them
	if b.languages == nil {
		b.languages = map[string]*bytecode.Language{}
	}
	b.languages[code] = catalogue
	return catalogue, nil
}

func (b *builds) catalogue(code string) (*bytecode.Language, error) {
	if b.sameWords != nil {
		shared, err := b.sameWords.language(code)
		if err != nil {
			return nil, err
		}
		return new(*shared), nil
	}
	tree, err := b.ruleset.checkedIn(code, b.variants)
	if err != nil {
		return nil, err
	}
	catalogue := tree.Language(code).Catalogue
	addCardTexts(catalogue, tree)
	return catalogue, nil
}

// addCardTexts lists each card's text under its English, for the lines and questions that hold `c.text`.
func addCardTexts(catalogue *bytecode.Language, tree *typed.Program) {
	for _, card := range tree.Cards {
		text, ok := tree.Language(catalogue.Code).Attribute(card, "text")
		printed := card.Printed(tree.Core.Text)
		if !ok || printed == nil {
			continue
		}
		if english, ok := printed.Values[0].(*typed.Const); ok {
			catalogue.Words[bytecode.TermOf(bytecode.OfText, string(english.Value.(typed.Text)))] = text
		}
	}
}
