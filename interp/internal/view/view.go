// Package view describes a position as one reader sees it.
package view

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// View is a position as one viewer sees it.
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

// LayoutRow is some zones, drawn as a "row", a "pile", a "grid", a "list" or a "tally".
type LayoutRow struct {
	Style   string
	Zones   []string
	Columns int
}

// Zone is a zone's cards: top first if it is ordered, else as they came.
type Zone struct {
	Name string
	// Group is the declared zone's name, and Slot which of its slots this is, if it has any.
	Group, Slot string
	// Owner is a seat, or -1 for a shared zone or a card's.
	Owner int
	// InPlay says that abilities work there, and Private that only its player sees its cards.
	InPlay, Private bool
	Ordered         bool
	Cards           []Card
}

// Card is a card, a waiting ability or a lasting effect. Of a hidden one only the controller shows.
type Card struct {
	Hidden, Shuffled bool
	Name, Kind, Text string
	// Controller is a seat, or -1.
	Controller int
	// Stats are its printed stats as they are now, and its variables; zeros and defaults are left out.
	Stats []Stat
	// Zones are its own, where they hold something.
	Zones []Zone
}

// Stat is a named value. A yes-or-no stat that is true has no value.
type Stat struct {
	Name, Value string
	Printed     bool
	// Changed says that continuous effects have made it other than what is printed.
	Changed bool
	// Shown marks a card's printed stat that matters where the card lies: one that the layout shows
	// there, or if it names none, a number, a keyword, or an enum value that the card's name does not spell.
	Shown bool
}

type viewing struct {
	wording.Reader
	m *vm.Machine
	// err is the first failure of a def that the layout shows.
	err error
}

// Of returns a position. Deriving stats runs rules, which can fail, so m should be a copy.
func Of(m *vm.Machine, reader wording.Reader) (View, error) {
	v := &viewing{Reader: reader, m: m}
	if err := m.Settle(); err != nil {
		return View{}, err
	}
	view := View{Stats: v.stats(bytecode.InGame, 0), Shown: v.shownAnywhere()}
	for _, row := range v.Program.Board.Rows {
		view.Layout = append(view.Layout, LayoutRow{row.Style, slices.Clone(row.Zones), row.Columns})
	}
	for _, phase := range v.m.Phases() {
		view.Phases = append(view.Phases, wording.Plain(v.Program.Phases[phase].Text))
	}
	for _, phase := range view.Phases {
		if view.Steady == "" && slices.Contains(v.Program.Board.Steady, phase) {
			view.Steady = phase
		}
	}
	for seat := range m.Seats() {
		view.Players = append(view.Players, v.stats(bytecode.InPlayer, int64(seat+1)))
	}
	for id, place := range v.Program.Places {
		if id != 0 && !place.Family && !place.PerCard && int(place.Player) <= m.Seats() && !v.Program.Zones[place.Zone].Internal {
			view.Zones = append(view.Zones, v.zone(id, v.m.CardsFor(id, v.Seats)))
		}
	}
	return view, v.err
}

// OfOptions returns the card of each option: for an item or an effect, its source. As for Of, m should be a copy.
func OfOptions(m *vm.Machine, reader wording.Reader, options []wording.Option) ([]Card, error) {
	if err := m.Settle(); err != nil {
		return nil, err
	}
	v, cards := &viewing{Reader: reader, m: m}, make([]Card, len(options))
	for i, option := range options {
		ref := option.Object()
		if m.Exists(ref) && !v.Program.Definitions[m.Look(ref).Definition].IsCard {
			ref = m.Link(ref)
		}
		if option.Card != "" && m.Exists(ref) {
			cards[i] = v.card(ref)
		}
	}
	return cards, v.err
}

