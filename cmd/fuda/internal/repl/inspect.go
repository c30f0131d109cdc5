package repl

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/board"
	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

// maxSourceLines cuts off a declaration whose end cannot be found.
const maxSourceLines = 60

func (s *session) board(string) error {
	s.position = ""
	s.showPosition()
	s.showDecision()
	return nil
}

// zone shows the zones that a name, or a part of one, fits.
func (s *session) zone(name string) error {
	view, err := s.game().View(s.screen.Viewer())
	if err != nil {
		return err
	}
	owner, zoneName := s.cutSeat(plain(name))
	zones := slices.DeleteFunc(view.Zones, func(zone interp.Zone) bool { return owner != nobody && owner != zone.Owner })
	wanted := matching(slices.Concat(zoneNames(zones), zoneLabels(zones)), zoneName)
	if len(wanted) == 0 {
		return s.noSuch(bytecode.Message("there is no zone '{name}'"), zoneName, zoneLabels(zones))
	}
	for _, zone := range zones {
		if slices.Contains(wanted, zone.Name) || slices.Contains(wanted, zone.Label) {
			s.draw(board.Zone(zone, s.looks()))
		}
	}
	return nil
}

func zoneNames(zones []interp.Zone) (names []string) {
	for _, zone := range zones {
		names = append(names, zone.Name)
	}
	return distinct(names)
}

func zoneLabels(zones []interp.Zone) (labels []string) {
	for _, zone := range zones {
		labels = append(labels, cmp.Or(zone.Label, zone.Name))
	}
	return distinct(labels)
}

// card adds a card, or shows those that a name, a part of one, or an option's number fits.
func (s *session) card(name string) error {
	if parts := declaration.FindStringSubmatch(name); parts != nil {
		return s.addCard(parts[1], name)
	}
	options, indexes := offered(s.game().Decision())
	var copies []interp.Card
	if n, err := strconv.Atoi(plain(name)); err == nil && n >= 1 && n <= len(options) && s.screen.Deciding() {
		if name = options[n-1].Card; name == "" {
			return s.Fail("option {n} is not about a card", n)
		}
		copies, _ = s.game().OptionCards() // showPosition reports any error
		if copies != nil {
			copies = copies[indexes[n-1]:][:1]
		}
	} else {
		copies = s.visibleCards()
	}
	wanted := matching(s.cardNames(), unquoted(name))
	if len(wanted) == 0 {
		hint := s.words().Hint(unquoted(name), s.cardNames())
		return s.Fail("there is no card called '{name}'{hint}", fit.Short(unquoted(name)), hint)
	}
	cards := slices.DeleteFunc(s.cards(), func(card dsl.Card) bool {
		return !slices.ContainsFunc(namesOf(card), func(name string) bool { return slices.Contains(wanted, name) })
	})
	if len(cards) > 1 {
		s.print(fit.List(s.Say("Which one? "), "  ", wanted)...)
		return nil
	}
	shown := s.showCopies(cards[0], copies)
	if s.words().IsEnglish() {
		s.showSource(cards[0])
	} else if printed, ok := s.game().Printed(s.screen.Viewer(), cards[0].Name); ok && !shown {
		s.draw(board.Card(printed, s.looks()))
	}
	return nil
}

// showCopies shows the copies of a card among some, whose stats can differ from place to place. It
// reports whether there are any.
func (s *session) showCopies(declared dsl.Card, among []interp.Card) bool {
	var texts []string
	for _, card := range among {
		if slices.Contains(namesOf(declared), card.Name) {
			texts = append(texts, board.Card(card, s.looks()))
		}
	}
	s.draw(strings.Join(distinct(texts), ""))
	return texts != nil
}

func (s *session) showSource(card dsl.Card) {
	s.print(fmt.Sprintf("%s:%d:", card.File, card.Line))
	for i, open := 0, 0; i == 0 || open > 0 && i < maxSourceLines; i++ {
		line := s.game().Program().Ruleset().Line(card.File, card.Line+i)
		open += openBraces(line)
		indent := "  " + line[:len(line)-len(strings.TrimLeft(line, " "))]
		s.print(fit.Text(indent, indent+"    ", line)...)
	}
}

func namesOf(card dsl.Card) []string { return append([]string{card.Name}, card.Aliases...) }

// cardNames lists every name of every card of the ruleset, which is no secret.
func (s *session) cardNames() (names []string) {
	for _, card := range s.cards() {
		names = append(names, namesOf(card)...)
	}
	return names
}

func (s *session) visibleCards() []interp.Card {
	view, _ := s.game().View(s.screen.Viewer()) // showPosition reports any error
	return visibleIn(view.Zones)
}

func visibleIn(zones []interp.Zone) (cards []interp.Card) {
	for _, zone := range zones {
		for _, card := range zone.Cards {
			if !card.Hidden {
				cards = append(append(cards, card), visibleIn(card.Zones)...)
			}
		}
	}
	return cards
}

func (s *session) visibleNames() (names []string) {
	for _, card := range s.visibleCards() {
		names = append(names, card.Name)
	}
	return distinct(names)
}
