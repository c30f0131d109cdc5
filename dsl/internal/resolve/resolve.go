// Package resolve says what each name of a game stands for.
//
// There are three levels of scope: a file's private names, the user's names and the library's. A
// look-up goes outwards from the file. The library's files start below the user's scope, so a game
// that declares a name of the library's shadows it, and does not change the library's code. Each
// scope has a [Space] for each sort of name, so that a zone and a verb can share one.
//
// [Resolve] makes two passes over the declarations, leaving out the variants that do not apply.
// The first lists each plain declaration under its name. The second applies the edits: renamings,
// then the library's overrides and removals, then the game's, then each variant's in the order
// in which they require one another. No later stage therefore cares about the order of files.
//
// An override keeps the identity of the [Entry] that it replaces, and moves the old declaration to
// a copy, its Original. That is how the library's code comes to use the new declaration.
//
// A name inside code cannot be resolved apart from its types: what follows a dot depends on what
// precedes it, and a bare name on what its place expects. So package types walks the code, and asks
// the scopes here. It also declares the names that belong to a part of a declaration: stats, enum
// values and generated cards. For a name that is not found, [Names.Unknown] suggests the nearest
// spelling, unless a declaration with a syntax error may have had it.
//
// For an editor, every look-up can be noted in an [Index].
package resolve

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// languageVersion is the number after `fuda`.
const languageVersion = 1

// Input is a game's parsed files. The first of the library is the prelude.
type Input struct {
	Library, Files []*syntax.File
	// Variants are those to apply, with every variant after the ones it requires.
	Variants []string
	// Allowance is that of the game's [syntax.Census].
	Allowance int

	// Reading names the languages that are wanted whole, and Languages has the library's files for them.
	Reading   []string
	Languages []*syntax.File
	// Messages lists the messages and phrases that a game can translate.
	Messages func() []bc.Term
	// LibraryMistakes, which is for tests, gets those of Languages.
	LibraryMistakes *diag.List
}

// Names is the names of a game under one choice of variants.
type Names struct {
	Prelude, Library, User *Scope
	Entries                []*Entry // in order of declaration, with those that have been removed
	Unnamed                []*Entry // declarations that add to others, or that nothing refers to
	Rulebook               []bc.Rule

	input    Input
	errs     *diag.List
	index    *Index
	effort   effort
	misses   int
	spoilt   map[string]bool
	rules    map[string]bool
	variants map[string]bool       // all that are declared; true if applied
	cards    map[string][]cardName // by folded name

	// For the languages: see InOtherVersion and IsRewritten.
	otherWords, rewritten map[string]bool
}

// Resolve lists a game's declarations and applies its edits. The index may be nil.
func Resolve(input Input, errs *diag.List, index *Index) *Names {
	size := 0
	for _, file := range input.Files {
		size += len(file.Decls)
	}
	n := &Names{
		input: input, errs: errs, index: index,
		spoilt: map[string]bool{}, rules: map[string]bool{}, variants: map[string]bool{},
		cards: make(map[string][]cardName, 2*size), Entries: make([]*Entry, 0, size),
	}
	n.Library = &Scope{IsLibrary: true, names: map[key]*Entry{}, effort: &n.effort}
	n.User = n.Library.inner(false)
	n.User.names = make(map[key]*Entry, size)
	index.restart()
	var edits []*Entry
	for _, file := range input.Library {
		edits = append(edits, n.collect(file, n.Library.inner(true))...)
	}
	for _, file := range input.Files {
		edits = append(edits, n.collect(file, n.User.inner(false))...)
	}
	slices.SortStableFunc(edits, func(a, b *Entry) int { return n.editOrder(a) - n.editOrder(b) })
	for _, edit := range edits {
		n.edit(edit)
	}
	n.keepLastRules()
	n.indexWords()
	return n
}

// collect declares what a file declares, and returns its edits.
func (n *Names) collect(file *syntax.File, own *Scope) []*Entry {
	n.Prelude = cmp.Or(n.Prelude, own)
	for _, word := range file.Spoilt {
		n.Spoil(word)
	}
	edits := n.collectDecls(file.Decls, own, "")
	for _, variant := range file.Variants {
		applied := ""
		for _, name := range variant.Header.Names {
			n.variants[name.Text] = slices.Contains(n.input.Variants, name.Text)
			if n.variants[name.Text] {
				applied = cmp.Or(applied, name.Text)
			}
		}
		if applied != "" {
			edits = append(edits, n.collectDecls(variant.Decls, own, applied)...)
			continue
		}
		for _, decl := range variant.Decls {
			n.collectRule(decl)
		}
	}
	return edits
}

