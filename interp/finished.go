package interp

import "github.com/fuda/fuda/interp/internal/finished"

func init() {
	finished.Of = func(game any) (finished.Game, bool) {
		g := game.(*Game)
		if g.origin == nil {
			return finished.Game{}, false
		}
		p := finished.Game{Machine: g.scratch(), Decks: g.origin.setup.Decks, Params: g.origin.setup.Params}
		for _, s := range g.journal().steps() {
			if s.Seat != 0 {
				p.Decisions++
			}
		}
		return p, true
	}
}
