package script

import (
	"errors"
	"iter"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/audit"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// referenceStops runs the same scenario in the reference mode, as far as it is pulled. It yields the
// game and its error wherever an audit is due, so the two runs go back and try things out alike.
func referenceStops(code *bytecode.Program, s *bytecode.Scenario) iter.Seq2[*vm.Machine, error] {
	return func(yield func(*vm.Machine, error) bool) {
		reference, err := audit.Reference(code)
		if err != nil {
			return // it is too large to compile without shortcuts
		}
		r, pulled := &runner{m: vm.New(reference, s.Players), judge: wording.Reader{Program: reference}}, true
		r.compare = func(err error) error {
			pulled = pulled && yield(r.m, err)
			if !pulled {
				return audit.ErrInconclusive
			}
			return err
		}
		for i := range code.Scenarios {
			if &code.Scenarios[i] == s {
				_, _ = r.run(&reference.Scenarios[i]) // its verdict is the other run's, unless they differ before
			}
		}
	}
}

// compareWithReference has each audit compare the game with the reference, until stop is called.
func (r *runner) compareWithReference(s *bytecode.Scenario) (stop func()) {
	next, stop := iter.Pull2(referenceStops(r.m.Program, s))
	r.compare = func(result error) error {
		reference, expected, ok := next()
		if !ok {
			return result
		}
		err := r.auditor.Agree(r.m, reference, result, expected)
		if errors.As(err, new(*audit.Breach)) {
			return err
		} else if err != nil {
			stop()
		}
		return result
	}
	return stop
}
