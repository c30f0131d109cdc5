package check

import (
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// maxCites keeps a scenario about few enough rules that a failure points at one.
const maxCites = 6

// script builds one scenario.
type script struct {
	context
	*model.Scenario
	table     *syntax.Cases
	positions int
	including []*entry // the positions being read
}

func (c *checker) checkScenarios() {
	for _, e := range c.all(nsScenario) {
		steps := &e.decl.Scenario.Steps
		if c.farFromCursor(e.at.Pos) || c.ruledOut(e.scope, steps, map[*entry]bool{}) {
			continue
		}
		if i := slices.IndexFunc(steps.List, func(s *syntax.Step) bool { return s.Cases != nil }); i >= 0 {
			c.checkCases(e, steps.List[i].Cases)
		} else {
			c.newScript(e).finish()
		}
	}
}

func (c *checker) checkCases(e *entry, table *syntax.Cases) {
	if len(table.Rows) == 0 {
		c.errorf(table.Names[0].Pos, "scenario", "this table has no rows, so nothing would be tested")
	}
	for _, row := range table.Rows {
		if len(row.Values) != len(table.Names) {
			c.errorf(row.Values[0].Pos, "scenario", "this row needs %s, one for each name", plural(len(table.Names), "value"))
			continue
		}
		s := c.newScript(e)
		var shown []string
		for i, name := range table.Names {
			s.context = s.withName(name, s.looking().expr(&row.Values[i], model.Void))
			shown = append(shown, row.Values[i].String())
		}
		s.Name, s.table = s.Name+" ("+strings.Join(shown, ", ")+")", table
		s.finish()
	}
}

func (c *checker) newScript(e *entry) *script {
	s := c.blankScript(e)
	for i, cite := range e.decl.Scenario.Cites {
		if c.citation(cite); i == maxCites {
			c.errorf(cite.Pos, "limit", "a scenario cites at most %d rules; split it", maxCites)
		}
		s.Cites = append(s.Cites, cite.Text)
	}
	return s
}

func (c *checker) blankScript(e *entry) *script {
	s := &script{context: c.contextOf(e), Scenario: &model.Scenario{}}
	s.Name, s.Site, s.Players, s.placing = e.name, diag.Site(e.at.Pos), c.program.DefaultPlayers, &placing{}
	for seat := range c.program.MaxPlayers {
		s.context = s.with("p"+strconv.Itoa(seat+1), constant(e.at.Pos, model.Player, int64(seat+1)))
	}
	return s
}

func (s *script) finish() {
	if s.steps(&s.entry.decl.Scenario.Steps); s.entry.variant != "" {
		s.Variants = append(s.Variants, s.entry.variant)
	}
	s.Cards = s.placing.cards
	s.program.Scenarios = append(s.program.Scenarios, s.Scenario)
}

// ruledOut reports whether a script, or a position in it, says `not under` a variant that applies.
func (c *checker) ruledOut(s *scope, steps *syntax.Steps, seen map[*entry]bool) (out bool) {
	for _, step := range steps.List {
		out = c.anyApplies(step.NotUnder) || out
		if step.Given == nil {
			continue
		}
		for _, name := range step.Given.Positions {
			if e := s.use(name.Text, nsPosition); e != nil && !seen[e] {
				seen[e] = true
				out = out || c.ruledOut(e.scope, &e.decl.Position.Steps, seen)
			}
		}
	}
	return out
}

func (c *checker) anyApplies(variants []syntax.Name) (applies bool) {
	for _, name := range variants {
		active, declared := c.variants[name.Text]
		if c.noteWordUse(name, wordVariant, nil); !declared {
			c.unknown(name, wordVariant, slices.Collect(maps.Keys(c.variants)), "")
		}
		applies = applies || active
	}
	return applies
}

func (s *script) function(body *model.Node) bc.Probe {
	s.Funcs = append(s.Funcs, &model.Func{Name: s.Name, Pos: body.Pos, Sort: model.Effect, Result: body.Type, Body: body, Subject: -1})
	return bc.Probe{Func: bc.FuncID(len(s.Funcs)), Type: body.Type.Type}
}

func (s *script) looking() context { return s.purely("an expectation") }

func (s *script) steps(steps *syntax.Steps) {
	for _, step := range steps.List {
		if s.suggestSteps(step); step.Under != nil {
			s.under(step.Under)
		} else if !s.setUp(step) {
			if len(s.including) > 0 {
				s.errorf(step.Pos, "scenario", "a position holds only set-up; moves and expectations go in the scenario")
				continue
			}
			s.Steps = append(s.Steps, s.step(step))
		} else if len(s.Steps) > 0 {
			s.errorf(step.Pos, "scenario", "the set-up comes before the first move or expectation; to change the game later, write do { ... }")
		}
	}
}

func (s *script) under(under *syntax.Under) {
	for _, name := range under.Variants {
		s.Variants = append(s.Variants, name.Text)
	}
	if s.anyApplies(under.Variants) {
		s.steps(&under.Steps)
	} else if under.Else != nil {
		s.steps(under.Else)
	}
}

// setUp reports whether a step is part of the set-up.
func (s *script) setUp(step *syntax.Step) bool {
	switch {
	case step.Given != nil && step.Given.Block != nil:
		s.Given = append(s.Given, s.listing(step.Given.Block))
	case step.Given != nil:
		for _, name := range step.Given.Positions {
			s.position(name)
		}
	case step.Players != nil:
		if s.Players = int(step.Players.Value); s.Players < s.program.MinPlayers || s.Players > s.program.MaxPlayers {
			s.errorf(step.Pos, "scenario", "this game is for %d to %d players", s.program.MinPlayers, s.program.MaxPlayers)
		}
	case step.Decks != nil:
		s.Decks = s.deckIndexes(s.scope, step.Decks)
	case step.Cases != nil && step.Cases != s.table:
		s.errorf(step.Pos, "scenario", "a scenario has at most one table of cases, directly in its own block")
	case step.NotUnder != nil, step.Cases != nil:
	case step.Seed != nil:
		s.Seed = uint64(step.Seed.Value)
	case step.Start != nil:
		if phase := s.phase(s.scope, step.Start); phase != nil {
			s.Start = phase.ID
		}
	default:
		return false
	}
	return true
}

// listing checks a block whose labels the later steps can use.
func (s *script) listing(block *syntax.Block) bc.FuncID {
	known := len(s.placing.labels)
	body := s.block(block)
	for _, label := range s.placing.labels[known:] {
		s.context = s.withOrigin(label.name, label.origin, label.value)
	}
	return s.function(body).Func
}

func (s *script) position(name syntax.Name) {
	e := s.resolve(s.scope, name, nsPosition)
	if e == nil {
		return
	}
	const maxPositions = 100
	if s.positions++; s.positions > maxPositions {
		s.errorf(s.entry.at.Pos, "limit", "this scenario includes more than %d positions", maxPositions)
		return
	}
	if slices.Contains(s.including, e) {
		s.errorf(name.Pos, "cycle", "the position '%s' includes itself", name.Text)
		return
	}
	outer := s.scope
	s.scope, s.including = e.scope, append(s.including, e)
	s.steps(&e.decl.Position.Steps)
	s.scope, s.including = outer, s.including[:len(s.including)-1]
}

func (s *script) step(written *syntax.Step) bc.Step {
	step := bc.Step{Site: diag.Site(written.Pos)}
	switch expect := written.Expect; {
	case written.ResolveAll:
		step.Kind = bc.StepResolve
	case written.PassUntil != nil:
		step.Kind, step.Func = bc.StepPassUntil, s.function(s.looking().condition(written.PassUntil)).Func
	case written.Do != nil:
		step.Kind, step.Func = bc.StepDo, s.listing(written.Do)
	case written.Move != nil && s.cancels(&written.Move.Move):
		step.Kind, step.Seat = bc.StepCancel, s.seat(written.Move.Seat)
	case written.Move != nil:
		step.Kind, step.Seat, step.Answers = bc.StepMove, s.seat(written.Move.Seat), s.answers(&written.Move.Move)
	case expect.Error != nil:
		step.Kind, step.Text = bc.StepError, expect.Error.Text
	case expect.Invariants:
		step.Kind = bc.StepInvariants
	case expect.Legality != nil:
		if step.Kind = bc.StepCannot; expect.Legality.Head.Legal {
			step.Kind = bc.StepCan
		}
		step.Seat, step.Answers = s.seat(expect.Legality.Head.Seat), s.answers(&expect.Legality.Move)
		if expect.Legality.Cites != nil {
			step.Func = s.function(s.refusal(expect.Legality, step.Seat)).Func
		}
	case expect.Events != nil:
		step.Kind, step.Count = bc.StepEvents, int(expect.Events.Head.Count)
		for i := range expect.Events.Phrases {
			step.Events = append(step.Events, s.eventPattern(&expect.Events.Phrases[i]))
		}
		if step.Count >= 0 && len(step.Events) > 1 {
			s.errorf(expect.Events.Phrases[1].Verb.Pos, "scenario", "only one event can be counted; write a line for each")
		}
	default:
		test := s.looking().condition(expect.Condition)
		step.Kind, step.Func = bc.StepExpect, s.function(test).Func
		if test.Op == model.Not {
			test = test.Args[0]
		}
		if test.Op == model.Eq || test.Op == model.Lt || test.Op == model.Le {
			step.Sides = []bc.Probe{s.function(test.Args[0]), s.function(test.Args[1])}
		}
	}
	return step
}
