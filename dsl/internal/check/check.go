// Package check resolves names and types, and turns syntax trees into a model.
//
// It works in three passes. The first lists the declarations under their names and applies
// variants, overrides and removals, so that no later step cares about the order of files.
// The second builds what has no code: enums, kinds, zones and stats. The third checks code.
// Functions are checked when first needed, which lets their result types be inferred.
//
// An error never ends a pass. Its expression gets the invalid type, which fits everywhere,
// so each mistake is reported once and the rest of the game is still checked.
package check

import (
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Input is a game's parsed files.
type Input struct {
	Library, Files []*syntax.File
	// Variants are those to apply, with every variant after the ones it requires.
	Variants []string

	index *Index
}

type checker struct {
	program *model.Program
	errs    *diag.List
	input   Input

	prelude, library, user *scope
	entries                []*entry
	unnamed                []*entry // declarations that add to others, or that nothing refers to
	spoilt                 map[string]bool
	rules                  map[string]bool
	variants               map[string]bool // all that are declared; true if applied

	kinds         coreKinds
	kindParts     map[*model.Kind][]part
	kindDefaults  map[*model.Kind]map[*model.Field][]int64
	cards         map[string][]cardName // by folded name
	generated     []generated
	pools         map[*model.Kind][]int64 // shared, since many cards may each pick from all the others
	texts         map[string]int64
	onceFlags     map[onceKey]*model.Field
	attached      map[*model.Phase]*attachments
	optionLabels  map[string]bool // every label that an option can have
	abilityLabels map[string]bool
	labelled      int            // how many abilities those cover
	labels        []*model.Field // scenarios' names for cards, shared among scenarios
	playZones     uint64

	parts      int // see grow
	locals     int
	needed     map[*model.Local]bool // the hidden self and you that code really reads
	handovers  []handover
	expanding  []*entry // the verbs with selectors that are being written out
	expansions int
	depth      int
	closures   []closure

	index   *Index                        // nil unless an editor is asking
	origins map[*model.Local]*syntax.Name // only with an index
}

// Check returns the model of a game. It is whole only if no errors were added to errs.
func Check(input Input, errs *diag.List) *model.Program {
	c := &checker{
		program: &model.Program{
			Enums: make([]bc.EnumInfo, 1), Phases: make([]*model.Phase, 1), Texts: []string{""},
			Definitions: make([]*model.Definition, 1), Abilities: make([]*model.Ability, 1),
		},
		errs: errs, input: input, index: input.index,
		spoilt: map[string]bool{}, rules: map[string]bool{}, variants: map[string]bool{},
		kindParts: map[*model.Kind][]part{}, kindDefaults: map[*model.Kind]map[*model.Field][]int64{},
		cards: map[string][]cardName{}, pools: map[*model.Kind][]int64{}, texts: map[string]int64{},
		onceFlags: map[onceKey]*model.Field{}, attached: map[*model.Phase]*attachments{},
		optionLabels: map[string]bool{labelYes: true, labelNo: true, labelDone: true, labelNone: true}, needed: map[*model.Local]bool{},
		abilityLabels: map[string]bool{},
	}
	withinLimits(
		c.collect, c.keepLastRules, c.startIndex,
		c.declareGame, c.declareEnums, c.declareKinds, c.declareZones, c.declarePhases, c.declareCards,
		c.declareFields, c.declareVerbs, c.bindCore, c.declarePolicies,
		c.checkFuncs, c.checkAudiences, c.checkPhases, c.checkCards, c.checkRules, c.checkDecks, c.checkScenarios, c.checkLayout,
		c.checkHandovers, c.captureLocals, c.listDeclared, c.finishIndex,
	)
	return c.program
}

func (c *checker) errorf(pos diag.Pos, code, format string, args ...any) {
	c.errs.Errorf(pos, code, format, args...)
}

func (c *checker) newLocal(name string, t model.Type) *model.Local {
	c.locals++
	return &model.Local{ID: c.locals, Name: name, Type: t}
}

func (c *checker) text(s string) int64 {
	if s != "" && c.texts[s] == 0 {
		c.texts[s] = int64(len(c.program.Texts))
		c.program.Texts = append(c.program.Texts, s)
	}
	return c.texts[s]
}

func nameOf(name string, aliases []syntax.Alias) bc.Name {
	result := bc.Name{Text: name}
	for _, alias := range aliases {
		language := ""
		if alias.Language != nil {
			language = alias.Language.Text
		}
		result.Aliases = append(result.Aliases, bc.Alias{Language: language, Text: alias.Text.Text})
	}
	return result
}

// spaced writes a declared name as people would.
func spaced(name string) string { return strings.ReplaceAll(name, "_", " ") }
