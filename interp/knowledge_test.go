package interp_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/fuda/fuda/interp"
)

// secrets gives p1 two cards, in either order. The script runs with p1 as `you`, and then p2 is
// asked for one of p1's cards, wherever they are.
const secrets = `game "Secrets"
use drawing
kind unit { level: int, var mark: int }
zone field per player, public, in play
zone vault per player, private
zone souls per card, hidden, spills to graveyard
event ping
event point at_card: card
card "Alpha": unit { level 1, text "the first" }
card "Omega": unit { level 2, text "the last" }
card "Plain": card
var noted: card
deck forwards { hand: "Alpha", "Omega"; field: "Plain" }
deck backwards { hand: "Omega", "Alpha"; field: "Plain" }
deck nothing { field: "Plain" }
phase game {
  let you = first(seats)
  let one = first(unit in you.hand)
  let two = last(unit in you.hand)
  %s
  let picked = choose a (unit or (unit in hand) or (unit in deck) or (unit in vault) or (unit in souls) or "Plain") by opponent
}
`

func secretsAfter(t *testing.T, script, deck string, seed uint64) *interp.Game {
	t.Helper()
	return start(t, compile(t, fmt.Sprintf(secrets, script)), interp.Setup{Decks: []string{deck, "nothing"}, Seed: seed})
}

func TestSwappingUnseenCardsChangesNothing(t *testing.T) {
	for _, script := range []string{
		"",
		"move one to deck",
		"move one to deck; draw 1",
		"move one to vault",
		"move one to you.field with face_down",
		"move one to you.field with face_down; now(one).mark = 3; now(one) gets level += 1",
		`move one to first("Plain").souls`,
		"each (unit in you.hand where it == two or it.level == 1) gets level += 1",
		"each (unit in you.hand where it == one and it.level == 1) gets level += 1",
		`each (unit in you.hand where it == one and it.level == 1) gets level += 1; create "Plain" into you.field`,
		"noted = one",
		`says "look at {one}, in {you.hand}"`,
		"point one",
		"reveal one to you",
		"let kept = one; on point kept { ping }",
		"delete one",
	} {
		t.Run(script, func(t *testing.T) {
			forwards, backwards := secretsAfter(t, script, "forwards", 0), secretsAfter(t, script, "backwards", 0)
			for _, viewer := range []interp.Viewer{interp.Seat(1), interp.Spectator} {
				seen := look(t, forwards, viewer)
				if diff := cmp.Diff(seen, look(t, backwards, viewer)); diff != "" {
					t.Errorf("viewer %d can tell the two apart:\n%s", viewer, diff)
				}
				if text := fmt.Sprint(seen); strings.Contains(text, "Alpha") || strings.Contains(text, "Omega") {
					t.Errorf("viewer %d is told a name: %s", viewer, text)
				}
			}
		})
	}
}

func known(t *testing.T, game *interp.Game, viewer interp.Viewer) (names string) {
	view := fmt.Sprint(look(t, game, viewer).View.Zones)
	for _, name := range []string{"Alpha", "Omega"} {
		if strings.Contains(view, name) {
			names += name[:1]
		}
	}
	return names
}

func TestACardIsKnownWhileItCanBeFollowed(t *testing.T) {
	for _, test := range []struct{ script, p1, p2 string }{
		{"", "AO", ""},
		{"reveal one", "AO", "A"},
		{"reveal one; conceal one for you", "AO", ""},
		{"move one to you.field; move now(one) to hand", "AO", "A"},
		{"move one to you.field with face_down", "AO", ""},
		{"move one to opponent.hand", "AO", "A"},
		{"reveal one; move two to you.field", "AO", "AO"},
		{"reveal one; move two to vault", "AO", ""},
		{"reveal one; move one to vault", "AO", ""},
		{"move one to graveyard; move now(one) to deck", "AO", "A"},
		{"move one to graveyard; move now(one) to deck; draw 1", "AO", "A"},
		{"reveal each you.hand; move you.hand to deck; shuffle you.deck", "", ""},
	} {
		t.Run(test.script, func(t *testing.T) {
			game := secretsAfter(t, test.script, "forwards", 0)
			want := []string{test.p1, test.p2, test.p2, "AO"}
			got := []string{known(t, game, interp.Seat(0)), known(t, game, interp.Seat(1)), known(t, game, interp.Spectator), known(t, game, interp.Judge)}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("p1, p2, a spectator and a judge (-want +got):\n%s", diff)
			}
		})
	}
}

// If unseen cards were offered in the order of their creation, the first option would always be Alpha.
func TestOptionsDoNotFollowACardThroughAShuffle(t *testing.T) {
	for _, script := range []string{
		"move you.hand to deck; shuffle you.deck; draw 2",
		"move you.hand to deck; shuffle you.deck; move top(you.deck, 2) to you.hand",
		"move you.hand to deck; shuffle you.deck; move you.deck to you.hand",
		"move you.hand to deck; shuffle you.deck",
	} {
		t.Run(script, func(t *testing.T) {
			program := compile(t, fmt.Sprintf(secrets, script+"; reveal (choose a (you.hand or you.deck) by opponent)"))
			outcomes := map[string]bool{}
			for seed := range uint64(20) {
				game := start(t, program, interp.Setup{Decks: []string{"forwards", "nothing"}, Seed: seed})
				choose(t, game, "")
				outcomes[known(t, game, interp.Seat(1))] = true
			}
			if diff := cmp.Diff(map[string]bool{"A": true, "O": true}, outcomes); diff != "" {
				t.Errorf("what the first option turned out to be (-want +got):\n%s", diff)
			}
		})
	}
}

func TestTheLogKeepsWhatWasKnownThen(t *testing.T) {
	game := secretsAfter(t, "point one; may { reveal one; move you.hand to deck; shuffle you.deck }", "forwards", 0)
	choose(t, game, "yes")
	lines := game.Log(interp.Seat(1), 0)
	if len(lines) < 2 || strings.Contains(lines[0].Text, "Alpha") || !strings.Contains(lines[1].Text, "Alpha") {
		t.Errorf("only the second line should name Alpha: %v", lines)
	}
}

func TestAViewShowsCurrentStatsAndInnerZones(t *testing.T) {
	game := secretsAfter(t, `move one to you.field; let c = now(one); c gets level += 2; c.mark = 5; move two to c.souls`, "forwards", 0)
	want := interp.Card{
		Name: "Alpha", Kind: "unit", Text: "the first",
		Stats: []interp.Stat{{Name: "level", Value: "3", Printed: true, Changed: true, Base: "1", Shown: true}, {Name: "mark", Value: "5"}},
		Zones: []interp.Zone{{Name: "souls", Group: "souls", Owner: -1, Cards: []interp.Card{{Hidden: true}}}},
	}
	zones := look(t, game, interp.Seat(1)).View.Zones
	field := zones[slices.IndexFunc(zones, func(z interp.Zone) bool { return z.Name == "field" && z.Owner == 0 })]
	if diff := cmp.Diff(want, field.Cards[1], cmpopts.IgnoreFields(interp.Card{}, "ID")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
