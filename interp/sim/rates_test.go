package sim_test

import (
	"math"
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/sim"
)

// raceRules: each seat draws three cards and plays one. The higher power wins, and a coin settles a tie.
const raceRules = `game "Race"
players 2..3 default 2
kind runner { power: int }
zone pile per player, hidden, ordered
zone hand per player, private
zone track per player, public, in play
param head_start: int = 0 from 0..9

card "Ant": runner { power 1 }
card "Bee": runner { power 2 }
card "Cat": runner { power 3 }
card "Dog": runner { power 4 }
card "Elk": runner { power 9 }
deck plain { pile: 2 "Ant", 3 "Bee", 3 "Cat", 2 "Dog" }
deck twin { pile: 2 "Ant", 3 "Bee", 3 "Cat", 2 "Dog" }
deck better { pile: "Ant", 3 "Bee", 3 "Cat", 2 "Dog", "Elk" }
deck ants { pile: 4 "Ant" }
deck elks { pile: 4 "Elk" }
decks plain, plain

menu start
action enter c: runner in you.hand at start { move c to you.track }
def speed(p: player) = sum(runner in p.track, it.power) + (if number(p) == 1 then head_start else 0)
phase game {
  for p in players {
    shuffle p.pile
    for i in 1..3 { move top(p.pile) to p.hand }
    ask p for start
  }
  for p in players { p.score = 2 * speed(p) + random(0..1) }
}
measure lead = speed(first(seats))
`

func race(t testing.TB, more string) *dsl.Program {
	return compileFiles(t, dsl.File{Name: "race.fuda", Text: raceRules}, dsl.File{Name: "more.fuda", Text: more})
}

func decks(names ...string) interp.Setup { return interp.Setup{Decks: names} }

// wilson solves the score test's quadratic, which is not how the package works it out.
func wilson(wins, games float64) (low, high float64) {
	const zz = 1.959964 * 1.959964
	a, b, c := 1+zz/games, 2*wins/games+zz/games, wins*wins/games/games
	root := math.Sqrt(b*b - 4*a*c)
	return (b - root) / (2 * a), (b + root) / (2 * a)
}

func checkWilson(t *testing.T, name string, got sim.Estimate, wins, games int) {
	t.Helper()
	low, high := wilson(float64(wins), float64(games))
	if diff := cmp.Diff([]float64{low, high}, []float64{got.Low, got.High}, cmpopts.EquateApprox(0, 1e-6)); diff != "" {
		t.Errorf("the interval of %s, for %d wins in %d (-want +got):\n%s", name, wins, games, diff)
	}
}

func TestWinRatesHaveWilsonIntervals(t *testing.T) {
	for _, setup := range []interp.Setup{decks("better", "plain"), decks("elks", "ants")} {
		result := run(t, race(t, ""), sim.Options{Setup: setup, Games: 300})
		for i, deck := range result.Decks {
			checkWilson(t, "a seat", result.Seats[i].WinRate, result.Seats[i].Wins, 300)
			checkWilson(t, deck.Name, deck.WinRate, result.Seats[i].Wins, 300)
		}
	}
}

func TestSwappingSeparatesSeatsFromDecks(t *testing.T) {
	program := race(t, "")
	byDeck := run(t, program, sim.Options{Setup: decks("ants", "elks", "ants"), Games: 29, SwapSeats: true})
	got := []int64{int64(byDeck.Games), byDeck.Decks[0].Games, byDeck.Decks[0].Wins, byDeck.Decks[1].Games, byDeck.Decks[1].Wins}
	if diff := cmp.Diff([]int64{30, 60, 0, 30, 30}, got); diff != "" {
		t.Errorf("the games, then each deck's games and wins (-want +got):\n%s", diff)
	}
	if slices.ContainsFunc(byDeck.Seats, func(s sim.Seat) bool { return s.Wins != 10 }) {
		t.Errorf("the elks win from each seat ten times, but the seats are %+v", byDeck.Seats)
	}
	bySeat := run(t, program, sim.Options{Setup: interp.Setup{Decks: []string{"ants", "elks"}, Params: map[string]string{"head_start": "9"}}, Games: 20, SwapSeats: true})
	if bySeat.Seats[0].Wins != 20 || bySeat.Decks[0].Wins != 10 || bySeat.Decks[1].Wins != 10 {
		t.Errorf("p1 wins with either deck, but the result is %+v", bySeat)
	}
}

func TestBotsMoveWithTheirDecks(t *testing.T) {
	result := run(t, race(t, ""), sim.Options{Setup: decks("plain", "twin"), Bots: []string{"mcts:30", "random"}, Games: 400, SwapSeats: true})
	for i, name := range []string{"mcts:30", "random"} {
		if bot := result.Bots[i]; bot.Name != name || bot.Wins != result.Decks[i].Wins {
			t.Errorf("the bot is %+v, and its deck %+v", bot, result.Decks[i])
		}
	}
	if searching, random := result.Bots[0].WinRate, result.Bots[1].WinRate; searching.Low <= random.High {
		t.Errorf("picking the best of three cards should win clearly, but the rates are %+v and %+v", searching, random)
	}
}

