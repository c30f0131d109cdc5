package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/interp"
)

const (
	// A zone that takes more lines than these is counted instead. A shared one gets more, since
	// a trick or a waiting effect is what a decision is about.
	ownLines, sharedLines = 1, 6
	// stackItems are listed, from the top; the rest are counted.
	stackItems = 8
	// A list says how long it is if it has more cards than atAGlance.
	atAGlance = 3
)

// lists spells out the zones that the layout does not place, and counts those that are hidden
// or long. Private zones come last, so that the viewer's hand is next to their options.
func (d *drawing) lists(groups []group) (piles []phrase, lines []string) {
	var private []string
	for _, g := range groups {
		starred, wanted := d.starred, onlyChanged
		if g[0].InPlay {
			wanted = worthShowing
		}
		switch spelt := d.list(g, wanted); {
		case g.empty():
		case !d.worth(g, len(spelt)):
			d.starred = starred // the list is not drawn
			piles = append(piles, d.pile(g))
		case g[0].Private:
			private = append(private, spelt...)
		default:
			lines = append(lines, spelt...)
		}
	}
	return piles, append(lines, private...)
}

// worth reports whether a group is worth so many lines, rather than its number of cards.
func (d *drawing) worth(g group, lines int) bool {
	switch zone := g[0]; {
	case zone.InPlay:
		return true
	case !slices.ContainsFunc(g, showsACard):
		return false
	case zone.Private || isStack(zone):
		return true
	case zone.Owner == nobody || d.alone():
		return lines <= sharedLines
	}
	return lines <= ownLines*len(g)
}

func showsACard(zone interp.Zone) bool {
	return slices.ContainsFunc(zone.Cards, func(card interp.Card) bool { return !card.Hidden || len(card.Stats) > 0 })
}

// isStack tells a stack from a common pile of cards: something on it has a controller, and is
// more than a bare name.
func isStack(zone interp.Zone) bool {
	return zone.Owner == nobody && zone.Ordered && zone.Slot == "" && !zone.InPlay && slices.ContainsFunc(zone.Cards, func(card interp.Card) bool {
		return !card.Hidden && card.Controller != nobody && (card.Text != "" || !slices.ContainsFunc(card.Stats, isPrinted))
	})
}

func isPrinted(stat interp.Stat) bool { return stat.Printed }

func (d *drawing) list(g group, wanted statFilter) []string {
	first := g[0]
	if g.empty() {
		return nil
	}
	if isStack(first) {
		return d.stack(first)
	}
	lead, name := "  ", groupName(first)
	if first.Owner == nobody || d.alone() {
		lead = ""
	}
	if !first.InPlay && !g.slotted() && len(first.Cards) > atAGlance {
		name = counted(name, len(first.Cards))
	}
	var labels []phrase
	for _, zone := range g {
		for i, label := range d.labels(zone, wanted) {
			if i == 0 && g.slotted() {
				label = append(phrase{{"(" + slotName(zone) + ")", faint}}, label...)
			}
			labels = append(labels, label)
		}
	}
	return d.flow(screen, lead, lead+"    ", append([]phrase{{{name + ":", plain}}}, commas(labels)...)...)
}

// stack numbers what waits, one to a line.
func (d *drawing) stack(zone interp.Zone) []string {
	items := folded(zone.Cards)
	if len(items) == 1 {
		return d.flow(screen, "", "    ", append(phrase{{zoneName(zone) + ":", bold}}, d.label(bunch{items[0], 1}, zone, onlyChanged)...))
	}
	lines := d.flow(screen, "", "    ", phrase{{d.Language.Say("{zone}, top first:", zoneName(zone)), bold}})
	for i, item := range items {
		if i == stackItems {
			return append(lines, "  "+d.Language.Say("and {n} more", len(items)-i))
		}
		lines = append(lines, d.flow(screen, fmt.Sprintf("  %d. ", i+1), "       ", d.label(bunch{item, 1}, zone, onlyChanged))...)
	}
	return lines
}