func (v *viewing) zone(id int, refs []int64) Zone {
	place := &v.Program.Places[id]
	zone := Zone{Name: v.ZoneName(place), Owner: int(place.Player) - 1, InPlay: place.InPlay, Ordered: place.Ordered}
	decl := &v.Program.Zones[place.Zone]
	if zone.Group = wording.Plain(decl.Name.Text); place.Slot != 0 {
		zone.Slot = wording.Plain(v.Program.Enums[decl.Index].Values[place.Slot-1].Text)
	}
	zone.Private = v.Program.Zones[place.Zone].Visibility == bytecode.Private
	// In a common pile, who last held a card would let a reader follow it through a shuffle.
	common := v.Program.Zones[place.Zone].Visibility == bytecode.Hidden && place.Player == 0 && !place.PerCard && !place.InPlay
	for _, ref := range refs {
		card := v.card(ref)
		card.Shuffled = !card.Hidden && place.Ordered && v.m.Position(ref) == 0
		if common && card.Hidden {
			card.Controller = -1
		}
		zone.Cards = append(zone.Cards, card)
	}
	return zone
}

func (v *viewing) card(ref int64) Card {
	sight := v.m.Look(ref)
	info := &v.Program.Definitions[sight.Definition]
	card := Card{Hidden: info.IsCard && !v.Knows(sight.Known), Controller: int(sight.Controller) - 1}
	if !card.Hidden {
		card.Name, card.Kind = v.Object(sight), v.kind(ref)
		if cards, ok := v.m.Affected(ref); ok {
			card.Stats = []Stat{{Name: "on", Value: v.Value(cards)}}
		}
		shown := v.shownOn(ref)
		for _, stat := range v.Program.Stats {
			if !v.m.IsOf(ref, stat.Kinds) {
				continue
			}
			if words := v.m.StatOf(ref, stat); stat.Type.Base == bytecode.Text && card.Text == "" {
				card.Text = v.Program.Texts[words[0]]
			} else {
				card.Stats = v.appendStat(card.Stats, ref, stat, shown)
			}
		}
		card.Stats = append(card.Stats, v.shownDefs(ref, shown)...)
	}
	for id, place := range v.Program.Places {
		if !place.PerCard {
			continue
		}
		if refs := slices.DeleteFunc(v.m.Cards(id), func(under int64) bool { return v.m.Link(under) != ref }); len(refs) > 0 {
			card.Zones = append(card.Zones, v.zone(id, refs))
		}
	}
	return card
}

// kind names a card's kind as printed, and then those that effects have given or taken.
func (v *viewing) kind(ref int64) string {
	info := v.m.Definition(ref)
	words := v.Program.Kinds[info.Kind].Text
	for _, k := range v.Program.KindFlags {
		printed := info.Printed[v.Program.Flags[k.Flag].Offset] != 0
		if now := v.m.Flag(ref, k.Flag); now && !printed {
			words += " " + v.Program.Kinds[k.Kind].Text
		} else if printed && !now {
			words += ", not " + v.Program.Kinds[k.Kind].Text
		}
	}
	return wording.Plain(words)
}

func (v *viewing) stats(storage bytecode.Storage, holder int64) (stats []Stat) {
	for _, stat := range v.Program.Stats {
		if stat.Storage == storage {
			stats = v.appendStat(stats, holder, stat, selection{})
		}
	}
	return stats
}

func (v *viewing) appendStat(stats []Stat, holder int64, stat bytecode.Stat, wanted selection) []Stat {
	words := v.m.StatOf(holder, stat)
	value, shown := v.m.Capture(stat.Type, words), Stat{Name: wording.Plain(stat.Name.Text), Printed: stat.Printed}
	single := stat.Type.Shape == bytecode.One
	shown.Changed = stat.Printed && stat.Storage != bytecode.InDefinition && !slices.Equal(words, v.m.PrintedStat(holder, stat))
	shown.Shown = stat.Printed && wanted.has(stat)
	// A default is news only if an effect has set it, or the layout asks for the stat.
	hasValue := stat.Type.Base == bytecode.Int || stat.Type.Base == bytecode.Enum && words[0] != 0
	asked := shown.Changed || shown.Shown && wanted.names != nil
	if len(value.Members) == 0 || single && words[0] == stat.Default && !(hasValue && asked) {
		return stats
	}
	if stat.Type.Base != bytecode.Bool || !single || words[0] == 0 {
		shown.Value = v.Value(value)
	}
	var amounts []string
	for _, amount := range stat.Amounts {
		amounts = append(amounts, v.Value(v.m.Capture(amount.Type, v.m.StatOf(holder, amount))))
	}
	if amounts != nil {
		shown.Value = strings.Join(amounts, " / ")
	}
	return append(stats, shown)
}
