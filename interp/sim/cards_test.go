package sim_test

import (
	"flag"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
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
	if first.Name != "Charm" || !first.Lift.BeyondNoise || comet.WinRate != 1 || comet.Lift != nil {
		t.Errorf("the Charm is strong and the Comet only rare, but the first is %+v, and the Comet %+v", first, comet)
	}
}

// In these games no card does anything.
var blankGames = map[string]string{
	"winners draw more": `phase game {
  for you in players { shuffle you.deck; draw 3 }
  let winner = random(players)
  draw 5 for winner
  winner.score = 1
}`,
	"a card that is only dealt at the start": `zone start per player, hidden, ordered
phase game {
  for you in players { you.start: "Blank 5"; shuffle you.deck; if random(1..2) == 1 { move top(you.start) to you.hand }; draw 3 }
  let winner = random(players)
  draw 12 for winner
  winner.score = 1
}`,
	"clumped draws, from a deck whose order is fixed at once": `state rule peek if newest(first(seats).deck) == none and game_over { }
phase game {
  let winner = random(players)
  for you in players { shuffle you.deck; move top(you.deck, if you == winner then 14 else 2) to you.hand }
  check_state
  winner.score = 1
}`,
	"winners search for one card": `phase game {
  let winner = random(players)
  for you in players {
    shuffle you.deck
    if you == winner { move random("Blank 1" in you.deck) to you.hand; move ("Blank 2" in you.deck) to you.hand }
    draw 4
  }
  winner.score = 1
}`,
	"a market where winners buy more": `zone market shared, public
phase game {
  for d in definitions(blank_card) { repeat 4 { create d into market } }
  let winner = random(players)
  for you in players { repeat (if you == winner then 6 else 2) { move (choose a market) to you.hand } }
  winner.score = 1
}`,
}

var blankTables = flag.Int("blank-tables", 30, "how many tables of each game in which no card matters to look at")

func TestBlankCardsAreSeldomMarked(t *testing.T) {
	for name, rules := range blankGames {
		program := compileFiles(t, dsl.File{Name: "blank.fuda", Text: `game "Blank"
use drawing
kind blank_card
card "Blank {n}" for n in 1..5: blank_card
deck only { deck: 10 "Blank 1", 5 "Blank 2", 4 "Blank 3", "Blank 4" }
` + rules})
		marked, judged := 0, 0
		for seed := range uint64(*blankTables) {
			cards := run(t, program, sim.Options{Setup: interp.Setup{Seed: seed}, Games: 1000, Jobs: 1}).Cards
			if slices.ContainsFunc(cards, func(c sim.Card) bool {
				return c.Lift != nil && c.Lift.BeyondNoise || c.ForcedLift != nil && c.ForcedLift.BeyondNoise
			}) {
				marked++
			}
			if cards[0].Lift != nil {
				judged++
			}
		}
		t.Logf("%s: %d of %d tables mark a card", name, marked, *blankTables)
		if judged < *blankTables || marked > max(*blankTables/15, 4) {
			t.Errorf("%s: of %d tables, %d have lifts and %d mark a card", name, *blankTables, judged, marked)
		}
	}
}

// Each seat draws one card of five, and wins if it is the Prize; or else one time in four.
func TestALiftByChanceIsWhatTheCardAdds(t *testing.T) {
	program := compileFiles(t, dsl.File{Name: "prize.fuda", Text: `game "Prize"
use drawing
card "Prize": card
card "Dud": card
deck only { deck: "Prize", 4 "Dud" }
phase game {
  for you in players { shuffle you.deck; draw 1 }
  end_game for players where any("Prize" in it.hand) or it == random_winner
}
var random_winner: player
phase pick before game { random_winner = if random(1..2) == 1 then random(players) else none }`})
	result := run(t, program, sim.Options{Games: 8000})
	for name, want := range map[string]float64{"Prize": 0.75, "Dud": -0.75} {
		if lift := cardNamed(t, result, name).Lift; lift.By != sim.ByChance || math.Abs(lift.Mean-want) > 0.04 || !lift.BeyondNoise {
			t.Errorf("%s has %+v, not %g", name, lift, want)
		}
	}
}

// A seat takes three cards, and wins with a Crown unless it has a Curse.
const shop = `game "Shop"
players 1
kind good { cost: int }
zone market shared, public
zone hand per player, private
menu shop
card "Crown": good { cost 2 }
card "Curse": good { cost 0 }
card "Pebble": good { cost 1 }
action buy c: good in market at shop { move c to you.hand }
phase game {
  let you = first(seats)
  market: 3 "Crown", 3 "Curse", 3 "Pebble"
  repeat 3 { ask you for shop }
  end_game for seats where any("Crown" in it.hand) and empty("Curse" in it.hand)
}
strategy wise else random { buy "Crown" if empty(you.hand); buy "Pebble" }
`

func TestChosenCardsAreTriedOut(t *testing.T) {
	program := compileFiles(t, dsl.File{Name: "shop.fuda", Text: shop})
	result := run(t, program, sim.Options{Games: 300, Bots: []string{"wise"}})
	crown, curse := cardNamed(t, result, "Crown"), cardNamed(t, result, "Curse")
	if crown.Lift.By != sim.ByChoice || crown.Lift.Mean != 1 || !crown.Lift.BeyondNoise || crown.Taken != 300 || *crown.Cost != 2 {
		t.Errorf("without a Crown it always loses, but that is %+v with %+v", crown, crown.Lift)
	}
	if curse.Lift != nil || curse.Offered != 300 || curse.Taken != 0 || curse.ForcedLift.Mean != -1 || !curse.ForcedLift.BeyondNoise {
		t.Errorf("it never takes a Curse, and always loses with one, but that is %+v with %+v", curse, curse.ForcedLift)
	}
	untried := run(t, program, sim.Options{Games: 300, Bots: []string{"wise"}, Trials: sim.NoTrials})
	if crown := cardNamed(t, untried, "Crown"); crown.Lift != nil || untried.Seats[0] != result.Seats[0] {
		t.Errorf("without trials, the games should be the same and the Crown have no lift: %+v", untried)
	}
}

func TestTrialsLeaveAComparisonAlone(t *testing.T) {
	program := compileFiles(t, dsl.File{Name: "shop.fuda", Text: shop + `measure crowns = count("Crown" in first(seats).hand)`})
	compare := func(trials int) []sim.Difference {
		change := &sim.Change{Program: program}
		return run(t, program, sim.Options{Games: 100, Bots: []string{"wise"}, Trials: trials, Compare: change}).Comparison.Differences
	}
	if diff := cmp.Diff(compare(sim.NoTrials), compare(3)); diff != "" {
		t.Errorf("(-without trials +with them):\n%s", diff)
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
