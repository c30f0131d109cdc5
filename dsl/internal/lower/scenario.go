package lower

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// script lowers one scenario.
type script struct {
	code
	*model.Scenario
}

func (t *tables) scenario(from *typed.Scenario) *model.Scenario {
	s := script{t.newCode(), &model.Scenario{Cards: from.Cards}}
	s.Scenario.Scenario = bc.Scenario{
		Name: from.Name, Site: diag.Site(from.Pos), Cites: from.Cites, Variants: from.Variants,
		Players: from.Players, Decks: t.deckIndexes(from.Decks), Seed: from.Seed,
	}
	if from.Start != nil {
		s.Start = int64(from.Start.ID)
	}
	for _, given := range from.Given {
		s.Given = append(s.Given, s.probe(s.block(given)).Func)
	}
	for _, step := range from.Steps {
		s.Steps = append(s.Steps, s.parts(step)...)
	}
	return s.Scenario
}

// probe makes a function of some code; nil gives none.
func (s script) probe(body *model.Node) bc.Probe {
	if body == nil {
		return bc.Probe{}
	}
	f := &model.Func{Name: s.Name, Pos: body.Pos, Sort: model.Effect, Result: body.Type, Body: body, Subject: -1}
	s.Funcs = append(s.Funcs, f)
	return bc.Probe{Func: bc.FuncID(len(s.Funcs)), Type: body.Type.Type}
}

// parts is a step, or for `expect A and B` one for each side, so that a failure can say which it is.
func (s script) parts(from typed.Step) []bc.Step {
	both, ok := from.Test.(*typed.Binary)
	if from.Kind != bc.StepExpect || !ok || both.Op != typed.And {
		return []bc.Step{s.step(from)}
	}
	left, right := from, from
	left.Test, right.Test = both.X, both.Y
	steps := append(s.parts(left), s.step(right))
	steps[0].Part, steps[len(steps)-1].Part = 1, len(steps)
	return steps
}

func (s script) step(from typed.Step) bc.Step {
	step := bc.Step{Kind: from.Kind, Site: diag.Site(from.Pos()), Seat: from.Seat, Text: from.Text, Count: from.Count}
	for _, a := range from.Answers {
		answer := bc.Answer{Action: s.verbs[a.Action], Label: a.Label, Text: a.Text, Value: s.probe(s.expr(a.Value))}
		step.Answers = append(step.Answers, answer)
	}
	for _, expected := range from.Events {
		pattern := bc.EventPattern{Event: s.verbs[expected.Event], Args: make([]bc.Probe, len(expected.Args))}
		for i, arg := range expected.Args {
			pattern.Args[i] = s.probe(s.expr(arg))
		}
		step.Events = append(step.Events, pattern)
	}
	body := cmp.Or(s.expr(from.Test), s.block(from.Do), s.refusal(from.Refusal, from.Seat))
	step.Func = s.probe(body).Func
	if step.Kind == bc.StepExpect {
		step.Sides = s.sides(body)
	}
	return step
}

// sides are what a test compares, to be shown if it fails.
func (s script) sides(test *model.Node) []bc.Probe {
	if test.Op == model.Not {
		test = test.Args[0]
	}
	if test.Op != model.Eq && test.Op != model.Lt && test.Op != model.Le {
		return nil
	}
	return []bc.Probe{s.probe(test.Args[0]), s.probe(test.Args[1])}
}

// refusal is the condition that a cited rule stands against a move, for some of the values
// that the move describes. nil stays nil.
func (s script) refusal(r *typed.Refusal, seat int) *model.Node {
	if r == nil {
		return nil
	}
	at, f := r.Pos(), s.function(r.Action)
	broken := boolean(at, false)
	for _, condition := range f.Offer.Conditions {
		if slices.Contains(condition.Rules, r.Rule) {
			broken = or(broken, not(condition.Test))
		}
	}
	if r.Forbidden {
		broken = or(broken, not(s.allowed(r.Action, at)))
	}
	for i, domain := range slices.Backward(f.Offer.Domains) {
		broken = anyOf(filter(domain, f.Params[i], and(s.expr(r.Matches[i]), broken)))
	}
	return yielding(at, let(f.Params[len(f.Params)-1], constant(at, model.Player, int64(seat))), broken)
}
