package resolve

import (
	"cmp"
	"iter"
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Space is a namespace, and the word for its members in messages.
type Space string

// The spaces.
const (
	Values      Space = "name"
	EnumValues  Space = "value"
	Types       Space = "kind"
	Zones       Space = "zone"
	Verbs       Space = "verb"
	Phases      Space = "phase"
	Stats       Space = "stat"
	PlayerStats Space = "player stat"
	Tags        Space = "tag"
	Menus       Space = "menu"
	Hooks       Space = "ability"
	Triggers    Space = "trigger class"
	Cards       Space = "card"
	Decks       Space = "deck"
	Rules       Space = "rule"
	Measures    Space = "measure"
	Strategies  Space = "strategy"
	Invariants  Space = "invariant"
	Policies    Space = "replacement policy"
	Positions   Space = "position"
	Scenarios   Space = "scenario"
)

// Entry is a declaration as it stands after all edits.
type Entry struct {
	Space   Space
	Name    string        // as first declared
	At      syntax.Name   // in Decl
	Display bc.Name       // after renaming
	Reads   *syntax.Reads // after overrides and renaming; or nil
	Decl    *syntax.Decl
	Scope   *Scope // where its code looks up names
	Home    *Scope // where it is listed
	Variant string // that Decl belongs to, if any

	Original *Entry // what it overrides
	Used     bool
	Removed  bool
	Joins    bool // it is the same stat as a module's of its name
}

// RuleNumbers are those of the rules that stand directly above the declaration.
func (e *Entry) RuleNumbers() (numbers []string) {
	for _, rule := range e.Decl.Rules {
		numbers = append(numbers, rule.Number.Text)
	}
	return numbers
}

// First is the declaration before any override.
func (e *Entry) First() *Entry {
	for e.Original != nil {
		e = e.Original
	}
	return e
}

// IsMember tells a stat or an enum's value, whose Decl is only the declaration around it.
func (e *Entry) IsMember() bool {
	return e.Space == EnumValues || (e.Space == Stats || e.Space == PlayerStats) && e.Decl.Keyword == nil
}

type key struct {
	space Space
	name  string
}

// Scope is a file's private names, the user's names or the library's.
type Scope struct {
	Parent    *Scope
	IsLibrary bool

	names  map[key]*Entry
	effort *effort
}

func (s *Scope) inner(isLibrary bool) *Scope {
	return &Scope{Parent: s, IsLibrary: isLibrary, names: map[key]*Entry{}, effort: s.effort}
}

// Own looks a name up in this scope alone, even if it has been removed.
func (s *Scope) Own(name string, space Space) *Entry { return s.names[key{space, name}] }

// Meanings yields what a name is in some spaces: the nearest scope's first, and in each the spaces in turn.
func (s *Scope) Meanings(name string, spaces ...Space) iter.Seq[*Entry] {
	return func(yield func(*Entry) bool) {
		for ; s != nil; s = s.Parent {
			for _, space := range spaces {
				if e := s.Own(name, space); e != nil && !e.Removed && !yield(e) {
					return
				}
			}
		}
	}
}

// Find is the first of a name's Meanings, or nil.
func (s *Scope) Find(name string, spaces ...Space) *Entry {
	for e := range s.Meanings(name, spaces...) {
		return e
	}
	return nil
}

// Use is Find, and marks the entry as used.
func (s *Scope) Use(name string, spaces ...Space) *Entry {
	e := s.Find(name, spaces...)
	if e != nil {
		e.Used = true
	}
	return e
}

// Visible yields all the names of some spaces: the nearest scope's first, and in each by space and name.
func (s *Scope) Visible(spaces ...Space) iter.Seq2[string, *Entry] {
	return func(yield func(string, *Entry) bool) {
		for ; s != nil; s = s.Parent {
			keys := slices.DeleteFunc(slices.Collect(maps.Keys(s.names)), func(k key) bool {
				return s.names[k].Removed || !slices.Contains(spaces, k.space)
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
