package interp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/interp"
)

// reasons leaves out the rules and the lines of source under each.
func reasons(lines []interp.LogLine, depth int) (texts []string) {
	for _, line := range lines {
		if line.Depth <= depth {
			texts = append(texts, line.Text)
		}
	}
	return texts
}

const yard = `game "Yard"
kind beast { weight: int, var tired: bool }
keyword wild for beast
zone pen per player, public, in play
extend player { var hay: int }
card "Ox": beast { weight 3 }
menu chores
def daytime = during morning and you.hay == 0
def heavy(b: beast) = b.weight > 2 and not b.tired reads "heavy {b} | is: {b} is big and is awake"
def light(b: beast) = b.weight < 2 reads "light {b} | is: {b} is light | is_not: {b} weighs too much"
effect feed n: int reads "feed {n} hay" { require you.hay >= n; you.hay -= n }
action wait at chores {}
action lead b: your beast at chores { %s }
phase morning { ask first(seats) for chores }
phase evening { ask first(seats) for chores }
phase game { first(seats).pen: "Ox"; run evening; run morning }
language ja { card "Ox" = "牛"; phase morning = "朝" }
`

func TestWhyNotSaysWhatIsSo(t *testing.T) {
	for clause, want := range map[string][]string{
		"require b.tired":                             {"Ox is not tired"},
		"require not b.tired and b is wild":           {"Ox does not have Wild"},
		"require not (b.weight == 3)":                 {"Ox's weight is 3"},
		"require not (b is wild or not b.tired)":      {"Ox is not tired"},
		"require b.tired or b is wild":                {"Ox is not tired", "Ox does not have Wild"},
		"require b is wild or daytime":                {"it is not the morning"},
		"require daytime; require daytime or b.tired": {"it is not the morning"},
		"require if b.tired then true else daytime":   {"it is not the morning"},
		"require b.tired == (during evening)":         {"Ox is not tired", "it is the evening"},
		"require b is not heavy":                      {"Ox is big and is awake"},
		"require b is light":                          {"Ox weighs too much"},
		"require [1, 2, 3, 4][b.weight] == 0":         {"a condition is not met"},
		"cost feed b.weight + 1":                      {"the cost cannot be paid: feed 4 hay"},
	} {
		game := start(t, compile(t, fmt.Sprintf(yard, clause)), interp.Setup{})
		lines, err := game.WhyNot(0, "lead", []interp.Argument{{Name: "Ox"}})
		if diff := cmp.Diff(want, reasons(lines, 0)); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", clause, err, diff)
		}
	}
}

func TestWhyNotMixesNoLanguages(t *testing.T) {
	for clause, want := range map[string]string{"require daytime": "朝中でない", "require b.tired": "条件を満たしていません"} {
		game := start(t, compile(t, fmt.Sprintf(yard, clause)), interp.Setup{})
		must(t, game.SetViewerLanguage(interp.Seat(0), "ja"))
		lines, err := game.WhyNot(0, "lead", []interp.Argument{{Name: "Ox"}})
		if diff := cmp.Diff([]string{want}, reasons(lines, 0)); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", clause, err, diff)
		}
	}
}

// Each def names the one before it 40 times, so looking into all of them would never end.
func TestWhyNotBoundsWhatItLooksInto(t *testing.T) {
	source := fmt.Sprintf(yard, "require d4") + "def d0 = during morning\n"
	for i := range 4 {
		source += fmt.Sprintf("def d%d = %s\n", i+1, strings.Join(slices.Repeat([]string{fmt.Sprint("d", i)}, 40), " and "))
	}
	lines, err := start(t, compile(t, source), interp.Setup{}).WhyNot(0, "lead", nil)
	if len(reasons(lines, 0)) != 1 || err != nil {
		t.Error(lines, err)
	}
}

func TestWhyNotEachPicksTheUsesThatAreMeant(t *testing.T) {
	game := start(t, compile(t, `game "Fair"
kind toy { var spent: bool }
zone stall per player, public, in play
card "Top": toy
card "Kite": toy
card "Drum": toy
menu morning_menu
menu evening_menu
def on_sale: set of toy reads "toy on sale" { return "Kite" in you.stall }
action sell c: on_sale at morning_menu {}
action wind c: your toy at morning_menu { require c is not "Drum" }
action race n: 1..2 with c: your toy at evening_menu { require not c.spent }
phase morning { ask first(seats) for morning_menu or pass }
phase evening { ask first(seats) for evening_menu or pass }
phase game {
  first(seats).stall: "Top", "Kite", "Drum"
  the("Drum").spent = true
  run morning
  run evening
  let gift = choose a (toy where not it.spent) by first(seats)
  gift.spent = true
}`), interp.Setup{})
	ids := map[string]interp.CardID{}
	for _, card := range cardsIn(t, game, interp.Seat(0), "stall", 0) {
		ids[card.Name] = card.ID
	}
	check := func(card string, want ...string) {
		t.Helper()
		lines, err := game.WhyNotEach(0, ids[card])
		if diff := cmp.Diff(want, reasons(lines, 1)); diff != "" || err != nil {
			t.Errorf("%s: %v\n%s", card, err, diff)
		}
	}
	check("Top", "sell", "Top is not a toy on sale")
	check("Kite", "race", "this is no moment to race; that comes in the evening")
	choose(t, game, "pass")
	check("Top", "it can race: first pick what to race, and then this card")
	check("Drum", "race", "Drum is spent")
	choose(t, game, "pass")
	check("Top")
	check("Drum", "it is not among the answers to the open question, which comes first")
}

func TestWhyNotKnowsAnAbilityThatIsUsedUp(t *testing.T) {
	game := start(t, compile(t, `game "Bells"
use turns
ability ring
kind bell { var cracked: bool }
zone tower per player, public, in play
card "Tenor": bell { ring once per turn {} }
card "Treble": bell { ring { require self.cracked } }
menu peal
action pull which: abilities(your bell, ring) at peal { require usable(which); let i = do make_item which into pending; prepare i; resolve i; delete i }
override phase setup { for p in seats { p.tower: "Tenor", "Treble" } }
override phase turn { while ask active for peal or pass {} }
`), interp.Setup{})
	seat, _ := game.Asked()
	must(t, game.Choose(0))
	for card, want := range map[string]string{
		"Tenor": "Tenor (ring): it has been used already", "Treble": "Treble (ring): this bell is not cracked",
	} {
		lines, err := game.WhyNot(seat, "pull", []interp.Argument{{Name: card}})
		if got := reasons(lines, 0); !slices.Contains(got, want) || err != nil {
			t.Errorf("%s: %q, %v", card, got, err)
		}
	}
}

func TestWhyNotNamesThePhaseInsideATurn(t *testing.T) {
	game := start(t, compile(t, `game "Siege"
use turns
menu opening
menu raids
action raid at raids {}
action scout at opening {}
step choice { ask active for raids or pass }
phase assault { run choice }
override phase setup { ask first(seats) for opening or pass }
override phase turn { run assault }
`), interp.Setup{})
	lines, err := game.WhyNot(0, "raid", nil)
	want := []string{"this is no moment to raid; that comes in the assault of your own turn"}
	if diff := cmp.Diff(want, reasons(lines, 0)); diff != "" || err != nil {
		t.Error(diff, err)
	}
}
