package types

import (
	"maps"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (s *script) seats() []string {
	seats := []string{"chance"}
	for seat := range s.Players {
		seats = append(seats, bc.PlayerName(seat+1))
	}
	return seats
}

func (s *script) seat(name syntax.Name) int {
	seat := slices.Index(s.seats(), name.Text)
	if seat < 0 {
		s.names.Unknown(name, "seat", s.seats(), "")
	}
	return seat
}

// action is the action of a name, or nil.
func (s *script) action(name string) *object {
	if verb := s.find(name, resolve.Verbs); verb != nil && verb.fn.Sort == typed.Action {
		return verb
	}
	return nil
}

// answers reads a move. An action's own arguments come first, in the order in which the
// game asks for them; any others answer the questions that follow, such as targets.
func (s *script) answers(move *syntax.Move) (answers []typed.Answer) {
	if move.Option != nil {
		return []typed.Answer{{Text: move.Option.Text}}
	}
	rest := move.Answers
	if phrase := move.Phrase; phrase != nil {
		word := phrase.Verb
		s.scope.Use(word.Text, resolve.Verbs)
		switch action := s.action(word.Text); {
		case len(phrase.Args) == 0 && s.labels.options[word.Text]:
			answers = []typed.Answer{{Label: bc.Spaced(word.Text)}}
		case action == nil:
			s.unknownAction(word)
			return nil
		default:
			s.mention(word, action)
			completer{s.context}.prepositions(phrase, action.fn)
			answers, rest = s.actionAnswers(action.fn, phrase)
		}
		rest = append(rest, move.More...)
	}
	for i := range rest {
		answers = append(answers, s.answer(&rest[i], typed.VoidType))
	}
	return answers
}

func (s *script) unknownAction(word syntax.Name) {
	completer{s.context}.verbs(word, typed.Action)
	if word.Text == "pass" && len(s.labels.declines) > 0 {
		words := strings.Join(slices.Compact(slices.Sorted(slices.Values(s.labels.declines))), "' or '")
		s.errorf(word.Pos, "scenario", "this game has no 'pass'; to take no action, write '%s'", words)
		return
	}
	verbs := s.scope.Candidates(resolve.Verbs)
	actions := slices.DeleteFunc(verbs, func(name string) bool { return s.action(name) == nil })
	s.names.Unknown(word, "action", slices.AppendSeq(actions, maps.Keys(s.labels.options)), "")
}

// splitArguments separates an action's own arguments from the rest.
func splitArguments(f *typed.Func, phrase *syntax.Phrase) (written []*syntax.Expr, rest []syntax.Expr) {
	chosen := f.Params[:len(f.Params)-1]
	written = make([]*syntax.Expr, len(chosen))
	for _, arg := range phrase.Args {
		if i := paramAfter(chosen, arg.Preposition.Text); i >= 0 && written[i] == nil {
			written[i] = arg.Value
		} else {
			rest = append(rest, *arg.Value)
		}
	}
	return written, rest
}

func (s *script) actionAnswers(f *typed.Func, phrase *syntax.Phrase) ([]typed.Answer, []syntax.Expr) {
	answers := []typed.Answer{{}}
	written, rest := splitArguments(f, phrase)
	for i, e := range written {
		if e != nil && i == 0 {
			answers[0] = s.answer(e, f.Params[i].Type)
		} else if e != nil {
			answers = append(answers, s.answer(e, f.Params[i].Type))
		}
	}
	answers[0].Action = f
	return answers, rest
}

func (s *script) answer(e *syntax.Expr, want typed.Type) typed.Answer {
	switch {
	case e.Kind == syntax.Word && e.Text == "none":
		return typed.Answer{Label: typed.LabelNone}
	case e.Kind == syntax.Ident && (e.Text == typed.LabelDone || e.Text == typed.LabelNone),
		e.Kind == syntax.TextLit && s.labels.has(e.Text, s.program.Abilities) && !s.names.IsCard(e.Text):
		return typed.Answer{Label: e.Text}
	}
	return typed.Answer{Value: s.probe(e, want)}
}

// probe is a value that an option or an argument must be, or be among.
func (s *script) probe(e *syntax.Expr, want typed.Type) typed.Expr {
	x := s.looking()
	x.anywhere = true
	value := x.expr(e, want)
	t := value.Type()
	if want.Base == bc.Void || t.Loose != typed.Exact || sameMembers(t, want) || isAboutCards(t) && isAboutCards(want) {
		return value
	}
	return x.coerce(value, want)
}

func isAboutCards(t typed.Type) bool {
	return t.Base == bc.Object || t.Base == bc.Definition || t.Base == bc.Ability
}

func (s *script) expectedEvent(phrase *syntax.Phrase) typed.ExpectedEvent {
	completer{s.context}.verbs(phrase.Verb, typed.Event)
	verb := s.verb(phrase.Verb)
	if verb == nil {
		return typed.ExpectedEvent{}
	}
	if verb.fn.Sort == typed.Effect {
		const message = "'%s' is an effect, which leaves no record; name an event that it causes"
		s.errorf(phrase.Verb.Pos, "scenario", message, verb.Name)
	}
	written, _ := s.arguments(phrase, verb.fn)
	expected := typed.ExpectedEvent{Event: verb.fn, Args: make([]typed.Expr, len(written))}
	for i, e := range written {
		if e != nil {
			expected.Args[i] = s.probe(e, verb.fn.Params[i].Type)
		}
	}
	return expected
}

// isBare reports whether a move is just one word, such as `cancel`, that the ruleset has no other meaning for.
func (s *script) isBare(move *syntax.Move, word string) bool {
	return move.Phrase != nil && move.Phrase.Verb.Text == word && len(move.Phrase.Args) == 0 &&
		!s.labels.options[word] && s.action(word) == nil
}

// refusal checks that a cited rule can stand against a move. It is nil after an error.
func (s *script) refusal(expect *syntax.Legality) *typed.Refusal {
	rule, at, phrase := expect.Cites.Text, expect.Cites.Pos, expect.Move.Phrase
	s.names.Cite(*expect.Cites)
	if expect.Head.Legal || phrase == nil || s.action(phrase.Verb.Text) == nil {
		s.errorf(at, "scenario", "only an action that a seat cannot take has a rule to cite")
		return nil
	}
	f := s.action(phrase.Verb.Text).fn
	refusal := &typed.Refusal{Site: typed.At(at), Action: f, Rule: rule}
	refusal.Forbidden = slices.ContainsFunc(s.program.Abilities, func(a *typed.Ability) bool {
		return a.Role == bc.RoleForbid && a.Pattern.Event == f && slices.Contains(a.Rules, rule)
	})
	citesIt := func(clause typed.Node) bool { return slices.Contains(rulesOf(clause), rule) }
	if !refusal.Forbidden && !slices.ContainsFunc(f.Clauses, citesIt) && !s.names.IsSpoilt(rule) {
		s.errorf(at, "scenario", "no 'require', cost or 'forbid' of '%s' cites %s", f.Name, rule)
		return nil
	}
	written, _ := splitArguments(f, phrase)
	refusal.Matches = make([]typed.Expr, len(written))
	for i, e := range written {
		if e != nil {
			refusal.Matches[i] = s.looking().matches(ref(at, f.Params[i].Local), e)
		}
	}
	return refusal
}

func rulesOf(clause typed.Node) []string {
	if require, ok := clause.(*typed.Require); ok {
		return require.Rules
	}
	return clause.(*typed.Cost).Rules
}
