package board

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/interp"
)

const (
	// nobody owns a shared zone.
	nobody = -1
	// A pile that takes more lines than these is counted instead. Shared zones get more, since
	// a stack or a trick is what a decision is about.
	ownPileLines, sharedPileLines = 1, 4
	countedAtAGlance              = 3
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
	lines := []string{fit.Rule(title)}
	if len(b.Stats) > 0 {
		lines = append(lines, fit.List("", "  ", statTexts(b.Stats))...)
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
	for _, zone := range b.Zones {
		if zone.Owner != owner || len(zone.Cards) == 0 {
			continue
		}
		if spelt := spell(zone); b.hasRoom(zone, len(spelt)) {
			lines = append(lines, spelt...)
		} else {
			summary = append(summary, withCount(zone))
		}
	}
	if owner == nobody && len(summary) == 0 {
		return lines
	}
	return append(fit.List(title, "    ", summary), lines...)
}

func withCount(zone interp.Zone) string { return fmt.Sprintf("%s %d", zone.Name, len(zone.Cards)) }

func spell(zone interp.Zone) []string {
	indent, label := "  ", withState
	if zone.Owner == nobody {
		indent = ""
	}
	name := zone.Name
	if zone.InPlay {
		label = withVitalStats
	} else if len(zone.Cards) > countedAtAGlance {
		name = withCount(zone)
	}
	return fit.List(indent+name+": ", indent+"    ", zoneLabels(zone, label))
}

// hasRoom reports whether a zone is worth so many lines, rather than its number of cards.
func (b board) hasRoom(zone interp.Zone, lines int) bool {
	switch {
	case zone.InPlay:
		return true
	case !slices.ContainsFunc(zone.Cards, func(card interp.Card) bool { return !card.Hidden }):
		return false
	case b.whole || zone.Private:
		return true
	case zone.Owner == nobody:
		return lines <= sharedPileLines
	}
	return lines <= ownPileLines
}
