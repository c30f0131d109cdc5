package interp

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/view"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// Argument names a card, a player or another value of an action. The action's own argument has
// no preposition.
type Argument struct {
	Preposition, Name string
	// ID is the seat's id for the card, or for the one that holds the ability. It counts before the name.
	ID CardID
}

// Actions lists the game's actions.
func (g *Game) Actions() (names []string) {
	for _, action := range g.machine.Program.Actions {
		names = append(names, g.machine.Program.Events[action.Event].Name)
	}
	return names
}

// WhyNot says what keeps a seat from an action: a rule, a cost, a target or the moment. It has
// no lines if the action is offered. Of the values that the arguments leave open, it takes those
// with the least against them; arguments that the action lacks are ignored. It gives only
// reasons that the seat can know.
func (g *Game) WhyNot(seat int, action string, args []Argument) ([]LogLine, error) {
	l := g.reader(Seat(seat)).Language
	i := slices.IndexFunc(g.Actions(), func(name string) bool { return sameName(name, action) })
	if i < 0 {
		i = slices.IndexFunc(g.Actions(), func(name string) bool { return sameName(l.Name(bytecode.OfVerb, name), action) })
	}
	switch {
	case i < 0:
		return nil, l.Fail("there is no action '{name}'{hint}", action, l.Hint(action, g.Actions()))
	case seat < 0 || seat >= g.Players():
		return nil, &dsl.SettingError{Message: fmt.Sprintf("there is no seat p%d", seat+1)}
	case g.Over():
		return []LogLine{{Text: l.Say("the game is over")}}, nil
	}
	var lines []LogLine
	err := g.withRoom(func(g *Game) (err error) {
		texts := rememberedTexts{view.Prose(g.machine, l), map[string]any{}}
		lines, err = g.knownObstacles(seat, func(m *vm.Machine) ([]LogLine, error) {
			return g.obstacles(m, seat, i, args, texts)
		})
		return err
	})
	return lines, err
}

// obstacles is WhyNot in a sample, for one who sees everything there.
func (g *Game) obstacles(m *vm.Machine, seat, action int, args []Argument, texts bytecode.Texts) ([]LogLine, error) {
	supposed := &Game{program: g.program, machine: m, language: g.language}
	q := &inquiry{game: supposed, m: supposed.scratch(), args: args, cards: map[CardID]int64{}}
	q.viewer, q.reader = Seat(seat), g.reader(Seat(seat))
	for _, arg := range args {
		if arg.ID > 0 {
			ref, err := g.identified(Seat(seat), arg.ID)
			if err != nil {
				return nil, err
			}
			q.cards[arg.ID] = sample.Counterparts(g.machine, m, seat+1)[ref]
		}
	}
	q.texts = texts
	q.action = &q.m.Program.Actions[action]
	q.event = &q.m.Program.Events[q.action.Event]
	q.values = make([]int64, len(q.event.Params))
	q.values[len(q.values)-1] = int64(seat + 1)
	err := q.search(0, nil)
	if err = cmp.Or(q.cramp.Err, err); err != nil {
		return nil, err
	}
	if asked := g.machine.Decision().Player == seat+1; len(q.best) > 0 && asked && !q.onMenu() {
		return append(q.moment(seat), q.best...), nil
	} else if len(q.best) > 0 {
		return q.best, nil
	}
	return q.moment(seat), nil
}

// maxTries bounds the combinations of values that one question looks at.
const maxTries = 2000

type inquiry struct {
	game   *Game
	m      *vm.Machine
	viewer Viewer
	reader wording.Reader
	texts  bytecode.Texts
	action *bytecode.Action
	event  *bytecode.Event
	args   []Argument
	cards  map[CardID]int64 // those that the arguments name by id

	values []int64
	cramp  vm.Cramp
	tries  int
	best   []LogLine
	// allowed holds the first values of the combinations that nothing stands against.
	allowed []int64
}

func (q *inquiry) consider(against []LogLine) {
	if q.tries++; len(against) == 0 {
		q.allowed = append(q.allowed, q.values[0])
	}
	reasons := func(lines []LogLine) int {
		return len(slices.DeleteFunc(slices.Clone(lines), func(l LogLine) bool { return l.Depth > 0 }))
	}
	if q.tries == 1 || reasons(against) < reasons(q.best) {
		q.best = against
	}
}

