package resolve

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
)

// To learn what can be written at a place, an editor puts a stand-in there and has the game
// checked. Whichever look-up meets it lists what it would have accepted. The first to do so
// wins, so a caller that knows more speaks before the look-up that it calls.
const (
	// Cursor stands for a name, or for the whole of a text.
	Cursor = "__cursor__"
	// NextArgument stands for a preposition and its argument, which is ArgumentCursor.
	NextArgument   = "into " + ArgumentCursor
	ArgumentCursor = "__argument__"
)

// Suggestion is something that can be written at the cursor.
type Suggestion struct {
	Symbol
	Declared diag.Pos // zero if the language itself has the name
	// Fits marks what has the type that is expected, or is otherwise the likeliest.
	Fits bool
}

// The sorts of suggestion that have no declaration.
const (
	SortWord     = "word" // of the grammar
	SortFunction = "function"
)

type completion struct {
	file    string
	reached bool
	found   []Suggestion
	names   map[string]bool
}

// NewCompletion returns an index that looks for a stand-in in one file.
func NewCompletion(file string) *Index {
	index := NewIndex()
	index.cursor = &completion{file: file, names: map[string]bool{}}
	return index
}

// Suggestions returns what a completion has found, and whether the check came to its stand-in.
func (index *Index) Suggestions() (found []Suggestion, reached bool) {
	return index.cursor.found, index.cursor.reached
}

// IsCompletion reports whether the index was made to look for a stand-in.
func (index *Index) IsCompletion() bool { return index != nil && index.cursor != nil }

// FarFromCursor reports whether a card or a scenario can be passed over.
func (index *Index) FarFromCursor(at diag.Pos) bool {
	return index.IsCompletion() && at.Filename != index.cursor.file
}

// Searching reports whether a stand-in is still to be met.
func (index *Index) Searching() bool { return index.IsCompletion() && !index.cursor.reached }

// Reach reports whether a name is the stand-in, met for the first time. The caller then suggests.
func (index *Index) Reach(name, standIn string) bool {
	if !index.Searching() || name != standIn {
		return false
	}
	index.cursor.reached = true
	return true
}

// Suggest keeps the first meaning of a name, which is the nearest.
func (index *Index) Suggest(s Suggestion) {
	if cursor := index.cursor; !cursor.names[s.Name] && s.Name != "" && s.Name != Cursor {
		cursor.names[s.Name], cursor.found = true, append(cursor.found, s)
	}
}

// SuggestEntry suggests a declaration under one of its names.
func (index *Index) SuggestEntry(name string, e *Entry, fits bool) {
	s := Suggestion{Symbol: index.SymbolOf(e), Declared: e.At.Pos, Fits: fits}
	s.Name = name
	index.Suggest(s)
}

// SuggestGrammar suggests words of the language.
func (index *Index) SuggestGrammar(words ...string) {
	for _, word := range words {
		index.Suggest(Suggestion{Symbol: Symbol{Name: word, Sort: SortWord}})
	}
}

// SuggestAll suggests the names of a space, if a name is the cursor.
func (index *Index) SuggestAll(name syntax.Name, s *Scope, space Space) {
	if index.Reach(name.Text, Cursor) {
		for name, e := range s.Visible(space) {
			index.SuggestEntry(name, e, false)
		}
	}
}

// suggestWords is the last resort: the candidates that an error would choose from.
func (index *Index) suggestWords(name syntax.Name, what string, candidates []string) {
	if !index.Reach(name.Text, Cursor) {
		return
	}
	for _, candidate := range slices.Sorted(slices.Values(candidates)) {
		declared := index.words[Word{Sort: what, name: candidate}]
		symbol := Symbol{Name: candidate, Sort: what, Decl: index.Symbols[declared].Decl}
		index.Suggest(Suggestion{Symbol: symbol, Declared: declared})
	}
}
