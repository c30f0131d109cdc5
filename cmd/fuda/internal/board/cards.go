package board

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/interp"
)

// statFilter picks the printed stats that are worth their room. Variables always show.
type statFilter func(interp.Stat) bool

func everyStat(interp.Stat) bool { return true }

func onlyChanged(stat interp.Stat) bool { return stat.Changed }

func worthShowing(stat interp.Stat) bool { return stat.Changed || stat.Shown }

func (d *drawing) stat(stat interp.Stat, usual style) span {
	text := strings.TrimSpace(statName(stat) + " " + stat.Value)
	if stat.Changed {
		d.starred = true
		return span{text + "*", changed}
	}
	return span{text, usual}
}

// printed lists a card's printed stats, in the layout's order.
func (d *drawing) printed(card interp.Card, wanted statFilter) phrase {
	stats := slices.DeleteFunc(slices.Clone(card.Stats), func(stat interp.Stat) bool { return !stat.Printed || !wanted(stat) })
	rank := func(stat interp.Stat) int {
		if i := slices.Index(d.Shown, stat.Name); i >= 0 {
			return i
		}
		return len(d.Shown)
	}
	slices.SortStableFunc(stats, func(a, b interp.Stat) int { return rank(a) - rank(b) })
	return slices.Concat(commas(d.stats(stats))...)
}

// state lists what has happened to a card, and what lies under it.
func (d *drawing) state(card interp.Card) (p phrase) {
	for _, stat := range card.Stats {
		if !stat.Printed {
			p = append(p, phrase{d.stat(stat, marked)}.between("[", "]")...)
		}
	}
	for _, zone := range card.Zones {
		zone.Owner = card.Controller
		under := slices.Concat(commas(d.labels(zone, onlyChanged))...)
		p = append(p, under.between("{"+zoneName(zone)+": ", "}")...)
	}
	return p
}

func (d *drawing) cardName(card interp.Card) string {
	if card.Hidden {
		return d.Language.Say("hidden")
	}
	return card.Name
}

// bunch is cards that look the same.
type bunch struct {
	interp.Card
	count int
}

// bunches counts alike cards where the first of them is; in an ordered zone, only neighbours.
func bunches(zone interp.Zone) (all []bunch) {
	for _, card := range zone.Cards {
		from := 0
		if zone.Ordered {
			from = max(len(all)-1, 0)
		}
		if i := slices.IndexFunc(all[from:], func(b bunch) bool { return alike(b.Card, card) }); i >= 0 {
			all[from+i].count++
		} else {
			all = append(all, bunch{card, 1})
		}
	}
	return all
}

func alike(a, b interp.Card) bool {
	sameZone := func(a, b interp.Zone) bool { return a.Name == b.Name && slices.EqualFunc(a.Cards, b.Cards, alike) }
	return a.Hidden == b.Hidden && a.Name == b.Name && a.Text == b.Text && a.Controller == b.Controller &&
		slices.Equal(a.Stats, b.Stats) && slices.EqualFunc(a.Zones, b.Zones, sameZone)
}

// name also says who controls the cards, where their zone does not.
func (d *drawing) name(b bunch, zone interp.Zone) span {
	name := span{d.cardName(b.Card), plain}
	switch {
	case b.Hidden:
		name = span{d.Language.Say("{n} {cards}", b.count, name.text), faint}
	case b.count > 1:
		name.text = d.Language.Say("{n}x {name}", b.count, name.text)
	}
	if zone.InPlay && !b.Hidden {
		name.style = seatStyle(b.Controller)
	}
	if b.Controller != nobody && b.Controller != zone.Owner && !d.alone() {
		name = span{d.Language.Say("{owner}'s {thing}", seatName(b.Controller), name.text), seatStyle(b.Controller)}
	}
	return name
}

// labels gives a phrase for each bunch of a zone's cards.
func (d *drawing) labels(zone interp.Zone, wanted statFilter) (labels []phrase) {
	for _, b := range bunches(zone) {
		labels = append(labels, d.label(b, zone, wanted))
	}
	return labels
}

func (d *drawing) label(b bunch, zone interp.Zone, wanted statFilter) phrase {
	return slices.Concat(phrase{d.name(b, zone)}, d.printed(b.Card, wanted).between("(", ")"), d.state(b.Card))
}
