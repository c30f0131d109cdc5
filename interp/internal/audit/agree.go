package audit

import (
	"errors"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// Agreement is the invariant that a game plays as it does in the reference mode.
const Agreement = "reference"

// ErrInconclusive says that two games have parted without either being wrong. The modes take different
// numbers of steps and calls, so only one may meet a limit on those. And the reference works out
// continuous effects all the time, so it may see one fail at a moment when no stat is needed.
var ErrInconclusive = errors.New("the games cannot be compared any further")

// Reference returns a program as it is compiled with every shortcut off, and the same room.
func Reference(code *bc.Program) (*bc.Program, error) {
	return code.Rebuild(bc.Build{Reference: true, Capacity: code.Layout.Capacity})
}

// Agree compares a game with the reference, after both have taken the same step with these results.
// It returns nil if they are in the same position, or have failed in the same way. Otherwise the error
// is a *Breach, ErrInconclusive, or a fault which asks for more room.
func (a *Auditor) Agree(fast, reference *vm.Machine, fastErr, referenceErr error) error {
	switch {
	case vm.Cramped(fastErr), errors.As(fastErr, new(*Breach)):
		return fastErr
	case vm.Cramped(referenceErr):
		return referenceErr
	case fastErr == nil && referenceErr == nil:
		return Disagreement(a.Difference(fast, reference))
	}
	got, gotCause := failure(fastErr)
	want, cause := failure(referenceErr)
	switch {
	case got == want:
		return nil
	case gotCause == state.ByWork || cause == state.ByWork || cause == state.ByEffect:
		return ErrInconclusive
	}
	return Disagreement("the game has " + got + ", and the reference " + want)
}

// failure leaves out a fault's place, which shifts when functions are written out where they are called.
func failure(err error) (words string, cause state.Cause) {
	if fault, ok := errors.AsType[*vm.Fault](err); ok {
		return "the error '" + fault.Message + "'", fault.Cause
	} else if err != nil {
		return "the error '" + err.Error() + "'", state.ByRules
	}
	return "no error", state.ByRules
}

// Disagreement is the breach for a difference from the reference, or nil for "".
func Disagreement(difference string) error {
	if difference == "" {
		return nil
	}
	return breach(Agreement, "this is a fault of fuda's, not of the rules: %s", difference)
}
