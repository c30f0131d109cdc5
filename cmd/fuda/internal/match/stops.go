package match

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/interp"
)

// Stops says where people want to be asked even a forced choice.
type Stops struct {
	Always bool
	// Phases are named as in the sources, or in a view.
	Phases []string
}

func (s Stops) at(game *interp.Game) bool {
	if s.Always || len(s.Phases) == 0 {
		return s.Always
	}
	view, _ := game.View(interp.Spectator) // an error is reported when the position is shown
	return slices.ContainsFunc(s.Phases, func(phase string) bool {
		return slices.Contains(view.Phases, strings.ReplaceAll(phase, "_", " "))
	})
}
