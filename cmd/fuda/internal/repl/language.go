package repl

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
)

// Whatever the language of the screen, the English commands and names are understood too, so that a
// script or a habit keeps working.

// Words returns a game's words in a language. For English, and for a language that the game has lost
// in a reload, it is nil.
func Words(program *dsl.Program, language string) *bytecode.Language {
	if language == "" || language == bytecode.English {
		return nil
	}
	words, _ := bytecode.Unwrap(program).Language(language)
	return words
}

// words are those of the screen's language.
func (s *session) words() *bytecode.Language {
	if s.match == nil {
		return nil
	}
	return Words(s.game().Program(), s.Language)
}

// Say words one of the prompt's messages.
func (s *session) Say(message bytecode.Message, values ...any) string {
	return s.words().Say(message, values...)
}

// Fail is Say, as an error.
func (s *session) Fail(message bytecode.Message, values ...any) error {
	return s.words().Fail(message, values...)
}

// is reports whether what was typed is one of the prompt's words.
func (s *session) is(typed string, word bytecode.Message) bool {
	return folded(typed) == folded(string(word)) || folded(typed) == folded(s.Say(word))
}

// noSuch refuses a name, with the nearest of the choices and all of them.
func (s *session) noSuch(message bytecode.Message, name string, choices []string) error {
	l, name := s.words(), fit.Short(name)
	if len(choices) == 0 {
		return errors.New(l.Say(message, name) + l.Say("; this game has none"))
	}
	return errors.New(l.Say(message, name) + l.Hint(name, choices) + l.Say(" (the choices are {names})", l.List(choices)))
}

// setLanguage changes all that the screen shows.
func (s *session) setLanguage(code string) error {
	if code == bytecode.English {
		code = "" // which leaves the cards' names to `names`
	}
	if err := s.match.SetEveryonesLanguage(code); err != nil {
		return err
	}
	s.Language = code
	return nil
}

func (s *session) language(code string) error {
	if err := s.setLanguage(folded(code)); err != nil {
		return err
	}
	s.match.SetLanguage("")
	return s.board("")
}

// names shows English with the cards' names of some language, unless all is in that language already.
func (s *session) names(code string) error {
	languages := s.languages()
	if code = folded(code); !slices.Contains(languages, code) {
		return s.noSuch(bytecode.Message("there is no language '{name}'"), code, languages)
	}
	if code != s.Language {
		_ = s.setLanguage(bytecode.English) // which every game has
		s.match.SetLanguage(code)
	}
	return s.board("")
}

func (s *session) languages() []string {
	return distinct(append([]string{bytecode.English, "ja"}, s.game().Program().Ruleset().Languages()...))
}

// cards lists the ruleset's cards. In another language, each has its name in that as its first alias.
func (s *session) cards() []dsl.Card {
	cards, l := s.game().Program().Cards(), s.words()
	for i, card := range cards {
		if name, ok := l.Find(bytecode.TermOf(bytecode.OfCard, card.Name)); ok {
			cards[i].Aliases = slices.Insert(card.Aliases, 0, name)
		}
	}
	return cards
}

// shownName is a declared name as the screen shows it. In English it stays as the sources have it.
func (s *session) shownName(sort bytecode.Sort, declared string) string {
	name, _ := s.words().Find(bytecode.TermOf(sort, declared))
	return cmp.Or(name, declared)
}

// declaredAs returns those of some declared names that what was typed fits, as they are or as they are shown.
func (s *session) declaredAs(sort bytecode.Sort, names []string, typed string) []string {
	fits := matching(slices.Concat(names, s.shownNames(sort, names)), typed)
	return slices.DeleteFunc(slices.Clone(names), func(name string) bool {
		return !slices.Contains(fits, name) && !slices.Contains(fits, s.shownName(sort, name))
	})
}

func (s *session) shownNames(sort bytecode.Sort, declared []string) (names []string) {
	for _, name := range declared {
		names = append(names, s.shownName(sort, name))
	}
	return distinct(names)
}

// asOption reads a line as a language words an action's option, such as "Sparkを使う", whether or not it is offered.
func (s *session) asOption(line string) (action, argument string, ok bool) {
	for _, action := range s.game().Actions() {
		text, _ := s.words().Find(bytecode.TermOf(bytecode.OfAction, action))
		around, _ := bytecode.Split(plain(text))
		if len(around) != 2 || around[0]+around[1] == "" {
			continue
		}
		rest, starts := strings.CutPrefix(line, around[0])
		if argument, ends := strings.CutSuffix(rest, around[1]); starts && ends && argument != "" {
			return action, argument, true
		}
	}
	return "", "", false
}
