package repl

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/interp"
)

// zone shows the zones that a name, or a part of one, fits.
func (s *session) zone(name string) error {
	board, err := s.look()
	if err != nil {
		return err
	}
	var names []string
	for _, zone := range board.Zones {
		names = append(names, zone.Name)
	}
	owner, zoneName := s.cutSeat(name)
	wanted := matching(names, zoneName)
	found := false
	for _, zone := range board.Zones {
		if !slices.Contains(wanted, zone.Name) || owner != nobody && owner != zone.Owner {
			continue
		}
		found = true
		s.print(zoneTitle(zone) + ": " + cardCount(len(zone.Cards)))
		for _, label := range zoneLabels(zone, withAllStats) {
			s.print(fit.Text("  ", "    ", label)...)
		}
	}
	if !found {
		return usage.Unknown("zone", fit.Short(name), distinct(names))
	}
	return nil
}

// cutSeat splits "p2 hand" or "p2's hand".
func (s *session) cutSeat(text string) (seat int, rest string) {
	first, rest, _ := strings.Cut(text, " ")
	for seat := range s.game.Players() {
		if strings.TrimSuffix(strings.ToLower(first), "'s") == seatName(seat) {
			return seat, rest
		}
	}
	return nobody, text
}

// card shows the visible cards that a name, a part of one, or an option's number fits.
func (s *session) card(name string) error {
	board, err := s.look()
	if err != nil {
		return err
	}
	visible := visibleCards(board.Zones)
	var names []string
	for _, card := range visible {
		names = append(names, card.Name)
	}
	options := s.game.Decision().Options
	if number, err := strconv.Atoi(name); err == nil && number >= 1 && number <= len(options) {
		if name = options[number-1].Card; name == "" {
			return fmt.Errorf("option %d is not about a card", number)
		}
	}
	wanted := matching(names, strings.Trim(name, `"`))
	if len(wanted) == 0 {
		return fmt.Errorf("you can see no card called '%s'%s", fit.Short(name), usage.Hint(name, names))
	}
	for _, name := range wanted {
		s.print(cardLines(slices.DeleteFunc(slices.Clone(visible), func(c placedCard) bool { return c.Name != name }))...)
	}
	return nil
}

// cardLines describes the copies of one card, whose stats can differ from place to place.
func cardLines(copies []placedCard) []string {
	lines := []string{copies[0].Name + ": " + copies[0].Kind}
	if text := copies[0].Text; text != "" {
		lines = append(lines, fit.Text("  ", "  ", text)...)
	}
	for _, label := range grouped(copies, func(c placedCard) string {
		return strings.TrimSuffix("in "+c.place+": "+strings.Join(details(c.Card, everyStat), ", "), ": ")
	}) {
		lines = append(lines, fit.Text("  ", "    ", label)...)
	}
	return lines
}

type placedCard struct {
	interp.Card
	place  string
	inPlay bool
}

func visibleCards(zones []interp.Zone) (cards []placedCard) {
	for _, zone := range zones {
		for _, card := range zone.Cards {
			if card.Hidden {
				continue
			}
			cards = append(cards, placedCard{card, zoneTitle(zone), zone.InPlay})
			for _, under := range visibleCards(card.Zones) {
				under.place = card.Name + "'s " + under.place
				cards = append(cards, under)
			}
		}
	}
	return cards
}

func zoneTitle(zone interp.Zone) string {
	if zone.Owner == nobody {
		return zone.Name
	}
	return seatName(zone.Owner) + "'s " + zone.Name
}
