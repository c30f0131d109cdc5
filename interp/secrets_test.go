package interp_test

import (
	"context"
	"flag"
	"fmt"
	"maps"
	"math"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/sim"
)

func secretSource(t *testing.T, name string) string {
	t.Helper()
	text, err := os.ReadFile("testdata/corpus/secrets/" + name + ".fuda")
	must(t, err)
	return string(text)
}

func secretGame(t *testing.T, name string, seed uint64) *interp.Game {
	t.Helper()
	return start(t, compile(t, secretSource(t, name)), interp.Setup{Seed: seed})
}

func readBy(game *interp.Game, seat int) string {
	return strings.Join(indented(game.Log(interp.Seat(seat), 0)), "\n")
}

func cardsIn(t *testing.T, game *interp.Game, viewer interp.Viewer, name string, owner int) []interp.Card {
	t.Helper()
	view, err := game.View(viewer)
	must(t, err)
	return view.Zones[slices.IndexFunc(view.Zones, func(z interp.Zone) bool { return z.Name == name && z.Owner == owner })].Cards
}

func TestCopiesLookAlikeAndAnExchangeIsFollowed(t *testing.T) {
	for _, name := range []string{"twin-copies", "public-trade"} {
		passScenarios(t, dsl.File{Name: name + ".fuda", Text: secretSource(t, name)})
	}
}

func TestALoopGoesByWhereHiddenCardsLie(t *testing.T) {
	for seed := range uint64(6) {
		if log := readBy(secretGame(t, "loop-order", seed), 0); !strings.HasSuffix(log, "card 1 is touched\ncard 2 is touched\ncard 3 is touched") {
			t.Errorf("seed %d:\n%s", seed, log)
		}
	}
}

func TestAPublicMarkShowsOnAHiddenCard(t *testing.T) {
	hand := cardsIn(t, secretGame(t, "marks-on-hidden-cards", 1), interp.Seat(0), "hand", 0)
	if len(hand[0].Stats) != 0 || !hand[1].Hidden || len(hand[1].Stats) != 1 || hand[1].Stats[0].Name != "marked" {
		t.Errorf("got %+v, want the lower card hidden and marked", hand)
	}
}

func TestAShuffleHidesWhoGaveACard(t *testing.T) {
	game := secretGame(t, "shuffled-pile-names-player", 2)
	playOn(t, game, 0, 3, nil)
	table := cardsIn(t, game, interp.Seat(0), "table", -1)
	if len(table) != 3 || slices.ContainsFunc(table, func(c interp.Card) bool { return c.Controller != -1 }) {
		t.Errorf("got %+v, want three cards of nobody's", table)
	}
}

func TestAnUnusedTriggerInTheHandLeavesNoTrace(t *testing.T) {
	source := secretSource(t, "trigger-in-hand")
	holding := start(t, compile(t, source), interp.Setup{})
	empty := start(t, compile(t, strings.Replace(source, "on ping { may draw 1 }", "", 1)), interp.Setup{})
	same := func() {
		t.Helper()
		if diff := cmp.Diff(readBy(empty, 0), readBy(holding, 0)); diff != "" || len(cardsIn(t, holding, interp.Seat(0), "pending", -1)) > 0 {
			t.Errorf("p1 can tell:\n%s", diff)
		}
	}
	same()
	choose(t, empty, "pass")
	choose(t, holding, "pass")
	used := holding.Clone()
	choose(t, holding, "no")
	same()
	choose(t, used, "yes")
	if log := readBy(used, 0); !strings.Contains(log, "Secret is shown") {
		t.Errorf("the card is used unseen:\n%s", log)
	}
}

func TestWhyNotDoesNotReadAnUnseenCard(t *testing.T) {
	for seed := range uint64(4) {
		game := secretGame(t, "why-not-reads-own-hand", seed)
		ask := func(colour, to string) []string {
			lines, err := game.WhyNot(0, "tell", []interp.Argument{{Name: colour}, {Preposition: "to", Name: to}})
			must(t, err)
			return indented(lines)
		}
		if diff := cmp.Diff(ask("red", "p1"), ask("blue", "p1")); diff != "" {
			t.Error(diff)
		}
		if both := strings.Join(append(ask("red", "p2"), ask("blue", "p2")...), "\n"); strings.Count(both, "in p2's hand whose colour is") != 1 {
			t.Errorf("p1 sees p2's card, but is told:\n%s", both)
		}
	}
}