func (n *Names) collectDecls(decls []*syntax.Decl, file *Scope, variant string) (edits []*Entry) {
	for _, decl := range decls {
		n.collectRule(decl)
		space, name, aliases := identify(decl)
		e := &Entry{
			Reads: decl.Reads,
			Space: space, Name: name.Text, At: name, Display: NameOf(name.Text, aliases),
			Decl: decl, Scope: file, Home: file.Parent, Variant: variant,
		}
		if decl.Private {
			e.Home = file
		}
		switch {
		case decl.Version != nil && decl.Version.Value != languageVersion:
			const message = "this file is for version %d of the language, but this fuda reads version %d; update fuda"
			n.errs.Errorf(decl.Version.Pos, "version", message, decl.Version.Value, languageVersion)
		case decl.Remove != nil || decl.Rename != nil || decl.Override && space != "":
			edits = append(edits, e)
		case space == "":
			n.Unnamed = append(n.Unnamed, e)
		default:
			n.Declare(e)
		}
	}
	return edits
}

// Declare lists an entry in its home, or reports that the name is taken.
func (n *Names) Declare(e *Entry) bool {
	if earlier := e.Home.Own(e.Name, e.Space); earlier != nil {
		hint := "to replace it, write 'override' first"
		if e.Decl.Override || e.Space == Scenarios || e.Space == Stats || e.Space == PlayerStats {
			hint = "pick another name"
		}
		n.errs.Errorf(e.At.Pos, "duplicate", "'%s' is already declared at %s; %s", e.Name, diag.Where(earlier.At.Pos), hint)
		return false
	}
	e.Home.names[key{e.Space, e.Name}] = e
	n.Entries = append(n.Entries, e)
	return true
}

// DeclareEnumValue returns the entry of a value's name in a scope. Several enums can share it.
func (n *Names) DeclareEnumValue(home *Scope, name syntax.Name) *Entry {
	k := key{EnumValues, name.Text}
	if home.names[k] == nil {
		home.names[k] = &Entry{Space: EnumValues, Name: name.Text, At: name}
	}
	return home.names[k]
}

// All returns the live entries of some spaces, space by space, in order of declaration.
func (n *Names) All(spaces ...Space) (found []*Entry) {
	for _, space := range spaces {
		for _, e := range n.Entries {
			if e.Space == space && !e.Removed {
				found = append(found, e)
			}
		}
	}
	return found
}

// Start is where to report what the whole game lacks.
func (n *Names) Start() diag.Pos {
	return diag.Pos{Filename: n.input.Files[0].Name, Line: 1, Column: 1}
}

// InPrelude reports whether a place is the prelude's.
func (n *Names) InPrelude(at diag.Pos) bool { return at.Filename == n.input.Library[0].Name }

func (n *Names) collectRule(decl *syntax.Decl) {
	if decl.Rule == nil || n.rules[decl.Rule.Number.Text] && decl.Rule.Text == nil {
		return
	}
	rule := bc.Rule{Number: decl.Rule.Number.Text, Site: diag.Site(decl.Pos)}
	for _, part := range decl.Rule.Text {
		rule.Text += part.Text
	}
	n.Rulebook, n.rules[rule.Number] = append(n.Rulebook, rule), true
}

// keepLastRules leaves one rule of each number. A number can stand above several declarations;
// its place is where its text is.
func (n *Names) keepLastRules() {
	last := map[string]bc.Site{}
	hasText := map[string]bool{}
	n.rewritten = map[string]bool{}
	for _, rule := range n.Rulebook {
		last[rule.Number], n.rewritten[rule.Number] = rule.Site, hasText[rule.Number]
		hasText[rule.Number] = rule.Text != ""
	}
	n.Rulebook = slices.DeleteFunc(n.Rulebook, func(rule bc.Rule) bool { return rule.Site != last[rule.Number] })
}

// NameOf joins a name and its aliases.
func NameOf(name string, aliases []syntax.Alias) bc.Name {
	result := bc.Name{Text: name}
	for _, alias := range aliases {
		language := ""
		if alias.Language != nil {
			language = alias.Language.Text
		}
		result.Aliases = append(result.Aliases, bc.Alias{Language: language, Text: alias.Text.Text})
	}
	return result
}