// folded makes one entry of a played card and its ability, which lies on it, bears its name, and
// holds it in a variable.
func folded(cards []interp.Card) (items []interp.Card) {
	for len(cards) > 0 {
		item := cards[0]
		if cards = cards[1:]; len(cards) > 0 && !cards[0].Hidden && cards[0].Kind != item.Kind && strings.Contains(item.Name, cards[0].Name) {
			if i := slices.IndexFunc(item.Stats, func(stat interp.Stat) bool { return stat.Value == cards[0].Name }); i >= 0 {
				item.Stats, cards = slices.Concat(item.Stats[:i], item.Stats[i+1:]), cards[1:]
			}
		}
		items = append(items, item)
	}
	return items
}

func counted(name string, n int) string { return fmt.Sprintf("%s %d", name, n) }

// pile counts a zone's cards, and notes its top card and how many are in each state.
func (d *drawing) pile(g group) phrase {
	var total int
	var notes []string
	for _, zone := range g {
		if total += len(zone.Cards); g.slotted() && len(zone.Cards) > 0 {
			notes = append(notes, counted(slotName(zone), len(zone.Cards)))
		}
	}
	if zone := g[0]; !g.slotted() && total > 0 {
		notes = d.countStates(zone)
		if top := d.topName(zone); top != "" && (zone.Ordered || notes == nil) {
			notes = append([]string{top}, notes...)
		}
	}
	p := phrase{{counted(groupName(g[0]), total), plain}}
	if notes != nil {
		p = append(p, span{"(" + strings.Join(notes, ", ") + ")", faint})
	}
	return p
}

// topName names the card that lies on top, which in a zone without order is the last to come.
func (d *drawing) topName(zone interp.Zone) string {
	top := zone.Cards[len(zone.Cards)-1]
	if zone.Ordered {
		top = zone.Cards[0]
	}
	switch {
	case top.Hidden, top.Shuffled && len(zone.Cards) > 1:
		return ""
	case slices.ContainsFunc(zone.Cards, func(card interp.Card) bool { return card.Name != top.Name }):
		return d.Language.Say("top: {card}", top.Name)
	}
	return top.Name
}

// tally counts a zone's cards, and how many of them look each way, whatever their names.
func (d *drawing) tally(g group) phrase {
	var cards []interp.Card
	for _, zone := range g {
		for _, card := range zone.Cards {
			stats := slices.DeleteFunc(slices.Clone(card.Stats), func(stat interp.Stat) bool {
				return stat.Printed && !worthShowing(stat)
			})
			cards = append(cards, interp.Card{Hidden: card.Hidden, Stats: stats})
		}
	}
	var notes []phrase
	for _, b := range bunches(interp.Zone{Cards: cards}) {
		var note phrase
		if b.Hidden {
			note = append(note, span{d.cardName(b.Card), faint})
		}
		for _, stat := range b.Stats {
			if _, err := strconv.Atoi(stat.Value); stat.Printed && stat.Value != "" && err != nil {
				stat.Name, stat.Label = "", "" // "2 red" needs no "colour"
			}
			note = append(note, d.stat(stat, plain))
		}
		notes = append(notes, d.numbered(b.count, note))
	}
	return append(phrase{{counted(groupName(g[0]), len(cards)), plain}}, slices.Concat(commas(notes)...).between("(", ")")...)
}

// numbered puts a number of cards on the side of a phrase that the language has it.
func (d *drawing) numbered(n int, cards phrase) phrase {
	if len(cards) == 0 {
		return phrase{{d.Language.Say("{n}", n), plain}}
	}
	before, after, _ := strings.Cut(d.Language.Say("{n} {cards}", n, "\n"), "\n")
	return cards.between(before, after)
}

// countStates counts the cards in each yes-or-no state, such as the resources that are spent.
func (d *drawing) countStates(zone interp.Zone) (notes []string) {
	var states []string
	counts := map[string]int{}
	for _, card := range zone.Cards {
		for _, stat := range card.Stats {
			if !stat.Printed && stat.Value == "" {
				name := statName(stat)
				counts[name]++
				if counts[name] == 1 {
					states = append(states, name)
				}
			}
		}
	}
	for _, state := range states {
		notes = append(notes, d.Language.Say("{n} {cards}", counts[state], state))
	}
	return notes
}
