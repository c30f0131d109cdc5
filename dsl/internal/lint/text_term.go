package lint

import (
	"fmt"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/fuda/fuda/dsl/internal/prose"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var textTerm = Check{
	Code: "text-term",
	Doc: `A card's own text names one thing where the text that is made from its rules names another of the same sort.

The sorts are kinds, zones, phases, stats, keywords, cards, the values of one enum, verbs that take the same
things, and 'your' and 'enemy'. A term counts by its name or by any 'aka' or translation. A text can put the
rules in other words, so a term that only one side has is not reported.`,
	Run: func(p *Pass) {
		for _, t := range p.cardTexts() {
			p.reportText(t.at, t.term)
		}
	},
}

// wrongTerm is a message, or "".
func (g *glossary) wrongTerm(t cardText) string {
	said, meant := g.swapped(t)
	if said == nil {
		return ""
	}
	return fmt.Sprintf("the text says '%s', but the rules say '%s'", said.name, meant.name)
}

// term is a declaration that a text can name.
type term struct {
	subject   any
	name      string
	sort      any // only terms of one sort can stand in each other's place
	spellings []string
}

type glossary struct {
	bySubject map[any]*term
	// byStart finds terms by the first two letters of a spelling, so that a large pool is not searched for each card.
	byStart map[string][]*term
}

func newGlossary(p *typed.Program, cards []*typed.Card) *glossary {
	g := &glossary{map[any]*term{}, map[string][]*term{}}
	add := func(subject, sort any, name bc.Name, others ...string) {
		t := &term{subject, bc.Spaced(name.Text), sort, append(spellings(name), others...)}
		for _, language := range p.Languages {
			if words, ok := language.Find(subject); ok {
				t.spellings = append(t.spellings, prose.Comparable(words))
			}
		}
		g.bySubject[subject] = t
		for _, spelling := range t.spellings {
			g.byStart[start(spelling)] = append(g.byStart[start(spelling)], t)
		}
	}
	for _, kind := range p.Kinds {
		if kind.Mask.Within(p.Core.Card.Mask) && kind != p.Core.Card {
			add(kind, "kind", kind.Name)
		}
	}
	for _, zone := range p.Zones {
		if zone.Kinds.Intersect(p.Core.Card.Mask) != "" && !zone.InPlay {
			add(zone, "zone", zone.Name)
		}
	}
	for _, phase := range p.Phases {
		if phase != p.Core.Game {
			add(phase, "phase", phase.Name)
		}
	}
	for _, field := range p.Fields {
		if field.Sort == typed.Keyword || field.Type == typed.IntType && !field.Hidden && field.Holder != typed.OfGame {
			add(field, [2]int{int(field.Sort), int(field.Holder)}, field.Name)
		}
	}
	for _, enum := range p.Enums {
		for _, value := range enum.Values {
			add(value, enum, value.Name)
		}
	}
	for _, card := range cards {
		add(card, "card", card.Name)
	}
	for _, verb := range p.Verbs {
		isForCards := verb.Sort == typed.Event || !bc.InLibrary(verb.Pos.Filename) || p.Readings[verb] != ""
		if verb.Sort != typed.Action && isForCards && len(verb.Params) > 0 && verb.Params[0].Type.Base != bc.Player {
			add(verb, verb.Params[0].Type.Base, bc.Name{Text: verb.Name})
		}
	}
	for _, def := range p.Defs {
		if bc.InLibrary(def.Pos.Filename) && def.Name == "your" {
			add(def, "side", bc.Name{Text: def.Name}, "you control", "friendly")
		} else if bc.InLibrary(def.Pos.Filename) && def.Name == "enemy" {
			add(def, "side", bc.Name{Text: def.Name}, "opponent", "rival", "opposing")
		}
	}
	return g
}

func spellings(name bc.Name) []string {
	all := append(make([]string, 0, 1+len(name.Aliases)), prose.Comparable(name.Text))
	for _, alias := range name.Aliases {
		all = append(all, prose.Comparable(alias.Text))
	}
	return all
}

// start is what a spelling is filed under: its first word, or without spaces between words, its first two letters.
func start(text string) string {
	end := strings.IndexFunc(text, func(r rune) bool { return !isSpaced(r) })
	if end < 0 {
		return stem(text)
	} else if end > 0 {
		return stem(text[:end])
	}
	letters := []rune(text[:min(len(text), 8)])
	return string(letters[:min(len(letters), 2)])
}

// isSpaced reports whether a letter is of a script that parts its words.
func isSpaced(r rune) bool {
	if r <= unicode.MaxASCII {
		return unicode.IsLetter(r)
	}
	return unicode.In(r, unicode.Latin, unicode.Greek, unicode.Cyrillic)
}

var suffixes = []string{"ing", "ed", "es", "s", "d", "e"}

func stem(word string) string {
	for _, ending := range suffixes {
		if rest, ok := strings.CutSuffix(word, ending); ok && len(rest) > 2 {
			return stem(rest)
		}
	}
	return word
}

