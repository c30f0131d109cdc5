// Package finished lets package sim count a game that package interp has played.
package finished

import "github.com/fuda/fuda/interp/internal/vm"

// Game is a copy of a game's last position, and how it came there.
type Game struct {
	Machine   *vm.Machine
	Decks     []string
	Params    map[string]string
	Decisions int
}

// Of is set by package interp, and takes an *interp.Game. It is false for a sample, which has no past.
var Of func(game any) (Game, bool)
