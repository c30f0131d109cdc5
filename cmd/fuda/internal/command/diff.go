package command

import (
	"cmp"
	"fmt"
	"io"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/interp/scenario"
)

// Diff prints the scenarios whose outcome a variant changes.
func Diff(r *Request) error {
	if r.Against == "" {
		return usage.Errorf("diff needs --against VARIANT; 'fuda list' shows the built-in rulesets' variants")
	}
	ruleset, err := r.load()
	if err != nil {
		return err
	}
	changes, err := scenario.Diff(ruleset, r.Variants, r.Against)
	if err != nil {
		return err
	}
	if r.JSON {
		changes.Changed = orEmpty(changes.Changed)
		return writeJSON(r.Stdout, changes)
	}
	for _, change := range changes.Changed {
		printChange(r.Stdout, change, r.Against)
	}
	summary := fmt.Sprintf("%d changed, %d unchanged", len(changes.Changed), changes.Unchanged)
	if changes.Skipped > 0 {
		summary += fmt.Sprintf(", %d on one side only", changes.Skipped)
	}
	_, err = fmt.Fprintln(r.Stdout, summary)
	return err
}

func printChange(w io.Writer, change scenario.Change, against string) {
	title := change.Name
	if len(change.Cites) > 0 {
		title += " [" + strings.Join(change.Cites, ", ") + "]"
	}
	lines := fit.Text("", "    ", title)
	lines = append(lines, fit.SideBySide([]string{"WITHOUT " + against}, []string{"WITH " + against})...)
	lines = append(lines, fit.SideBySide(change.Without.Outcomes, change.With.Outcomes)...)
	if change.Without.Event != "" || change.With.Event != "" {
		lines = append(lines, "  they part at:")
		lines = append(lines, fit.SideBySide([]string{cmp.Or(change.Without.Event, "(nothing more)")}, []string{cmp.Or(change.With.Event, "(nothing more)")})...)
	}
	for _, line := range append(lines, "") {
		fmt.Fprintln(w, fit.Printable(line))
	}
}
