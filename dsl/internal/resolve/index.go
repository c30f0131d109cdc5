package resolve

import (
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Index is what each name was taken to mean, for an editor. It is filled as names are looked up, so
// it covers a game with errors too, and one index can gather several checks under different
// variants. The methods of a nil Index do nothing.
type Index struct {
	Symbols map[diag.Pos]Symbol
	Uses    map[Use]bool
	// TypeOf gives the type of an entry in an author's words, as far as it is known. The checker sets it.
	TypeOf func(*Entry) string

	words  map[Word]diag.Pos // of the check in progress
	cursor *completion
}

// Symbol is a declared name.
type Symbol struct {
	Name string
	Sort string // such as "zone", "event" or "local"
	Type string // in an author's words, or ""
	// Decl is nil for a part of a declaration, such as a stat or a local.
	Decl *syntax.Decl
	// Fixed says why the name cannot be changed, or is empty.
	Fixed string
}

// Use ties a name to a declaration. It has none if the language itself gives the name its meaning.
// The checker also looks up names that nobody wrote, such as the `you` of a choice, so At is not
// sure to spell Name.
type Use struct {
	At, Declared diag.Pos
	Name         string
	About        string // the type of a local here, or what a built-in name is
}

// The sorts of symbol that are in no Space.
const (
	SortLocal   = "local"
	SortModule  = "module"
	SortClass   = "class of replacement"
	SortLayer   = "layer"
	SortRule    = "rule"
	SortVariant = "variant"
)

// Word says which of the names that are kept in no scope is meant.
type Word struct {
	Sort  string
	Event *typed.Func // of a class
	name  string
}

func (w Word) named(name string) Word {
	w.name = name
	return w
}

// NewIndex returns an empty index.
func NewIndex() *Index { return &Index{Symbols: map[diag.Pos]Symbol{}, Uses: map[Use]bool{}} }

func (index *Index) restart() {
	if index != nil {
		index.words, index.TypeOf = map[Word]diag.Pos{}, func(*Entry) string { return "" }
	}
}

// Note records a use of what is declared at a place, or with no place, of a name of the language.
func (index *Index) Note(name syntax.Name, declared diag.Pos, about string) {
	if index != nil {
		index.Uses[Use{At: name.Pos, Declared: declared, Name: name.Text, About: about}] = true
	}
}

// NoteEntry records a use of an entry, which may be nil.
func (index *Index) NoteEntry(name syntax.Name, e *Entry) {
	if e != nil && e.Space != Policies { // a policy's name is a use of its event
		index.Note(name, e.At.Pos, "")
	}
}

// DeclareWord records the declaration of a word. fixed is as in a Symbol.
func (index *Index) DeclareWord(name syntax.Name, word Word, fixed string) {
	if index != nil {
		index.Symbols[name.Pos] = Symbol{Name: name.Text, Sort: word.Sort, Fixed: fixed}
		index.words[word.named(name.Text)] = name.Pos
	}
}

// NoteWord records a use of a word, if it is declared.
func (index *Index) NoteWord(name syntax.Name, word Word) {
	if index == nil {
		return
	}
	if declared, ok := index.words[word.named(name.Text)]; ok && declared != name.Pos {
		index.Note(name, declared, "")
	}
}

func (index *Index) lacks(sort, name string) bool {
	_, ok := index.words[Word{Sort: sort, name: name}]
	return !ok
}

// SymbolOf describes an entry.
func (index *Index) SymbolOf(e *Entry) Symbol {
	symbol := Symbol{Name: e.Name, Sort: string(e.Space)}
	if !e.IsMember() {
		symbol.Sort, _ = Identify(e.Decl)
		symbol.Decl = e.Decl
	}
	switch {
	case e.Space == Values || e.IsMember():
		symbol.Type = index.TypeOf(e)
	case e.Space == Phases && e.Name == "game":
		symbol.Fixed = "play starts there"
	case e.Space == Cards && e.Decl.Card.Generators != nil:
		symbol.Fixed = "one declaration makes several cards"
	}
	return symbol
}

// written lists the declarations of all files and variants, whether they apply or not.
func (n *Names) written() (decls []*syntax.Decl, headers []*syntax.VariantHeader) {
	for _, file := range slices.Concat(n.input.Library, n.input.Files) {
		decls = append(decls, file.Decls...)
		for _, variant := range file.Variants {
			decls, headers = append(decls, variant.Decls...), append(headers, variant.Header)
		}
	}
	return decls, headers
}

// indexWords notes the rules, modules and variants, which all of a game can name.
func (n *Names) indexWords() {
	index := n.index
	if index == nil {
		return
	}
	decls, headers := n.written()
	for _, decl := range decls {
		if rule := decl.Rule; rule != nil && (rule.Text != nil || index.lacks(SortRule, rule.Number.Text)) {
			index.DeclareWord(syntax.Name(rule.Number), Word{Sort: SortRule}, "")
			index.Symbols[rule.Number.Pos] = Symbol{Name: rule.Number.Text, Sort: SortRule, Decl: decl}
		}
	}
	for _, decl := range decls {
		if decl.Rule != nil {
			index.NoteWord(syntax.Name(decl.Rule.Number), Word{Sort: SortRule})
		}
		for _, module := range decl.Use {
			start := diag.Pos{Filename: bc.LibraryFolder + module.Text + ".fuda", Line: 1, Column: 1}
			index.Symbols[start] = Symbol{Name: module.Text, Sort: SortModule, Fixed: "it is a module of the standard library"}
			index.Note(module, start, "")
		}
	}
	for _, header := range headers {
		for _, name := range header.Names {
			if header.About != nil || index.lacks(SortVariant, name.Text) {
				index.DeclareWord(name, Word{Sort: SortVariant}, "")
			}
		}
	}
	for _, header := range headers {
		for _, name := range slices.Concat(header.Names, header.Requires, header.Excludes) {
			index.NoteWord(name, Word{Sort: SortVariant})
		}
		for _, name := range slices.Concat(header.Requires, header.Excludes) {
			index.suggestWords(name, SortVariant, slices.Collect(maps.Keys(n.variants)))
		}
	}
}

// IndexEntries adds the declarations to the index. It comes last, when the types of defs are known.
func (n *Names) IndexEntries() {
	for _, e := range n.Entries {
		for ; e != nil && e.Space != Policies; e = e.Original {
			n.index.Symbols[e.At.Pos] = n.index.SymbolOf(e)
		}
	}
	decls, _ := n.written()
	for _, decl := range decls {
		if decl.Rename == nil {
			continue
		}
		name := decl.Rename.New.Name
		if e := n.User.Find(name.Text, spaceOfKeyword[decl.Rename.Old.Keyword]); e != nil && e.Name != name.Text {
			n.index.NoteEntry(name, e)
		}
	}
}
