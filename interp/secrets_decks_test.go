package interp_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/decklist"
)

// In peeking, p1 scores by guessing the level of p2's top card. Each deck has so many copies of each of its cards.
const peeking = `game "Peeking"
players 2
kind unit { level: int }
card "L{k}" for k in 1..5: unit { level k }
zone deck per player, hidden, ordered, of unit
zone table per player, public
private var noted: int
deck low { deck: %[1]d "L1", %[1]d "L2" }
deck high { deck: %[1]d "L3", %[1]d "L4" }
phase game {
  let you = last(seats)
  for p in seats { shuffle p.deck }
  %[2]s
  let guess = choose 1..5 by first(seats)
  if guess == (if noted > 0 then noted else top(you.deck).level) { first(seats).score = 1 }
}`

// bringing starts a game in which p2 has a deck list.
func bringing(t *testing.T, program *dsl.Program, list string) *interp.Game {
	t.Helper()
	read, err := decklist.Read(program, "list", []byte(list))
	must(t, err)
	program, deck, err := read.Declare(program)
	must(t, err)
	return start(t, program, interp.Setup{Decks: []string{"low", deck}})
}

// thinking is all that p1's bots make of a game, and p2's deck in some samples.
func thinking(t *testing.T, game *interp.Game) (thoughts []string) {
	for seed := range uint64(8) {
		thoughts = append(thoughts, fmt.Sprint(newBot(t, "greedy").Moves(game, seed), newBot(t, "mcts:20").Moves(game, seed)),
			fmt.Sprint(deckIn(t, sample(t, game, 0, seed))))
	}
	return thoughts
}

func deckIn(t *testing.T, game *interp.Game) map[string]int {
	copies := map[string]int{}
	for _, card := range cardsIn(t, game, interp.Judge, "deck", 1) {
		copies[card.Name]++
	}
	return copies
}

func TestABotDoesNotKnowAnotherSeatsDeck(t *testing.T) {
	for _, copies := range []int{2, 30} {
		for _, script := range []string{"", "noted = top(you.deck).level", "delete top(you.deck)"} {
			program := compile(t, fmt.Sprintf(peeking, copies, script))
			for sort, pair := range map[string][2]*interp.Game{
				"the ruleset's": {
					start(t, program, interp.Setup{Decks: []string{"low", "low"}}),
					start(t, program, interp.Setup{Decks: []string{"low", "high"}}),
				},
				"lists": {
					bringing(t, program, fmt.Sprintf("%d L5", 2*copies)),
					bringing(t, program, fmt.Sprintf("%d L4\n1 L1", 2*copies-1)),
				},
			} {
				if diff := cmp.Diff(thinking(t, pair[0]), thinking(t, pair[1])); diff != "" {
					t.Errorf("%s, %d copies, after %q:\n%s", sort, copies, script, diff)
				}
			}
		}
	}
}

func TestASampleHasTheDeckThatIsMostLikeWhatWasSeen(t *testing.T) {
	const show = `move first(unit in you.deck where it.level == 3) to you.table
  reveal each (unit in you.deck where it.level == 5)
  shuffle you.deck`
	program := compile(t, fmt.Sprintf(peeking, 20, show))
	for seed := range uint64(8) {
		game := start(t, program, interp.Setup{Decks: []string{"low", "high"}})
		if diff := cmp.Diff(map[string]int{"L3": 19, "L4": 20}, deckIn(t, sample(t, game, 0, seed))); diff != "" {
			t.Error(diff)
		}
		got := deckIn(t, sample(t, bringing(t, program, "1 L3\n2 L5\n37 L1"), 0, seed))
		if got["L5"] != 2 || got["L3"]+got["L4"] != 37 {
			t.Errorf("got %v, want the two L5 that were shown, and the rest of the deck 'high'", got)
		}
	}
}

// In each game p1 guesses the level of one of two cards, which only its owner or its absence would tell.
func TestABotDoesNotKnowWhoOwnsAnUnseenCard(t *testing.T) {
	const frame = `game "Owners"
players 2
kind unit { level: int }
card "L{k}" for k in 1..2: unit { level k }
zone pile shared, hidden, ordered, of unit
zone hand per player, private, of unit
phase game {
  let you = last(seats)
  %s
  let guess = choose 1..2 by first(seats)
  if guess == top(pile).level { first(seats).score = 1 }
}`
	const pair = `create "L1" into pile; create "L2" into pile; shuffle pile; `
	for _, script := range []string{
		pair + "delete top(pile)",
		pair + "let c = top(pile); c.owner = first(seats); move c to you.hand",
		`pile: "L1" for first(seats), "L2" for you` + "\n" + "shuffle pile; move top(pile) to you.hand",
	} {
		source := enlarged(strings.Replace(frame, "%s", "let wait = choose 0..1 by you\n"+script, 1))
		waited := strings.Replace(source, "shuffle pile;", "shuffle pile; let again = choose 0..1 by you;", 1)
		for _, source := range []string{source, waited} {
			result := simulate(t, source, 120, nil, "greedy", "random")
			if won := result.Seats[0].MeanScore; math.Abs(won-0.5) > 0.14 || result.Unsearched > 0 {
				t.Errorf("after '%s' the bot wins %.3f; %d moves had no search", script, won, result.Unsearched)
			}
		}
	}
}
