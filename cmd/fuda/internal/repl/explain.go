package repl

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

const nothingYet = "Nothing has happened yet."

// log numbers the lines that the viewer sees: gaps in the game's own numbers could tell of secrets.
func (s *session) log(string) error {
	log := s.game().Log(s.screen.Viewer(), 0)
	if len(log) == 0 {
		s.print(nothingYet)
	}
	width := len(strconv.Itoa(len(log)))
	for i, line := range log {
		s.print(logLine(fmt.Sprintf("%*d  ", width, i+1), line)...)
	}
	return nil
}

func (s *session) why(question string) error {
	words := splitWords(plain(question))
	switch {
	case len(words) == 0:
		return s.whyEvent(-1)
	case strings.EqualFold(words[0].text, "not") && !words[0].quoted:
		_, action := cutWord(plain(question))
		return s.whyNot(action)
	case len(words) > 1:
		return s.whyStat(words)
	case !isNumber(words[0].text):
		return errors.New("type 'why', 'why N' for a line of the log, 'why CARD STAT' or 'why not ACTION'")
	}
	log := s.game().Log(s.screen.Viewer(), 0)
	n, _ := strconv.Atoi(words[0].text)
	if n < 1 || n > len(log) {
		return fmt.Errorf("the log has no line %s; 'log' shows the numbers", fit.Short(words[0].text))
	}
	return s.whyEvent(log[n-1].ID)
}

func (s *session) whyEvent(id int) error {
	lines := s.game().Why(s.screen.Viewer(), id)
	if len(lines) == 0 {
		s.print(nothingYet)
	}
	s.showLog(lines)
	return nil
}

func (s *session) whyStat(words []word) error {
	n := nameLength(words[:len(words)-1], s.cardNames())
	if n == 0 {
		n = len(words) - 1
	}
	lines, err := s.game().WhyStat(s.screen.Viewer(), s.fullName(joined(words[:n])), strings.ReplaceAll(joined(words[n:]), " ", "_"))
	s.showLog(lines)
	return err
}

// fullName completes a part of the name of a visible card, if only one has it.
func (s *session) fullName(typed string) string {
	seat, _ := s.cutSeat(typed + " ")
	if names := matching(s.visibleNames(), typed); len(names) == 1 && seat == nobody && !isNumber(typed) && !s.isDeclaredWord(typed) {
		return names[0]
	}
	return typed
}

// isDeclaredWord reports whether a word is a whole name already: a card's, or a value such as a slot.
func (s *session) isDeclaredWord(typed string) bool {
	names := s.cardNames()
	for _, enum := range bytecode.Unwrap(s.game().Program()).Enums {
		for _, value := range enum.Values {
			names = append(names, value.Text)
		}
	}
	return nameLength([]word{{text: typed}}, names) > 0
}

func (s *session) whyNot(question string) error {
	seat, question := s.cutSeat(question)
	if seat == nobody {
		seat = s.screen.Seated()
	}
	if seat == nobody {
		return errors.New("say whose action it is, as in 'why not p1 ACTION'")
	} else if seat != s.screen.Seated() {
		if err := s.needJudge("asking for " + match.SeatName(seat)); err != nil {
			return err
		}
	}
	declines := func(o interp.Option) bool { return o.Declines && bytecode.Fold(o.Text) == bytecode.Fold(question) }
	if decision := s.game().Decision(); decision.Seat == seat && slices.ContainsFunc(decision.Options, declines) {
		s.print("Nothing forbids it.")
		return nil
	}
	action, rest, err := s.cutAction(splitWords(question))
	if err != nil {
		return err
	}
	lines, err := s.game().WhyNot(seat, action, s.arguments(rest))
	if err == nil && len(lines) == 0 {
		s.print("Nothing forbids it.")
	}
	s.showLog(lines)
	return err
}

func (s *session) cutAction(words []word) (action string, rest []word, err error) {
	actions := s.game().Actions()
	if len(words) == 0 {
		return "", nil, fmt.Errorf("type 'why not ACTION'; the actions are %s", strings.Join(actions, ", "))
	}
	n := nameLength(words, actions)
	if n == 0 {
		return "", nil, usage.Unknown("action", fit.Short(words[0].text), actions)
	}
	return matching(actions, joined(words[:n]))[0], words[n:], nil
}

// arguments cuts a phrase at its prepositions and commas, but not inside a card's name.
func (s *session) arguments(words []word) (args []interp.Argument) {
	names := s.cardNames()
	for preposition := ""; len(words) > 0; {
		n := nameLength(words, names)
		if n == 0 && words[0].isPreposition() {
			preposition, words = strings.ToLower(words[0].text), words[1:]
			continue
		}
		if n == 0 {
			if n = slices.IndexFunc(words[:phraseLength(words)], word.isPreposition); n < 0 {
				n = phraseLength(words)
			}
		}
		args, words = append(args, interp.Argument{Preposition: preposition, Name: s.fullName(joined(words[:n]))}), words[n:]
	}
	return args
}

func (s *session) rule(number string) error {
	number = strings.Trim(plain(number), `"[]`)
	for _, number := range []string{strings.ToUpper(number), number} {
		if text, ok := s.game().Program().Rule(number); ok {
			s.print(fit.Text(number+": ", "    ", text)...)
			return nil
		}
	}
	return fmt.Errorf("there is no rule '%s'; the log gives rules' numbers in brackets", fit.Short(number))
}
