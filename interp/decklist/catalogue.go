package decklist

import (
	"cmp"
	"maps"
	"math/bits"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
)

// catalogue is what a list can name in one game, and where the game's own decks put their cards.
type catalogue struct {
	cards     map[string]*bytecode.DefinitionInfo // by folded name and alias; nil if two cards share one
	exact     map[string]*bytecode.DefinitionInfo // by name and alias as declared
	spellings []spelling
	longest   int               // of them, in bytes
	compared  int               // how many have been measured against unknown names
	zones     map[string]string // by headingKey
	kinds     map[string]bool   // by headingKey

	homes    map[uint16][]string // the zones of each kind
	dealt    map[string]int      // how many cards each zone gets
	mainZone string
	// sideboard is "" if the game has none. It is no kind's home, since any card can be there.
	sideboard string
}

func catalogueOf(program *dsl.Program) (*catalogue, error) {
	code := bytecode.Unwrap(program)
	c := &catalogue{
		cards: map[string]*bytecode.DefinitionInfo{}, zones: map[string]string{}, kinds: map[string]bool{},
		exact: map[string]*bytecode.DefinitionInfo{}, homes: map[uint16][]string{}, dealt: map[string]int{},
	}
	for i := range code.Definitions {
		if d := &code.Definitions[i]; d.IsCard && !d.Private {
			for _, name := range spellings(d.Name) {
				c.addName(spellingOf(name), d)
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
			atRest := zone.Per == bytecode.PerPlayer && !code.Places[zone.First].InPlay
			if atRest && slices.Contains(sideWords, headingKey(name)) {
				c.sideboard = zone.Name.Text
			}
		}
		if zone.Per == bytecode.PerPlayer && zone.Visibility == bytecode.Hidden && zone.Name.Text != c.sideboard {
			hidden = append(hidden, zone.Name.Text)
		}
	}
	for deck := range code.Decks {
		err := seating.WithRoom(program, code, func(code *bytecode.Program) error { return c.learn(code, deck) })
		if err != nil {
			return nil, err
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

func (c *catalogue) addName(name spelling, card *bytecode.DefinitionInfo) {
	c.spellings, c.longest = append(c.spellings, name), max(c.longest, len(name.text))
	c.exact[norm.NFKC.String(name.text)] = card
	if other, taken := c.cards[name.key]; taken && other != card {
		card = nil
	}
	c.cards[name.key] = card
}

func (c *catalogue) learn(code *bytecode.Program, deck int) error {
	m := vm.New(code, code.DefaultPlayers)
	if err := seating.GiveDecks(m, []int{deck}); err != nil {
		return err
	}
	for i, place := range code.Places {
		zone := code.Zones[place.Zone]
		if i == 0 || place.Family || place.PerCard || zone.Internal || zone.Name.Text == c.sideboard {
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
var typography = strings.NewReplacer("’", "'", "‘", "'", "“", `"`, "”", `"`, "–", "-", "—", "-", "‐", "-")

// passcode is a card's long number, from which a .ydk file drops the zeros in front.
var passcode = regexp.MustCompile(`^0+(\d{5,})$`)

func cardKey(name string) string {
	key := bytecode.Fold(typography.Replace(name))
	if strings.HasPrefix(key, "0") {
		return passcode.ReplaceAllString(key, "$1")
	}
	return key
}

// headingKey lets "Start Cards" name start_card.
func headingKey(name string) string {
	return strings.TrimSuffix(strings.ReplaceAll(bytecode.Fold(name), "_", ""), "s")
}

// card finds a name, which may be in quotes or brackets.
func (c *catalogue) card(name string) *bytecode.DefinitionInfo {
	name = strings.TrimSpace(norm.NFKC.String(name))
	return cmp.Or(c.exact[name], c.cards[cardKey(name)], c.exact[bare(name)], c.cards[cardKey(bare(name))])
}

func bare(name string) string {
	return strings.Trim(name, " \t\"'“”「」『』【】〈〉《》[]<>*")
}

// word takes a letter by itself in the scripts that have no spaces.
var word = regexp.MustCompile(`[\p{Han}\p{Hiragana}\p{Katakana}ー]|[^\PL\p{Han}\p{Hiragana}\p{Katakana}ー]+|\d+`)

// mentioned returns a card's name that stands in a text as whole words, or "".
func (c *catalogue) mentioned(text string) string {
	spaced := func(text string) string {
		return " " + strings.Join(word.FindAllString(strings.ToLower(norm.NFKC.String(text)), -1), " ") + " "
	}
	key, words := cardKey(text), spaced(text)
	for _, s := range c.spellings {
		if strings.Contains(key, s.key) && strings.Contains(words, spaced(s.text)) {
			return s.text
		}
	}
	return ""
}

// longestLine bounds, in bytes, a line with one card, its count and a remark.
func (c *catalogue) longestLine() int { return 2*c.longest + 500 }

// spelling is one of a card's names, with what makes it quick to rule out.
type spelling struct {
	text, key string
	length    int
	letters   uint64 // a bit for each, by its low bits
}

func spellingOf(text string) spelling {
	s := spelling{text: text, key: cardKey(text)}
	for _, r := range s.key {
		s.length++
		s.letters |= 1 << (r % 64)
	}
	return s
}

// candidates are the names that bytecode.Nearest could give, which in a large pool are few. Where
// they are not, a list of many unknown names gets suggestions only for the first.
func (c *catalogue) candidates(name string) (texts []string) {
	const mostCompared = 100_000
	if c.compared > mostCompared {
		return nil
	}
	defer func() { c.compared += len(texts) }()
	want := spellingOf(name)
	slips := max(2, want.length/3)
	for _, s := range c.spellings {
		if max(s.length-want.length, want.length-s.length, bits.OnesCount64(s.letters&^want.letters), bits.OnesCount64(want.letters&^s.letters)) <= slips {
			texts = append(texts, s.text)
		}
	}
	return texts
}

func (c *catalogue) misspells(name string) bool {
	return bytecode.Nearest(name, c.candidates(name)) != ""
}

// nearest returns up to three names that name misspells or is a part of.
func (c *catalogue) nearest(name string) (near []string) {
	const most, shortestPart = 3, 3
	for rest := c.candidates(name); len(near) < most; {
		next := bytecode.Nearest(name, rest)
		if next == "" {
			break
		}
		near, rest = append(near, next), slices.DeleteFunc(rest, func(s string) bool { return s == next })
	}
	if part := spellingOf(name); len(near) == 0 && part.length >= shortestPart {
		for _, s := range c.spellings {
			if len(near) < most && strings.Contains(s.key, part.key) {
				near = append(near, s.text)
			}
		}
	}
	return near
}
