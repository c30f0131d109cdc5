package command

import (
	"context"
	"fmt"
	"io"
	"maps"
	"slices"
	"strings"

	"github.com/fuda/fuda/interp/sim"
)

// Simulation is the part of a request that only sim and merge read.
type Simulation struct{}

// Sim plays many games between bots. After Ctrl-C it reports on those played so far.
func Sim(r *Request) error {
	program, err := r.program()
	if err != nil {
		return err
	}
	setup, err := r.seatedSetup(program, randomBot)
	if err != nil {
		return err
	}
	result, elapsed, err := runBatch(func(ctx context.Context) (sim.Result, error) {
		return sim.Run(ctx, program, sim.Options{Setup: setup, Games: r.Games, Jobs: r.Jobs})
	})
	if err != nil {
		return err
	}
	if err := writeResult(r, result, simText(program.Title(), result)); err != nil {
		return err
	}
	fmt.Fprintf(r.Stderr, "%s in %.2f s: %.0f games/s, %.0f decisions/s\n",
		counted(result.Games, "game"), elapsed, float64(result.Games)/elapsed, float64(result.Decisions)/elapsed)
	printFailures(r.Stderr, result.Failures)
	switch {
	case result.Games < r.Games:
		return fmt.Errorf("interrupted; the results cover %d of %d games", result.Games, r.Games)
	case result.Errors > 0:
		return fmt.Errorf("%d of %s ended in an error", result.Errors, counted(result.Games, "game"))
	}
	return nil
}

func simText(title string, result sim.Result) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s, %d finished, %s, %s, %s\n", title, counted(result.Games, "game"), result.Finished,
		counted(result.Errors, "error"), counted(result.Draws, "draw"), counted(result.Decisions, "decision"))
	if result.Finished == 0 {
		return text.String()
	}
	fmt.Fprintf(&text, "\n%-4s %10s %9s %11s\n", "seat", "wins", "win rate", "mean score")
	for i, seat := range result.Seats {
		fmt.Fprintf(&text, "p%-3d %10d %8.2f%% %11.4f\n", i+1, seat.Wins, 100*float64(seat.Wins)/float64(result.Finished), seat.MeanScore)
	}
	if len(result.Measures) > 0 {
		text.WriteString("\nmeasures (mean ± standard error)\n")
	}
	for _, name := range slices.Sorted(maps.Keys(result.Measures)) {
		fmt.Fprintf(&text, "%s: %.6g ± %.2g\n", name, result.Measures[name].Mean, result.Measures[name].Stderr)
	}
	return text.String()
}

// printFailures prints each distinct error once, since one bad rule fails many games alike.
func printFailures(w io.Writer, failures []sim.Failure) {
	printed := map[string]bool{}
	for _, failure := range failures {
		if !printed[failure.Message] {
			printed[failure.Message] = true
			fmt.Fprintf(w, "game %d failed:\n%s\n", failure.Game, failure.Message)
		}
	}
}
