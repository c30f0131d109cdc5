package command

import (
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/scenario"
)

const failureLogLines = 25

type testReport struct {
	Passed    int              `json:"passed"`
	Failed    int              `json:"failed"`
	Scenarios []scenarioReport `json:"scenarios"`
	// Uncovered is nil without --cover.
	Uncovered []scenario.Gap `json:"uncovered,omitzero"`
}

type scenarioReport struct {
	Name     string          `json:"name"`
	OK       bool            `json:"ok"`
	Cites    []string        `json:"cites"`
	Variants []string        `json:"variants"`
	Failure  *dsl.Diagnostic `json:"failure,omitempty"`
}

// Test runs a ruleset's scenarios.
func Test(r *Request) error {
	filter, err := regexp.Compile(r.Filter)
	if err != nil {
		return usage.Errorf("--run takes a regular expression: %s", strings.TrimPrefix(err.Error(), "error parsing regexp: "))
	}
	ruleset, err := r.load()
	if err != nil {
		return err
	}
	results, gaps, err := r.runScenarios(ruleset, filter.MatchString)
	if err != nil {
		return err
	}
	if len(results) == 0 && r.Filter != "" {
		return fmt.Errorf("no scenario has a name or cites a rule that matches '%s'", r.Filter)
	} else if len(results) == 0 {
		fmt.Fprintf(r.Stderr, "%s has no scenarios\n", r.Ruleset)
	}
	report := summarise(results)
	report.Uncovered = gaps
	if r.JSON {
		err = writeJSON(r.Stdout, report)
	} else {
		for _, result := range results {
			printResult(r.Stdout, result, r.Verbose)
		}
		if r.Cover {
			printGaps(r.Stdout, gaps)
		}
		_, err = fmt.Fprintf(r.Stdout, "%d passed, %d failed\n", report.Passed, report.Failed)
	}
	if err == nil && report.Failed > 0 {
		return errReported
	}
	return err
}

func (r *Request) runScenarios(ruleset *dsl.Ruleset, filter func(string) bool) ([]scenario.Result, []scenario.Gap, error) {
	if !r.Cover {
		results, err := scenario.Run(ruleset, r.Variants, filter)
		return results, nil, err
	}
	results, gaps, err := scenario.Cover(ruleset, r.Variants, filter)
	return results, orEmpty(gaps), err
}

func printGaps(w io.Writer, gaps []scenario.Gap) {
	if len(gaps) == 0 {
		fmt.Fprintln(w, "the scenarios run every rule, card and ability")
	}
	for _, gap := range gaps {
		fmt.Fprintf(w, "%s:%d: no scenario runs the %s %s\n", gap.File, gap.Line, gap.Sort, gap.Name)
	}
}

func summarise(results []scenario.Result) testReport {
	report := testReport{Scenarios: []scenarioReport{}}
	for _, result := range results {
		ok := result.Failure == nil
		if ok {
			report.Passed++
		} else {
			report.Failed++
		}
		report.Scenarios = append(report.Scenarios, scenarioReport{result.Name, ok, orEmpty(result.Cites), orEmpty(result.Variants), result.Failure})
	}
	return report
}

func printResult(w io.Writer, result scenario.Result, verbose bool) {
	title := result.Name
	if len(result.Cites) > 0 {
		title += " [" + strings.Join(result.Cites, ", ") + "]"
	}
	if len(result.Variants) > 0 {
		title += " under " + strings.Join(result.Variants, ", ")
	}
	if result.Failure == nil {
		if verbose {
			fmt.Fprintln(w, "ok  ", title)
		}
		return
	}
	fmt.Fprintf(w, "FAIL %s\n%s\n", title, result.Failure)
	skipped := max(len(result.Log)-failureLogLines, 0)
	if skipped > 0 {
		fmt.Fprintf(w, "  what happened, after %s:\n", counted(skipped, "earlier line"))
	} else if len(result.Log) > 0 {
		fmt.Fprintln(w, "  what happened:")
	}
	for _, line := range result.Log[skipped:] {
		fmt.Fprintln(w, "   ", line)
	}
	fmt.Fprintln(w)
}
