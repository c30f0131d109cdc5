// Package lower reduces a typed tree to the model, the few dozen operations that codegen knows.
// The tree has been checked, so nothing here reports an error.
//
// It first makes the tables: enums, kinds, zones, phases, cards and fields. Then it lowers the code
// of one declaration after another, each with a table of its own locals. On the way:
//
//   - A selector becomes a chain of filters, and a function such as sum a loop.
//   - self and you become two more arguments of each call.
//   - A quantified argument becomes a loop or a choice around its verb.
//   - A target moves out of its ability's body. That leaves a condition (one exists), a preparation
//     (choose it) and the effect (check it again, then go on).
//   - What a statement leaves behind becomes a closure: a definition of its own, whose objects keep
//     the locals that its code uses.
//   - A `gets` becomes one ability for each layer that it has a change in.
//
// Abilities, the definitions of items and effects, and hidden fields are numbered as they are met.
// Those numbers decide the order of options, which saves rely on. So the order of the passes in
// [Lower] is fixed, and inside a declaration code is lowered in the order of its text.
package lower

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

type pos = diag.Pos

// tables has what the whole game has been lowered to so far.
type tables struct {
	everyZone bc.Bits
	tree      *typed.Program
	out       *model.Program

	enums  map[*typed.Enum]int32
	hooks  map[*typed.Hook]int
	verbs  map[*typed.Func]int32 // from 1
	fields map[*typed.Field]*model.Field
	menus  map[*typed.Menu]*model.Menu
	funcs  map[*typed.Func]*model.Func
	params map[*typed.Local]*model.Local // of all functions

	texts     map[string]int64
	pools     map[*typed.Kind][]int64 // shared, since many cards may each pick from all the others
	onceFlags map[onceKey]*model.Field
	formulas  map[typed.Expr]*model.Field
	kindFlags map[*typed.Kind]*model.Field
	labels    []*model.Field // scenarios' names for cards, shared among scenarios
	lastLocal int
	forecasts forecasts
}

// Lower returns the model of a game that has no errors.
func Lower(tree *typed.Program) *model.Program { return lowerGame(tree).out }

func lowerGame(tree *typed.Program) *tables {
	t := &tables{
		tree: tree, out: newProgram(tree),
		enums: map[*typed.Enum]int32{}, hooks: map[*typed.Hook]int{}, verbs: map[*typed.Func]int32{},
		fields: map[*typed.Field]*model.Field{}, menus: map[*typed.Menu]*model.Menu{},
		funcs: map[*typed.Func]*model.Func{}, params: map[*typed.Local]*model.Local{},
		texts: map[string]int64{}, pools: map[*typed.Kind][]int64{},
		onceFlags: map[onceKey]*model.Field{}, kindFlags: map[*typed.Kind]*model.Field{},
		formulas: map[typed.Expr]*model.Field{},
	}
	t.declare()
	for _, policy := range tree.Policies {
		t.newCode().policy(policy)
	}
	for _, def := range tree.Defs {
		for ; def != nil; def = def.Original {
			t.def(def)
		}
	}
	for _, verb := range tree.Verbs {
		t.newCode().verb(verb)
	}
	t.lowerPhases()
	t.lowerMembers()
	t.lowerRules()
	t.lowerDecks()
	for _, scenario := range tree.Scenarios {
		t.out.Scenarios = append(t.out.Scenarios, t.scenario(scenario))
	}
	t.answerForecasts()
	return t
}

func (t *tables) lowerPhases() {
	core := &t.tree.Core
	for _, phase := range t.tree.Phases {
		l, lowered, at := t.newCode(), t.out.Phases[phase.ID], phase.Pos
		lowered.Func.Body = l.inline(at, model.Void, phase.Body)
		lowered.Begin = l.coreCall(core.Begin, at, phaseValue(at, phase))
		lowered.End = l.coreCall(core.End, at, phaseValue(at, phase))
	}
	l, at := t.newCode(), core.Game.Pos
	t.out.Core.Main = seq(at, l.coreCall(core.Run, at, phaseValue(at, core.Game)), l.coreCall(core.EndOnScore, at))
	t.out.Core.IsLooping = l.coreCall(core.IsLooping, at, constant(at, objectOf(core.Item.Mask), 0))
	t.out.Core.WatchState = t.function(core.WatchState)
	t.out.Core.ResolveUrgent = l.coreCall(core.ResolveUrgent, at)
}

// lowerMembers lowers the abilities of keywords, kinds and cards.
func (t *tables) lowerMembers() {
	for _, field := range t.tree.Fields {
		t.ownAbilities(field.Abilities)
	}
	for _, kind := range t.tree.Kinds {
		t.ownAbilities(kind.Abilities)
	}
	for _, card := range t.tree.Cards {
		t.ownAbilities(card.Abilities)
	}
}

func (t *tables) lowerRules() {
	for _, rule := range t.tree.Rules {
		t.ownAbilities(rule.Abilities)
		if rule.Test == nil {
			continue
		}
		l := t.newCode()
		t.out.StateRules = append(t.out.StateRules, &model.StateRule{
			Name: rule.Name, Rules: rule.Rules, Test: l.expr(rule.Test), Local: l.declare(rule.Selection),
			Body: l.inline(rule.Pos, model.Void, rule.Body),
		})
	}
	for _, strategy := range t.tree.Strategies {
		t.strategy(strategy)
	}
	for _, measure := range t.tree.Measures {
		t.out.Measures = append(t.out.Measures, t.def(measure))
	}
	for _, def := range t.tree.ShownDefs {
		t.out.ShownDefs = append(t.out.ShownDefs, t.def(def))
	}
	for _, invariant := range t.tree.Invariants {
		t.out.Invariants = append(t.out.Invariants, t.def(invariant))
	}
	for _, zone := range t.tree.Zones {
		if zone.Audience != nil {
			t.zone(zone).Audience = t.def(zone.Audience)
		}
	}
}

func (t *tables) lowerDecks() {
	for _, deck := range t.tree.Decks {
		l := t.newCode()
		f := &model.Func{Name: deck.Name.Text, Pos: deck.Pos, Rules: deck.Rules, Sort: model.Effect, Subject: -1}
		f.Params = []*model.Local{l.declare(deck.Player)}
		f.Body = l.block(deck.Body)
		t.out.Decks = append(t.out.Decks, &model.Deck{Name: deck.Name, About: deck.About, Func: f, Size: deck.Size})
	}
	t.out.DefaultDecks = t.deckIndexes(t.tree.DefaultDecks)
	for _, rule := range t.tree.DeckRules {
		t.out.DeckRules = append(t.out.DeckRules, &model.DeckRule{Message: rule.Message, Func: t.function(rule.Func)})
	}
}

func (t *tables) deckIndexes(decks []*typed.Deck) (indexes []int) {
	for _, deck := range decks {
		indexes = append(indexes, slices.Index(t.tree.Decks, deck))
	}
	return indexes
}
