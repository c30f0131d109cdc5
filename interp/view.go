package interp

import (
	"github.com/fuda/fuda/interp/internal/table"
	"github.com/fuda/fuda/interp/internal/view"
)

// View is a position as one viewer sees it: the phases that are running, the game's and each
// seat's variables, and the zones.
type View = view.View

// Zone is a zone's cards: top first if it is ordered, else as they came.
type Zone = view.Zone

// Card is a card, a waiting ability or a lasting effect. Of a hidden one only the controller shows.
type Card = view.Card

// Stat is a named value. A yes-or-no stat that is true has no value.
type Stat = view.Stat

// View returns the position. The error is a *dsl.Error, if a continuous effect fails.
func (g *Game) View(viewer Viewer) (View, error) {
	g.backup.CopyFrom(g.machine)
	position, err := view.Of(&g.backup, g.reader(viewer))
	return position, table.Located(g.program, err)
}

// LayoutRow is some zones, drawn as a "row", a "pile" or a "grid" of so many columns.
type LayoutRow = view.LayoutRow
