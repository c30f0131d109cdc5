// Package usage words the mistakes that a user makes on the command line or at the prompt.
package usage

import (
	"fmt"

	"github.com/fuda/fuda/internal/bytecode"
)

// Error is wrong usage, as opposed to a mistake in the input files.
type Error struct{ Message string }

func (e *Error) Error() string { return e.Message }

// Errorf returns an *Error.
func Errorf(format string, args ...any) error { return &Error{fmt.Sprintf(format, args...)} }

// Unknown returns an *Error that gives the nearest name and the valid ones.
func Unknown(what, name string, choices []string) error {
	return &Error{bytecode.Unknown(what, name, choices)}
}
