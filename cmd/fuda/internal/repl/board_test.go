package repl

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/interp"
)

func sampleView() interp.View {
	var pile []interp.Card
	for i := range 9 {
		pile = append(pile, interp.Card{Name: fmt.Sprintf("Fallen Hero %d", i+1)})
	}
	coin := interp.Card{Name: "Coin"}
	giant := interp.Card{
		Name: "Giant", Controller: 1,
		Stats: []interp.Stat{{Name: "colour", Value: "red", Printed: true}, {Name: "hp", Value: "5", Printed: true}, {Name: "rested"}},
		Zones: []interp.Zone{{Name: "gear", Owner: nobody, Cards: []interp.Card{{Hidden: true}, {Hidden: true}}}},
	}
	return interp.View{
		Phases:  []string{"game", "turn", "main"},
		Stats:   []interp.Stat{{Name: "round", Value: "2"}},
		Players: [][]interp.Stat{nil, {{Name: "score", Value: "4"}}},
		Zones: []interp.Zone{
			{Name: "stack", Owner: nobody},
			{Name: "square", Owner: nobody, InPlay: true, Cards: []interp.Card{giant}},
			{Name: "hand", Owner: 0, Private: true, Cards: append(slices.Clone(pile[:5]), coin, coin)},
			{Name: "hand", Owner: 1, Private: true, Cards: []interp.Card{{Hidden: true, Controller: 1}}},
			{Name: "pile", Owner: 0, Cards: pile},
		},
	}
}

func TestBoard(t *testing.T) {
	compact := []string{
		"-- turn > main " + strings.Repeat("-", 65),
		"round 2",
		"square: p2's Giant (rested, hp 5, colour red, gear: 2 hidden)",
		"p2: score 4, hand 1",
		"p1 (you): pile 9",
		"  hand 7: Fallen Hero 1, Fallen Hero 2, Fallen Hero 3, Fallen Hero 4,",
		"      Fallen Hero 5, 2x Coin",
	}
	if diff := cmp.Diff(compact, board{View: sampleView(), viewer: interp.Seat(0)}.lines()); diff != "" {
		t.Errorf("compact (-want +got):\n%s", diff)
	}
	whole := slices.Concat(compact[:4], []string{"p1 (you):"}, compact[5:], []string{
		"  pile 9: Fallen Hero 1, Fallen Hero 2, Fallen Hero 3, Fallen Hero 4,",
		"      Fallen Hero 5, Fallen Hero 6, Fallen Hero 7, Fallen Hero 8, Fallen Hero 9",
	})
	if diff := cmp.Diff(whole, board{View: sampleView(), viewer: interp.Seat(0), whole: true}.lines()); diff != "" {
		t.Errorf("whole (-want +got):\n%s", diff)
	}
}

func TestReminderSkipsCardsThatTheirNameDescribes(t *testing.T) {
	suit, cost := interp.Stat{Name: "suit", Value: "cups", Printed: true}, interp.Stat{Name: "cost", Value: "2", Printed: true}
	cards := []placedCard{
		{Card: interp.Card{Name: "Ace of Cups", Stats: []interp.Stat{suit}}},
		{Card: interp.Card{Name: "Grail", Text: "Heal.", Stats: []interp.Stat{suit, cost}}},
	}
	got := []string{reminder("Ace of Cups", cards), reminder("Grail", cards)}
	if diff := cmp.Diff([]string{"", "cost 2, suit cups. Heal."}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func TestCopiesKeepTheOrderOfAnOrderedZone(t *testing.T) {
	bolt, hidden := interp.Card{Name: "Bolt"}, interp.Card{Hidden: true}
	for ordered, want := range map[bool][]string{
		true:  {"2x Bolt", "2 hidden", "Bolt"},
		false: {"3x Bolt", "2 hidden"},
	} {
		zone := interp.Zone{Ordered: ordered, Cards: []interp.Card{bolt, bolt, hidden, hidden, bolt}}
		if diff := cmp.Diff(want, zoneLabels(zone, withState)); diff != "" {
			t.Errorf("ordered %v (-want +got):\n%s", ordered, diff)
		}
	}
}
