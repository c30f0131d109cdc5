package interp

import (
	"slices"

	"github.com/fuda/fuda/interp/internal/trace"
)

// HalfMade returns how many steps the game had at the menu where the seat that is asked took the action
// whose questions are open. [Game.Rewind] to there cancels the action, and cheats nobody: since then
// no other seat has been asked, chance has not, and the seat has been shown no card. Otherwise ok is false.
func (g *Game) HalfMade() (menu int, ok bool) {
	if g.Over() || g.machine.Prompt().Menu {
		return 0, false
	}
	taken := g.journal()
	m := g.machine
	player := m.Decision().Player
	for {
		if taken.Seat != player || taken.Option.Decline && taken.atMenu || len(taken.Chance)+len(taken.Rolls) > 0 {
			return 0, false
		} else if taken.atMenu {
			break
		}
		taken = taken.before
	}
	happened := slices.ContainsFunc(m.Trace.Entries[taken.before.events:], func(entry trace.Entry) bool {
		return entry.Kind == trace.Happened && m.Program.Events[entry.Info.Event].Name == taken.Option.Action
	})
	if happened && m.Word(m.Layout().Announcing) == 0 {
		return 0, false // its targets and costs are settled, and this is its effect
	}
	seats := g.seatsOf(Seat(player - 1))
	before := g.catchUp(&tracking{}, seats, taken.before)
	if g.table(seats).Cards() != before.Cards() {
		return 0, false
	}
	return taken.before.number, true
}