func simulate(t *testing.T, source string, games int, params map[string]string, bots ...string) sim.Result {
	t.Helper()
	result, err := sim.Run(context.Background(), compile(t, source), sim.Options{Setup: interp.Setup{Params: params}, Games: games, Bots: bots})
	must(t, err)
	return result
}

var guesses = flag.Int("guesses", 120, "how often each bot plays each guessing game")

// enlarged gives a game so many cards that it cannot be played again in full.
func enlarged(source string) string {
	return strings.Replace(source, "phase game {", `kind weight
card "Weight": weight
zone ballast shared, public, of weight
phase game {
  repeat 130 { create "Weight" into ballast }`, 1)
}

func TestBotsGuessNoBetterThanChance(t *testing.T) {
	for name, chance := range map[string]float64{
		"bot-sees-die": 1.0 / 6, "bot-sees-created-card": 0.25, "old-choice": 0.25, "sum-of-dice": 0.25,
		"noted-card": 0.25, "whose-ballot": 0.25, "shell-game": 0.25, "noted-flag": 0.5, "card-in-mind": 0.25,
		"first-of-four": 0.25,
	} {
		small := secretSource(t, name)
		for size, source := range map[string]string{"small": small, "large": enlarged(small)} {
			for _, bot := range []string{"greedy", "mcts:20"} {
				result := simulate(t, source, *guesses, nil, bot, "random")
				won, noise := result.Seats[0].MeanScore, 3*math.Sqrt(chance*(1-chance)/float64(*guesses))
				t.Logf("%s, %s, %s: %.3f", name, size, bot, won)
				if math.Abs(won-chance) > noise || result.Unsearched > 0 {
					t.Errorf("%s, %s: %s wins %.3f, want %.3f; %d moves had no search",
						name, size, bot, won, chance, result.Unsearched)
				}
			}
		}
	}
}

func TestBotsUseWhatTheyAreTold(t *testing.T) {
	for _, held := range []string{"1", "3", "5"} {
		result := simulate(t, secretSource(t, "samples-break-invariants"), 10, map[string]string{"held": held}, "mcts:40")
		if result.Seats[0].MeanScore != 1 {
			t.Errorf("told of %s cards, the bot scores %v", held, result.Seats[0].MeanScore)
		}
	}
}

func TestWithNoSampleABotSaysSo(t *testing.T) {
	const lock = `game "Lock"
players 1
menu waiting
action wait at waiting { }
phase game {
  let code = random(1..100000000)
  ask first(seats) for waiting
  says "the code is {code}"
  first(seats).score = choose 1..2 by first(seats)
}`
	game := start(t, compile(t, lock), interp.Setup{})
	choose(t, game, "wait")
	if move := newBot(t, "greedy").Moves(game, 1)[0]; !move.Unsearched || move.Tries != 0 {
		t.Errorf("got %+v, want no search", move)
	}
	if result := simulate(t, lock, 1, nil, "greedy"); result.Unsearched != 1 {
		t.Errorf("sim counts %d moves without search, want 1", result.Unsearched)
	}
}

func TestNoSampleOfHeartsFillsAVoid(t *testing.T) {
	program, checked := compileDir(t, examples.Files, "hearts"), 0
	for seed := range uint64(4) {
		game, void, led := start(t, program, interp.Setup{Seed: seed}), map[[2]int]bool{}, 0
		for step := 0; !game.Over(); step++ {
			decision := game.Decision()
			if len(void) > 0 && step%3 == 0 {
				sampled := sample(t, game, decision.Seat, uint64(step))
				for seat := range 4 {
					for _, card := range cardsIn(t, sampled, interp.Judge, "hand", seat) {
						if checked++; void[[2]int{seat, int(card.Name[len(card.Name)-1])}] {
							t.Fatalf("seed %d, step %d: p%d has %s", seed, step, seat+1, card.Name)
						}
					}
				}
			}
			option := (step*7 + int(seed)) % len(decision.Options)
			name := decision.Options[option].Card
			if suit := int(name[len(name)-1]); step%4 == 0 {
				led = suit
			} else if suit != led {
				void[[2]int{decision.Seat, led}] = true
			}
			must(t, game.Choose(option))
		}
	}
	if checked == 0 {
		t.Error("nobody was void")
	}
}

