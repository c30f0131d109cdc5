package command

import (
	"context"
	"errors"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/fuda/fuda/interp/fuzz"
)

// Fuzz plays random games that check invariants. After Ctrl-C it reports on those played so far.
func Fuzz(r *Request) error {
	program, err := r.program()
	if err != nil {
		return err
	}
	ctx, stop := interruptible()
	defer stop()
	start := time.Now()
	result, err := fuzz.Run(ctx, program, fuzz.Options{Setup: r.Setup, Games: r.Games, Jobs: r.Jobs})
	elapsed := time.Since(start).Seconds()
	if err != nil && !errors.Is(err, context.Canceled) {
		return err
	}
	if r.JSON {
		err = writeJSON(r.Stdout, result)
	} else {
		_, err = io.WriteString(r.Stdout, fuzzText(program.Title(), result))
	}
	if err != nil {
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