func TestRepeatedGamesDoNotNarrowAnInterval(t *testing.T) {
	// With the same deck and bot in each seat, the second game of a deal is the first again.
	result := run(t, race(t, ""), sim.Options{Games: 400, SwapSeats: true})
	checkWilson(t, "p1", result.Seats[0].WinRate, result.Seats[0].Wins/2, 200)
}

func TestExtremeMeasuresAreExact(t *testing.T) {
	program := compileFiles(t, dsl.File{Name: "far.fuda", Text: `game "Far"
var coin: int
phase game { coin = random(0..1) }
measure near = coin
measure far = -2147483647 + coin`})
	measures := run(t, program, sim.Options{Games: 3000}).Measures
	if near, far := measures["near"], measures["far"]; near.Stderr == 0 || far.Stderr != near.Stderr || math.Abs(far.Mean+2147483647-near.Mean) > 1e-6 {
		t.Errorf("a constant moves only the mean, but the measures are %+v and %+v", near, far)
	}
}

func TestLengthsAndEndings(t *testing.T) {
	program := compileFiles(t, dsl.File{Name: "games/walk.fuda", Text: `game "Walk"
players 2
var tired: bool
menu road
action step at road { }
state rule rest if tired { end_game for [first(seats)] }
phase game {
  let way = random(1..3)
  for i in 1..(if way == 1 then 5 else if way == 2 then 33 else 100) { ask first(seats) for road }
  if way == 1 { end_game for [] }
  tired = way == 2
  check_state
  first(seats).score = 1
}`})
	result := run(t, program, sim.Options{Games: 300})
	games := map[string]int{}
	for _, ending := range result.Endings {
		games[ending.How] = ending.Games
	}
	short, medium, long := games["walk.fuda:10: if way == 1 { end_game for [] }"], games["state rule rest"], games["played out, and decided by the scores"]
	if min(short, medium, long) < 70 || short+medium+long != 300 || result.Draws != short || result.Endings[0].Games != max(short, medium, long) {
		t.Fatalf("each way ends about 100 games, and the first in a draw, but there are %d draws and %+v", result.Draws, result.Endings)
	}
	want := sim.Length{
		Estimate: sim.Estimate{Mean: float64(5*short+33*medium+100*long) / 300}, Shortest: 5, Longest: 100,
		Histogram: []sim.Bin{{From: 5, To: 5, Games: short}, {From: 32, To: 33, Games: medium}, {From: 100, To: 103, Games: long}},
	}
	if diff := cmp.Diff(want, result.Length, cmpopts.IgnoreFields(sim.Estimate{}, "Stderr", "Low", "High", "Sums")); diff != "" {
		t.Errorf("the lengths (-want +got):\n%s", diff)
	}
}

func TestComparisons(t *testing.T) {
	program := race(t, "")
	compare := func(games int, change sim.Change) []sim.Difference {
		return run(t, program, sim.Options{Games: games, SwapSeats: true, Compare: &change}).Comparison.Differences
	}
	for _, deck := range []string{"plain", "twin"} {
		for _, d := range compare(1000, sim.Change{Program: program, Decks: []string{deck}}) {
			if d.BeyondNoise || d.Change.Mean != 0 || d.Change.Stderr != 0 {
				t.Errorf("plain and %s have the same cards, but %+v", deck, d)
			}
		}
	}
	// One card in ten is played. An Ant wins 1/20 of its games, by the coin against an Ant, and an Elk all.
	better := compare(4000, sim.Change{Program: program, Decks: []string{"better"}})[0]
	if better.Name != "win rate of plain → better" || !better.BeyondNoise || math.Abs(better.Change.Mean-0.095) > 4*better.Change.Stderr {
		t.Errorf("an Elk for an Ant is worth 9.5 points, but %+v", better)
	}
	// Only the games with an Ant change, so pairs are much surer than two batches would be.
	card := compare(4000, sim.Change{Program: race(t, `override card "Ant": runner { power 0 }`)})
	lead := card[slices.IndexFunc(card, func(d sim.Difference) bool { return d.Name == "measure lead" })]
	if !lead.BeyondNoise || math.Abs(lead.Change.Mean+0.2) > 4*lead.Change.Stderr || lead.Change.Stderr > lead.Before.Stderr/2 {
		t.Errorf("two cards in ten lose a point of power, but %+v", lead)
	}
	if few := compare(20, sim.Change{Program: program, Decks: []string{"elks"}})[0]; few.BeyondNoise {
		t.Errorf("ten deals prove nothing, but %+v", few)
	}
}

func TestNoiseSeldomPassesForADifference(t *testing.T) {
	// A die that nothing reads changes every game, and no one's chances.
	program, rerolled := race(t, ""), race(t, "override phase game {\n let unread = random(1..6)\n original\n}")
	const batches = 200
	alarms := 0
	for seed := range uint64(batches) {
		result := run(t, program, sim.Options{Setup: interp.Setup{Seed: seed}, Games: 200, Jobs: 1, SwapSeats: true, Compare: &sim.Change{Program: rerolled}})
		if d := result.Comparison.Differences[1]; d.Name != "win rate of p1" || d.Change.Stderr == 0 {
			t.Fatalf("the die changed nothing: %+v", d)
		} else if d.BeyondNoise {
			alarms++
		}
	}
	if alarms == 0 || alarms > batches/10 {
		t.Errorf("about one comparison in twenty passes by luck, not %d in %d", alarms, batches)
	}
}
