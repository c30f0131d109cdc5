// Package lint warns of what is legal but probably wrong.
//
// A check is a value in a file of its own. It looks at the typed tree once for each choice of
// variants, and no check compares each card with each other. The checks share three views of the
// tree: package code has its routines and their effects, package approx what its values can be,
// and flow what can set off what. The source text serves only for ranges, fixes and comments.
package lint

import (
	"fmt"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Check is one kind of warning. It knows nothing of how it is run or reported.
type Check struct {
	Code string
	// Doc is its help, and its section of the manual: what it finds, and then its limits.
	Doc string
	Run func(*Pass)
}

// Checks are all the checks. Where two report one place, the earlier is shown.
var Checks = []Check{
	unplayable, impossibleDeck, neverCaused, oneOpponent, wrongZone, triggerLoop, replacementOrder, staleCard, secretBranch,
	endless, constantCondition, unreachable, uncheckedState, shadowed, unused, nameCollision, idleOverride, textNumber,
	textTerm, tagMismatch, untranslated, badIgnore,
}

// game is what the checks share under one choice of variants.
type game struct {
	*code.Game
	World  *approx.World
	Flow   *flow
	Source *Source

	recalled []*cardMemory
	texts    []textFindings // nil until a check asks for them
	// wrongTexts says of each text that has been compared, under any variant, whether it had a finding.
	wrongTexts map[typed.Site]bool
}

// Pass is one check's look at the game under one choice of variants.
type Pass struct {
	*game

	check    string
	warnings []*diag.Diagnostic
	cleared  clearances
	bit      uint32 // the check's, in those
}

// Warnf reports a place, unless the check clears it under some other variant. The caller can add to the result.
func (p *Pass) Warnf(pos diag.Pos, format string, args ...any) *diag.Diagnostic {
	warning := &diag.Diagnostic{Pos: pos, Warning: true, Code: p.check, Message: fmt.Sprintf(format, args...)}
	if isOwn(pos) {
		p.warnings = append(p.warnings, warning)
	}
	return warning
}

// Clear says that a place is right under these variants, and so has a reason to exist.
func (p *Pass) Clear(pos diag.Pos) { p.cleared[typed.At(pos)] |= p.bit }

// isCleared lets a check pass over a place that it has cleared under another variant.
func (p *Pass) isCleared(pos diag.Pos) bool { return p.cleared[typed.At(pos)]&p.bit != 0 }

// clearances has, for each place, a bit for each check that has cleared it.
type clearances map[typed.Site]uint32

// isOwn tells the game's files from the library's.
func isOwn(pos diag.Pos) bool { return pos.Filename != "" && !bc.InLibrary(pos.Filename) }

// Linter gathers the warnings for a game, one choice of variants at a time.
type Linter struct {
	source     *Source
	findings   []findings // by check
	cleared    clearances
	wrongTexts map[typed.Site]bool
}

type findings struct {
	reported, elsewhere []*diag.Diagnostic
}

// New starts with no warnings.
func New(source *Source) *Linter {
	return &Linter{source: source, findings: make([]findings, len(Checks)), cleared: clearances{}, wrongTexts: map[typed.Site]bool{}}
}

// Report applies every check under a choice of variants that was asked for.
// The memory may be nil.
func (l *Linter) Report(program *typed.Program, memory *Memory) {
	l.run(program, memory, func(f *findings, warnings []*diag.Diagnostic) { f.reported = append(f.reported, warnings...) })
}

// Consider looks at another choice. That reports nothing, but what it needs is not unused.
func (l *Linter) Consider(program *typed.Program) {
	l.run(program, nil, func(f *findings, warnings []*diag.Diagnostic) { f.elsewhere = append(f.elsewhere, warnings...) })
}

func (l *Linter) run(program *typed.Program, memory *Memory, keep func(*findings, []*diag.Diagnostic)) {
	g := &game{Game: code.NewGame(program), Source: l.source, wrongTexts: l.wrongTexts}
	g.World, g.Flow = approx.NewWorld(g.Game), newFlow(g.Game)
	g.recalled = memory.recall(program.Cards, g.World)
	for i, check := range Checks {
		if check.Run != nil {
			pass := &Pass{game: g, check: check.Code, cleared: l.cleared, bit: 1 << i}
			check.Run(pass)
			keep(&l.findings[i], pass.warnings)
		}
	}
}

// Finish adds the warnings that no variant has cleared and no comment silences.
func (l *Linter) Finish(found *diag.List) {
	ignores := readIgnores(l.source, found)
	for i, f := range l.findings {
		isCleared := func(d *diag.Diagnostic) bool { return l.cleared[typed.At(d.Pos)]&(1<<i) != 0 }
		warnings := slices.DeleteFunc(f.reported, isCleared)
		silenced := ignores.apply(slices.Concat(warnings, slices.DeleteFunc(f.elsewhere, isCleared)), l.source.Real)
		for _, warning := range warnings {
			if !silenced[warning.Pos] {
				silenced[warning.Pos] = true // another variant may have given it too
				found.Add(l.source.withEnd(*warning))
			}
		}
	}
	ignores.reportIdle(found)
}
