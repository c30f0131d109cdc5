package board_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/cmd/fuda/internal/board"
	"github.com/fuda/fuda/interp"
)

const shared = -1

func printed(name, value string) interp.Stat {
	return interp.Stat{Name: name, Value: value, Printed: true, Shown: true}
}

func minor(name, value string) interp.Stat {
	return interp.Stat{Name: name, Value: value, Printed: true}
}

func card(name string, controller int, stats ...interp.Stat) interp.Card {
	return interp.Card{Name: name, Controller: controller, Stats: stats}
}

func hidden(n, controller int) []interp.Card {
	return slices.Repeat([]interp.Card{{Hidden: true, Controller: controller}}, n)
}

func zone(name string, owner int, cards ...interp.Card) interp.Zone {
	return interp.Zone{Name: name, Group: name, Owner: owner, Cards: cards}
}

func inPlay(name, slot string, owner int, cards ...interp.Card) interp.Zone {
	return interp.Zone{Name: name, Group: name, Slot: slot, Owner: owner, InPlay: true, Cards: cards}
}

func ordered(z interp.Zone) interp.Zone {
	z.Ordered = true
	return z
}

func private(z interp.Zone) interp.Zone {
	z.Private = true
	return z
}

func giant() interp.Card {
	c := card("巨人", 1, minor("cost", "6"), printed("hp", "5"),
		interp.Stat{Name: "atk", Value: "7", Printed: true, Changed: true}, interp.Stat{Name: "tired"})
	c.Kind, c.Text, c.Zones = "beast", "It cannot block.", []interp.Zone{zone("gear", shared, hidden(2, 1)...)}
	return c
}

func skirmish() interp.View {
	coin, spent := card("Coin", 0), card("Coin", 0, interp.Stat{Name: "spent"})
	bolt := interp.Card{Name: "Bolt", Kind: "spell", Text: "Deal 3."}
	return interp.View{
		Phases:  []string{"game", "turn", "main"},
		Stats:   []interp.Stat{{Name: "round", Value: "2"}},
		Players: [][]interp.Stat{nil, {{Name: "life", Value: "4"}}},
		Layout:  []interp.LayoutRow{{Style: "row", Zones: []string{"lane"}}, {Style: "pile", Zones: []string{"deck", "purse", "bin"}}},
		Shown:   []string{"atk", "hp"},
		Zones: []interp.Zone{
			ordered(zone("stack", shared,
				card("Parry", 1, interp.Stat{Name: "targets", Value: "Bolt"}),
				card("Bolt (cast)", 0, interp.Stat{Name: "card", Value: "Bolt"}), bolt)),
			zone("waiting", shared, card("shield 2", 1)),
			private(zone("hand", 0, coin, card("Imp", 0, printed("hp", "1")), coin)),
			private(zone("hand", 1, hidden(3, 1)...)),
			ordered(zone("deck", 0)), ordered(zone("deck", 1, hidden(9, 1)...)),
			zone("purse", 0, coin, spent, spent), zone("purse", 1),
			zone("bin", 0), zone("bin", 1, card("Rat", 1), card("Bat", 1)),
			inPlay("lane", "west", 0), inPlay("lane", "east", 0, card("Elf", 1, printed("hp", "1"))),
			inPlay("lane", "west", 1, giant()), inPlay("lane", "east", 1),
		},
	}
}

