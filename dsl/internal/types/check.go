// Package types checks a game, and builds its typed tree. With package resolve, it finds every
// mistake that a source can have, short of a game that is too large for the machine.
//
// It works in three passes. The first, by a declarer, builds what has no code: enums, kinds, zones,
// phases, cards' names, stats, and the signatures of defs and verbs. The second checks the code of
// one declaration after another. The third checks what only the whole game shows: which functions
// need a self or a you that some caller lacks, and which requirements depend on themselves.
//
// Code is checked from the outside in, with a hint of the type that its place expects. The hint
// only settles what a name or a literal means; the type is then built from the inside out, and
// converted to what is wanted. Constants are folded on the way, which is how printed stats get
// their values. All that is known at a place is in a context, which is passed by value: the local
// names with the kinds that tests have shown them to have, whether the game may change there, and
// where targets are collected. What declarations share is in the game, and code only adds to it.
//
// A declaration needs no more of another than its signature, with two exceptions. A const, a def
// and an action's options are checked when first needed, so that their types can be inferred. And
// some code is checked anew at each use, with the types and the self and you of that place: a verb
// that takes a selector, a default, a trigger class and a position. A budget bounds the work that
// a short text can cause in that way.
//
// An error never ends a pass. Its expression gets the invalid type, which fits everywhere, so each
// mistake is reported once and the rest of the game is still checked.
package types

import (
	"fmt"
	"sync"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

type pos = diag.Pos

// game is what the checks of all declarations share.
type game struct {
	program *typed.Program
	core    *typed.Core
	names   *resolve.Names
	errs    *diag.List
	index   *resolve.Index // nil unless an editor is asking

	objects     map[*resolve.Entry]*object
	budget      budget
	handovers   handovers
	labels      labels
	scratch     syntax.Scratch
	gainable    func() bc.Bits // the kinds that some `gets` may give
	asksOfGains int            // how often that has been called

	recall       *recall // nil without a Memory
	dependencies int     // see dependOn

	// translates says that some language is declared or wanted. Only then are texts noted.
	translates bool
	texts      map[string]notedText
}

// Check returns the typed tree of a game. It is whole only if no errors were added to errs.
// The memory may be nil.
func Check(input resolve.Input, errs *diag.List, memory *Memory) *typed.Program {
	g := newGame(input, errs, nil)
	g.recall = memory.recall()
	g.check(input)
	if memory != nil {
		*memory = g.recall.next
	}
	return g.program
}

// Index checks a game for what it adds to an index.
func Index(input resolve.Input, index *resolve.Index) {
	newGame(input, &diag.List{}, index).check(input)
}

// Suggest checks a game that has a stand-in in one file. It reports whether the check came to it.
func Suggest(input resolve.Input, file string) (found []resolve.Suggestion, reached bool) {
	index := resolve.NewCompletion(file)
	Index(input, index)
	return index.Suggestions()
}

func newGame(input resolve.Input, errs *diag.List, index *resolve.Index) *game {
	names := resolve.Resolve(input, errs, index)
	program := &typed.Program{Rulebook: names.Rulebook, Phrases: usualLabels(), Readings: map[any]string{}}
	g := &game{
		program: program, core: &program.Core, names: names, errs: errs, index: index,
		objects: map[*resolve.Entry]*object{}, budget: budget{parts: -input.Allowance, errs: errs}, labels: newLabels(),
		translates: len(input.Reading) > 0 || len(names.LanguageBlocks()) > 0, texts: map[string]notedText{},
	}
	gainable := sync.OnceValue(func() bc.Bits { return g.findGainable(input) })
	g.gainable = func() bc.Bits {
		g.asksOfGains++
		g.dependOn(gainable())
		return gainable()
	}
	if index != nil {
		index.TypeOf = func(e *resolve.Entry) string { return g.typeInWords(g.of(e).valueType()) }
	}
	return g
}

func (g *game) check(input resolve.Input) {
	program, errs := g.program, g.errs
	withinBudget(func() {
		owners := declare(g)
		g.checkPolicies()
		g.checkFuncs()
		g.checkAudiences()
		g.checkPhases()
		g.checkMembers(input, owners)
		g.checkRules()
		g.checkStrategies()
		g.checkDecks()
		g.checkLayout()
		g.checkReadings()
		g.checkLanguages(input, owners.cards)
		g.checkScenarios()
		g.handovers.check(errs)
		checkCycles(program, errs)
		g.checkSight()
		listDeclared(program, g.names)
		g.finishIndex()
		program.Size.Rules = input.Allowance + g.budget.parts - g.budget.inEntries
		program.Size.LargestEntry = g.budget.largestEntry
	})
}

func (g *game) errorf(at pos, code, format string, args ...any) {
	g.errs.Errorf(at, code, format, args...)
}

// fail reports an error, and returns what stands for the code that has it.
func (g *game) fail(at pos, code, format string, args ...any) typed.Expr {
	g.errorf(at, code, format, args...)
	return bad(at)
}

func (g *game) describe(t typed.Type) string { return g.program.Describe(t) }

// aKind names some kinds, with an article.
func (g *game) aKind(kinds bc.Bits) string { return typed.Article(g.program.KindNames(kinds)) }

func plural(n int, noun string) string {
	if n == 1 {
		return "1 " + noun
	}
	return fmt.Sprintf("%d %ss", n, noun)
}