func (t cardText) names(spelling string) bool { return hasWords(t.written, spelling) }

// hints is like names, but one word of several will do, and so will the singular.
func (t cardText) hints(spelling string) bool {
	return slices.ContainsFunc(strings.Fields(spelling), func(word string) bool {
		return t.names(strings.TrimSuffix(word, "s")) && (word == spelling || !slices.Contains(commonWords, word))
	}) || t.names(spelling)
}

var commonWords = []string{"zone", "phase", "step", "card", "pile", "you", "the", "of", "a", "to", "in"}

// hasWords finds a spelling as whole words, perhaps with an ending.
func hasWords(text, spelling string) bool {
	for from := 0; spelling != ""; {
		i := strings.Index(text[from:], spelling)
		if i < 0 {
			return false
		}
		before, _ := utf8.DecodeLastRuneInString(text[:from+i])
		after := text[from+i+len(spelling):]
		ending := after[:len(after)-len(strings.TrimLeftFunc(after, isSpaced))]
		isWhole := !isSpaced(before) && (ending == "" || slices.Contains(suffixes, ending))
		if isWhole || !strings.ContainsFunc(spelling, isSpaced) {
			return true
		}
		from += i + len(spelling)
	}
	return false
}

// describes reports whether the text is about the card's rules at all: whether it has a verb or a stat of theirs.
func (t cardText) describes() bool {
	for subject := range t.Terms {
		switch subject := subject.(type) {
		case *typed.Func:
			if subject.Sort != typed.Def && t.names(prose.Comparable(subject.Name)) {
				return true
			}
		case *typed.Field:
			if subject.Sort == typed.Stat && slices.ContainsFunc(spellings(subject.Name), t.names) {
				return true
			}
		}
	}
	return false
}

// in lists the wanted terms that a text has, in its order.
func (g *glossary) in(t cardText, isWanted func(*term) bool) (found []*term) {
	add := func(candidates []*term) {
		for _, c := range candidates {
			if isWanted(c) && !slices.Contains(found, c) && slices.ContainsFunc(c.spellings, t.names) {
				found = append(found, c)
			}
		}
	}
	inWord := false
	for i, r := range t.written {
		if unicode.IsLetter(r) && !(inWord && isSpaced(r)) {
			add(g.byStart[start(t.written[i:])])
			add(g.byStart[t.written[i:i+utf8.RuneLen(r)]])
		}
		inWord = isSpaced(r)
	}
	return found
}

// swapped finds a term that only the text has, with one of its sort that only the rules have.
func (g *glossary) swapped(t cardText) (said, meant *term) {
	var lacking []*term
	for subject, isNeeded := range t.Terms {
		if meant := g.bySubject[subject]; meant != nil && isNeeded && !slices.ContainsFunc(meant.spellings, t.hints) {
			lacking = append(lacking, meant)
		}
	}
	if lacking == nil {
		return nil, nil
	}
	slices.SortFunc(lacking, func(a, b *term) int { return strings.Compare(a.name, b.name) })
	isWanted := func(said *term) bool {
		return slices.ContainsFunc(lacking, func(meant *term) bool { return meant.sort == said.sort }) && !t.speaksOf(said.subject)
	}
	made := sync.OnceValue(func() string { return prose.Comparable(t.Whole + " " + t.card.Name.Text) })
	for _, said := range g.in(t, isWanted) {
		if hasWords(made(), said.spellings[0]) || isOwnTerm(t.card, said.subject) {
			continue
		}
		for _, meant := range lacking {
			if meant.sort == said.sort && !isParaphrase(t, said, meant) {
				return said, meant
			}
		}
	}
	return nil, nil
}

// isOwnTerm reports whether a card may name something in speaking of itself.
func isOwnTerm(card *typed.Card, subject any) bool {
	switch subject := subject.(type) {
	case *typed.Card:
		return subject == card
	case *typed.Field:
		return slices.ContainsFunc(card.Settings, func(s typed.Setting) bool {
			return s.Field != subject && s.Field.Name.Text == subject.Name.Text
		})
	case *typed.EnumValue:
		return slices.ContainsFunc(prose.Printed(card), func(s *typed.Setting) bool {
			return len(s.Values) == 1 && fixedValue(s.Values[0]) == subject
		})
	}
	return false
}

// isParaphrase lets a text list the kinds under the one that the rules have, and say in its own words
// what the library's most general verbs do.
func isParaphrase(t cardText, said, meant *term) bool {
	switch subject := meant.subject.(type) {
	case *typed.Kind:
		return said.subject.(*typed.Kind).Mask.Within(subject.Mask) && strings.Contains(t.written, " or ") ||
			strings.Contains(t.written, "this "+said.spellings[0])
	case *typed.Func:
		return subject.Sort != typed.Def && (!t.Done[subject] || subject.Pos.Filename == bc.LibraryFolder+"prelude.fuda")
	}
	return false
}
