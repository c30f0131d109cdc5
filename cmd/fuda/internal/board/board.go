// Package board draws a position for a terminal of 80 columns.
//
// Boxes are ASCII, since Japanese terminals disagree on the width of box-drawing characters.
// Colour only repeats what the text says: a card's state is in [brackets], and a stat that
// effects have changed has a star.
package board

import (
	"cmp"
	"slices"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

// nobody owns a shared zone.
const nobody = -1

// Options say who is looking, and whether their terminal shows colour.
type Options struct {
	Viewer interp.Viewer
	Colour bool
	// Language is that of the board's own words; nil is English. The view has the game's.
	Language *bytecode.Language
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
	heading, l := zoneName(zone), o.Language
	if zone.Owner != nobody {
		heading = l.Say("{owner}'s {thing}", seatName(zone.Owner), heading)
	}
	switch n := len(zone.Cards); {
	case n == 0:
		heading = l.Say("{zone}: empty", heading)
	case n == 1:
		heading = l.Say("{zone}: 1 card", heading)
	case slices.ContainsFunc(zone.Cards, func(card interp.Card) bool { return card.Shuffled }):
		heading = l.Say("{zone}: {n} cards, shuffled; chance has yet to fix their order", heading, n)
	case zone.Ordered:
		heading = l.Say("{zone}: {n} cards, top first", heading, n)
	default:
		heading = l.Say("{zone}: {n} cards", heading, n)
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
	heading := phrase{{d.cardName(card), bold}}
	if card.Kind != "" {
		heading = append(heading, span{"(" + cmp.Or(card.KindLabel, card.Kind) + ")", plain})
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
func Summary(view interp.View, card interp.Card, l *bytecode.Language) string {
	d := &drawing{View: view, Options: Options{Language: l}}
	return slices.Concat(d.printed(card, worthShowing), d.state(card)).String()
}

func (d *drawing) finish(lines []string) string {
	if d.starred {
		lines = append(lines, d.paint(span{d.Language.Say("* changed by an effect"), faint}))
	}
	return strings.Join(lines, "\n") + "\n"
}

// title names the phases, and lists the game's variables.
func (d *drawing) title() []string {
	title := "=="
	if len(d.Phases) > 1 { // the outermost is the game itself
		phases := d.Phases[1:]
		if d.PhaseLabels != nil {
			phases = d.PhaseLabels[1:]
		}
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
	comma := d.Language.Say(", ")
	for _, stat := range stats {
		if strings.Trim(stat.Value, "0123456789"+comma) == "" {
			stat.Value = strings.ReplaceAll(stat.Value, comma, "/")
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
		return d.Language.Say("{seat} (you)", seatName(seat))
	}
	return seatName(seat)
}

// The view gives names as they are declared, with a label where the viewer's language has another.

func zoneName(zone interp.Zone) string { return cmp.Or(zone.Label, zone.Name) }

func groupName(zone interp.Zone) string { return cmp.Or(zone.GroupLabel, zone.Group) }

func slotName(zone interp.Zone) string { return cmp.Or(zone.SlotLabel, zone.Slot) }

func statName(stat interp.Stat) string { return cmp.Or(stat.Label, stat.Name) }

func seatName(seat int) string { return bytecode.PlayerName(seat + 1) }