// search tries the values of the parameters from one on. outside says why an earlier value is
// not even among its parameter's options.
func (q *inquiry) search(param int, outside []LogLine) error {
	if param == len(q.action.Domains) {
		// A condition that cites a rule says more than a list of options that lacks the value.
		against := q.refusals()
		if !slices.ContainsFunc(against, func(l LogLine) bool { return len(l.Rules) > 0 }) {
			against = slices.Concat(outside, against)
		}
		q.consider(against)
		return nil
	}
	options := q.options(param)
	values, err := q.candidates(param, options)
	if len(values) == 0 && err == nil && outside != nil {
		q.consider(outside)
	} else if len(values) == 0 && err == nil {
		q.consider(q.lacking(param, q.reader.Language.Say("there is nothing to {action} now", q.verb(param))))
	}
	for _, value := range values {
		against := outside
		if q.values[param] = value; against == nil && !slices.Contains(options.Members, value) {
			const message = bytecode.Message("{value} is not something to {action} now")
			text := q.reader.Language.Say(message, q.name(param, value), q.verb(param))
			against = q.lacking(param, cmp.Or(q.texts.NoOption(q.attempt(param+1), param), text))
		}
		if value != 0 && q.event.Types[param].Base == bytecode.Object && !q.m.IsOf(value, q.action.Kinds[param]) {
			q.consider(against) // the conditions are not written for this kind
		} else if q.tries < maxTries && err == nil {
			err = q.search(param+1, against)
		}
	}
	return err
}

func (q *inquiry) name(param int, value int64) string {
	return q.reader.Value(q.m.Capture(q.event.Types[param], []int64{value}))
}

// attempt is the action with the first of its values.
func (q *inquiry) attempt(values int) bytecode.Attempt {
	attempt := bytecode.Attempt{Action: q.event.Name}
	for param, value := range q.values[:values] {
		attempt.Arguments = append(attempt.Arguments, q.name(param, value))
	}
	return attempt
}

// costed is the whole action, with what its cost comes to.
func (q *inquiry) costed(amounts []bytecode.Amount) bytecode.Attempt {
	attempt := q.attempt(len(q.action.Domains))
	attempt.Amounts = map[bytecode.Site]int64{}
	for _, amount := range amounts {
		if words, err := q.m.Eval(amount.Func, q.values...); q.cramp.Sound(err) {
			attempt.Amounts[amount.Site] = words[0]
		} else {
			q.m = q.game.scratch()
		}
	}
	return attempt
}

// verb names the action, in English with the preposition of a parameter.
func (q *inquiry) verb(param int) string {
	if name, ok := q.reader.Language.Find(bytecode.TermOf(bytecode.OfVerb, q.event.Name)); ok {
		return name
	}
	return strings.TrimSpace(bytecode.Spaced(q.event.Name) + " " + q.event.Prepositions[param])
}

func (q *inquiry) lacking(param int, text string) []LogLine {
	return q.reason(text, bytecode.Reason{Site: q.action.Site, Rules: q.action.Rules[param]})
}

// options are a parameter's before any condition. A rule that fails here, as it can for values
// that the game would never have tried, leaves none.
func (q *inquiry) options(param int) state.Value {
	domain := q.action.Domains[param]
	words, err := q.m.Eval(domain.Func, q.values...)
	if !q.cramp.Sound(err) {
		q.m = q.game.scratch()
		return state.Value{}
	}
	options := q.m.Capture(domain.Type, words)
	if domain.Type.Shape == bytecode.Range {
		low, high := options.Members[0], options.Members[1]
		for options.Members = nil; low <= high && len(options.Members) < maxTries; low++ {
			options.Members = append(options.Members, low)
		}
	}
	return options
}

// candidates are the values that the argument for a parameter can mean, or with none its options.
func (q *inquiry) candidates(param int, options state.Value) ([]int64, error) {
	i := slices.IndexFunc(q.args, func(a Argument) bool { return a.Preposition == q.event.Prepositions[param] })
	if i < 0 {
		return options.Members, nil
	}
	name, t := q.args[i].Name, q.event.Types[param]
	if id := q.args[i].ID; id > 0 {
		return q.candidatesByID(id, t, options.Members)
	}
	universe := slices.Clone(options.Members)
	switch t.Base {
	case bytecode.Object:
		cards, known := cardsNamed(q.m, q.reader, name)
		if cards == nil {
			return nil, noCardInSight(q.reader.Language, name, known)
		}
		// A copy that is among the options, or else one of the seat's own, is the one that is meant.
		for _, unlikely := range []func(int64) bool{
			func(ref int64) bool { return !slices.Contains(options.Members, ref) },
			func(ref int64) bool { return int64(q.m.Look(ref).Controller) != q.values[len(q.values)-1] },
		} {
			if likely := slices.DeleteFunc(slices.Clone(cards), unlikely); len(likely) > 0 {
				return likely, nil
			}
		}
		return cards, nil
	case bytecode.Int:
		if n, err := strconv.ParseInt(bytecode.Fold(name), 10, 32); err == nil {
			return []int64{n}, nil
		}
	case bytecode.Player, bytecode.Enum:
		size := q.m.Seats()
		if universe = nil; t.Base == bytecode.Enum {
			size = len(q.m.Program.Enums[t.Enum].Values)
		}
		for value := range size {
			universe = append(universe, int64(value+1))
		}
	}
	var names []string
	values := slices.DeleteFunc(universe, func(value int64) bool {
		names = append(names, q.name(param, value))
		isSource := t.Base == bytecode.Ability && bytecode.Fold(q.reader.Card(q.m.Look(q.m.Holder(value)))) == bytecode.Fold(name)
		return !isSource && bytecode.Fold(q.name(param, value)) != bytecode.Fold(bytecode.Spaced(name))
	})
	if len(values) == 0 {
		return nil, q.reader.Language.Fail("there is no choice '{name}'{hint}", name, q.reader.Language.Hint(name, names))
	}
	return values, nil
}

