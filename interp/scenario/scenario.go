// Package scenario runs the tests that a ruleset declares with `scenario`.
package scenario

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/script"
)

// Result is the outcome of one scenario under one choice of variants.
type Result struct {
	Name     string
	Cites    []string
	Variants []string
	// Failure is nil if it passed. Log is then nil too.
	Failure *dsl.Diagnostic
	Log     []string
}

// Run runs the scenarios whose names or citations pass the filter, which may be nil. With no
// variants given, each also runs under every variant that it names. The error is one of Compile's.
func Run(ruleset *dsl.Ruleset, variants []string, filter func(string) bool) ([]Result, error) {
	return newCoverage().run(ruleset, variants, filter)
}

func (c *coverage) run(ruleset *dsl.Ruleset, variants []string, filter func(string) bool) (results []Result, err error) {
	err = script.Each(ruleset, variants, func(program *dsl.Program, scenarios []*bytecode.Scenario) {
		c.expect(bytecode.Unwrap(program))
		for _, s := range scenarios {
			if filter == nil || filter(s.Name) || slices.ContainsFunc(s.Cites, filter) {
				results = append(results, c.runOne(program, s))
			}
		}
	})
	if err != nil {
		return nil, err
	}
	return results, nil
}

func (c *coverage) runOne(program *dsl.Program, s *bytecode.Scenario) Result {
	outcome := script.Run(program, s)
	result := Result{Name: s.Name, Cites: slices.Clone(s.Cites), Variants: program.Variants(), Failure: outcome.Failure()}
	if result.Failure == nil {
		c.note(s, outcome.Machine)
		return result
	}
	for _, line := range outcome.Log() {
		result.Log = append(result.Log, strings.Repeat("  ", line.Depth)+line.Text)
	}
	return result
}
