package interp_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/sim"
)

const stall = `game "Stall"
players 2
kind good { cost: int }
zone market shared, public
zone hand per player, private
menu shop
private var die: int
card "Apple": good { cost 1 }
card "Pear": good { cost 2 }
card "Plum": good { cost 3 }
action buy c: good in market at shop { move c to you.hand }
action haggle at shop { you.score += 1 }
action guess n: 1..2 at shop { if n == die { end_game for [you] } }
phase game {
  let you = first(seats)
  market: 2 "Apple", "Pear", "Plum"
  die = random(1..2)
  ask you for shop or pass
  let fruit = choose a market
  let n = choose 1..9
  may "smile?" { }
}
`

func TestStrategies(t *testing.T) {
	for lines, want := range map[string][]string{
		`buy "Pear"; buy "Plum"`:                                   {"buy Pear"},
		`buy "Pear" if you.score > 0; buy "Plum"`:                  {"buy Plum"},
		`buy (good where it.cost < 3) by it.cost`:                  {"buy Pear"},
		`buy by -it.cost`:                                          {"buy Apple"},
		`buy "Pear" if false; guess 2 if false; haggle if false`:   {"pass"},
		`buy "Pear" if false; guess if false`:                      {"haggle"}, // greedy takes the rest
		`pass; choose "Plum"; choose 4..6 by it; answer "no"`:      {"pass", "Plum", "6", "no"},
		`guess 1; choose if it is "Apple"; choose 3; answer "Yes"`: {"guess 1", "Apple", "3", "yes"},
	} {
		program := compile(t, stall+"strategy mine { "+lines+" }")
		bot, err := interp.NewBotFor(program, "mine")
		if err != nil {
			t.Fatal(err)
		}
		for seed := range uint64(4) {
			game := start(t, program, interp.Setup{Seed: seed})
			for _, words := range want {
				if game.Over() {
					break
				}
				option := bot.Moves(game, seed)[0].Option
				if got := game.Decision().Options[option].Text; !strings.HasPrefix(got, words) {
					t.Fatalf("%s: it takes %q, not %q", lines, got, words)
				} else if err := game.Choose(option); err != nil {
					t.Fatal(err)
				}
			}
		}
	}
}

func TestAStrategyCannotReadASecret(t *testing.T) {
	program := compile(t, stall+"strategy cheat else random { guess if it == die }")
	result, err := sim.Run(t.Context(), program, sim.Options{Games: 400, Bots: []string{"cheat"}})
	if wins := result.Seats[0].Wins; err != nil || wins < 160 || wins > 240 {
		t.Errorf("it guesses a hidden die %d times in 400: %v", wins, err)
	}
}

// dearest is a bot in Go.
type dearest struct{}

func (dearest) Choose(decision interp.Decision, view interp.View, _ uint64) int {
	market := view.Zones[slices.IndexFunc(view.Zones, func(z interp.Zone) bool { return z.Name == "market" })]
	last := market.Cards[len(market.Cards)-1].Name
	return max(slices.IndexFunc(decision.Options, func(o interp.Option) bool { return o.Action == "buy" && o.Card == last }), 0)
}

func TestAGoProgramCanBeABot(t *testing.T) {
	program := compile(t, stall+`measure plums = count("Plum" in first(seats).hand)`)
	options := sim.Options{Games: 20, Bots: []string{"mine"}, Named: map[string]*interp.Bot{"mine": interp.BotOf(dearest{})}}
	result, err := sim.Run(t.Context(), program, options)
	if err != nil || result.Measures["plums"].Mean != 1 || result.Settings.Bots[0] != "mine" {
		t.Errorf("%+v: %v", result, err)
	}
}

// Cards from a shared market have no owner, and a sample must still leave each with the seat that bought it.
func TestAStrategyRemembersWhatItHasShuffledAway(t *testing.T) {
	program := compile(t, `game "Hoard"
players 2
kind good
card "Gem": good {}
card "Rock": good {}
zone market shared, public, of good
zone bag per player, hidden, ordered, of good
menu shop
action buy c: good in market at shop { move c to you.bag; shuffle you.bag }
phase game {
  repeat 70 { create "Gem" into market; create "Rock" into market }
  repeat 12 { for p in players { ask p for shop } }
}
strategy two else random { buy "Gem" if count("Gem" in you.bag) < 2; buy "Rock" }
strategy rocks else random { buy "Rock" }
measure gems = count("Gem" in first(seats).bag)`)
	result, err := sim.Run(t.Context(), program, sim.Options{Games: 10, Bots: []string{"two", "rocks"}, Trials: sim.NoTrials})
	if gems := result.Measures["gems"].Mean; err != nil || gems != 2 {
		t.Errorf("it buys %v gems, not 2: %v", gems, err)
	}
}