func (q *inquiry) refusals() (lines []LogLine) {
	for _, condition := range q.action.Conditions {
		refusals, err := q.m.Refusals(condition, q.values)
		if !q.cramp.Sound(err) { // it relies on an earlier one
			q.m = q.game.scratch()
			break
		}
		for _, refusal := range refusals {
			reason := q.refusal(refusal)
			if !slices.ContainsFunc(lines, func(l LogLine) bool { return l.Text == reason[0].Text }) {
				lines = append(lines, reason...)
			}
		}
	}
	return lines
}

func (q *inquiry) refusal(r vm.Refusal) []LogLine {
	l := q.reader.Language
	text := map[bytecode.ReasonKind]string{
		bytecode.ReasonRule: l.Say("a condition is not met"), bytecode.ReasonCost: l.Say("the cost cannot be paid"),
		bytecode.ReasonTarget: l.Say("there is no legal target"),
	}[r.Kind]
	// The words of a hidden card's condition, its rules and its line would give the card away.
	holder := q.m.Holder(r.Ability)
	isHidden := r.Ability != 0 && holder != 0 && q.reader.Card(q.m.Look(holder)) == ""
	if !isHidden && r.Ability != 0 && r.Kind != bytecode.ReasonForbidden && q.m.Exists(holder) && q.m.Used(r.Ability) {
		text = l.Say("it has been used already")
	} else if !isHidden {
		switch words := q.texts.Obstacle(q.costed(r.Amounts), r.Reason); {
		case words != "" && r.Kind == bytecode.ReasonRule:
			text = words
		case words != "" && r.Kind == bytecode.ReasonCost:
			text = l.Say("{who}: {what}", text, words)
		}
	}
	if r.Ability != 0 {
		ability, _ := abilityInWords(q.m, q.reader, r.Ability)
		if r.Kind == bytecode.ReasonForbidden {
			text = l.Say("{ability} forbids it", ability)
		} else if !strings.HasPrefix(text, ability) {
			text = l.Say("{who}: {what}", ability, text)
		}
	}
	if isHidden {
		return []LogLine{{Text: text}}
	}
	return q.reason(text, r.Reason)
}

// reason adds the text of the first rule, and in English the line of the ruleset.
func (q *inquiry) reason(text string, reason bytecode.Reason) []LogLine {
	lines := []LogLine{{Text: text, Rules: slices.Clone(reason.Rules)}}
	l := q.reader.Language
	if len(reason.Rules) > 0 {
		if rule, _ := q.game.Rule(q.viewer, reason.Rules[0]); rule != "" {
			lines = append(lines, LogLine{Text: l.Say("{who}: {what}", reason.Rules[0], rule), Depth: 1})
		}
	}
	if !l.IsEnglish() {
		return lines
	}
	site := reason.Site
	source := strings.TrimSpace(q.game.program.Ruleset().Line(site.File, site.Line))
	return append(lines, LogLine{Text: fmt.Sprintf("%s:%d: %s", site.File, site.Line, source), Depth: 1})
}

// moment says why an action that meets its conditions is still not on offer, if it is not.
func (q *inquiry) moment(seat int) []LogLine {
	m, l := q.game.machine, q.reader.Language
	action := bytecode.Reason{Site: q.action.Site, Rules: q.event.Rules}
	if asked := m.Decision().Player; asked != seat+1 {
		return []LogLine{{Text: l.Say("it is {player}'s decision", bytecode.PlayerName(int64(asked)))}}
	}
	if !q.onMenu() {
		verb := l.Name(bytecode.OfVerb, q.event.Name)
		switch when := q.texts.Moment(q.event.Name, m.Phases()); {
		case when.Phases != "" && when.OwnTurn:
			const message = bytecode.Message("this is no moment to {action}; that comes in the {phase} of your own turn")
			return q.reason(l.Say(message, verb, when.Phases), action)
		case when.Phases != "":
			return q.reason(l.Say("this is no moment to {action}; that comes in the {phase}", verb, when.Phases), action)
		}
		const message = bytecode.Message("this is no moment to {action}; the question now is: {question}")
		return q.reason(l.Say(message, verb, q.reader.Prompt(m)), action)
	}
	for n := range m.Decision().Options {
		if option := m.Option(n); option.Group.Action == q.action.Event && (len(q.action.Domains) == 0 || slices.Contains(q.allowed, option.Value)) {
			return nil
		}
	}
	return q.reason(l.Say("each cost can be paid, but not all of them together"), action)
}

func (q *inquiry) onMenu() bool {
	return slices.ContainsFunc(q.game.machine.Prompt().Groups, func(g bytecode.OptionGroup) bool { return g.Action == q.action.Event })
}
