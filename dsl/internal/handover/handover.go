// Package handover gives the language server what package dsl keeps private.
package handover

import "github.com/fuda/fuda/dsl/internal/resolve"

// Handle is embedded in a dsl.Ruleset, to which it adds no exported name.
type Handle func() []resolve.Input

func (h Handle) inputs() []resolve.Input { return h() }

// Inputs returns what the checker is given for a *dsl.Ruleset's base game, and then for each variant.
func Inputs(ruleset interface{ inputs() []resolve.Input }) []resolve.Input { return ruleset.inputs() }
