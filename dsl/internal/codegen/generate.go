// Package codegen turns a model into bytecode.
//
// It compiles the whole game at once, and that is where its speed comes from: an event that
// nothing listens to is only its body, a card that nothing names has no code, small
// functions are inlined, selectors become set algebra over masks, and a write marks as dirty
// only the state rules that read it. For the reference mode it does none of that.
package codegen

import (
	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
	"slices"
	"strings"
)

type generator struct {
	model  *model.Program
	live   model.Live
	out    *bc.Program
	layout *bc.Layout
	errs   *diag.List
	start  diag.Pos

	constants     map[int64]bc.Addr
	longConstants map[string]bc.Addr
	constantAt    map[bc.Addr]int64
	storage       map[*model.Field]storage
	printed       int32 // words in a definition
	itemWords     int32 // of variables in an item's row, before what it keeps
	masks         []mask
	maskAt        map[maskKey]bc.Addr
	unions        map[*model.Zone]bc.Addr
	poolTables    map[*int64][]int64 // by a pool's TableID: none, and then its cards
	readers       readers
	room          bc.Capacity          // the least
	moves         map[*model.Func]bool // the verbs that can move a card
	performs      map[*model.Func]bool // and those that can resolve an item
	givens        givens

	events       map[*model.Func]int32
	urgent       map[*model.Func]bool // events with a trigger that resolves at once
	costlyShared []*model.Ability     // the abilities of kinds and keywords that have costs
	histories    []history
	functions    []*function // by FuncID
	banks        []bank
	assemblers   [2]assembler // with and without the code of the log
	compiled     map[specialisation]bc.FuncID
	sizes        map[*model.Func]int
	requiring    map[*model.Func]bool // the verbs whose requirements are being written out
	anyPhase     bc.FuncID            // runs the phase that is its argument
	stateCheck   bc.FuncID
	lapses       bool // some effect lasts while a condition holds
	reusesSlots  bool // objects come and go during play
	countsPlays  bool // the ruleset says itself when a card is played
	// testing is set while scenarios compile: they must not add to a game's state.
	testing bool
}

// Generate compiles a model that has no errors. It can still find that a limit is passed.
func Generate(program *model.Program, build bc.Build, errs *diag.List) *bc.Program {
	g := translate(program, build, errs)
	if g == nil {
		return nil
	}
	if g.link(); errs.Len() > 0 {
		return nil
	}
	return g.out
}

// CheckLimits finds the errors that Generate would, in half its time.
func CheckLimits(program *model.Program, errs *diag.List) { translate(program, bc.Build{}, errs) }

// translate writes and places every function. It returns nil after errors.
func translate(program *model.Program, build bc.Build, errs *diag.List) *generator {
	live := program.LiveInPlay()
	out := &bc.Program{
		Title: program.Title, MinPlayers: program.MinPlayers, MaxPlayers: program.MaxPlayers, DefaultPlayers: program.DefaultPlayers,
		Reference: build.Reference, KindSets: []bc.Bits{""}, Phrases: program.Phrases,
		Enums: program.Enums, Texts: program.Texts, Board: program.Board, ControlDerived: live.ControlDerived, Rules: program.Rules, DefaultDecks: program.DefaultDecks,
	}
	out.ScoreUp = scoreLine(out.Phrases.Make(bc.Message("{player}'s score goes up by {n}, to {score}")))
	out.ScoreDown = scoreLine(out.Phrases.Make(bc.Message("{player}'s score goes down by {n}, to {score}")))
	g := &generator{
		model: program, live: live, out: out, layout: &out.Layout, errs: errs, start: program.Core.Main.Pos, room: build.Capacity,
		longConstants: map[string]bc.Addr{}, moves: map[*model.Func]bool{}, performs: map[*model.Func]bool{},
		constants: map[int64]bc.Addr{0: 0}, constantAt: map[bc.Addr]int64{0: 0}, storage: map[*model.Field]storage{},
		maskAt: map[maskKey]bc.Addr{}, unions: map[*model.Zone]bc.Addr{}, poolTables: map[*int64][]int64{},
		events: map[*model.Func]int32{}, urgent: map[*model.Func]bool{}, functions: make([]*function, 1),
		compiled: map[specialisation]bc.FuncID{}, sizes: map[*model.Func]int{}, requiring: map[*model.Func]bool{},
	}
	for fn := range g.live.Callers {
		g.countsPlays = g.countsPlays || fn.Body.Has(func(n *model.Node) bool { return is(n, bc.CountPlayed) })
	}
	for _, pass := range []func(){
		g.size, g.layOutZones, g.layOutFields, g.findGivens, g.findReaders, g.findEagerZones, g.indexListeners,
		g.compileGame, g.compileAbilities, g.compileScenarios, g.compileExplanations, g.describeFields, g.describeDefinitions, g.describeZones, g.placeRegisters,
	} {
		if pass(); errs.Len() > 0 {
			return nil
		}
	}
	return g
}

