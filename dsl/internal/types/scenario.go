package types

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// maxCites keeps a scenario about few enough rules that a failure points at one.
const maxCites = 6

// script builds one scenario.
type script struct {
	context
	*typed.Scenario
	table     *syntax.Cases
	positions int
	including []*resolve.Entry // the positions being read
}

func (g *game) checkScenarios() {
	for _, e := range g.names.All(resolve.Scenarios) {
		steps := &e.Decl.Scenario.Steps
		if g.index.FarFromCursor(e.At.Pos) || g.ruledOut(e.Scope, steps, map[*resolve.Entry]bool{}) {
			continue
		}
		if i := slices.IndexFunc(steps.List, func(s *syntax.Step) bool { return s.Cases != nil }); i >= 0 {
			g.checkCases(e, steps.List[i].Cases)
		} else {
			g.newScript(e).finish()
		}
	}
}

func (g *game) checkCases(e *resolve.Entry, table *syntax.Cases) {
	if len(table.Rows) == 0 {
		g.errorf(table.Names[0].Pos, "scenario", "this table has no rows, so nothing would be tested")
	}
	for _, row := range table.Rows {
		if len(row.Values) != len(table.Names) {
			g.errorf(row.Values[0].Pos, "scenario", "this row needs %s, one for each name", plural(len(table.Names), "value"))
			continue
		}
		s := g.newScript(e)
		var shown []string
		for i, name := range table.Names {
			cell := &deferred{expr: &row.Values[i], written: s.looking()}
			s.context = s.withName(name, cell.written.expr(cell.expr, typed.VoidType))
			s.locals.deferred, shown = cell, append(shown, cell.expr.String())
		}
		s.Name, s.table = s.Name+" ("+strings.Join(shown, ", ")+")", table
		s.finish()
	}
}

// newScript is for a scenario, or for a position on its own.
func (g *game) newScript(e *resolve.Entry) *script {
	s := &script{context: g.contextOf(e)}
	s.Scenario, s.placing = &typed.Scenario{Name: e.Name, Pos: e.At.Pos, Players: g.program.DefaultPlayers}, &placing{}
	for seat := 1; seat <= g.program.MaxPlayers; seat++ {
		s.context = s.with(binding{name: bc.PlayerName(seat), value: literal(e.At.Pos, typed.PlayerType, typed.Int(seat))})
	}
	return s
}

func (s *script) finish() {
	defer s.budget.endEntry(s.budget.parts)
	written := s.entry.Decl.Scenario
	for i, cite := range written.Cites {
		s.names.Cite(cite)
		if i == maxCites {
			s.errorf(cite.Pos, "limit", "a scenario cites at most %d rules; split it", maxCites)
		}
		s.Cites = append(s.Cites, cite.Text)
	}
	s.steps(&written.Steps)
	if s.entry.Variant != "" {
		s.Variants = append(s.Variants, s.entry.Variant)
	}
	s.Cards = s.placing.cards
	s.program.Scenarios = append(s.program.Scenarios, s.Scenario)
}

// ruledOut reports whether a script, or a position in it, says `not under` a variant that applies.
func (g *game) ruledOut(s *resolve.Scope, steps *syntax.Steps, seen map[*resolve.Entry]bool) (out bool) {
	for _, step := range steps.List {
		out = g.names.AnyApplies(step.NotUnder) || out
		if step.Given == nil {
			continue
		}
		for _, name := range step.Given.Positions {
			if e := s.Use(name.Text, resolve.Positions); e != nil && !seen[e] {
				seen[e] = true
				out = out || g.ruledOut(e.Scope, &e.Decl.Position.Steps, seen)
			}
		}
	}
	return out
}

func (s *script) looking() context { return s.purely("an expectation") }

func (s *script) steps(steps *syntax.Steps) {
	for _, step := range steps.List {
		s.suggestSteps(step)
		if step.Under != nil {
			s.under(step.Under)
			continue
		}
		switch isSetUp := s.setUp(step); {
		case isSetUp && len(s.Steps) > 0:
			s.errorf(step.Pos, "scenario", "the set-up comes before the first move or expectation; "+
				"to change the game later, write do { ... }")
		case isSetUp:
		case len(s.including) > 0:
			s.errorf(step.Pos, "scenario", "a position holds only set-up; moves and expectations go in the scenario")
		default:
			s.Steps = append(s.Steps, s.step(step))
		}
	}
}

