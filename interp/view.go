package interp

import (
	"slices"

	"github.com/fuda/fuda/interp/internal/view"
)

// View is a position as one viewer sees it. It shares nothing with the game.
type View struct {
	// Phases are those that are running, outermost first.
	Phases []string
	// Stats are the game's variables, and Players each seat's. Those at their defaults are left out.
	Stats   []Stat
	Players [][]Stat
	Zones   []Zone
	// Layout and Shown are the ruleset's `layout`: its zones in order, and the printed stats
	// worth a place on the board. Both are empty if it declares none.
	Layout []LayoutRow
	Shown  []string
	// Steady names the running phase, if any, in which the layout wants the board drawn only once.
	Steady string
}

// LayoutRow is some zones that are drawn together.
type LayoutRow struct {
	// Style is "row", "pile", "grid", "list" or "tally".
	Style string
	// Zones holds values of [Zone.Group].
	Zones []string
	// Columns is the width of a grid.
	Columns int
}

// Zone is a place for cards.
type Zone struct {
	Name string
	// Group is the declared zone's name, and Slot which of its slots this is, if it has any.
	Group, Slot string
	// Owner is a seat, or -1 for a shared zone or a card's.
	Owner int
	// InPlay says that abilities work there, and Private that only its player sees its cards.
	InPlay, Private bool
	Ordered         bool
	// Cards starts with the top one if the zone is ordered, and else lists them as they came.
	Cards []Card
}

// Card is a card, a waiting ability or a lasting effect. Of a hidden one only the controller shows.
type Card struct {
	Hidden bool
	// Shuffled says that chance has yet to fix its place among its zone's shuffled cards.
	Shuffled         bool
	Name, Kind, Text string
	// Controller is a seat, or -1.
	Controller int
	// Stats are its printed stats as they are now, and its variables; zeros and defaults are left out.
	Stats []Stat
	// Zones are its own, where they hold something.
	Zones []Zone
}

// Stat is a named value, in words. A yes-or-no stat that is true has no value.
type Stat struct {
	Name, Value string
	// Printed tells a stat that the card declares, or a def that the layout shows, from a variable.
	Printed bool
	// Changed says that continuous effects have made it other than what is printed.
	Changed bool
	// Shown marks a card's printed stat that matters where the card lies: one that the layout shows
	// there, or if it names none, a number, a keyword, or an enum value that the card's name does not spell.
	Shown bool
}

// View returns the position. The error is a *dsl.Error, if a continuous effect fails.
func (g *Game) View(viewer Viewer) (View, error) {
	var position view.View
	err := g.withRoom(func(g *Game) (err error) {
		g.backup.CopyFrom(g.machine)
		position, err = view.Of(&g.backup, g.reader(viewer))
		return err
	})
	if err != nil {
		return View{}, err
	}
	return View{
		Phases: position.Phases, Stats: statsOf(position.Stats), Players: mapped(position.Players, statsOf),
		Zones: mapped(position.Zones, zoneOf), Shown: position.Shown, Steady: position.Steady,
		Layout: mapped(position.Layout, func(row view.LayoutRow) LayoutRow { return LayoutRow(row) }),
	}, nil
}

// OptionCards returns the card that each option of the open decision is about, as it is now and as the
// deciding seat sees it. Where the seat knows of no such card, Name is empty. The error is as for View.
func (g *Game) OptionCards() ([]Card, error) {
	if g.Over() {
		return nil, nil
	}
	var cards []view.Card
	err := g.withRoom(func(g *Game) (err error) {
		g.backup.CopyFrom(g.machine)
		cards, err = view.OfOptions(&g.backup, g.reader(Seat(g.machine.Decision().Player-1)), g.worded())
		return err
	})
	return mapped(cards, cardOf), err
}

func zoneOf(z view.Zone) Zone {
	return Zone{z.Name, z.Group, z.Slot, z.Owner, z.InPlay, z.Private, z.Ordered, mapped(z.Cards, cardOf)}
}

func cardOf(c view.Card) Card {
	return Card{c.Hidden, c.Shuffled, c.Name, c.Kind, c.Text, c.Controller, statsOf(c.Stats), mapped(c.Zones, zoneOf)}
}

func statsOf(stats []view.Stat) []Stat {
	return mapped(stats, func(stat view.Stat) Stat { return Stat(stat) })
}

func mapped[From, To any](items []From, convert func(From) To) (converted []To) {
	converted = slices.Grow(converted, len(items))
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
