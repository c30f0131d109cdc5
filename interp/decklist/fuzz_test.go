package decklist_test

import (
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/interp/decklist"
)

var smallGame = dsl.File{Name: "game.fuda", Text: `game "Small"
kind unit
zone deck per player, hidden
zone reserve per player, public
card "Ant" aka ja "蟻": unit
card "ANT": unit
card "Bee, 2nd": unit
deck ants { deck: 2 "Ant" }
phase game { }
`}

func compileSmall(t testing.TB) *dsl.Program {
	program, err := dsl.Parse(smallGame).Compile()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func TestNamesThatDifferOnlyInCaseAreNotGuessed(t *testing.T) {
	list := read(t, compileSmall(t), "1 Ant\n2 ANT\n3 ant")
	if len(list.Cards) != 2 || list.Cards[0] != (decklist.Card{Name: "Ant", Count: 1}) || list.Cards[1] != (decklist.Card{Name: "ANT", Count: 2}) {
		t.Errorf("got %v", list.Cards)
	}
	if len(list.Diagnostics) != 1 || !strings.Contains(list.Diagnostics[0].Message, "did you mean 'ANT' or 'Ant'?") {
		t.Errorf("got %v", list.Diagnostics)
	}
}

func FuzzDeckList(f *testing.F) {
	for _, seed := range []string{
		"Title\nDeck (5)\n3x Ant (KS1) 2 # good\n1. Bee, 2nd ×2\nTotal 5", "Name;Qty;Zone\n\"Bee, 2nd\";2.0;reserve\n",
		"1 Ant\n\n2 ANT|AB1\nSB: 1 Ant", `<cockatrice_deck><zone name="main"><card number="1" name="Ant"/></zone></cockatrice_deck>`,
		"Insects (3)\n2 蟻、1 Ant\nSideboard:\nAtn", "\xff\xfe1\x00 \x00A\x00n\x00t\x00", "2\t\x8b\x61\r",
	} {
		f.Add([]byte(seed))
	}
	program := compileSmall(f)
	f.Fuzz(func(t *testing.T, data []byte) {
		list := read(t, program, string(data))
		for _, d := range list.Diagnostics {
			if shown := strings.NewReplacer("\n", "", "\t", "").Replace(d.String() + d.Message); d.Line < 1 || source.Printable(shown) != shown {
				t.Errorf("unplaced or unprintable: %q", d)
			}
		}
		total := 0
		for _, card := range list.Cards {
			if total += card.Count; card.Count < 1 || total > 1000 {
				t.Errorf("impossible counts: %v", list.Cards)
			}
		}
		if list.Readable() && total == 0 {
			t.Error("a list without cards was accepted")
		}
	})
}
