// Package lint warns of what is legal but probably wrong.
//
// A check is a value in a file of its own. It looks at the game once for each choice of
// variants, and no check compares each card with each other.
package lint

import (
	"fmt"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/model"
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
	unplayable, impossibleDeck, neverCaused, wrongZone, triggerLoop, replacementOrder, staleCard, secretBranch,
	endless, constantCondition, unreachable, uncheckedState, shadowed, unused, nameCollision, idleOverride, textNumber, tagMismatch,
	badIgnore,
}

// game is what the checks share under one choice of variants.
type game struct {
	Program  *model.Program
	Live     model.Live
	Routines []*model.Routine
	World    *approx.World
	Flow     *flow
	Source   *Source
}

// Pass is one check's look at the game under one choice of variants.
type Pass struct {
	*game

	code     string
	warnings []*diag.Diagnostic
	cleared  map[diag.Pos]bool
}

// Warnf reports a place, unless the check clears it under some other variant. The caller can add to the result.
func (p *Pass) Warnf(pos diag.Pos, format string, args ...any) *diag.Diagnostic {
	warning := &diag.Diagnostic{Pos: pos, Warning: true, Code: p.code, Message: fmt.Sprintf(format, args...)}
	if isOwn(pos) {
		p.warnings = append(p.warnings, warning)
	}
	return warning
}

// Clear says that a place is right under these variants, and so has a reason to exist.
func (p *Pass) Clear(pos diag.Pos) { p.cleared[pos] = true }

// isOwn tells the game's files from the library's.
func isOwn(pos diag.Pos) bool { return pos.Filename != "" && !bc.InLibrary(pos.Filename) }

// Run applies every check to a game under some choices of variants. The other choices report
// nothing, but what they need is not unused.
func Run(source *Source, chosen, others []*model.Program, found *diag.List) {
	cleared := make([]map[diag.Pos]bool, len(Checks))
	reported, elsewhere := make([][]*diag.Diagnostic, len(Checks)), make([][]*diag.Diagnostic, len(Checks))
	for i, program := range slices.Concat(chosen, others) {
		g := &game{Program: program, Live: program.Live(false), Source: source}
		g.Routines = program.Routines(g.Live)
		g.World, g.Flow = approx.NewWorld(program, g.Routines), newFlow(program, g.Routines)
		for c, check := range Checks {
			if i == 0 {
				cleared[c] = map[diag.Pos]bool{}
			}
			pass := &Pass{game: g, code: check.Code, cleared: cleared[c]}
			if check.Run != nil {
				check.Run(pass)
			}
			if i < len(chosen) {
				reported[c] = append(reported[c], pass.warnings...)
			} else {
				elsewhere[c] = append(elsewhere[c], pass.warnings...)
			}
		}
	}
	ignores := readIgnores(source, found)
	for c := range Checks {
		isCleared := func(d *diag.Diagnostic) bool { return cleared[c][d.Pos] }
		warnings := slices.DeleteFunc(reported[c], isCleared)
		silenced := ignores.apply(slices.Concat(warnings, slices.DeleteFunc(elsewhere[c], isCleared)))
		for _, warning := range warnings {
			if !silenced[warning.Pos] {
				found.Add(source.withEnd(*warning))
			}
		}
	}
	ignores.reportIdle(found)
}