func TestLogIDsCountOnlyWhatIsSeen(t *testing.T) {
	game := start(t, compile(t, `game "Whispers"
players 2
phase game {
  says "one"
  repeat 3 { says "psst" to last(seats) }
  says "two"
  let n = choose 1..2 by first(seats)
  says "three"
}`), interp.Setup{})
	choose(t, game, "1")
	for _, undone := range []bool{false, true} {
		if undone {
			must(t, game.Undo())
			choose(t, game, "2")
		}
		for i, line := range game.Log(interp.Seat(0), 0) {
			if why := game.Why(interp.Seat(0), line.ID); line.ID != i+1 || why[0].Text != line.Text || why[0].ID != line.ID {
				t.Errorf("line %d is %+v, and is explained by %+v", i+1, line, why)
			}
		}
	}
	if why := game.Why(interp.Seat(0), len(game.Log(interp.Seat(0), 0))+1); why != nil {
		t.Errorf("an ID past the last gives %+v", why)
	}
}

// guards has p2 hold a Guard that p1 has seen and one unseen card, which is a Guard half of the time.
const guards = `game "Guards"
players 2
kind c
card "Guard": c
card "Baron": c
zone hand per player, private
zone deck shared, hidden, ordered
zone pile shared, public
phase game {
  let you = last(seats)
  deck: "Guard", "Guard", "Baron"
  move first("Guard" in deck) to you.hand
  reveal each you.hand
  shuffle deck
  move top(deck) to you.hand
  %s
  let two = choose 0..1 by first(seats)
  if (two == 1) == ("Baron" not in values(you.hand, it.definition)) { first(seats).score = 1 }
}`

func TestShowingACopyAgainTellsOfNoSecond(t *testing.T) {
	readings := map[string]int{}
	for seed := range uint64(12) {
		for pick := range 2 {
			game := start(t, compile(t, fmt.Sprintf(guards, "reveal (choose a you.hand)")), interp.Setup{Seed: seed})
			if game.Decision().Options[pick].Card != "Guard" {
				continue
			}
			must(t, game.Choose(pick))
			hand := cardsIn(t, game, interp.Seat(0), "hand", 1)
			readings[fmt.Sprint(game.Log(interp.Seat(0), 0), hand)] += pick
			if hand[0].Name != "Guard" || !hand[1].Hidden {
				t.Fatalf("seed %d, option %d: p1 sees %+v", seed, pick, hand)
			}
		}
	}
	if seconds := slices.Collect(maps.Values(readings)); len(seconds) != 1 || seconds[0] == 0 {
		t.Errorf("want one reading, also of second copies; got %v", readings)
	}
}

func TestCopiesThatAreShownTogetherAreBothKnown(t *testing.T) {
	for _, showing := range []string{"reveal each you.hand", "for c in card in you.hand { reveal c }"} {
		for seed := range uint64(6) {
			game := start(t, compile(t, fmt.Sprintf(guards, showing)), interp.Setup{Seed: seed})
			if hand := cardsIn(t, game, interp.Seat(0), "hand", 1); hand[0].Hidden || hand[1].Hidden {
				t.Errorf("%s, seed %d: p1 sees %+v", showing, seed, hand)
			}
		}
	}
}

// A bot that knew which copy it was would win three times in four.
func TestABotCannotTellWhichCopyItHasSeen(t *testing.T) {
	const newest = `newest("Guard" in you.hand)`
	for _, showing := range []string{"reveal " + newest, "move " + newest + " to pile"} {
		result := simulate(t, fmt.Sprintf(guards, "let wait = choose 0..1 by you\n"+showing), 300, nil, "greedy", "random")
		if won := result.Seats[0].MeanScore; math.Abs(won-0.5) > 0.09 {
			t.Errorf("after '%s', the bot wins %.3f", showing, won)
		}
	}
}

