package match

import (
	"slices"

	"github.com/fuda/fuda/internal/bytecode"

	"github.com/fuda/fuda/interp"
)

// Stops says where people want to be asked even a forced choice.
type Stops struct {
	Always bool
	// Seats are those that want it always, so that the others cannot tell when they have a choice.
	Seats []int
	// Phases are named as in the sources, or in a view.
	Phases []string
}

func (s Stops) at(game *interp.Game) bool {
	if seat, _ := game.Asked(); s.Always || slices.Contains(s.Seats, seat) {
		return true
	} else if len(s.Phases) == 0 {
		return false
	}
	view, _ := game.View(interp.Spectator) // an error is reported when the position is shown
	return slices.ContainsFunc(s.Phases, func(phase string) bool {
		return slices.Contains(view.Phases, bytecode.Spaced(phase))
	})
}
