package command

import (
	"fmt"
	"io"

	"github.com/fuda/fuda/dsl"
)

const maxDiagnostics = 50

// Check prints a ruleset's errors.
func Check(r *Request) error { return r.diagnose((*dsl.Ruleset).Check, "no errors") }

// Lint prints a ruleset's errors, or if it has none, its warnings.
func Lint(r *Request) error { return r.diagnose((*dsl.Ruleset).Lint, "no errors or warnings") }

func (r *Request) diagnose(find func(*dsl.Ruleset, ...string) ([]dsl.Diagnostic, error), allClear string) error {
	ruleset, err := r.load()
	if err != nil {
		return err
	}
	diagnostics, err := find(ruleset, r.Variants...)
	switch {
	case err != nil:
		return err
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
