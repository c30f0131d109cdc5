package resolve

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Lookup is Scope.Use, with an error if the name is unknown.
func (n *Names) Lookup(s *Scope, name syntax.Name, space Space) *Entry {
	e := s.Use(name.Text, space)
	n.index.NoteEntry(name, e)
	if e == nil {
		n.index.SuggestAll(name, s, space)
		n.Unknown(name, string(space), s.Candidates(space), s.OtherMeaning(name.Text))
	}
	return e
}

// Cite is an error unless the rulebook has a rule of some number.
func (n *Names) Cite(number syntax.Text) {
	n.index.NoteWord(syntax.Name(number), Word{Sort: SortRule})
	if !n.rules[number.Text] {
		hint := `declare it with: rule "` + number.Text + `" "its text"`
		n.Unknown(syntax.Name(number), SortRule, slices.Collect(maps.Keys(n.rules)), hint)
	}
}

// AnyApplies reports whether one of some variants is applied. An unknown one is an error.
func (n *Names) AnyApplies(variants []syntax.Name) (applies bool) {
	for _, name := range variants {
		active, declared := n.variants[name.Text]
		n.index.NoteWord(name, Word{Sort: SortVariant})
		if !declared {
			n.Unknown(name, SortVariant, slices.Collect(maps.Keys(n.variants)), "")
		}
		applies = applies || active
	}
	return applies
}

// Spoil says that a name's declaration has had an error, so that its uses get none.
func (n *Names) Spoil(name string) { n.spoilt[name] = true }

// IsSpoilt reports whether a declaration that has had an error may have had a name.
func (n *Names) IsSpoilt(name string) bool {
	n.misses++
	return n.spoilt[name]
}

// Unknown reports a name with the nearest candidate, else with the hint, else with all
// candidates if they are few. It sorts the candidates.
func (n *Names) Unknown(name syntax.Name, what string, candidates []string, hint string) {
	n.misses++
	n.index.suggestWords(name, what, candidates)
	if n.spoilt[name.Text] {
		return
	}
	quote := func(s string) string { return "'" + s + "'" }
	if what == string(Cards) {
		quote = func(s string) string { return `"` + s + `"` }
	}
	const fewEnough = 8
	message := fmt.Sprintf("there is no %s %s", what, quote(name.Text))
	candidates = n.Affordable(candidates)
	slices.Sort(candidates)
	switch near := bc.Nearest(name.Text, candidates); {
	case near != "":
		message += "; did you mean " + quote(near) + "?"
	case hint != "":
		message += "; " + hint
	case len(candidates) > 0 && len(candidates) <= fewEnough:
		message += "; the choices are " + strings.Join(slices.Compact(candidates), ", ")
	}
	n.errs.Errorf(name.Pos, "unknown-name", "%s", message)
}

// Misses counts the unknown names so far, with those that got no error.
func (n *Names) Misses() int { return n.misses }

// OtherMeaning is a hint that says what else a name is, or is empty.
func (s *Scope) OtherMeaning(name string) string {
	e := s.Find(name, Zones, Types, Verbs, Phases, Stats, PlayerStats, Values, Tags, Hooks)
	if e == nil || e.Space == Values {
		return ""
	}
	return fmt.Sprintf("'%s' is %s", name, typed.Article(string(e.Space)))
}

// effort is what has been spent on finding names that a wrong one may stand for.
type effort int

// maxEffort is about a second's work. Later errors go without a suggestion, or a file of
// nothing but mistakes would take quadratic time.
const maxEffort = 500_000

// afford reports whether a search through some names may go ahead, and if so charges for it.
func (e *effort) afford(names int) bool {
	if *e >= maxEffort {
		return false
	}
	*e += effort(names)
	return true
}

// Affordable is the candidates for a suggestion, or none once suggestions have taken too long.
func (n *Names) Affordable(candidates []string) []string {
	if !n.effort.afford(len(candidates)) {
		return nil
	}
	return candidates
}

// Candidates lists the names of some spaces for a suggestion, in no order.
func (s *Scope) Candidates(spaces ...Space) (names []string) {
	const skippedForOne = 16 // passing over a name is cheaper than comparing it
	for ; s != nil && s.effort.afford(len(s.names)/skippedForOne); s = s.Parent {
		for k, e := range s.names {
			if !e.Removed && slices.Contains(spaces, k.space) {
				names = append(names, k.name)
			}
		}
	}
	return names
}
