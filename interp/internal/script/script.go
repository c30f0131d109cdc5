// Package script runs a compiled scenario on a machine, and writes the parts of a scenario's
// source that a recording and a fuzzer's report share.
package script

import (
	"errors"
	"slices"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// Each compiles a ruleset under some variants, and hands over its scenarios. With none given,
// it goes on to each variant, and the scenarios that name it. The error is one of Compile's.
func Each(ruleset *dsl.Ruleset, variants []string, use func(*dsl.Program, []*bytecode.Scenario)) error {
	base, err := ruleset.Compile(variants...)
	if err != nil {
		return err
	}
	use(base, Scenarios(base, ""))
	for _, variant := range ruleset.Variants() {
		if len(variants) > 0 || slices.Contains(base.Variants(), variant.Name) {
			continue
		}
		program, err := ruleset.Compile(variant.Name)
		if conflicts(err) && len(base.Variants()) > 0 {
			continue // it conflicts with a variant that this bundle always has
		} else if err != nil {
			return err
		}
		use(program, Scenarios(program, variant.Name))
	}
	return nil
}

// Scenarios lists those that name a variant, or with "" all.
func Scenarios(program *dsl.Program, variant string) (scenarios []*bytecode.Scenario) {
	code := bytecode.Unwrap(program)
	for i := range code.Scenarios {
		if s := &code.Scenarios[i]; variant == "" || slices.Contains(s.Variants, variant) {
			scenarios = append(scenarios, s)
		}
	}
	return scenarios
}

func conflicts(err error) bool {
	var excluded *dsl.SettingError
	var failed *dsl.Error
	return errors.As(err, &excluded) || errors.As(err, &failed) && slices.ContainsFunc(failed.Diagnostics, func(d dsl.Diagnostic) bool { return d.Code == "conflict" })
}

// Outcome is how a scenario has gone.
type Outcome struct {
	// Machine is the game where the scenario stopped.
	Machine *vm.Machine
	// Err is the first failure, and Site the step to blame for it.
	Err  error
	Site bytecode.Site

	program *dsl.Program
}

// Run plays one of a program's scenarios.
func Run(program *dsl.Program, s *bytecode.Scenario) Outcome {
	code, number := bytecode.Unwrap(program), 0
	for &code.Scenarios[number] != s {
		number++
	}
	o := Outcome{program: program}
	for code != nil {
		r := &runner{m: vm.New(code, s.Players), judge: wording.Reader{Program: code}}
		r.m.Ran = make([]bool, len(code.Abilities))
		o.Machine = r.m
		o.Site, o.Err = r.run(&code.Scenarios[number])
		code, o.Err = vm.Roomier(o.Err)
	}
	return o
}

// Failure points at the step or the rule that failed, or is nil.
func (o Outcome) Failure() *dsl.Diagnostic {
	if o.Err == nil {
		return nil
	}
	if fault, ok := errors.AsType[*vm.Fault](o.Err); ok {
		return new(seating.Diagnostic(o.program, fault.Site, "run-time", fault.Message))
	}
	return new(seating.Diagnostic(o.program, o.Site, "scenario", o.Err.Error()))
}

// Refused reports whether the failure is a move that was not offered.
func (o Outcome) Refused() bool { return errors.As(o.Err, new(*notOffered)) }

// Log is what has happened, as the judge reads it.
func (o Outcome) Log() []wording.Line {
	if o.Machine.Trace == nil {
		return nil // the set-up has failed
	}
	return wording.Reader{Program: o.Machine.Program}.Log(o.Machine.Trace.Entries, 0)
}
