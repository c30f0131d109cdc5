package command

import (
	"context"
	"fmt"
	"strings"

	"github.com/fuda/fuda/interp/fuzz"
)

// Fuzz plays random games that check invariants. After Ctrl-C it reports on those played so far.
func Fuzz(r *Request) error {
	program, err := r.program()
	if err != nil {
		return err
	}
	result, elapsed, err := runBatch(func(ctx context.Context) (fuzz.Result, error) {
		return fuzz.Run(ctx, program, fuzz.Options{Setup: r.Setup, Games: r.Games, Jobs: r.Jobs})
	})
	if err != nil {
		return err
	}
	if err := writeResult(r, result, fuzzText(program.Title(), result)); err != nil {
		return err
	}
	fmt.Fprintf(r.Stderr, "%s in %.2f s\n", counted(result.Games, "game"), elapsed)
	switch {
	case result.Failed > 0:
		return fmt.Errorf("%d of %s broke an invariant", result.Failed, counted(result.Games, "game"))
	case result.Games < r.Games:
		return fmt.Errorf("interrupted; the results cover %d of %d games", result.Games, r.Games)
	}
	return nil
}

// fuzzText with failures is a source file, all comments but the scenarios, for 'fuda test --with'.
func fuzzText(title string, result fuzz.Result) string {
	summary := fmt.Sprintf("%s: %s, %d failed, %s\n", title, counted(result.Games, "game"), result.Failed, counted(result.Decisions, "decision"))
	if len(result.Failures) == 0 {
		return summary
	}
	text := commented(summary)
	for _, failure := range result.Failures {
		text += "\n" + commented(fmt.Sprintf("Game %d broke '%s':\n%s\n", failure.Game, failure.Invariant, strings.TrimSpace(failure.Message))) + failure.Scenario
	}
	return text
}

func commented(text string) (comment string) {
	for line := range strings.Lines(text) {
		comment += "// " + line
	}
	return comment
}
