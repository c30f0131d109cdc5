package interp_test

import (
	"fmt"
	"io/fs"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/rulesets"
)

// traps leaves p1 with one card in each of four zones; p2 has seen only the one in `shown`.
const traps = `game "Traps"
kind trap: card { }
zone hand per player, private
zone vault per player, private
zone snares per player, private, of trap
zone shown per player, private
card "Ant": card
card "Bee": card
card "Cat": card
card "Dog": card
card "Net": trap
card "Pit": trap
deck one { hand: "Ant"; vault: "Net"; snares: "Pit"; shown: "Bee" }
deck two { hand: "Pit"; vault: "Ant"; snares: "Net"; shown: "Bee" }
deck rival { hand: "Cat"; vault: "Dog" }
menu turn
action spring c: trap in you.hand at turn { move c to you.snares }
action wait at turn { }
phase game {
  reveal first(seats).shown
  conceal last(seats).vault for []
  repeat 2 { ask first(seats) for turn }
}
%s
`

func sample(t *testing.T, game *interp.Game, seat int, seed uint64) *interp.Game {
	t.Helper()
	sampled, err := game.Sample(seat, seed)
	if err != nil {
		t.Fatal(err)
	}
	return sampled
}

// deal lists p1's cards, zone by zone, and what p1 may do.
func deal(t *testing.T, game *interp.Game) string {
	var words []string
	for _, zone := range look(t, game, interp.Judge).View.Zones {
		for _, card := range zone.Cards {
			if zone.Owner == 0 {
				words = append(words, card.Name)
			}
		}
	}
	for _, option := range game.Decision().Options {
		words = append(words, option.Text)
	}
	return strings.Join(words, ", ")
}

func TestSamplesAreTheDealsThatASeatCannotRuleOut(t *testing.T) {
	antInHand := []string{"Ant, Net, Pit, Bee, wait", "Ant, Pit, Net, Bee, wait"}
	for fact, want := range map[string][]string{
		"": append(antInHand, "Net, Ant, Pit, Bee, spring Net, wait", "Pit, Ant, Net, Bee, spring Pit, wait"),
		`invariant no_ants = all(seats, empty("Ant" in it.vault))`: antInHand,
	} {
		game := start(t, compile(t, fmt.Sprintf(traps, fact)), interp.Setup{Decks: []string{"one", "rival"}})
		const samples = 400
		counts := map[string]int{}
		for seed := range uint64(samples) {
			counts[deal(t, sample(t, game, 1, seed))]++
		}
		for _, dealt := range want {
			if share := counts[dealt] * len(want); len(counts) != len(want) || share < samples*2/3 || share > samples*4/3 {
				t.Fatalf("with %q got %v, want each of %q about as often", fact, counts, want)
			}
		}
		if got := deal(t, game); got != antInHand[0] {
			t.Errorf("sampling has changed the game to %s", got)
		}
	}
}

func TestASampleDoesNotDependOnTheTruth(t *testing.T) {
	program := compile(t, fmt.Sprintf(traps, ""))
	one := start(t, program, interp.Setup{Decks: []string{"one", "rival"}, Seed: 1})
	two := start(t, program, interp.Setup{Decks: []string{"two", "rival"}, Seed: 2})
	for seed := range uint64(20) {
		if diff := cmp.Diff(look(t, sample(t, one, 1, seed), interp.Judge), look(t, sample(t, two, 1, seed), interp.Judge)); diff != "" {
			t.Fatal(diff)
		}
	}
	for _, seat := range []int{-1, 2} {
		if _, err := one.Sample(seat, 0); err == nil {
			t.Errorf("seat %d gives no error", seat)
		}
	}
}

func TestASampleKeepsWhatTheRulesHaveSorted(t *testing.T) {
	game := start(t, compile(t, `game "Sorted"
kind tile: card { n: int }
card "Tile {k}" for k in 1..24: tile { n k }
zone low shared, hidden, of tile
zone high shared, hidden, of tile
zone pile shared, hidden, ordered, of tile
phase game {
  for d in definitions(tile) { create d into high }
  for t in high where it.n <= 12 { move t to pile }
  shuffle pile
  repeat 6 { move top(pile) to low }
  let k = choose 1..2 by first(seats)
}`), interp.Setup{})
	names := func(game *interp.Game) (names []string) {
		for _, zone := range look(t, game, interp.Judge).View.Zones {
			for _, card := range zone.Cards {
				names = append(names, zone.Name+" "+card.Name)
			}
		}
		return names
	}
	truth, sampled := names(game), names(sample(t, game, 0, 1))
	if slices.Equal(truth, sampled) {
		t.Error("nothing was dealt anew")
	}
	isLow := func(name string) bool { return !strings.HasPrefix(name, "high ") }
	if diff := cmp.Diff(slices.DeleteFunc(truth, isLow), slices.DeleteFunc(sampled, isLow)); diff != "" {
		t.Error(diff)
	}
}

func forBuiltInGames(t *testing.T, test func(*testing.T, *dsl.Program)) {
	for _, fsys := range []fs.FS{rulesets.Files, examples.Files} {
		folders, err := fs.ReadDir(fsys, ".")
		if err != nil {
			t.Fatal(err)
		}
		for _, folder := range folders {
			t.Run(folder.Name(), func(t *testing.T) {
				t.Parallel()
				test(t, compileDir(t, fsys, folder.Name()))
			})
		}
	}
}

func TestSamplesOfBuiltInGamesLookTheSameAndPlayOn(t *testing.T) {
	forBuiltInGames(t, func(t *testing.T, program *dsl.Program) {
		game, step, changed := start(t, program, interp.Setup{Seed: 3}), uint64(0), false
		playOn(t, game, 3, 200, func() {
			if step++; step > 3 && step%11 != 0 {
				return
			}
			for seat := range game.Players() {
				sampled := sample(t, game, seat, step)
				want := look(t, game, interp.Seat(seat))
				want.Log = nil
				if diff := cmp.Diff(want, look(t, sampled, interp.Seat(seat))); diff != "" {
					t.Fatalf("p%d, decision %d:\n%s", seat+1, step, diff)
				}
				changed = changed || !cmp.Equal(look(t, game, interp.Judge).View, look(t, sampled, interp.Judge).View)
				playOn(t, sampled, step, 30, nil)
			}
		})
		if !changed {
			t.Error("nothing was ever dealt anew")
		}
	})
}