func check(t *testing.T, got, want string) {
	t.Helper()
	if diff := cmp.Diff(strings.TrimPrefix(want, "\n"), got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

// untitled is a board without its first line.
func untitled(view interp.View, viewer interp.Viewer) string {
	_, rest, _ := strings.Cut(board.Draw(view, board.Options{Viewer: viewer}), "\n")
	return rest
}

func TestDeclaredLayout(t *testing.T) {
	check(t, board.Draw(skirmish(), board.Options{Viewer: interp.Seat(0)}), `
== turn > main =================================================================
round 2
p2: life 4, deck 9, bin 2 (top: Bat), hand 3
+ west -------------------+ east -------------------+
| 巨人                    |                         |
| atk 7*, hp 5 [tired]    |                         |
| {gear: 2 hidden}        |                         |
+-------------------------+-------------------------+
stack, top first:
  1. p2's Parry [targets Bolt]
  2. p1's Bolt (cast)
waiting: p2's shield 2
p1 (you): deck 0, purse 3 (2 spent)
+ west -------------------+ east -------------------+
|                         | p2's Elf                |
|                         | hp 1                    |
+-------------------------+-------------------------+
  hand: 2x Coin, Imp
* changed by an effect
`)
}

func TestDefaultLayoutPutsSharedCardsBeforeTheirControllers(t *testing.T) {
	wolf := card("Wolf", 0, minor("colour", "grey"), printed("hp", "2"), printed("swift", ""))
	view := interp.View{Players: make([][]interp.Stat, 2), Zones: []interp.Zone{
		inPlay("field", "", shared, wolf, card("Fog", shared), card("Toadstool", 1), wolf),
		zone("pack", shared, hidden(4, shared)...),
		zone("won", 1, card("2C", 1), card("AH", 1)),
	}}
	check(t, untitled(view, interp.Seat(1)), `
p1
+ field ------+
| 2x Wolf     |
| hp 2, swift |
+-------------+
pack 4
+ field +
| Fog   |
+-------+
p2 (you)
+ field ----+
| Toadstool |
+-----------+
  won: 2C, AH
`)
}

func TestOneSeatGoesUnnamed(t *testing.T) {
	view := interp.View{Players: [][]interp.Stat{{{Name: "score", Value: "3"}}}, Zones: []interp.Zone{
		ordered(zone("line", shared, card("2C", 0, printed("suit", "clubs")), card("AH", 0, printed("suit", "hearts")))),
		private(zone("hand", 0, card("KS", 0))),
	}}
	check(t, untitled(view, interp.Seat(0)), `
line: 2C, AH
score 3
hand: KS
`)
}

func TestCrowdedRowWrapsAndListsCardsWithoutStats(t *testing.T) {
	field := inPlay("field", "", 0, card("Hill", 0), card("Hill", 0))
	for i := range 7 {
		field.Cards = append(field.Cards, card(fmt.Sprint("Rat ", i+1), 0, printed("hp", "1")))
	}
	check(t, untitled(interp.View{Players: make([][]interp.Stat, 1), Zones: []interp.Zone{field}}, interp.Judge), `
+ field +-------+-------+-------+
| Rat 1 | Rat 2 | Rat 3 | Rat 4 |
| hp 1  | hp 1  | hp 1  | hp 1  |
+-------+-------+-------+-------+
| Rat 5 | Rat 6 | Rat 7 |       |
| hp 1  | hp 1  | hp 1  |       |
+-------+-------+-------+-------+
field: 2x Hill
`)
}

func gridView(seats, columns int, slots ...string) interp.View {
	view := interp.View{
		Players: make([][]interp.Stat, seats),
		Layout:  []interp.LayoutRow{{Style: "grid", Zones: []string{"map"}, Columns: columns}},
	}
	for _, slot := range slots {
		view.Zones = append(view.Zones, inPlay("map", slot, shared))
	}
	return view
}

var compass = strings.Fields("NW N NE W C E SW S SE")

func TestGrid(t *testing.T) {
	view := gridView(4, 3, compass...)
	view.Zones[0].Cards = []interp.Card{card("霜の番人", 2, printed("power", "3000"), interp.Stat{Name: "frozen"})}
	view.Zones[4].Cards = []interp.Card{card("Moth", 0), card("Boar", 1)}
	check(t, untitled(view, interp.Seat(1)), `
p3
p4
p1
                                      p4
   + NE -------------------+ E --------------------+ SE -------------------+
   |                       |                       |                       |
   + N --------------------+ C --------------------+ S --------------------+
   |                       | p1's Moth             |                       |
p3 |                       | p2's Boar             |                       | p1
   + NW -------------------+ W --------------------+ SW -------------------+
   | p3's 霜の番人         |                       |                       |
   | power 3000 [frozen]   |                       |                       |
   +-----------------------+-----------------------+-----------------------+
                                   p2 (you)
p2 (you)
`)
}

func TestGridFacesEachSeat(t *testing.T) {
	// The names of squares and of the seats round them, in reading order.
	for _, test := range []struct {
		view   interp.View
		viewer interp.Viewer
		want   string
	}{
		{gridView(4, 3, compass...), interp.Seat(0), "p3 / NW N NE / W C E / p2 p4 / SW S SE / p1 (you)"},
		{gridView(4, 3, compass...), interp.Seat(1), "p4 / NE E SE / N C S / p3 p1 / NW W SW / p2 (you)"},
		{gridView(4, 3, compass...), interp.Seat(2), "p1 / SE S SW / E C W / p4 p2 / NE N NW / p3 (you)"},
		{gridView(4, 3, compass...), interp.Seat(3), "p2 / SW W NW / S C N / p1 p3 / SE E NE / p4 (you)"},
		{gridView(4, 3, compass...), interp.Judge, "p3 / NW N NE / W C E / p2 p4 / SW S SE / p1"},
		{gridView(2, 3, compass...), interp.Seat(1), "p1 / SE S SW / E C W / NE N NW / p2 (you)"},
		{gridView(3, 3, "a", "b", "c", "d", "e"), interp.Seat(1), "c / b e / p3 p1 / a d / p2 (you)"},
	} {
		// The seats' headings, a line each, come before the grid and after it.
		lines := slices.Collect(strings.Lines(untitled(test.view, test.viewer)))
		var got []string
		for _, line := range lines[len(test.view.Players)-1 : len(lines)-1] {
			if names := strings.FieldsFunc(line, func(r rune) bool { return strings.ContainsRune("+-| \n", r) }); len(names) > 0 {
				got = append(got, strings.Join(names, " "))
			}
		}
		check(t, strings.Join(got, " / "), test.want)
	}
}

func TestColourMarksStateAndChanges(t *testing.T) {
	drawn := board.Draw(skirmish(), board.Options{Colour: true})
	for _, want := range []string{"\x1b[33m[tired]\x1b[0m", "\x1b[1;7matk 7*", "\x1b[1;31mp2's Elf\x1b[0m"} {
		if !strings.Contains(drawn, want) {
			t.Errorf("no %q in\n%s", want, drawn)
		}
	}
}

func TestInFull(t *testing.T) {
	check(t, board.Card(giant(), board.Options{}), `
巨人 (beast)
  cost 6, hp 5, atk 7*
  [tired] {gear: 2 hidden}
  It cannot block.
* changed by an effect
`)
	imp := card("Imp", 0, printed("hits", "1, 6"), printed("colours", "red, blue"))
	check(t, board.Zone(ordered(zone("deck", 0, imp, imp, hidden(1, 0)[0], imp)), board.Options{}), `
p1's deck: 4 cards, top first
  2x Imp (hits 1/6, colours (red, blue))
  1 hidden
  Imp (hits 1/6, colours (red, blue))
`)
	check(t, board.Zone(zone("stack", shared), board.Options{}), "stack: empty\n")
}

func TestSummary(t *testing.T) {
	check(t, board.Summary(skirmish(), giant(), nil), "atk 7*, hp 5 [tired] {gear: 2 hidden}")
	check(t, board.Summary(interp.View{}, card("QS", 0, minor("suit", "spades")), nil), "")
}

func TestAwkwardPositionsFit(t *testing.T) {
	for _, name := range []string{strings.Repeat("長い名前", 30), strings.Repeat("long name ", 20) + "x", "a\x1b[2J\nb"} {
		odd := card(name, 1, printed(name, "1"), interp.Stat{Name: name, Value: name})
		odd.Text, odd.Zones = name, []interp.Zone{zone(name, shared, odd)}
		for _, columns := range []int{0, 1, 4, 9, 40} {
			view := gridView(columns%7+2, columns, slices.Repeat([]string{name}, 30)...)
			view.Phases, view.Stats = []string{name, name, name}, odd.Stats
			view.Layout = append(view.Layout,
				interp.LayoutRow{Style: "row", Zones: []string{name, "absent"}}, interp.LayoutRow{Style: "pile", Zones: []string{"bin"}})
			view.Zones[0].Cards = []interp.Card{odd}
			view.Zones = append(view.Zones, inPlay(name, "", 0, odd, giant()), zone("bin", 1, odd),
				ordered(zone("stack", shared, slices.Repeat([]interp.Card{odd}, 20)...)))
			checkFit(t, view, interp.Seat(1))
		}
	}
}
