package check

import (
	"cmp"
	"iter"
	"maps"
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
	// NextArgument stands for a preposition and its argument.
	NextArgument = "into " + nextArgument
	nextArgument = "__argument__"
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

// Suggest checks a game that has a stand-in in one file. It reports whether the check came to it.
func Suggest(input Input, file string) (found []Suggestion, reached bool) {
	index := NewIndex()
	index.cursor = &completion{file: file, names: map[string]bool{}}
	index.Add(input)
	return index.cursor.found, index.cursor.reached
}

// farFromCursor reports whether a card or a scenario can be passed over.
func (c *checker) farFromCursor(at pos) bool {
	return c.index != nil && c.index.cursor != nil && at.Filename != c.index.cursor.file
}

func (c *checker) searching() bool {
	return c.index != nil && c.index.cursor != nil && !c.index.cursor.reached
}

// reach reports whether a name is the stand-in, met for the first time.
func (c *checker) reach(name, standIn string) bool {
	if !c.searching() || name != standIn {
		return false
	}
	c.index.cursor.reached = true
	return true
}

// suggest keeps the first meaning of a name, which is the nearest.
func (c *checker) suggest(s Suggestion) {
	if cursor := c.index.cursor; !cursor.names[s.Name] && s.Name != "" && s.Name != Cursor {
		cursor.names[s.Name], cursor.found = true, append(cursor.found, s)
	}
}

func (c *checker) suggestEntry(name string, e *entry, fits bool) {
	s := Suggestion{Symbol: c.symbolOf(e), Declared: e.at.Pos, Fits: fits}
	s.Name = name
	c.suggest(s)
}

func (c *checker) suggestGrammar(words ...string) {
	for _, word := range words {
		c.suggest(Suggestion{Symbol: Symbol{Name: word, Sort: SortWord}})
	}
}

// visible goes through the names of some namespaces, the nearest scope's first.
func (s *scope) visible(spaces ...namespace) iter.Seq2[string, *entry] {
	return func(yield func(string, *entry) bool) {
		for ; s != nil; s = s.parent {
			keys := slices.DeleteFunc(slices.Collect(maps.Keys(s.names)), func(k key) bool {
				return s.names[k].removed || !slices.Contains(spaces, k.space)
			})
			slices.SortFunc(keys, func(a, b key) int {
				return cmp.Or(slices.Index(spaces, a.space)-slices.Index(spaces, b.space), cmp.Compare(a.name, b.name))
			})
			for _, k := range keys {
				if !yield(k.name, s.names[k]) {
					return
				}
			}
		}
	}
}

func (c *checker) suggestAll(name syntax.Name, s *scope, space namespace) {
	if c.reach(name.Text, Cursor) {
		for name, e := range s.visible(space) {
			c.suggestEntry(name, e, false)
		}
	}
}

func (c *checker) suggestKinds(name syntax.Name, s *scope) {
	if !c.reach(name.Text, Cursor) {
		return
	}
	for name, e := range s.visible(nsType) {
		if e.kind != nil {
			c.suggestEntry(name, e, !e.home.library)
		}
	}
}

// suggestWords is the last resort: the candidates that an error would choose from.
func (c *checker) suggestWords(name syntax.Name, what string, candidates []string) {
	if !c.reach(name.Text, Cursor) {
		return
	}
	for _, candidate := range slices.Sorted(slices.Values(candidates)) {
		s := Suggestion{Symbol: Symbol{Name: candidate, Sort: what}, Declared: c.index.words[word{what, candidate, nil}]}
		s.Decl = c.index.Symbols[s.Declared].Decl
		c.suggest(s)
	}
}

func (x context) suggestCards(name syntax.Name) {
	if !x.reach(name.Text, Cursor) {
		return
	}
	for _, folded := range slices.Sorted(maps.Keys(x.cards)) {
		for _, card := range x.cards[folded] {
			if d := card.definition; !d.Private || card.home == x.scope {
				x.suggest(Suggestion{Symbol: Symbol{Name: card.text, Sort: string(nsCard), Type: article(d.Kind.Name.Text), Decl: card.decl}, Declared: d.Pos})
			}
		}
	}
}
