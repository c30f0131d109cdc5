package interp

import (
	"context"
	"slices"
	"testing"

	"github.com/fuda/fuda/dsl"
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

// NewInReference starts a game with every shortcut off.
func NewInReference(program *dsl.Program, setup Setup) (*Game, error) {
	code, err := bytecode.Unwrap(program).Rebuild(bytecode.Build{Reference: true})
	if err != nil {
		return nil, err
	}
	g, err := seated(context.Background(), &origin{program, setup}, program, code)
	if err != nil {
		return nil, err
	}
	return g, g.play(step{})
}

// IsLean reports whether a game has yet to need its journal.
func (g *Game) IsLean() bool { return g.lean != nil }
