package board

import (
	"slices"

	"github.com/fuda/fuda/interp"
)

// The styles of a layout's rows.
const (
	rowStyle   = "row"
	pileStyle  = "pile"
	gridStyle  = "grid"
	listStyle  = "list"
	tallyStyle = "tally"
)

// group is a declared zone: one zone, or one for each of its slots.
type group []interp.Zone

func (g group) slotted() bool { return g[0].Slot != "" }

func (g group) empty() bool {
	return !slices.ContainsFunc(g, func(zone interp.Zone) bool { return len(zone.Cards) > 0 })
}

// area draws what is a seat's, or what is nobody's: a heading with its variables and piles,
// then its boxes and its lists.
func (d *drawing) area(owner int) []string {
	groups := d.groups(owner)
	var piles []phrase
	var boxes [][]string
	var spelt []string
	for _, row := range d.layout(groups) {
		var named []group
		for _, name := range row.Zones {
			if i := slices.IndexFunc(groups, func(g group) bool { return g[0].Group == name }); i >= 0 {
				named, groups = append(named, groups[i]), slices.Delete(groups, i, i+1)
			}
		}
		switch row.Style {
		case rowStyle:
			boxes = append(boxes, d.row(named))
		case gridStyle:
			for _, g := range named {
				boxes = append(boxes, d.grid(g, row.Columns))
			}
		case listStyle:
			for _, g := range named {
				spelt = append(spelt, d.list(g, worthShowing)...)
			}
		case tallyStyle:
			for _, g := range named {
				if !g.empty() {
					piles = append(piles, d.tally(g))
				}
			}
		case pileStyle:
			for _, g := range named {
				if !g.empty() || g[0].Ordered { // an empty deck is news
					piles = append(piles, d.pile(g))
				}
			}
		}
	}
	counted, lists := d.lists(groups)
	lists = append(spelt, lists...)
	heading := d.heading(owner, append(piles, counted...))
	if owner != nobody && owner != d.nearSeat() {
		// A seat across the table has its first row nearest the middle too.
		slices.Reverse(boxes)
		return slices.Concat(heading, lists, slices.Concat(boxes...))
	}
	return slices.Concat(heading, slices.Concat(boxes...), lists)
}

// layout is the ruleset's, or else a row for each zone in play.
func (d *drawing) layout(groups []group) (rows []interp.LayoutRow) {
	if len(d.Layout) > 0 {
		return d.Layout
	}
	for _, g := range groups {
		if g[0].InPlay {
			rows = append(rows, interp.LayoutRow{Style: rowStyle, Zones: []string{g[0].Group}})
		}
	}
	return rows
}

// groups gathers an owner's zones. The cards of a shared zone in play lie before their
// controllers, unless it has slots to say where they are.
func (d *drawing) groups(owner int) (groups []group) {
	for _, zone := range d.Zones {
		if zone.Owner == nobody && zone.InPlay && zone.Slot == "" && !zone.Ordered {
			zone.Owner = owner
			zone.Cards = slices.DeleteFunc(slices.Clone(zone.Cards), func(card interp.Card) bool { return card.Controller != owner })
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
	return groups
}

func (d *drawing) heading(owner int, piles []phrase) []string {
	if owner == nobody {
		return d.flow(screen, "", "    ", commas(piles)...)
	}
	items := commas(append(d.stats(d.Players[owner]), piles...))
	if !d.alone() {
		title := phrase{{d.seatTitle(owner), seatStyle(owner)}}
		if len(items) > 0 {
			title = title.between("", ":")
		}
		items = append([]phrase{title}, items...)
	}
	return d.flow(screen, "", "    ", items...)
}
