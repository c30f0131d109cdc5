package repl

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/interp"
)

const (
	// nobody owns a shared zone.
	nobody = -1
	// smallPile is the most cards that a public pile out of play has and is still spelt out.
	smallPile = 4
)

// board lays out a position.
type board struct {
	interp.View
	viewer interp.Viewer
	// whole spells out the piles that are otherwise counted.
	whole bool
}

func (b board) lines() []string {
	title := "--"
	if len(b.Phases) > 1 { // the outermost is the game itself
		title += " " + strings.Join(b.Phases[1:], " > ") + " "
	}
	title = widths.Truncate(title, columns, "...")
	lines := []string{title + strings.Repeat("-", columns-widths.StringWidth(title))}
	if len(b.Stats) > 0 {
		lines = append(lines, wrapList("", "  ", statTexts(b.Stats))...)
	}
	lines = append(lines, b.zoneLines(nobody, "", nil)...)
	// The viewer's own cards come last, next to the options.
	for i := range b.Players {
		seat := (max(int(b.viewer), nobody) + 1 + i) % len(b.Players)
		lines = append(lines, b.zoneLines(seat, b.seatTitle(seat), statTexts(b.Players[seat]))...)
	}
	return lines
}

func (b board) seatTitle(seat int) string {
	if b.viewer == interp.Seat(seat) {
		return seatName(seat) + " (you): "
	}
	return seatName(seat) + ": "
}

// zoneLines gives a heading with an owner's stats and counted piles, then the other zones.
func (b board) zoneLines(owner int, title string, summary []string) (lines []string) {
	indent := "  "
	if owner == nobody {
		indent = ""
	}
	for _, zone := range b.Zones {
		switch {
		case zone.Owner != owner || len(zone.Cards) == 0:
		case b.counted(zone):
			summary = append(summary, fmt.Sprintf("%s %d", zone.Name, len(zone.Cards)))
		case inPlay(zone):
			lines = append(lines, wrapList(indent+zone.Name+": ", indent+"    ", zoneLabels(zone, withVitalStats))...)
		default:
			lines = append(lines, wrapList(indent+zone.Name+": ", indent+"    ", zoneLabels(zone, withState))...)
		}
	}
	if owner == nobody && len(summary) == 0 {
		return lines
	}
	return append(wrapList(title, "    ", summary), lines...)
}

// counted reports whether a zone is shown only by its number of cards.
func (b board) counted(zone interp.Zone) bool {
	if !slices.ContainsFunc(zone.Cards, func(card interp.Card) bool { return !card.Hidden }) {
		return true
	}
	if b.whole || inPlay(zone) || private(zone) {
		return false
	}
	return len(grouped(zone.Cards, withState)) > smallPile
}

func inPlay(zone interp.Zone) bool  { return len(zone.Cards) == 1 }
func private(zone interp.Zone) bool { return len(zone.Cards) < 14 }
