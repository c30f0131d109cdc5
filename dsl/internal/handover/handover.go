// Package handover gives the language server what package dsl keeps private.
package handover

import "github.com/fuda/fuda/dsl/internal/check"

// Ruleset is a *dsl.Ruleset, which this package cannot import.
type Ruleset interface {
	Line(file string, number int) string
}

// Inputs returns what the checker is given for the base game, and then for each variant.
// Package dsl sets it.
var Inputs func(Ruleset) []check.Input
