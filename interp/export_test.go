package interp

import (
	"slices"
	"testing"

	"github.com/fuda/fuda/internal/bytecode"
)

// WithCorrections gives the engine a new revision for one test.
func WithCorrections(t *testing.T) {
	real, next := corrections, revision()+1
	t.Cleanup(func() { corrections = real })
	corrections = slices.Concat(real, []correction{
		{next, "met", func(*bytecode.Program) bool { return true }},
		{next, "never met", func(*bytecode.Program) bool { return false }},
		{next, "perhaps met", nil},
	})
}
