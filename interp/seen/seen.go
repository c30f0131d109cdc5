// Package seen has the types of a position as one viewer sees it. Package interp has the same types
// under the same names, and [interp.Game.View] makes them.
package seen

// CardID is one viewer's name for a card, a waiting ability or a lasting effect. It is the same in that
// viewer's views, options and log, and means nothing to another viewer. 0 is none.
//
// A positive id stays with a card from zone to zone. Once the viewer loses track of the card, as at a shuffle,
// the id is never used again. A negative id is for what the viewer does not know: it names only the place
// where that lies now. Ids follow from what the viewer has seen, and so tell nothing more.
type CardID int

// View is a position as one viewer sees it. It shares nothing with the game.
type View struct {
	// Phases are those that are running, outermost first.
	Phases []string
	// PhaseLabels are the same in the viewer's language, or nil. Names are always as the sources declare them, and
	// a label is a name's translation, or empty if there is none.
	PhaseLabels []string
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
	// The labels are those three in the viewer's language; see [View].
	Label, GroupLabel, SlotLabel string
	// Owner is a seat, or -1 for a shared zone or a card's.
	Owner int
	// InPlay says that abilities work there, and Private that only its player sees its cards.
	InPlay, Private bool
	Ordered         bool
	// Cards starts with the top one if the zone is ordered, and else lists them as they came.
	Cards []Card
}

// Card is a card, a waiting ability or a lasting effect. A hidden one shows only its controller and public variables.
type Card struct {
	ID     CardID
	Hidden bool
	// Shuffled says that chance has yet to fix its place among its zone's shuffled cards.
	Shuffled         bool
	Name, Kind, Text string
	// KindLabel is Kind in the viewer's language; see [View].
	KindLabel string
	// Controller is a seat, or -1.
	Controller int
	// Stats are its printed stats as they are now, and its variables; zeros and defaults are left out.
	Stats []Stat
	// Zones are its own, where they hold something.
	Zones []Zone
	// Source is the card behind an ability or an effect, if that is still where it was.
	Source CardID
	// Targets are the cards that a waiting ability targets or a lasting effect changes, and TargetSeats
	// the players that the ability targets.
	Targets     []CardID
	TargetSeats []int
	// Links are its other variables that hold cards which the viewer can point to.
	Links []Link
}

// Stat is a named value, in words. A yes-or-no stat that is true has no value.
type Stat struct {
	Name, Value string
	// Label is Name in the viewer's language; see [View].
	Label string
	// Printed tells a stat that the card declares, or a def that the layout shows, from a variable.
	Printed bool
	// Changed says that continuous effects have made it other than what is printed.
	Changed bool
	// Shown marks a card's printed stat that matters where the card lies: one that the layout shows
	// there, or if it names none, a number, a keyword, or an enum value that the card's name does not spell.
	Shown bool
	// Base is a changed stat's value as printed, which for a yes-or-no stat is "true" or "false".
	Base string
}

// Link is a variable of a card that holds other cards, such as the unit that it is attached to.
type Link struct {
	Name  string
	Cards []CardID
	// Label is Name in the viewer's language; see [View].
	Label string
}
