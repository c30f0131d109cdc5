package mat

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/interp"
)

// style is how a zone is drawn. All but slips are words of a layout.
type style string

const (
	absent  style = "absent"
	asRow   style = "row"
	asPile  style = "pile"
	asGrid  style = "grid"
	asList  style = "list"
	asTally style = "tally"
	asSlips style = "slips"
)

// area is a declared zone on the mat.
type area struct {
	style style
	Label string
	Count int
	// Places has one for each slot, or else one in all. For a pile, those are what it opens to.
	Places  []place
	Columns int
	// Top is the card that a pile shows, and Summary counts the marks on its cards.
	Top     *piece
	Summary []string
	IDs     string
}

// place is a zone, or one of its slots.
type place struct {
	// Slot is as an option spells it.
	Slot   string
	Pieces []piece
}

// Style is the area's class.
func (a area) Style() string { return string(a.style) }

// group is a declared zone: one zone, or one for each of its slots.
type group []interp.Zone

func (g group) cards() (cards []interp.Card) {
	for _, zone := range g {
		cards = append(cards, zone.Cards...)
	}
	return cards
}

func label(zone interp.Zone) string { return cmp.Or(zone.GroupLabel, zone.Group) }

// groups gathers an owner's zones, in the layout's order. The cards of a shared zone in play lie before their
// controllers, unless it has slots to say where they are.
func (d *drawing) groups(owner int) (groups []group) {
	for _, zone := range d.Zones {
		if zone.Owner == match.Nobody && zone.InPlay && zone.Slot == "" && !zone.Ordered {
			zone.Owner = owner
			zone.Cards = slices.DeleteFunc(slices.Clone(zone.Cards), func(c interp.Card) bool { return c.Controller != owner })
			if owner == match.Nobody && len(zone.Cards) == 0 {
				continue
			}
		}
		if zone.Owner != owner {
			continue
		}
		if i := slices.IndexFunc(groups, func(g group) bool { return g[0].Group == zone.Group }); i >= 0 {
			groups[i] = append(groups[i], zone)
		} else {
			groups = append(groups, group{zone})
		}
	}
	var order []string
	for _, row := range d.Layout {
		order = append(order, row.Zones...)
	}
	rank := func(g group) uint { return uint(slices.Index(order, g[0].Group)) }
	slices.SortStableFunc(groups, func(a, b group) int { return cmp.Compare(rank(a), rank(b)) })
	return groups
}

func (d *drawing) rowOf(zone string) (row interp.LayoutRow) {
	if i := slices.IndexFunc(d.Layout, func(r interp.LayoutRow) bool { return slices.Contains(r.Zones, zone) }); i >= 0 {
		row = d.Layout[i]
	}
	return row
}

func (d *drawing) styleOf(zone string) style { return style(d.rowOf(zone).Style) }

// guess is the style of a zone that the layout does not name.
func (d *drawing) guess(g group) style {
	// So many different cards can be spread out: a seat's few, or a supply that all buy from.
	const mostOfASeat, mostShared = 4, 24
	cards, zone := g.cards(), g[0]
	sorts := len(d.bunches(interp.Zone{Cards: cards}))
	isBlank := func(c interp.Card) bool { return c.Hidden && len(c.Stats) == 0 && len(c.Zones) == 0 }
	switch {
	case len(cards) == 0 && zone.InPlay && len(d.Layout) == 0:
		return asRow
	case len(cards) == 0:
		return absent
	case slices.ContainsFunc(cards, d.isSlip):
		return asSlips
	case zone.InPlay:
		return asRow
	case zone.Owner == match.Nobody && sorts <= mostShared && !slices.ContainsFunc(cards, isBlank):
		return asRow
	case zone.Owner != match.Nobody && sorts <= mostOfASeat && zone.Private && zone.Group != "hand":
		return asList
	case zone.Owner != match.Nobody && zone.Group == "hand" && !slices.ContainsFunc(cards, isBlank):
		return asList
	}
	return asPile
}

func (d *drawing) area(g group) area {
	cards := g.cards()
	a := area{style: d.styleOf(g[0].Group), Label: label(g[0]), Count: len(cards)}
	if a.style == "" {
		a.style = d.guess(g)
	} else if len(cards) == 0 && (a.style == asTally || a.style == asList) {
		a.style = absent
	}
	if a.style == absent {
		return a
	} else if a.style == asSlips {
		for _, zone := range g {
			a.Places = append(a.Places, place{Pieces: d.slips(zone)})
		}
		return a
	}
	const mostApart = 6
	for _, zone := range g {
		bunched := len(zone.Cards) > mostApart || a.style == asTally || a.style == asPile
		if bunched && !zone.Ordered && a.style == asRow {
			zone.Cards = d.byKind(zone.Cards)
		}
		a.Places = append(a.Places, place{Slot: cmp.Or(zone.SlotLabel, zone.Slot), Pieces: d.pieces(zone, bunched)})
	}
	switch a.style {
	case asGrid:
		a.Columns = min(max(d.rowOf(g[0].Group).Columns, 1), len(g))
		if g[0].Owner == match.Nobody {
			d.turn(&a)
		}
	case asPile:
		d.pile(&a, g)
	}
	return a
}

func (d *drawing) pile(a *area, g group) {
	cards := g.cards()
	if len(cards) == 0 {
		return
	}
	top := cards[len(cards)-1] // the last to come
	if g[0].Ordered {
		top = cards[0]
	}
	if top.Shuffled {
		top = interp.Card{Hidden: true, Controller: match.Nobody}
	}
	shown := d.piece(top, interp.Zone{Owner: top.Controller})
	shown.Marks, shown.Under, shown.Rested = nil, nil, false
	a.Top, a.IDs = &shown, ids(cards)
	var marks []string
	counts := map[string]int{}
	for _, card := range cards {
		for _, stat := range card.Stats {
			if name := markOf(stat).Name; !stat.Printed && stat.Value == "" {
				if counts[name] == 0 {
					marks = append(marks, name)
				}
				counts[name]++
			}
		}
	}
	for _, name := range marks {
		a.Summary = append(a.Summary, fmt.Sprint(name, " ", counts[name]))
	}
}

// turn makes a shared grid face the viewer. Up to four seats sit at its edges, clockwise, and two face each other.
func (d *drawing) turn(a *area) {
	quarters := d.near
	if seats := len(d.Seats); seats == 2 {
		quarters *= 2
	} else if seats > 4 || len(a.Places)%a.Columns != 0 {
		return
	}
	for range quarters { // the left column becomes the bottom row
		var turned []place
		for x := a.Columns - 1; x >= 0; x-- {
			for i := x; i < len(a.Places); i += a.Columns {
				turned = append(turned, a.Places[i])
			}
		}
		a.Places, a.Columns = turned, len(a.Places)/a.Columns
	}
}
