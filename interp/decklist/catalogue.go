package decklist

import (
	"maps"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/table"
	"github.com/fuda/fuda/interp/internal/vm"
)

// catalogue is what a list can name in one game, and where the game's own decks put their cards.
type catalogue struct {
	cards     map[string]*bytecode.DefinitionInfo // by folded name and alias
	spellings []string
	zones     map[string]string // by headingKey
	kinds     map[string]bool   // by headingKey

	homes    map[uint8][]string // the zones of each kind
	dealt    map[string]int     // how many cards each zone gets
	mainZone string
}

func catalogueOf(program *dsl.Program) (*catalogue, error) {
	code := bytecode.Unwrap(program.Code)
	c := &catalogue{
		cards: map[string]*bytecode.DefinitionInfo{}, zones: map[string]string{}, kinds: map[string]bool{},
		homes: map[uint8][]string{}, dealt: map[string]int{},
	}
	for i := range code.Definitions {
		if d := &code.Definitions[i]; d.IsCard && !d.Private {
			for _, name := range spellings(d.Name) {
				c.cards[cardKey(name)], c.spellings = d, append(c.spellings, name)
			}
		}
	}
	for _, kind := range code.Kinds {
		for _, name := range spellings(kind) {
			c.kinds[headingKey(name)] = true
		}
	}
	var hidden []string
	for _, zone := range code.Zones {
		if zone.Internal || zone.Per == bytecode.PerCard || zone.Name.Text == "" {
			continue
		}
		for _, name := range spellings(zone.Name) {
			c.zones[headingKey(name)] = zone.Name.Text
		}
		if zone.Per == bytecode.PerPlayer && zone.Visibility == bytecode.Hidden {
			hidden = append(hidden, zone.Name.Text)
		}
	}
	for deck := range code.Decks {
		if err := c.learn(code, deck); err != nil {
			return nil, table.Located(program, err)
		}
	}
	for _, zone := range slices.Sorted(maps.Keys(c.dealt)) {
		if c.dealt[zone] > c.dealt[c.mainZone] {
			c.mainZone = zone
		}
	}
	if c.mainZone == "" && len(hidden) == 1 {
		c.mainZone = hidden[0]
	}
	return c, nil
}

func (c *catalogue) learn(code *bytecode.Program, deck int) error {
	m := vm.New(code, code.DefaultPlayers)
	if err := table.GiveDecks(m, []int{deck}); err != nil {
		return err
	}
	for i, place := range code.Places {
		zone := code.Zones[place.Zone]
		if i == 0 || place.Family || place.PerCard || zone.Internal {
			continue
		}
		for _, card := range m.Cards(i) {
			kind := code.Definitions[m.Look(card).Definition].Kind
			c.dealt[zone.Name.Text]++
			if !slices.Contains(c.homes[kind], zone.Name.Text) {
				c.homes[kind] = append(c.homes[kind], zone.Name.Text)
			}
		}
	}
	return nil
}

func spellings(name bytecode.Name) []string {
	all := []string{name.Text}
	for _, alias := range name.Aliases {
		all = append(all, alias.Text)
	}
	return all
}

// typography undoes what word processors and web pages do to a name.
var typography = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "\u200b", "")

func cardKey(name string) string { return bytecode.Fold(typography.Replace(name)) }

// headingKey lets "Start Cards" name start_card.
func headingKey(name string) string {
	return strings.TrimSuffix(strings.ReplaceAll(bytecode.Fold(name), "_", ""), "s")
}

// card finds a name, which may be in quotes or brackets.
func (c *catalogue) card(name string) *bytecode.DefinitionInfo {
	if card := c.cards[cardKey(name)]; card != nil {
		return card
	}
	return c.cards[cardKey(bare(name))]
}

func bare(name string) string {
	return strings.Trim(name, " \t\"'“”「」『』【】〈〉《》[]<>*")
}

// nearest returns up to three names that name misspells or is a part of.
func (c *catalogue) nearest(name string) (near []string) {
	const most, shortestPart = 3, 3
	for rest := slices.Clone(c.spellings); len(near) < most; {
		next := bytecode.Nearest(name, rest)
		if next == "" {
			break
		}
		near, rest = append(near, next), slices.DeleteFunc(rest, func(s string) bool { return s == next })
	}
	if key := cardKey(name); len(near) == 0 && len([]rune(key)) >= shortestPart {
		for _, spelling := range c.spellings {
			if len(near) < most && strings.Contains(cardKey(spelling), key) {
				near = append(near, spelling)
			}
		}
	}
	return near
}
