// Package board draws a position for a terminal of 80 columns.
package board

import (
	"fmt"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/interp"
)

// Options say who is looking, and whether their terminal shows colour.
type Options struct {
	Viewer interp.Viewer
	Colour bool
}

// Draw returns the board.
func Draw(view interp.View, o Options) string {
	return text(board{View: view, viewer: o.Viewer}.lines())
}

// Zone lists all of a zone's cards.
func Zone(zone interp.Zone, o Options) string {
	return text(fit.List(zone.Name+": ", "  ", zoneLabels(zone, withAllStats)))
}

// Card describes a card in full.
func Card(card interp.Card, o Options) string {
	return text(fit.Text("", "  ", withAllStats(card)+" "+card.Text))
}

// Summary is a card's stats on one line, without its name.
func Summary(view interp.View, card interp.Card) string {
	return strings.Join(details(card, everyStat), ", ")
}

func text(lines []string) string { return strings.Join(lines, "\n") + "\n" }

func seatName(seat int) string { return fmt.Sprintf("p%d", seat+1) }
