package interp_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
)

var selectorRounds = flag.Int("selector-rounds", 2, "how many boards TestSelectorsAgreeWithAModel tries for each width of sets")

// piece is a card as the test models it, so that no expected value comes from the compiler.
type piece struct {
	id, level, colour, wounds, boost, controller, zone int
	hero, marked, flying                               bool
}

var (
	colours = []string{"red", "green", "blue"}
	zones   = []string{"p1.field", "p2.field", "arena", "p1.hand", "p2.hand"}
	bools   = []bool{false, true}
)

const inPlayZones = 3

func (p piece) name() string { return fmt.Sprintf("%t %d %d", p.hero, p.level, p.colour) }

func pick[T any](random *rand.Rand, from ...T) T { return from[random.IntN(len(from))] }

// condition is a test of `it`, in fuda and in Go.
type condition struct {
	text  string
	holds func(piece) bool
}

type number struct {
	text  string
	value func(piece) int
}

func randomNumber(random *rand.Rand) number {
	k := random.IntN(5) - 1
	return pick(random,
		number{fmt.Sprint(k), func(piece) int { return k }},
		number{"two", func(piece) int { return 2 }},
		number{"it.level", func(p piece) int { return p.level }},
		number{"it.level", func(p piece) int { return p.level }},
		number{"it.wounds", func(p piece) int { return p.wounds }},
		number{"it.atk", func(p piece) int { return p.level + p.boost }},
		number{"it.level + it.wounds", func(p piece) int { return p.level + p.wounds }},
		number{"number(it.colour)", func(p piece) int { return p.colour + 1 }},
		number{"weight(it)", func(p piece) int { return p.level * 2 }},
	)
}

func randomComparison(random *rand.Rand) condition {
	a, b, op := randomNumber(random), randomNumber(random), pick(random, "==", "!=", "<", "<=", ">", ">=")
	return condition{a.text + " " + op + " " + b.text, func(p piece) bool {
		x, y := a.value(p), b.value(p)
		return map[string]bool{"==": x == y, "!=": x != y, "<": x < y, "<=": x <= y, ">": x > y, ">=": x >= y}[op]
	}}
}

func randomTest(random *rand.Rand) condition {
	c, z, seat := random.IntN(len(colours)), random.IntN(len(zones)), random.IntN(2)+1
	named := piece{hero: pick(random, bools...), level: random.IntN(3), colour: c}.name()
	return pick(random,
		condition{"it is " + colours[c], func(p piece) bool { return p.colour == c }},
		condition{"it.colour != " + colours[c], func(p piece) bool { return p.colour != c }},
		condition{colours[c] + " < it.colour", func(p piece) bool { return c < p.colour }},
		condition{"it.colour == favourite", func(p piece) bool { return p.colour == 1 }},
		condition{"it.colour >= favourite", func(p piece) bool { return p.colour >= 1 }},
		condition{"it.colour == unset", func(piece) bool { return false }},
		condition{"it.colour != none", func(piece) bool { return true }},
		condition{"it.colour in (red or blue)", func(p piece) bool { return p.colour != 1 }},
		condition{fmt.Sprintf("t%d in it.tribes", c), func(p piece) bool { return c == p.colour || c == 0 }},
		condition{"it.level in 1..two", func(p piece) bool { return p.level >= 1 }},
		condition{"it.level not in [0, 2]", func(p piece) bool { return p.level == 1 }},
		condition{"it in " + zones[z], func(p piece) bool { return p.zone == z }},
		condition{"it.zone == " + zones[z], func(p piece) bool { return p.zone == z }},
		condition{"it not in hand", func(p piece) bool { return p.zone < inPlayZones }},
		condition{fmt.Sprintf("it.controller == p%d", seat), func(p piece) bool { return p.controller == seat }},
		condition{"it.controller != active", func(p piece) bool { return p.controller != 1 }},
		condition{"heroic(it)", func(p piece) bool { return p.hero }},
		condition{"it not in (hero or (hero in hand))", func(p piece) bool { return !p.hero }},
		condition{"(it is hero and it.fame > 0) == true", func(p piece) bool { return p.hero && p.level > 0 }},
		condition{"it.marked", func(p piece) bool { return p.marked }},
		condition{"it.marked == raised", func(p piece) bool { return p.marked }},
		condition{"it is flying", func(p piece) bool { return p.flying }},
		condition{"it is (hurt red unit)", func(p piece) bool { return p.wounds > 0 && p.colour == 0 }},
		condition{`it is "` + named + `"`, func(p piece) bool { return p.name() == named }},
		condition{"it == c0", func(p piece) bool { return p.id == 0 }},
		condition{"it != nobody", func(piece) bool { return true }},
		condition{"it != c1", func(p piece) bool { return p.id != 1 }},
		condition{"raised", func(piece) bool { return true }},
		condition{"false", func(piece) bool { return false }},
	)
}

