package command

import (
	"fmt"
	"slices"

	"github.com/fuda/fuda/dsl"
)

// Lint prints a ruleset's errors, or if it has none, its warnings. With --fix it first mends what it can.
func Lint(r *Request) error {
	ruleset, err := r.load()
	if err != nil {
		return err
	}
	diagnostics, err := ruleset.Lint(r.Variants...)
	if err == nil && r.Fix {
		diagnostics, err = r.applyFixes(ruleset, diagnostics)
	}
	if err != nil {
		return err
	}
	if r.JSON {
		return r.report(diagnostics, "")
	}
	var codes []string
	for i, d := range diagnostics {
		if d.Severity != dsl.SeverityWarning {
			continue
		}
		if diagnostics[i].Message += " [" + d.Code + "]"; i < maxDiagnostics && !slices.Contains(codes, d.Code) {
			codes = append(codes, d.Code)
		}
	}
	err = r.report(diagnostics, "no errors or warnings")
	r.explainChecks(codes, diagnostics)
	return err
}

func (r *Request) explainChecks(codes []string, diagnostics []dsl.Diagnostic) {
	if len(codes) == 0 {
		return
	}
	for _, code := range codes {
		fmt.Fprintf(r.Stderr, "\n[%s]\n%s\n", code, dsl.LintDoc(code))
	}
	fmt.Fprintln(r.Stderr, "\nTo keep something as it is, write above it: // lint:ignore CODE reason")
	if _, n := fixedFiles(r.filesOnDisk(), diagnostics); n > 0 && !r.Fix {
		fmt.Fprintf(r.Stderr, "--fix mends %s.\n", counted(n, "warning"))
	}
}