// alarms gives p2 one of two cards. One of them has an optional ability, of which p1 must not learn.
const alarms = `game "Alarms"
players 2
use turns, priority, upkeep
kind c
event ping { }
card "Blank": c
card "Watcher": c { while in hand { %s } }
zone hand per player, private
zone deck shared, hidden, ordered
override phase setup {
  for p in seats { p.life = 1 }
  deck: "Blank", "Watcher"
  shuffle deck
  move top(deck) to last(seats).hand
}
override phase turn {
  let wait = choose 0..1 by first(seats)
  ping
  settle_all
  run upkeep
  let holds = choose 0..1 by first(seats)
  if (holds == 1) == any("Watcher" in last(seats).hand) { win first(seats) } else { win last(seats) }
}
effect settle_all { before_priority }`

func TestADeclinedAbilityOfAHiddenCardTellsNothing(t *testing.T) {
	for _, ability := range []string{
		`on ping { may "score?" { you.score += 1 } }`,
		`on begin upkeep { may "score?" { you.score += 1 } }`,
		`may replace ping { you.score += 1 }`,
	} {
		program, readings, pauses := compile(t, fmt.Sprintf(alarms, ability)), map[string]bool{}, map[bool]bool{}
		for seed := range uint64(8) {
			game := start(t, program, interp.Setup{Seed: seed})
			choose(t, game, "0")
			paused := game.Decision().Seat == 1
			if pauses[paused] = true; paused {
				choose(t, game, "no")
			}
			seen, moves := look(t, game, interp.Seat(0)), newBot(t, "mcts:40").Moves(game, 1)
			readings[fmt.Sprint(seen.View, seen.Log, game.Decision(), game.LastSeen(interp.Seat(0)), moves)] = true
		}
		if len(readings) != 1 || len(pauses) != 2 {
			t.Errorf("%s: want one reading, with a pause and without; got %v and %v", ability, readings, pauses)
		}
	}
}

// p1 holds a Gong and a Bell, whose order in the deck list is no fact of the game.
func TestHiddenCardsTakeTheirTurnsAsTheyLie(t *testing.T) {
	const chimes = `game "Chimes"
players 2
event ping { }
zone hand per player, private
zone deck shared, hidden, ordered
card "Gong": card { while in hand { on ping at once { says "gong" } } }
card "Bell": card { while in hand { on ping at once { says "bell" } } }
phase game {
  deck: %s
  move first("Bell" in deck) to first(seats).hand
  move first("Gong" in deck) to first(seats).hand
  ping
  let n = choose 1..2 by first(seats)
}`
	for _, list := range []string{`"Gong", "Bell"`, `"Bell", "Gong"`} {
		log := readBy(start(t, compile(t, fmt.Sprintf(chimes, list)), interp.Setup{}), 1)
		if bell, gong := strings.Index(log, "bell"), strings.Index(log, "gong"); bell < 0 || gong < bell {
			t.Errorf("with %s, want the bell first:\n%s", list, log)
		}
	}
}

func TestASampleDoesNotKeepAnEffectOnAHiddenCard(t *testing.T) {
	small := `game "Boost"
players 2
kind unit { level: int }
card "Low": unit { level 1 }
card "High": unit { level 2 }
zone hand per player, private
zone deck shared, hidden, ordered
phase game {
  let you = last(seats)
  deck: "Low", "High"
  shuffle deck
  move top(deck) to you.hand
  each (unit in you.hand where it.level == 1) gets level += 5
  let boosted = choose 0..1 by first(seats)
  if (boosted == 1) == any(unit in you.hand, it.level > 5) { first(seats).score = 1 }
}`
	for _, source := range []string{small, enlarged(small)} {
		if won := simulate(t, source, 200, nil, "greedy", "random").Seats[0].MeanScore; math.Abs(won-0.5) > 0.11 {
			t.Errorf("the bot wins %.3f", won)
		}
	}
}

