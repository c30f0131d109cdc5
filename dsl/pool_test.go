package dsl_test

import (
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/cardpool"
	"github.com/fuda/fuda/interp/sim"
	"github.com/fuda/fuda/rulesets"
)

func pool(size int) dsl.File { return dsl.File{Name: "pool.fuda", Text: cardpool.Source(size)} }

func gateRuler(t testing.TB, more ...dsl.File) *dsl.Ruleset {
	files, err := dsl.ReadDir(rulesets.Files, "gate-ruler")
	if err != nil {
		t.Fatal(err)
	}
	return dsl.Parse(append(files, more...)...)
}

func mustCompile(t testing.TB, ruleset *dsl.Ruleset) *dsl.Program {
	program, err := ruleset.Compile()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func playOut(t testing.TB, program *dsl.Program, options sim.Options) sim.Result {
	result, err := sim.Run(t.Context(), program, options)
	if err != nil || result.Errors > 0 {
		t.Fatal(err, result.Failures)
	}
	return result
}
