package interp

import (
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/view"
	"github.com/fuda/fuda/interp/seen"
)

// The types of a view. Package [seen] describes their fields.
type (
	// View is a position as one viewer sees it. It shares nothing with the game.
	View = seen.View
	// LayoutRow is some zones that are drawn together.
	LayoutRow = seen.LayoutRow
	// Zone is a place for cards.
	Zone = seen.Zone
	// Card is a card, a waiting ability or a lasting effect.
	Card = seen.Card
	// CardID is one viewer's name for a card, which is renewed whenever they lose track of it.
	CardID = seen.CardID
	// Stat is a named value, in words.
	Stat = seen.Stat
	// Link is a variable of a card that holds other cards.
	Link = seen.Link
)

// View returns the position. The error is a *dsl.Error, if a continuous effect fails.
func (g *Game) View(viewer Viewer) (View, error) {
	var position View
	err := g.reading(func(g *Game) (err error) {
		g.backup.CopyFrom(g.machine)
		position, err = g.styles.View(&g.backup, g.identifying(viewer))
		return err
	})
	if err != nil {
		return View{}, err
	}
	return position, nil
}

// OptionCards returns the card that each option of the open decision is about, as it is now and as the
// deciding seat sees it. Where the seat knows of no such card, Name is empty. The error is as for View.
func (g *Game) OptionCards() ([]Card, error) {
	if g.Over() {
		return nil, nil
	}
	var cards []Card
	err := g.reading(func(g *Game) (err error) {
		g.backup.CopyFrom(g.machine)
		reader := g.identifying(Seat(g.machine.Decision().Player - 1))
		cards, err = g.styles.OptionCards(&g.backup, reader, g.worded(&reader))
		return err
	})
	return cards, err
}

// Printed returns a card as it is printed, in a viewer's language, by the name that it is declared with.
func (g *Game) Printed(viewer Viewer, name string) (card Card, ok bool) {
	for i, definition := range g.machine.Program.Definitions {
		if definition.IsCard && !definition.Private && definition.Name.Text == name {
			return view.Printed(g.machine, g.reader(viewer), int32(i)), true
		}
	}
	return Card{}, false
}

// Rule returns the text of a rule of the rulebook, in a viewer's language and with this game's settings.
func (g *Game) Rule(viewer Viewer, number string) (text string, ok bool) {
	for _, rule := range g.machine.Program.Rules {
		if bytecode.Fold(rule.Number) == bytecode.Fold(number) {
			return view.Prose(g.machine, g.reader(viewer).Language).Rule(rule), true
		}
	}
	return "", false
}

func mapped[From, To any](items []From, convert func(From) To) (converted []To) {
	converted = slices.Grow(converted, len(items))
	for _, item := range items {
		converted = append(converted, convert(item))
	}
	return converted
}
