package check

import (
	"maps"
	"slices"
	"strconv"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (s *script) seats() []string {
	seats := []string{"chance"}
	for seat := range s.Players {
		seats = append(seats, "p"+strconv.Itoa(seat+1))
	}
	return seats
}

func (s *script) seat(name syntax.Name) int {
	seats := s.seats()
	if !slices.Contains(seats, name.Text) {
		s.unknown(name, "seat", slices.Clone(seats), "")
	}
	return slices.Index(seats, name.Text)
}

// answers reads a move. An action's own arguments come first, in the order in which the
// game asks for them; any others answer the questions that follow, such as targets.
func (s *script) answers(move *syntax.Move) (answers []bc.Answer) {
	if move.Option != nil {
		return []bc.Answer{{Text: move.Option.Text}}
	}
	rest := move.Answers
	if phrase := move.Phrase; phrase != nil {
		word := phrase.Verb
		verb := s.scope.use(word.Text, nsVerb)
		switch {
		case len(phrase.Args) == 0 && s.optionLabels[word.Text]:
			answers = []bc.Answer{{Label: spaced(word.Text)}}
		case verb == nil || verb.fn.Sort != model.Action:
			actions := slices.DeleteFunc(s.scope.list(nsVerb), func(name string) bool { return s.scope.find(name, nsVerb).fn.Sort != model.Action })
			s.suggestVerbs(word, model.Action)
			s.unknown(word, "action", append(actions, slices.Collect(maps.Keys(s.optionLabels))...), "")
			return nil
		default:
			s.noteUse(word, verb)
			s.suggestPrepositions(phrase, verb.fn)
			answers, rest = s.actionAnswers(verb, phrase)
		}
		rest = append(rest, move.More...)
	}
	for i := range rest {
		answers = append(answers, s.answer(&rest[i], model.Void))
	}
	return answers
}

// splitArguments separates an action's own arguments from the rest.
func splitArguments(f *model.Func, phrase *syntax.Phrase) (written []*syntax.Expr, rest []syntax.Expr) {
	written = make([]*syntax.Expr, len(f.Offer.Options))
	for _, arg := range phrase.Args {
		if i := slices.Index(f.Prepositions[:len(written)], arg.Preposition.Text); i >= 0 && written[i] == nil {
			written[i] = arg.Value
		} else {
			rest = append(rest, *arg.Value)
		}
	}
	return written, rest
}

func (s *script) actionAnswers(action *entry, phrase *syntax.Phrase) ([]bc.Answer, []syntax.Expr) {
	f, answers := action.fn, []bc.Answer{{}}
	written, rest := splitArguments(f, phrase)
	for i, e := range written {
		if e != nil && i == 0 {
			answers[0] = s.answer(e, f.Params[i].Type)
		} else if e != nil {
			answers = append(answers, s.answer(e, f.Params[i].Type))
		}
	}
	answers[0].Action = int32(action.index)
	return answers, rest
}

func (s *script) answer(e *syntax.Expr, want model.Type) bc.Answer {
	isLabel := s.optionLabels[e.Text] || s.isAbilityLabel(e.Text)
	isCard := slices.ContainsFunc(s.cards[bc.Fold(e.Text)], func(card cardName) bool { return card.text == e.Text })
	if e.Kind == syntax.Word && e.Text == "none" {
		return bc.Answer{Label: labelNone}
	}
	if isLabel && (e.Kind == syntax.TextLit && !isCard || e.Kind == syntax.Ident && (e.Text == labelDone || e.Text == labelNone)) {
		return bc.Answer{Label: e.Text}
	}
	return bc.Answer{Value: s.probe(e, want)}
}

// isAbilityLabel first takes in the abilities made since it was last asked, as a scenario can make some.
func (c *checker) isAbilityLabel(text string) bool {
	for _, a := range c.program.Abilities[1+c.labelled:] {
		c.abilityLabels[a.Label] = true
	}
	c.labelled = len(c.program.Abilities) - 1
	return c.abilityLabels[text]
}

// probe is a value that an option or an argument must be, or be among.
func (s *script) probe(e *syntax.Expr, want model.Type) bc.Probe {
	x := s.looking()
	x.anywhere = true
	value := x.expr(e, want)
	aboutCards := func(t model.Type) bool { return t.Base == bc.Object || t.Base == bc.Definition || t.Base == bc.Ability }
	if t := value.Type; want.Base != bc.Void && t.Loose == model.Exact && t.Member().Type != want.Member().Type && !(aboutCards(t) && aboutCards(want)) {
		value = x.coerce(value, want)
	}
	return s.function(value)
}

func (s *script) eventPattern(phrase *syntax.Phrase) bc.EventPattern {
	s.suggestVerbs(phrase.Verb, model.Event)
	verb := s.verb(phrase.Verb)
	if verb == nil {
		return bc.EventPattern{}
	}
	if verb.fn.Sort == model.Effect {
		s.errorf(phrase.Verb.Pos, "scenario", "'%s' is an effect, which leaves no record; name an event that it causes", verb.name)
	}
	written, _ := s.arguments(phrase, verb.fn)
	p := bc.EventPattern{Event: int32(verb.index), Args: make([]bc.Probe, len(written))}
	for i, e := range written {
		if e != nil {
			p.Args[i] = s.probe(e, verb.fn.Params[i].Type)
		}
	}
	return p
}

// cancels reports whether a move is a bare `cancel` that the ruleset has no other meaning for.
func (s *script) cancels(move *syntax.Move) bool {
	if move.Phrase == nil || move.Phrase.Verb.Text != "cancel" || len(move.Phrase.Args) > 0 {
		return false
	}
	verb := s.scope.find("cancel", nsVerb)
	return !s.optionLabels["cancel"] && (verb == nil || verb.fn.Sort != model.Action)
}

// refusal is the condition that a cited rule stands against a move, for some of the values
// that the move describes.
func (s *script) refusal(expect *syntax.Legality, seat int) *model.Node {
	rule, at, phrase := expect.Cites.Text, expect.Cites.Pos, expect.Move.Phrase
	s.citation(*expect.Cites)
	var action *entry
	if phrase != nil {
		action = s.scope.find(phrase.Verb.Text, nsVerb)
	}
	if expect.Head.Legal || action == nil || action.fn.Offer == nil {
		return s.fail(at, "scenario", "only an action that a seat cannot take has a rule to cite")
	}
	f, broken := action.fn, boolean(at, false)
	var reasons []*model.Node
	for _, condition := range f.Offer.Conditions {
		if slices.Contains(condition.Rules, rule) {
			reasons = append(reasons, condition.Test)
		}
	}
	if slices.ContainsFunc(s.program.Abilities[1:], func(a *model.Ability) bool {
		return a.Role == bc.RoleForbid && a.Event == f && slices.Contains(a.Rules, rule)
	}) {
		reasons = append(reasons, s.invocation(model.Allowed, at, model.Bool, f, paramValues(f, at)))
	}
	if len(reasons) == 0 && s.rules[rule] {
		return s.fail(at, "scenario", "no 'require', cost or 'forbid' of '%s' cites %s", f.Name, rule)
	}
	for _, reason := range reasons {
		broken = or(broken, not(reason))
	}
	written, _ := splitArguments(f, phrase)
	for i, domain := range slices.Backward(f.Offer.Domains) {
		if written[i] != nil {
			broken = and(s.looking().matches(ref(at, f.Params[i]), written[i]), broken)
		}
		broken = anyOf(filter(domain, f.Params[i], broken))
	}
	return yielding(at, let(f.Params[len(f.Params)-1], constant(at, model.Player, int64(seat))), broken)
}