// p2 is known to have drawn a high card first, and plays one of two high cards. Only if that was the first
// can the other be low.
func TestASampleDoesNotTellWhenAPlayedCardWasDrawn(t *testing.T) {
	const source = `game "Draws"
players 2
kind c { high: bool }
card "High {k}" for k in 1..4: c { high true }
card "Low {k}" for k in 1..4: c { }
zone hand per player, private, of c
zone deck shared, hidden, ordered, of c
zone table shared, public, of c
phase game {
  let you = last(seats)
  for d in definitions(c) { create d into deck }
  shuffle deck
  move top(deck) to you.hand
  says "high: {any(you.hand, it.high)}"
  let wait = choose 0..1 by first(seats)
  move top(deck) to you.hand
  move (choose a you.hand) to table
  let guess = choose 0..1 by first(seats)
}`
	program, lows := compile(t, source), map[int]int{}
	for seed := uint64(0); len(lows) < 2; seed++ {
		for pick := range 2 {
			game := start(t, program, interp.Setup{Seed: seed})
			choose(t, game, "0")
			isLow := func(o interp.Option) bool { return strings.HasPrefix(o.Card, "Low") }
			if slices.ContainsFunc(game.Decision().Options, isLow) {
				break
			}
			must(t, game.Choose(pick))
			lows[pick] = 0
			for seed := range uint64(200) {
				if strings.HasPrefix(cardsIn(t, sample(t, game, 0, seed), interp.Judge, "hand", 1)[0].Name, "Low") {
					lows[pick]++
				}
			}
		}
	}
	if lows[0] != lows[1] || lows[0] < 30 || lows[0] > 110 {
		t.Errorf("of 200 samples, %d have a low card if the first was played, and %d if the second; want the same", lows[0], lows[1])
	}
}

// Only one answer or throw could have given what p1 is told, but another would have with another secret.
func TestABotLearnsNoSecretFromTheOnlyAnswerThatFits(t *testing.T) {
	const frame = `game "Fitting"
players 2
kind c { n: int }
card "C{k}" for k in 1..4: c { n k }
zone deck shared, hidden, ordered, of c
zone hand per player, private, of c
phase game {
  let you = last(seats)
  for d in definitions(c) { create d into deck }
  shuffle deck
  move top(deck) to you.hand
  let secret = %s
  repeat 10 { let wait = choose 0..0 by first(seats) }
  let told = secret + %s
  %s
  says "{told}"
  if (choose 1..4 by first(seats)) == secret { first(seats).score = 1 }
}`
	const games = 20
	for _, secret := range []string{"the(c in you.hand).n", "random(1..4)"} {
		for _, mask := range []string{"(choose 1..30 by you)", "random(1..30)", "(choose 1..100 by you)", "random(1..100)"} {
			small, late := fmt.Sprintf(frame, secret, mask, ""), fmt.Sprintf(frame, secret, mask, "let wait = choose 0..1 by you")
			for size, source := range map[string]string{
				"small": small, "large": enlarged(small), "told late": late, "large, told late": enlarged(late),
			} {
				// A sum near either end tells something, so a fair bot wins up to a third. One that knew would win all.
				result := simulate(t, source, games, nil, "greedy", "random")
				if won := result.Seats[0].MeanScore; won > 0.7 || result.Unsearched > 0 {
					t.Errorf("%s, %s + %s: the bot wins %.3f; %d moves had no search", size, secret, mask, won, result.Unsearched)
				}
			}
		}
	}
}

// p1 and p2 each put a card in a bag, and a Guard comes out. p2 has put one in, so the other card can be any.
func TestASampleDoesNotTellWhoseCopyWasDrawn(t *testing.T) {
	program := compile(t, `game "Bag"
players 2
kind c
card "Guard": c
card "Baron": c
zone hand per player, private
zone deck shared, hidden, ordered
zone bag shared, hidden
zone table shared, public
phase game {
  deck: "Guard", "Guard", "Baron"
  move first("Guard" in deck) to last(seats).hand
  shuffle deck
  move top(deck) to first(seats).hand
  for p in seats { let wait = choose 0..1 by p; move p.hand to bag }
  move random(bag) to table
  let wait = choose 0..1 by last(seats)
}`)
	for seed := range uint64(16) {
		game, left := start(t, program, interp.Setup{Seed: seed}), map[string]bool{}
		choose(t, game, "0")
		choose(t, game, "0")
		if cardsIn(t, game, interp.Judge, "table", -1)[0].Name != "Guard" {
			continue
		}
		for seed := range uint64(20) {
			left[cardsIn(t, sample(t, game, 1, seed), interp.Judge, "bag", -1)[0].Name] = true
		}
		if len(left) != 2 {
			t.Errorf("seed %d: the bag only ever holds %v", seed, left)
		}
	}
}
