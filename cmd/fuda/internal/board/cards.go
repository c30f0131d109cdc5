package board

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/interp"
)

const hiddenLabel = "hidden"

// statFilter picks the stats of a card that are worth their room.
type statFilter func(interp.Stat) bool

func everyStat(interp.Stat) bool { return true }

func changeable(stat interp.Stat) bool { return !stat.Printed }

// selfEvident reports whether a card's name is likely to say all that is printed on it, as with
// a playing card: it has no text, and no number or keyword.
func selfEvident(card interp.Card) bool {
	return card.Text == "" && !slices.ContainsFunc(card.Stats, func(stat interp.Stat) bool {
		return stat.Printed && (stat.Value == "" || numeric(stat))
	})
}

func numeric(stat interp.Stat) bool {
	_, err := strconv.Atoi(stat.Value)
	return err == nil
}

func statText(stat interp.Stat) string { return strings.TrimSpace(stat.Name + " " + stat.Value) }

func statTexts(stats []interp.Stat) (texts []string) {
	for _, stat := range stats {
		texts = append(texts, statText(stat))
	}
	return texts
}

// details lists what has happened to a card, then what is printed on it, then what lies under it.
func details(card interp.Card, wanted statFilter) []string {
	var variables, numbers, words, zones []string
	for _, stat := range card.Stats {
		switch {
		case !wanted(stat):
		case changeable(stat):
			variables = append(variables, statText(stat))
		case numeric(stat):
			numbers = append(numbers, statText(stat))
		default:
			words = append(words, statText(stat))
		}
	}
	for _, zone := range card.Zones {
		zones = append(zones, zone.Name+": "+strings.Join(groupedIn(zone, withState), ", "))
	}
	return slices.Concat(variables, numbers, words, zones)
}

func label(card interp.Card, wanted statFilter) string {
	name := card.Name
	if card.Hidden {
		name = hiddenLabel
	}
	if details := details(card, wanted); len(details) > 0 {
		return name + " (" + strings.Join(details, ", ") + ")"
	}
	return name
}

func withState(card interp.Card) string    { return label(card, changeable) }
func withAllStats(card interp.Card) string { return label(card, everyStat) }

func withVitalStats(card interp.Card) string {
	if selfEvident(card) {
		return withState(card)
	}
	return withAllStats(card)
}

// zoneLabels also says who controls a card, where its zone does not.
func zoneLabels(zone interp.Zone, label func(interp.Card) string) []string {
	return groupedIn(zone, func(card interp.Card) string {
		if card.Controller == nobody || card.Controller == zone.Owner {
			return label(card)
		}
		return seatName(card.Controller) + "'s " + label(card)
	})
}

// groupedIn is grouped, but where the order matters it counts only neighbours.
func groupedIn(zone interp.Zone, label func(interp.Card) string) (labels []string) {
	if !zone.Ordered {
		return grouped(zone.Cards, label)
	}
	for cards := zone.Cards; len(cards) > 0; {
		alike := 1
		for alike < len(cards) && label(cards[alike]) == label(cards[0]) {
			alike++
		}
		labels, cards = append(labels, grouped(cards[:alike], label)...), cards[alike:]
	}
	return labels
}

// grouped labels cards, and counts those that read the same where the first of them is.
func grouped[C any](cards []C, label func(C) string) []string {
	var labels []string
	counts := map[string]int{}
	for _, card := range cards {
		text := label(card)
		if counts[text]++; counts[text] == 1 {
			labels = append(labels, text)
		}
	}
	for i, text := range labels {
		if text == hiddenLabel {
			labels[i] = fmt.Sprintf("%d %s", counts[text], text)
		} else if counts[text] > 1 {
			labels[i] = fmt.Sprintf("%dx %s", counts[text], text)
		}
	}
	return labels
}