func (s *script) under(under *syntax.Under) {
	for _, name := range under.Variants {
		s.Variants = append(s.Variants, name.Text)
	}
	if s.names.AnyApplies(under.Variants) {
		s.steps(&under.Steps)
	} else if under.Else != nil {
		s.steps(under.Else)
	}
}

// setUp checks a step that is part of the set-up, and reports whether it is.
func (s *script) setUp(step *syntax.Step) bool {
	switch p := s.program; {
	case step.Given != nil && step.Given.Block != nil:
		s.Given = append(s.Given, s.listing(step.Given.Block))
	case step.Given != nil:
		for _, name := range step.Given.Positions {
			s.position(name)
		}
	case step.Players != nil:
		s.Players = int(step.Players.Value)
		if s.Players < p.MinPlayers || s.Players > p.MaxPlayers {
			s.errorf(step.Pos, "scenario", "this game is for %d to %d players", p.MinPlayers, p.MaxPlayers)
		}
	case step.Decks != nil:
		s.Decks = s.decksNamed(s.scope, step.Decks)
	case step.Cases != nil && step.Cases != s.table:
		s.errorf(step.Pos, "scenario", "a scenario has at most one table of cases, directly in its own block")
	case step.NotUnder != nil, step.Cases != nil:
	case step.Seed != nil:
		s.Seed = uint64(step.Seed.Value)
	case step.Start != nil:
		s.Start = s.phase(s.scope, step.Start)
	default:
		return false
	}
	return true
}

// listing checks a block whose labels the later steps can use.
func (s *script) listing(block *syntax.Block) *typed.Block {
	known := len(s.placing.labels)
	body := s.block(block)
	for _, label := range s.placing.labels[known:] {
		s.context = s.with(label)
	}
	return body
}

func (s *script) position(name syntax.Name) {
	e := s.names.Lookup(s.scope, name, resolve.Positions)
	if e == nil {
		return
	}
	const maxPositions = 100
	s.positions++
	if s.positions > maxPositions {
		s.errorf(s.Pos, "limit", "this scenario includes more than %d positions", maxPositions)
		return
	}
	if slices.Contains(s.including, e) {
		s.errorf(name.Pos, "cycle", "the position '%s' includes itself", name.Text)
		return
	}
	outer := s.scope
	s.scope, s.including = e.Scope, append(s.including, e)
	s.steps(&e.Decl.Position.Steps)
	s.scope, s.including = outer, s.including[:len(s.including)-1]
}

func (s *script) step(written *syntax.Step) typed.Step {
	step := typed.Step{Site: typed.At(written.Pos)}
	switch {
	case written.ResolveAll:
		step.Kind = bc.StepResolve
	case written.PassUntil != nil:
		step.Kind, step.Test = bc.StepPassUntil, s.looking().condition(written.PassUntil)
	case written.Do != nil:
		step.Kind, step.Do = bc.StepDo, s.listing(written.Do)
	case written.Move != nil && s.isBare(&written.Move.Move, "concede"):
		step.Kind, step.Seat = bc.StepConcede, s.seat(written.Move.Seat)
	case written.Move != nil && s.isBare(&written.Move.Move, "cancel"):
		step.Kind, step.Seat = bc.StepCancel, s.seat(written.Move.Seat)
	case written.Move != nil:
		step.Kind, step.Seat, step.Answers = bc.StepMove, s.seat(written.Move.Seat), s.answers(&written.Move.Move)
	default:
		s.expectation(&step, written.Expect)
	}
	return step
}

func (s *script) expectation(step *typed.Step, expect *syntax.Expect) {
	switch {
	case expect.Error != nil:
		step.Kind, step.Text = bc.StepError, expect.Error.Text
	case expect.Invariants:
		step.Kind = bc.StepInvariants
	case expect.Legality != nil:
		legality := expect.Legality
		step.Kind, step.Seat, step.Answers = bc.StepCannot, s.seat(legality.Head.Seat), s.answers(&legality.Move)
		if legality.Head.Legal {
			step.Kind = bc.StepCan
		}
		if legality.Cites != nil {
			step.Refusal = s.refusal(legality)
		}
	case expect.Events != nil:
		phrases := expect.Events.Phrases
		step.Kind, step.Count = bc.StepEvents, int(expect.Events.Head.Count)
		for i := range phrases {
			step.Events = append(step.Events, s.expectedEvent(&phrases[i]))
		}
		if step.Count >= 0 && len(phrases) > 1 {
			s.errorf(phrases[1].Verb.Pos, "scenario", "only one event can be counted; write a line for each")
		}
	default:
		step.Kind, step.Test = bc.StepExpect, s.looking().condition(expect.Condition)
	}
}
