package interp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

const judgedGame = `game "Judged"
use turns, priority, playing, costs, damage, destruction
kind unit: fighter { atk: int, hp: int }
kind spell { level: int }
zone field per player, public, in play
override phase turn { priority }
override phase setup {
  p(1).field: "Ox", "Banner"
  p(1).resources: "Coin"
  p(1).hand: "Double", "Shield", "Bolt", "Dear", "Lonely", "Banned", "Late", 2 "Pump"
  p(2).hand: "Spy"
}
def p(n: int) = first(seats where number(it) == n)
rule "R-1" "Doubling comes first."
override replacements of deal { order double, reduce }
rule "R-2" "Lethal damage destroys."
state rule lethal for dying: unit where it.damage >= it.hp { destroy dying }
rule "R-3" "Late spells wait for the second turn."
action cast c: spell in you.hand at priority {
  require c is not "Late" or turn_number > 1 cites "R-3"
  require playable(c)
  cost pay c.level
  announce (do put_on_stack c)
}
card "Coin": card
card "Ox": unit { atk 1, hp 4; on deal to self "wince" { draw 0 } }
card "Banner": unit { hp 9; each your other unit gets atk += 1; forbid cast "Banned" }
card "Double": spell { play { modify deal ?n as double this turn "doubled" { n *= 2 } } }
card "Shield": spell { play { shield your unit by 2 } }
card "Bolt": spell { play { deal 3 to "Ox" } }
card "Pump": spell { play { "Ox" gets atk *= 3 this turn } }
card "Dear": spell { level 2; play {} }
card "Lonely": spell { play { deal 1 to target enemy unit } }
card "Banned": spell { play {} }
card "Late": spell { play {} }
rule "R-4" "A secret."
card "Spy": spell { while in hand { forbid cast "Pump" if turn_number > 2 }; play {} }
`

func judged(t *testing.T, moves ...string) *interp.Game {
	program, err := dsl.Parse(dsl.File{Name: "j.fuda", Text: judgedGame}).Compile()
	if err != nil {
		t.Fatal(err)
	}
	game, err := interp.New(program, interp.Setup{})
	for _, move := range moves {
		if err == nil {
			err = game.Choose(slices.IndexFunc(game.Decision().Options, func(o interp.Option) bool { return o.Text == move }))
		}
	}
	if err != nil {
		t.Fatal(err)
	}
	return game
}

func indented(lines []interp.LogLine) (text []string) {
	for _, line := range lines {
		text = append(text, strings.TrimRight(fmt.Sprintf("%s%s %s", strings.Repeat("  ", line.Depth), line.Text, strings.Join(line.Rules, ",")), " "))
	}
	return text
}

func TestWhyShowsReplacementsCausesAndResults(t *testing.T) {
	game := judged(t, "cast Shield", "pass", "pass", "cast Double", "pass", "pass", "cast Bolt", "pass", "pass")
	log := game.Log(interp.Judge, 0)
	explain := func(text string) []string {
		i := slices.IndexFunc(log, func(l interp.LogLine) bool { return l.Text == text })
		if i < 0 {
			t.Fatalf("the log lacks %q: %q", text, indented(log))
		}
		return indented(game.Why(interp.Seat(0), log[i].ID))
	}
	want := []string{
		"Bolt deals 4 damage to Ox",
		"  it was proposed with amount 3",
		"  Double (doubled) changed amount from 3 to 6 R-1",
		"  Shield (the next damage is less) changed amount from 6 to 4 R-1",
		"  because Bolt (play) resolves",
		"    because p1: cast Bolt R-3",
		"  so Ox (wince) triggers",
	}
	if diff := cmp.Diff(want, explain(want[0])); diff != "" {
		t.Error(diff)
	}
	want = []string{"  because of the rule 'lethal' R-2", "    after Bolt deals 4 damage to Ox", "      it was proposed with amount 3"}
	if diff := cmp.Diff(want, explain("Ox is destroyed")[1:4]); diff != "" {
		t.Error(diff)
	}
}

func TestWhyStatListsEachEffect(t *testing.T) {
	lines, err := judged(t, "cast Pump", "pass", "pass").WhyStat(interp.Seat(1), "ox", "atk")
	want := []string{"Ox in p1's field has atk 6", "  it is printed as 1", "  Banner (atk += 1) makes it 2", "  Pump (atk *= 3) makes it 6"}
	if diff := cmp.Diff(want, indented(lines)); diff != "" || err != nil {
		t.Error(diff, err)
	}
}

func TestWhyNot(t *testing.T) {
	game := judged(t)
	for card, want := range map[string]string{
		"Bolt":   "",
		"Late":   "Late is named Late R-3",
		"Dear":   "the cost cannot be paid: pay 2 R-3",
		"Lonely": "Lonely (play): there is no legal target",
		"Banned": "Banner (forbid cast) forbids it",
		"Ox":     "Ox is not a spell in your hand R-3",
	} {
		lines, err := game.WhyNot(0, "cast", []interp.Argument{{Name: card}})
		if got := append(indented(lines), "")[0]; got != want || err != nil {
			t.Errorf("why not cast %s: %q, %v; want %q", card, indented(lines), err, want)
		}
	}
	if lines, _ := game.WhyNot(1, "cast", []interp.Argument{{Name: "Spy"}}); len(lines) != 1 || lines[0].Text != "it is p1's decision" {
		t.Errorf("p2 out of turn: %q", indented(lines))
	}
}

func TestExplanationsKeepSecrets(t *testing.T) {
	game := judged(t, "pass", "pass", "pass", "pass")
	lines, err := game.WhyNot(0, "cast", []interp.Argument{{Name: "Pump"}})
	if diff := cmp.Diff([]string{"an ability of a hidden card forbids it"}, indented(lines)); diff != "" || err != nil {
		t.Error(diff, err)
	}
	_, statErr := game.WhyStat(interp.Seat(0), "Spy", "level")
	_, actionErr := game.WhyNot(0, "cast", []interp.Argument{{Name: "Spy"}})
	for _, err := range []error{statErr, actionErr} {
		if err == nil || err.Error() != "there is no card in sight called 'Spy'" {
			t.Errorf("asking about p2's hidden card gives %v", err)
		}
	}
}

func TestEqualCopiesAreMarked(t *testing.T) {
	var duplicates []string
	for _, option := range judged(t).Decision().Options {
		if option.Duplicate {
			duplicates = append(duplicates, option.Text)
		}
	}
	if diff := cmp.Diff([]string{"cast Pump"}, duplicates); diff != "" {
		t.Error(diff)
	}
}
