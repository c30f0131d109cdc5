package repl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

const nothingYet = bytecode.Message("Nothing has happened yet.")

// log numbers the lines that the viewer sees: gaps in the game's own numbers could tell of secrets.
func (s *session) log(string) error {
	log := s.game().Log(s.screen.Viewer(), 0)
	if len(log) == 0 {
		s.print(s.Say(nothingYet))
	}
	width := len(strconv.Itoa(len(log)))
	for i, line := range log {
		s.print(logLine(fmt.Sprintf("%*d  ", width, i+1), line)...)
	}
	return nil
}

func (s *session) why(question string) error {
	words := splitWords(plain(question))
	seat, stat := s.cutSeat(plain(question))
	switch {
	case len(words) == 0:
		return s.whyEvent(-1)
	case strings.EqualFold(words[0].text, "not") && !words[0].quoted:
		_, action := cutWord(plain(question))
		return s.whyNot(action)
	case seat != nobody && nameLength(words, s.cardNames()) == 0:
		lines, err := s.game().WhyStat(s.screen.Viewer(), match.SeatName(seat), stat)
		s.showLog(lines)
		return err
	case len(words) > 1:
		return s.whyStat(words)
	case !isNumber(words[0].text):
		return s.Fail("type 'why', 'why N' for a line of the log, 'why CARD STAT', 'why p1 score' or 'why not ACTION'")
	}
	log := s.game().Log(s.screen.Viewer(), 0)
	n, _ := strconv.Atoi(words[0].text)
	if n < 1 || n > len(log) {
		return s.Fail("the log has no line {n}; 'log' shows the numbers", fit.Short(words[0].text))
	}
	return s.whyEvent(log[n-1].ID)
}

func (s *session) whyEvent(id int) error {
	lines := s.game().Why(s.screen.Viewer(), id)
	if len(lines) == 0 {
		s.print(s.Say(nothingYet))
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
			names = append(names, value.Text, s.words().Term(bytecode.ValueTerm(enum.Name, value.Text)))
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
		return s.Fail("say whose action it is, as in 'why not p1 ACTION'")
	} else if seat != s.screen.Seated() {
		if err := s.needJudge(s.Say("asking for {seat}", match.SeatName(seat))); err != nil {
			return err
		}
	}
	declines := func(o interp.Option) bool { return o.Declines && bytecode.Fold(o.Text) == bytecode.Fold(question) }
	if decision := s.game().Decision(); decision.Seat == seat && slices.ContainsFunc(decision.Options, declines) {
		s.print(s.Say("Nothing forbids it."))
		return nil
	}
	action, rest, err := s.cutAction(splitWords(question))
	if err != nil {
		return err
	}
	lines, err := s.game().WhyNot(seat, action, s.arguments(action, rest))
	if err == nil && len(lines) == 0 {
		s.print(s.Say("Nothing forbids it."))
	}
	s.showLog(lines)
	return err
}

// actionNames lists the actions as they are declared, and as they are shown.
func (s *session) actionNames() []string {
	return slices.Concat(s.game().Actions(), s.shownNames(bytecode.OfVerb, s.game().Actions()))
}

func (s *session) cutAction(words []word) (action string, rest []word, err error) {
	shown := s.shownNames(bytecode.OfVerb, s.game().Actions())
	if len(words) == 0 {
		return "", nil, s.Fail("type 'why not ACTION'; the actions are {names}", s.words().List(shown))
	}
	if n := nameLength(words, s.actionNames()); n > 0 {
		return s.declaredAs(bytecode.OfVerb, s.game().Actions(), joined(words[:n]))[0], words[n:], nil
	}
	for n := phraseLength(words); n > 0; n-- {
		if action, argument, ok := s.asOption(joined(words[:n])); ok {
			return action, slices.Insert(slices.Clone(words[n:]), 0, word{text: argument, last: true}), nil
		}
	}
	return "", nil, s.noSuch(bytecode.Message("there is no action '{name}'"), words[0].text, shown)
}

// arguments cuts a phrase at its prepositions and commas, but not inside a card's name. Another language has no
// such prepositions, so there each word or name is the action's next argument.
func (s *session) arguments(action string, words []word) (args []interp.Argument) {
	names := s.cardNames()
	if !s.words().IsEnglish() && !slices.ContainsFunc(words, word.isPreposition) {
		events := bytecode.Unwrap(s.game().Program()).Events
		event := events[slices.IndexFunc(events, func(e bytecode.Event) bool { return e.Name == action })]
		for i := 0; len(words) > 0 && i < len(event.Prepositions); i++ {
			n := max(nameLength(words, names), 1)
			args = append(args, interp.Argument{Preposition: event.Prepositions[i], Name: s.fullName(joined(words[:n]))})
			words = words[n:]
		}
		return args
	}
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
	for _, rule := range bytecode.Unwrap(s.game().Program()).Rules {
		if bytecode.Fold(rule.Number) == bytecode.Fold(number) {
			text, _ := s.game().Rule(s.screen.Viewer(), rule.Number)
			s.print(fit.Text(rule.Number+": ", "    ", text)...)
			return nil
		}
	}
	return s.Fail("there is no rule '{number}'; the log gives rules' numbers in brackets", fit.Short(number))
}
