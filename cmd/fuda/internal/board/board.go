// Package board draws a position for a terminal of 80 columns.
//
// Boxes are ASCII, since Japanese terminals disagree on the width of box-drawing characters.
// Colour only repeats what the text says: a card's state is in [brackets], and a stat that
// effects have changed has a star.
package board

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/interp"
)

// nobody owns a shared zone.
const nobody = -1

// Options say who is looking, and whether their terminal shows colour.
type Options struct {
	Viewer interp.Viewer
	Colour bool
}

// drawing is a board in the making.
type drawing struct {
	interp.View
	Options
	// starred says that a changed stat has been drawn, so that the star needs explaining.
	starred bool
}

// Draw returns the board: the phase, the other seats, what they all share, and the viewer's seat.
// A judge or a spectator sits where the first seat does.
func Draw(view interp.View, o Options) string {
	d := &drawing{View: view, Options: o}
	lines := d.title()
	seats := len(view.Players)
	for i := 1; i < seats; i++ {
		lines = append(lines, d.area((d.nearSeat()+i)%seats)...)
	}
	lines = append(lines, d.area(nobody)...)
	if seats > 0 {
		lines = append(lines, d.area(d.nearSeat())...)
	}
	return d.finish(lines)
}

// Zone lists all of a zone's cards, each with its stats.
func Zone(zone interp.Zone, o Options) string {
	d := &drawing{Options: o}
	heading := zone.Name
	if zone.Owner != nobody {
		heading = seatName(zone.Owner) + "'s " + heading
	}
	switch n := len(zone.Cards); {
	case n == 0:
		heading += ": empty"
	case n == 1:
		heading += ": 1 card"
	case slices.ContainsFunc(zone.Cards, func(card interp.Card) bool { return card.Shuffled }):
		heading += fmt.Sprintf(": %d cards, shuffled; chance has yet to fix their order", n)
	case zone.Ordered:
		heading += fmt.Sprintf(": %d cards, top first", n)
	default:
		heading += fmt.Sprintf(": %d cards", n)
	}
	lines := d.flow(screen, "", "  ", phrase{{heading, bold}})
	for _, label := range d.labels(zone, everyStat) {
		lines = append(lines, d.flow(screen, "  ", "      ", label)...)
	}
	return d.finish(lines)
}

// Card describes a card in full.
func Card(card interp.Card, o Options) string {
	d := &drawing{Options: o}
	heading := phrase{{cardName(card), bold}}
	if card.Kind != "" {
		heading = append(heading, span{"(" + card.Kind + ")", plain})
	}
	lines := d.flow(screen, "", "    ", heading)
	parts := []phrase{d.printed(card, everyStat), d.state(card)}
	for line := range strings.Lines(card.Text) {
		parts = append(parts, words(line))
	}
	for _, part := range parts {
		lines = append(lines, d.flow(screen, "  ", "  ", part.pieces()...)...)
	}
	return d.finish(lines)
}

// Summary is the stats that the board would show for a card, on one line and without colour.
// It is empty if the card's name says all, as a playing card's does.
func Summary(view interp.View, card interp.Card) string {
	d := &drawing{View: view}
	return slices.Concat(d.printed(card, worthShowing), d.state(card)).String()
}

func (d *drawing) finish(lines []string) string {
	if d.starred {
		lines = append(lines, d.paint(span{"* changed by an effect", faint}))
	}
	return strings.Join(lines, "\n") + "\n"
}

// title names the phases, and lists the game's variables.
func (d *drawing) title() []string {
	title := "=="
	if len(d.Phases) > 1 { // the outermost is the game itself
		phases := d.Phases[1:]
		for len(phases) > 1 && width(strings.Join(phases, " > ")) > screen-len("==  ==") {
			phases = phases[1:]
		}
		title += " " + clip(strings.Join(phases, " > "), screen-len("==  ==")) + " "
	}
	rule := d.paint(span{title + strings.Repeat("=", screen-width(title)), bold})
	return append([]string{rule}, d.flow(screen, "", "  ", commas(d.stats(d.Stats))...)...)
}

// stats words stats for a list between commas, which a value's own commas must not blur.
func (d *drawing) stats(stats []interp.Stat) (items []phrase) {
	for _, stat := range stats {
		if strings.Trim(stat.Value, "0123456789, ") == "" {
			stat.Value = strings.ReplaceAll(stat.Value, ", ", "/")
		} else if strings.Contains(stat.Value, ", ") {
			stat.Value = "(" + stat.Value + ")"
		}
		items = append(items, phrase{d.stat(stat, plain)})
	}
	return items
}

// nearSeat is the seat at the bottom of the board.
func (d *drawing) nearSeat() int {
	if seat := int(d.Viewer); seat >= 0 && seat < len(d.Players) {
		return seat
	}
	return 0
}

// alone reports whether there is one seat, which then needs no name.
func (d *drawing) alone() bool { return len(d.Players) == 1 }

func (d *drawing) seatTitle(seat int) string {
	if d.Viewer == interp.Seat(seat) {
		return seatName(seat) + " (you)"
	}
	return seatName(seat)
}

func seatName(seat int) string { return fmt.Sprintf("p%d", seat+1) }
