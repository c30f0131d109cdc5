package match

import (
	"slices"

	"github.com/fuda/fuda/internal/bytecode"

	"github.com/fuda/fuda/interp"
)

// Stops says where people want to be asked even a forced choice.
type Stops struct {
	Always bool
	// Seats are those that want it always.
	Seats []int
	// Watchers has, for a seat, those who must not learn from a quick answer that it had no choice.
	Watchers map[int][]int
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

// doubtSamples makes a pause say little: a choice too rare for so many samples is still unlikely after one.
const doubtSamples = 16

// inDoubt reports whether, for all that a watcher knows, the seat that is asked may have a choice.
func (s Stops) inDoubt(game *interp.Game) bool {
	seat, _ := game.Asked()
	for _, watcher := range s.Watchers[seat] {
		for seed := range uint64(doubtSamples) { // not the number of steps, which counts secret answers too
			sample, err := game.Sample(watcher, seed)
			if err != nil || hasChoice(sample) {
				return true
			}
		}
	}
	return false
}

// hasChoice counts copies of a card as one option.
func hasChoice(game *interp.Game) bool {
	_, options := game.Asked()
	return options > 1 && slices.ContainsFunc(game.Decision().Options[1:], func(o interp.Option) bool { return !o.Duplicate })
}
