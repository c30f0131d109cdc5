package interp

import (
	"slices"
	"testing"

	"github.com/fuda/fuda/interp/internal/vm"
)

// WithCorrections gives the engine a new revision for one test. One of its corrections is met once the
// first seat has a score of at least some size, one is never met, and of one the engine cannot tell.
func WithCorrections(t *testing.T, score int64) {
	real, next := corrections, revision()+1
	t.Cleanup(func() { corrections = real })
	corrections = slices.Concat(real, []correction{
		{next, "met", func(m *vm.Machine) bool { return m.Score(1) >= score }},
		{next, "never met", func(*vm.Machine) bool { return false }},
		{next, "perhaps met", nil},
	})
}