func randomCondition(random *rand.Rand, depth int) condition {
	if depth == 0 {
		return pick(random, randomTest, randomTest, randomComparison)(random)
	}
	a, b, c := randomCondition(random, depth-1), randomCondition(random, random.IntN(depth)), randomCondition(random, 0)
	return pick(random,
		condition{"not (" + a.text + ")", func(p piece) bool { return !a.holds(p) }},
		condition{"(" + a.text + ") and (" + b.text + ")", func(p piece) bool { return a.holds(p) && b.holds(p) }},
		condition{"(" + a.text + ") or (" + b.text + ")", func(p piece) bool { return a.holds(p) || b.holds(p) }},
		condition{"(" + a.text + ") != (" + b.text + ")", func(p piece) bool { return a.holds(p) != b.holds(p) }},
		condition{"if " + c.text + " then " + a.text + " else " + b.text, func(p piece) bool {
			return c.holds(p) && a.holds(p) || !c.holds(p) && b.holds(p)
		}},
	)
}

const selectorGame = `game "Selectors"
use turns, priority, drawing
override phase turn { priority }
enum colour { red, green, blue }
enum tribe { t0, t1, t2 }
kind unit { level: int, atk: int, colour: colour, tribes: set of tribe, var wounds: int, var marked: bool, var id: int }
kind hero: unit { fame: int }
keyword flying for unit
zone field per player, public, in play
zone arena shared, public, in play
card "Filler": card
var two: int = 2
var raised: bool = true
var favourite: colour = green
var unset: colour
var nobody: unit
var seen: set of int
def weight(u: unit) = u.level * 2
def heroic(u: unit) = u is hero
def hurt(u: unit) = u.wounds > 0
def everywhere = unit or (unit in hand)
`

func writeDefinitions(source *strings.Builder) {
	for _, hero := range bools {
		for level := range 3 {
			for c, colour := range colours {
				kind := "unit {"
				if hero {
					kind = fmt.Sprintf("hero { fame %d,", level)
				}
				fmt.Fprintf(source, "card %q: %s level %d, atk %[3]d, colour %s, tribes t0 or t%d }\n",
					piece{hero: hero, level: level, colour: c}.name(), kind, level, colour, c)
			}
		}
	}
}

// writeBoard puts fillers between the pieces, to spread them over the words of a wide set.
func writeBoard(source *strings.Builder, random *rand.Rand, fillers int) (board []piece) {
	source.WriteString("given {\n")
	for id := range 16 {
		p := piece{id: id, level: random.IntN(3), colour: random.IntN(3), wounds: random.IntN(3), zone: random.IntN(len(zones))}
		p.hero, p.marked, p.flying, p.boost = pick(random, bools...), pick(random, bools...), pick(random, bools...), pick(random, 0, 0, 1)
		p.controller = []int{1, 2, random.IntN(2) + 1, 1, 2}[p.zone]
		fmt.Fprintf(source, "%s: %q as c%d; c%[3]d.id = %[3]d; c%[3]d.wounds = %d; c%[3]d.marked = %[5]t; c%[3]d.controller = p%[6]d\n",
			zones[p.zone], p.name(), id, p.wounds, p.marked, p.controller)
		if p.boost > 0 {
			fmt.Fprintf(source, "c%d gets atk += %d\n", id, p.boost)
		}
		if p.flying {
			fmt.Fprintf(source, "c%d gets flying\n", id)
		}
		if fillers > 0 {
			fmt.Fprintf(source, "p1.deck: %d \"Filler\"\n", fillers)
		}
		board = append(board, p)
	}
	source.WriteString("}\n")
	return board
}

func writeExpectations(source *strings.Builder, c condition, board []piece) {
	var ids []string
	inPlay := 0
	for _, p := range board {
		if c.holds(p) {
			ids = append(ids, fmt.Sprint(p.id))
			if p.zone < inPlayZones {
				inPlay++
			}
		}
	}
	want := "[" + strings.Join(ids, ", ") + "]"
	fmt.Fprintf(source, "expect values(everywhere where (%s), it.id) == %s\n", c.text, want)
	fmt.Fprintf(source, "expect count(unit where (%s)) == %d\n", c.text, inPlay)
	fmt.Fprintf(source, "expect any(everywhere, %s) == %t and all(everywhere, %[1]s) == %[3]t\n",
		c.text, slices.ContainsFunc(board, c.holds), len(ids) == len(board))
	fmt.Fprintf(source, "do { seen = []; for it in everywhere { if (%s) { seen += it.id } } }\n", c.text)
	fmt.Fprintf(source, "expect values(seen, it) == %s // %s\n", want, c.text)
}

// A selection is compiled to set algebra where it can be, and an `if` is run card by card.
func TestSelectorsAgreeWithAModel(t *testing.T) {
	for _, width := range []struct{ objects, fillers int }{{64, 0}, {128, 5}, {256, 13}, {448, 24}} {
		t.Run(fmt.Sprint(width.objects, " objects"), func(t *testing.T) {
			t.Parallel()
			for round := range *selectorRounds {
				random := rand.New(rand.NewPCG(uint64(round), uint64(width.objects)))
				var source strings.Builder
				fmt.Fprintf(&source, "%slimit objects %d\n", selectorGame, width.objects)
				writeDefinitions(&source)
				fmt.Fprintf(&source, "scenario \"round %d\" {\n", round)
				board := writeBoard(&source, random, width.fillers)
				for n := range 40 {
					writeExpectations(&source, randomCondition(random, n%4), board)
				}
				source.WriteString("}\n")
				passScenarios(t, dsl.File{Name: "selectors.fuda", Text: source.String()})
			}
		})
	}
}
