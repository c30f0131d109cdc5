package command

import (
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/fuda/fuda/dsl"
)

const maxDiagnostics = 50

// Check prints a ruleset's errors.
func Check(r *Request) error {
	ruleset, err := r.load()
	if err != nil {
		return err
	}
	diagnostics, err := ruleset.Check(r.Variants...)
	if err != nil {
		return err
	}
	err = r.report(diagnostics, "no errors")
	if errors.Is(err, errReported) && !slices.ContainsFunc(diagnostics, isError) {
		return nil // an old bundle's warnings
	}
	return err
}

func isError(d dsl.Diagnostic) bool { return d.Severity == dsl.SeverityError }

func (r *Request) report(diagnostics []dsl.Diagnostic, allClear string) (err error) {
	switch {
	case r.JSON:
		err = writeJSON(r.Stdout, struct {
			Diagnostics []dsl.Diagnostic `json:"diagnostics"`
		}{orEmpty(diagnostics)})
	case len(diagnostics) == 0:
		_, err = fmt.Fprintf(r.Stdout, "%s: %s\n", r.Ruleset, allClear)
	default:
		printDiagnostics(r.Stdout, diagnostics)
	}
	if err == nil && len(diagnostics) > 0 {
		return errReported
	}
	return err
}

func printDiagnostics(w io.Writer, diagnostics []dsl.Diagnostic) {
	for _, diagnostic := range diagnostics[:min(len(diagnostics), maxDiagnostics)] {
		fmt.Fprintln(w, diagnostic)
	}
	if more := len(diagnostics) - maxDiagnostics; more > 0 {
		fmt.Fprintf(w, "... and %d more; 'fuda lint --json' lists them all\n", more)
	}
}
