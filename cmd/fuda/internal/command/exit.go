package command

import (
	"errors"
	"fmt"
	"io"

	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

const (
	exitOK = iota
	exitFailure
	exitUsage
)

// errReported fails a command whose results already say what is wrong.
var errReported = errors.New("failed")

// Report prints a command's error, if it has one, and returns the exit status.
func Report(stderr io.Writer, err error) int {
	if err == nil {
		return exitOK
	}
	if located, ok := errors.AsType[*dsl.Error](err); ok && !is[*interp.DivergedError](err) {
		printDiagnostics(stderr, located.Diagnostics)
	} else if illegal, ok := errors.AsType[*dsl.DeckError](err); ok {
		for _, problem := range illegal.Problems {
			fmt.Fprintln(stderr, "fuda:", problem)
		}
	} else if !errors.Is(err, errReported) {
		fmt.Fprintln(stderr, "fuda:", err)
	}
	if is[*usage.Error](err) || is[*dsl.SettingError](err) {
		return exitUsage
	}
	return exitFailure
}

func is[E error](err error) bool {
	_, ok := errors.AsType[E](err)
	return ok
}
