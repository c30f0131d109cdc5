// Package lint warns of what is legal but probably wrong.
package lint

import (
	"fmt"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/internal/bytecode"
)

// Check is one kind of warning. It knows nothing of how it is run or reported.
type Check struct {
	Code string
	Run  func(*Pass)
}

// Checks are all the checks.
var Checks = []Check{unused, neverCaused, tagMismatch}

// Pass is one check's look at the game under one choice of variants.
type Pass struct {
	Program *model.Program
	Live    model.Live

	code     string
	warnings *[]diag.Diagnostic
	cleared  map[diag.Pos]bool
}

// Warnf reports a place, unless the check clears it under some other variant.
func (p *Pass) Warnf(pos diag.Pos, format string, args ...any) {
	if !bytecode.InLibrary(pos.Filename) {
		*p.warnings = append(*p.warnings, diag.Diagnostic{Pos: pos, Warning: true, Code: p.code, Message: fmt.Sprintf(format, args...)})
	}
}

// Clear says that a place is right under these variants, and so has a reason to exist.
func (p *Pass) Clear(pos diag.Pos) { p.cleared[pos] = true }

// Run applies every check to a game under some choices of variants. The other choices can only
// clear a place: what they need is not unused.
func Run(chosen, others []*model.Program, found *diag.List) {
	programs := slices.Concat(chosen, others)
	var lives []model.Live
	for _, program := range programs {
		lives = append(lives, program.Live(false))
	}
	for _, check := range Checks {
		var warnings []diag.Diagnostic
		cleared := map[diag.Pos]bool{}
		for i, program := range programs {
			pass := &Pass{Program: program, Live: lives[i], code: check.Code, warnings: &warnings, cleared: cleared}
			if i >= len(chosen) {
				pass.warnings = new([]diag.Diagnostic)
			}
			check.Run(pass)
		}
		for _, warning := range warnings {
			if !cleared[warning.Pos] {
				found.Add(warning)
			}
		}
	}
}
