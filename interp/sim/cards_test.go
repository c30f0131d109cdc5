package sim_test

import (
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/sim"
	"github.com/fuda/fuda/rulesets"
)

func cardNamed(t *testing.T, result sim.Result, name string) sim.Card {
	t.Helper()
	i := slices.IndexFunc(result.Cards, func(c sim.Card) bool { return c.Name == name })
	if i < 0 {
		t.Fatalf("%s is not among %+v", name, result.Cards)
	}
	return result.Cards[i]
}

func TestPlantedCardComesFirst(t *testing.T) {
	files, err := dsl.ReadDir(rulesets.Files, "gate-ruler")
	if err != nil {
		t.Fatal(err)
	}
	// Its deck has one copy, so that many games are played without it.
	program := compileFiles(t, append(files, dsl.File{Name: "planted.fuda", Text: `override card "Hoard Keeper": unit {
  faction wyrm, atk 3, hp 3, stk 3
  on arrive self { deal 10 to opponent.ruler }
}`})...)
	first := run(t, program, sim.Options{Games: 600, SwapSeats: true}).Cards[0]
	if first.Name != "Hoard Keeper" || !first.Lift.BeyondNoise {
		t.Errorf("the first card is %+v, with %+v", first, first.Lift)
	}
}

func TestDrawsAndPlaysAreCountedByCopy(t *testing.T) {
	const games = 4000
	result := run(t, race(t, ""), sim.Options{Setup: decks("better", "elks"), Games: games})
	for _, card := range result.Cards {
		// Of ten cards, three are drawn and one played. All the elks' cards are one card.
		copies := map[string]float64{"Ant": 1, "Bee": 3, "Cat": 3, "Dog": 2, "Elk": 1}[card.Name]
		if card.Deck == "elks" {
			copies = 10
		}
		if card.Games != games || math.Abs(float64(card.Drawn)/games-0.3*copies) > 0.04 || math.Abs(float64(card.Played)/games-0.1*copies) > 0.03 {
			t.Errorf("with %g copies: %+v", copies, card)
		}
	}
	if last := result.Cards[5]; result.Cards[0].Name != "Elk" || last.Deck != "elks" || last.Lift != nil {
		t.Errorf("only an Elk can beat the elks, whose own has no luck to measure, but the order is %+v", result.Cards)
	}
}

// In marathon, p1 wins the long games, in which it draws most of its deck. Only the Charm matters.
const marathon = `game "Marathon"
players 2
kind thing
zone pile per player, hidden, ordered
zone hand per player, private
zone shrine per player, hidden
card "Banner": thing { }
card "Charm": thing { }
card "Comet": thing { }
card "Common": thing { }
card "Pair": thing { }
card "Single": thing { }
deck things {
  pile: 2 "Charm", 12 "Common", 2 "Pair", "Single"
  shrine: "Banner", "Comet"
}
decks things, things
param charmed: bool = false
phase game {
  let me = first(seats)
  let long = random(0..1) == 1
  shuffle me.pile
  move ("Banner" in me.shrine) to me.hand
  for i in 1..(if long then 12 else 2) { move top(me.pile) to me.hand }
  let lucky = charmed and any("Charm" in me.hand) and random(0..1) == 1
  if long and random(1..500) == 1 { move ("Comet" in me.shrine) to me.hand }
  end_game for [if long or lucky then me else next(me)]
}
deck idle { pile: "Single" }`

func TestLongGamesAndRareCardsDoNotMislead(t *testing.T) {
	program := compileFiles(t, dsl.File{Name: "marathon.fuda", Text: marathon})
	options := sim.Options{Setup: decks("things", "idle"), Games: 6000}
	fair := run(t, program, options)
	for _, name := range []string{"Charm", "Common", "Pair", "Single"} {
		// Twelve in fourteen draws are in long games, against a win rate of one in two.
		if card := cardNamed(t, fair, name); math.Abs(card.WinRate-12.0/14) > 0.03 || card.Lift.BeyondNoise || math.Abs(card.Lift.Mean) > 0.03 {
			t.Errorf("%+v does nothing, but has %+v", card, card.Lift)
		}
	}
	if banner := cardNamed(t, fair, "Banner"); banner.Drawn != 6000 || banner.Lift != nil {
		t.Errorf("the Banner is always drawn, but is %+v", banner)
	}
	options.Params = map[string]string{"charmed": "true"}
	charmed := run(t, program, options)
	first, comet := charmed.Cards[0], cardNamed(t, charmed, "Comet")
	if first.Name != "Charm" || !first.Lift.BeyondNoise || comet.WinRate != 1 || comet.Lift.Mean <= first.Lift.Mean || comet.Lift.BeyondNoise {
		t.Errorf("the Charm is strong and the Comet only rare, but the first is %+v, and the Comet %+v", first, comet)
	}
}

// The time for a game must not depend on the cards that are in no deck.
func BenchmarkCardPool(b *testing.B) {
	for _, pool := range []int{0, 30_000} {
		var cards []byte
		for i := range pool {
			cards = fmt.Appendf(cards, "card \"Spare %d\": runner { power 1 }\n", i)
		}
		program := race(b, string(cards))
		b.Run(fmt.Sprint(pool), func(b *testing.B) { run(b, program, sim.Options{Games: b.N, Jobs: 1}) })
	}
}
