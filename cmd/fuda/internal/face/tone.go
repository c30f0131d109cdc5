package face

import (
	"fmt"
	"hash/fnv"
	"html/template"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/fuda/fuda/internal/catalogue"
)

// The tones are dark enough for white letters.
const (
	red, orange, gold, green, teal = "#b5352f", "#bf5a1a", "#96730f", "#35763f", "#1b7577"
	blue, violet, pink, brown      = "#2a62a8", "#6a4aa3", "#ad3f77", "#7a5536"
	slate, black, ivory            = "#566273", "#2f2d36", "#857a5c"
)

// named has the words that bring a colour to mind.
var named = map[string]template.CSS{
	"red": red, "orange": orange, "yellow": gold, "gold": gold, "green": green, "blue": blue, "purple": violet,
	"violet": violet, "pink": pink, "brown": brown, "grey": slate, "gray": slate, "black": black, "white": ivory,
	"neutral": slate, "colourless": slate, "colorless": slate,
	"fire": red, "water": blue, "wind": green, "air": teal, "earth": brown, "light": gold, "dark": violet,
	"thunder": orange, "lightning": orange, "ice": teal,
	"hearts": red, "diamonds": red, "clubs": black, "spades": black,
}

var (
	byValue = []template.CSS{orange, teal, red, blue, violet, green, pink, gold, brown, slate}
	byKind  = []template.CSS{slate, violet, gold, green, blue, pink, brown, teal, red, orange}
)

// tone is the colour that a value of the card names. Failing that, cards are told apart by the first of their
// enums, as a faction or a suit is, or else by their kind.
func tone(card catalogue.Card) template.CSS {
	var first template.CSS
	byDeclaration := func(a, b catalogue.Stat) int { return a.Declared - b.Declared }
	for _, stat := range slices.SortedFunc(slices.Values(card.Stats), byDeclaration) {
		if stat.Sort != catalogue.Enum || len(stat.Values) == 0 {
			continue
		}
		value := stat.Values[0]
		if colour, ok := named[strings.ToLower(value.ID)]; ok {
			return colour
		} else if first == "" && value.Number > 0 {
			first = byValue[int(value.Number-1)%len(byValue)]
		}
	}
	if first != "" {
		return first
	}
	return byKind[card.KindNumber%len(byKind)]
}

// petals are drawn upwards from the middle of a crest of radius 50.
var petals = []string{
	"M0-7C15-16 14-33 0-43C-14-33-15-16 0-7Z",
	"M0-6L12-27L0-43L-12-27Z",
	"M0-7C19-19 15-38 5-42L0-35L-5-42C-15-38-19-19 0-7Z",
	"M0-17A12 12 0 1 1 0-41A12 12 0 1 1 0-17Z",
	"M0-8C3-22 9-29 15-33C11-45-11-45-15-33C-9-29-3-22 0-8Z",
	"M2-9C22-16 22-37 2-42C-10-42-13-28-3-25C7-23 8-15 2-9Z",
	"M0-9C4-22 17-22 13-34C9-31 5-33 0-44C-5-33-9-31-13-34C-17-22-4-22 0-9Z",
	"M0-8L12-29L0-44L-12-29ZM0-19L-5-29L0-35L5-29Z",
	"M0-7C17-18 14-36 0-43C-14-36-17-18 0-7ZM0-15C-8-22-6-31 0-35C6-31 8-22 0-15Z",
}

// buds stand between the petals.
var buds = []string{"", "M0-36A3 3 0 1 1 0-42A3 3 0 1 1 0-36Z", "M0-22L3-36L0-44L-3-36Z", "M-1-14H1V-40H-1Z"}

var rings = []string{
	`<circle r="48" fill="none" stroke="currentColor" stroke-width="3"/>`,
	`<circle r="49" fill="none" stroke="currentColor"/><circle r="46" fill="none" stroke="currentColor"/>`,
	`<circle r="48" fill="none" stroke="currentColor" stroke-width="3" stroke-dasharray="0 6.28" stroke-linecap="round"/>`,
	`<circle r="50" opacity=".18"/>`,
}

// Emblem is a crest for a card without a picture, so that it can be told from across the table. It follows from
// the card's name.
func Emblem(name string) template.HTML {
	hash := fnv.New64a()
	hash.Write([]byte(name))
	random := rand.NewPCG(hash.Sum64(), 0)
	pick := func(n int) int { return int(random.Uint64() % uint64(n)) }
	petal, bud, count := petals[pick(len(petals))], buds[pick(len(buds))], 5+pick(3)
	var svg strings.Builder
	svg.WriteString(`<svg class="emblem" viewBox="-51 -51 102 102" aria-hidden="true">` + rings[pick(len(rings))])
	fmt.Fprintf(&svg, `<circle r="%d"/>`, 3+pick(3))
	narrow := min(1, 5.6/float64(count)) // so that neighbours do not touch
	for i := range count {
		fmt.Fprintf(&svg, `<path d="%s" transform="rotate(%d) scale(%.2g 1)"/>`, petal, 360*i/count, narrow)
		if bud != "" {
			fmt.Fprintf(&svg, `<path d="%s" transform="rotate(%d)" opacity=".55"/>`, bud, (360*i+180)/count)
		}
	}
	return template.HTML(svg.String() + "</svg>")
}
