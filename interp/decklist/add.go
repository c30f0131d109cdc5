package decklist

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
)

// takeSeveral reads a line such as "3 Ant, 2 Bee", if each part is one card with its count.
func (r *reader) takeSeveral(text string) bool {
	for _, divider := range []string{",", "、", ";", "/", "|", "\t"} {
		var found []reading
		parts := strings.Split(text, divider)
		for _, part := range parts {
			if len(part) > r.game.longestLine() {
				break
			}
			cards := r.game.cardReadings(readings(part))
			if len(cards) != 1 || cards[0].count == "" {
				break
			}
			found = append(found, cards[0])
		}
		if len(found) == len(parts) {
			for _, w := range found {
				r.add(r.game.card(w.name), w.count)
			}
			return true
		}
	}
	return false
}

// cardReadings keeps the readings that name a card, each once, under the card's own name.
func (c *catalogue) cardReadings(all []reading) (found []reading) {
	for _, w := range all {
		if card := c.card(w.name); card != nil {
			if w.name = card.Name.Text; !slices.Contains(found, w) {
				found = append(found, w)
			}
		}
	}
	return found
}

// take adds the reading that names a card, and reports whether there is any.
func (r *reader) take(all []reading) bool {
	found := r.game.cardReadings(all)
	if len(found) == 0 {
		return false
	}
	w := found[0]
	switch {
	case len(found) > 1:
		r.errorf("this can be %s or %s; put the name in double quotes, after its count", w, found[1])
	case w.count == "" && w.ordinal != "" && w.ordinal != strconv.Itoa(len(r.list.entries)+1) && r.errors == 0:
		r.errorf("%s can be a count or the line's number; write '%sx %s' for a count", w.ordinal, w.ordinal, w.name)
	default:
		r.add(r.game.card(w.name), w.copies())
	}
	return true
}

func (w reading) copies() string {
	if w.count == "" {
		return "1"
	}
	return w.count
}

func (w reading) String() string { return fmt.Sprintf("%s of '%s'", w.copies(), w.name) }

// noFraction is how a spreadsheet can end a whole number. With three zeros it may be a thousand.
var noFraction = regexp.MustCompile(`[.,]00?$`)

func (r *reader) add(card *bytecode.DefinitionInfo, written string) {
	name := card.Name.Text
	count, err := strconv.Atoi(noFraction.ReplaceAllString(written, ""))
	if r.blank {
		r.afterBlank()
		r.blank = false
	}
	homes := r.game.homes[card.Kind]
	zone := r.zone
	if zone == "" || zone == r.game.mainZone && len(homes) == 1 {
		// Lists often put every card under one heading for the whole deck.
		if zone = r.game.mainZone; len(homes) > 0 {
			zone = homes[0]
		}
	}
	switch {
	case err != nil || count < 0 || count > maxCards:
		r.errorf("the count of '%s' must be a whole number from 0 to %d, not %s", name, maxCards, written)
	case count == 0:
		r.warnf("'%s' is left out, since its count is 0", name)
	case headingKey(r.aside) == "companion" && r.game.sideboard != "":
		r.warnf("'%s' is left out here, since Arena lists a companion again in the sideboard", name)
	case r.aside != "" && (zone == r.game.mainZone || !slices.Contains(partWords, headingKey(r.aside))):
		r.errorf("'%s' is under '%s', but this game has no such zone; remove the line or start it with #", name, r.aside)
	case zone == "":
		r.errorf("this game has no deck that shows where '%s' goes; put it under a heading that names a zone", name)
	case r.zone == "" && len(homes) > 1:
		r.errorf("'%s' can go to %s; put it under a heading such as '%s:'", name, strings.Join(homes, " or "), homes[0])
	case r.total+count > maxCards:
		r.errorf("a list has at most %d cards", maxCards)
	default:
		r.total += count
		r.list.entries = append(r.list.entries, entry{Card{name, count}, zone})
		r.list.Cards = tally(r.list.Cards, Card{name, count})
	}
}

func tally(cards []Card, more Card) []Card {
	if i := slices.IndexFunc(cards, func(c Card) bool { return c.Name == more.Name }); i >= 0 {
		cards[i].Count += more.Count
		return cards
	}
	return append(cards, more)
}