func (g *generator) compileGame() {
	g.out.Main = g.function("game", g.start, nil, model.Void, func(f *function, _ bc.Addr) { f.statement(g.model.Core.Main) })
	g.out.Evaluation, g.out.StateRules = g.entryPoint(g.model.Core.Evaluation), []bc.StateRule{{}}
	for _, rule := range g.model.StateRules {
		g.out.StateRules = append(g.out.StateRules, bc.StateRule{Name: rule.Name, Rules: rule.Rules})
	}
	for _, phase := range g.model.Phases {
		name := bc.Name{}
		if phase != nil {
			name = phase.Name
		}
		g.out.Phases = append(g.out.Phases, name)
	}
	for _, zone := range g.model.Zones[1:] {
		zone.SeenBy = g.entryPoint(zone.Audience)
	}
	for _, deck := range g.model.Decks {
		brought := strings.HasSuffix(deck.Func.Pos.Filename, bc.DeckListSuffix)
		g.out.Decks = append(g.out.Decks, bc.Deck{Name: deck.Name, About: deck.About, Func: g.entryPoint(deck.Func), Brought: brought})
	}
	for _, rule := range g.model.DeckRules {
		g.out.DeckRules = append(g.out.DeckRules, bc.DeckRule{Message: rule.Message, Rules: rule.Func.Rules, Func: g.entryPoint(rule.Func)})
	}
	for _, measure := range g.model.Measures {
		g.out.Measures = append(g.out.Measures, bc.Measure{Name: measure.Name, Func: g.entryPoint(measure)})
	}
	defs := g.model.Preferences
	for _, strategy := range g.model.Strategies {
		strategy.Preferences = slices.Clone(strategy.Preferences)
		for i := range strategy.Preferences {
			p := &strategy.Preferences[i]
			p.Test, p.Rank, defs = g.entryPoint(defs[0]), g.entryPoint(defs[1]), defs[2:]
		}
		g.out.Strategies = append(g.out.Strategies, strategy)
	}
	for _, f := range g.model.ShownDefs {
		def := bc.ShownDef{Name: f.Name, Kinds: f.Params[0].Type.Kinds, Type: f.Result.Type, Func: g.entryPoint(f)}
		g.out.Board.Defs = append(g.out.Board.Defs, def)
	}
	for _, f := range g.model.Invariants {
		g.out.Invariants = append(g.out.Invariants, bc.Invariant{Name: f.Name, Site: diag.Site(f.Pos), Func: g.entryPoint(f)})
	}
	g.out.GiveNotice = g.entryPoint(forNobody(g.model.Core.GiveNotice))
	g.out.Withdraw = g.entryPoint(forNobody(g.model.Core.Withdraw))
	g.out.Reprint = g.entryPoint(g.model.Reprint)
	for _, param := range g.model.Params {
		operand := bc.Operand{Addr: g.storage[param.Field].addr, Type: param.Field.Type.Type}
		g.out.Params = append(g.out.Params, bc.Param{Name: param.Field.Name.Text, Operand: operand, Min: param.Min, Max: param.Max})
	}
	for i, verb := range g.model.Verbs {
		if event := &g.out.Events[i+1]; event.Replace != 0 {
			event.Skip, event.Chooser = g.entryPoint(verb.Skip), g.entryPoint(verb.Chooser)
		}
	}
}

// entryPoint compiles a function that the runtime calls, and which takes no self or you.
func (g *generator) entryPoint(fn *model.Func) bc.FuncID {
	if fn == nil {
		return 0
	}
	id := g.function(fn.Name, fn.Pos, fn.Params, fn.Result, func(f *function, result bc.Addr) { f.into(fn.Body, result) })
	g.functions[id].indirect = true
	return id
}

// forNobody is a function that does an effect of one parameter, with no self or you.
func forNobody(effect *model.Func) *model.Func {
	param, nobody := effect.Params[0], &model.Node{Op: model.Const, Type: model.Player}
	args := []*model.Node{{Op: model.LocalRef, Type: param.Type, Local: param}, nobody, nobody}
	body := &model.Node{Op: model.Do, Pos: effect.Pos, Func: effect, Args: args}
	return &model.Func{Name: effect.Name, Pos: effect.Pos, Params: effect.Params, Result: effect.Result, Body: body}
}

func (g *generator) compileScenarios() {
	g.testing = true
	for _, s := range g.model.Scenarios {
		g.compileScenario(s)
		g.out.Scenarios = append(g.out.Scenarios, s.Scenario)
	}
}

func (g *generator) compileScenario(s *model.Scenario) {
	compile := func(id *bc.FuncID) {
		if *id != 0 {
			*id = g.entryPoint(s.Funcs[*id-1])
		}
	}
	probes := func(probes []bc.Probe) {
		for i := range probes {
			compile(&probes[i].Func)
		}
	}
	for i := range s.Given {
		compile(&s.Given[i])
	}
	for i := range s.Steps {
		step := &s.Steps[i]
		compile(&step.Func)
		probes(step.Sides)
		for j := range step.Answers {
			compile(&step.Answers[j].Value.Func)
		}
		for _, event := range step.Events {
			probes(event.Args)
		}
	}
}
