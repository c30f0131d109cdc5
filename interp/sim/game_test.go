package sim_test

import (
	"fmt"
	"io/fs"
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/sim"
	"github.com/fuda/fuda/rulesets"
)

// outcome is what some games add up to.
type outcome struct {
	Decisions    int
	Wins, Scores []int
}

func outcomeOf(result sim.Result) outcome {
	o := outcome{Decisions: int(result.Decisions)}
	for _, seat := range result.Seats {
		o.Wins, o.Scores = append(o.Wins, seat.Wins), append(o.Scores, int(math.Round(seat.MeanScore*float64(result.Finished))))
	}
	return o
}

// checkOpened opens every game of a batch, and compares their total with the batch's.
func checkOpened(t *testing.T, program *dsl.Program, options sim.Options) {
	t.Helper()
	result := run(t, program, options)
	got := outcome{Wins: make([]int, len(result.Seats)), Scores: make([]int, len(result.Seats))}
	for number := 1; number <= result.Games; number++ {
		game, err := sim.Replay(program, options, number)
		if err != nil || !game.Over() {
			t.Fatalf("game %d did not end: %v", number, err)
		}
		got.Decisions += game.Steps()
		for seat, score := range game.Result().Scores {
			got.Scores[seat] += score
		}
		for _, seat := range game.Result().Winners {
			got.Wins[seat]++
		}
	}
	if diff := cmp.Diff(outcomeOf(result), got); diff != "" {
		t.Errorf("(-batch +opened):\n%s", diff)
	}
}

func TestOpenedGamesAreTheBatchs(t *testing.T) {
	for _, files := range []fs.FS{examples.Files, rulesets.Files} {
		folders, err := fs.ReadDir(files, ".")
		if err != nil {
			t.Fatal(err)
		}
		for _, folder := range folders {
			t.Run(folder.Name(), func(t *testing.T) {
				program := compile(t, files, folder.Name())
				_, _, players := program.Players()
				checkOpened(t, program, sim.Options{Setup: interp.Setup{Seed: 3}, Games: 1, SwapSeats: players == 2})
			})
		}
	}
	checkOpened(t, race(t, ""), sim.Options{Setup: decks("plain", "better", "ants"), Bots: []string{"mcts:5", "greedy", "random"}, Games: 60, SwapSeats: true})
}

func TestChanceBeforeTheFirstStopDiffersBetweenGames(t *testing.T) {
	// Putting a whole shuffled zone in order is chance that the machine does not stop for.
	program := race(t, `override phase game {
  let me = first(seats)
  shuffle me.pile
  for c in in_order(me.pile) { if me.score == 0 { me.score = sum(runner in [c], it.power) } }
}`)
	if score := run(t, program, sim.Options{Games: 2000}).Seats[0].Score; score.Stderr == 0 || math.Abs(score.Mean-2.5) > 4*score.Stderr {
		t.Errorf("the first card's power is 2.5 on average, not %+v", score)
	}
	checkOpened(t, program, sim.Options{Games: 20})
}

// HC-26.
func TestAGameDoesNotDependOnTheSizeOfItsBatch(t *testing.T) {
	program := compile(t, examples.Files, "hearts")
	for _, number := range []int{1, 20} {
		var results []sim.Result
		var saves []string
		for _, games := range []int{20, 400} {
			options := sim.Options{Bots: []string{"mcts:4", "random"}, Games: games, Shard: sim.Shard{Index: number, Count: games}}
			game, err := sim.Replay(program, options, number)
			if err != nil {
				t.Fatal(err)
			}
			save, err := game.Save()
			if err != nil {
				t.Fatal(err)
			}
			results, saves = append(results, run(t, program, options)), append(saves, string(save))
			if diff := cmp.Diff(outcomeOf(results[len(results)-1]).Scores, game.Result().Scores); diff != "" {
				t.Errorf("game %d of %d (-batch +opened):\n%s", number, games, diff)
			}
		}
		if saves[0] != saves[1] || !cmp.Equal(results[0].Cards, results[1].Cards) {
			t.Errorf("game %d differs between batches of 20 and of 400", number)
		}
	}
}

func TestOpenedGameHasItsJournal(t *testing.T) {
	game, err := sim.Replay(compile(t, examples.Files, "hearts"), sim.Options{}, 7)
	if err != nil {
		t.Fatal(err)
	}
	save, err := game.Save()
	if err != nil {
		t.Fatal(err)
	}
	if loaded, err := interp.Load(save); err != nil || !cmp.Equal(loaded.Result(), game.Result()) {
		t.Errorf("the save gives another game, or %v", err)
	}
	for range 52 {
		if err := game.Undo(); err != nil {
			t.Fatal(err)
		}
	}
	if options := game.Decision().Options; len(options) != 1 || options[0].Card != "2C" {
		t.Errorf("the first trick is led with 2C, not %+v", options)
	}
}

func TestFailedGamesOpenUpToTheirFailure(t *testing.T) {
	// A Dog fails when it is entered, and the faulty measure when the last seat has entered an Elk.
	program := race(t, faulty+"\noverride action enter c: runner in you.hand at start {\n you.score = 1 / (c.power - 4)\n original\n}")
	options := sim.Options{Setup: decks("plain", "better"), Games: 120, SwapSeats: true}
	failures, sorts := run(t, program, options).Failures, map[bool]int{}
	for number := 1; number <= options.Games; number++ {
		game, err := sim.Replay(program, options, number)
		i := slices.IndexFunc(failures, func(f sim.Failure) bool { return f.Game == number })
		if (i < 0) != (err == nil) || i >= 0 && !strings.HasSuffix(err.Error(), failures[i].Message) {
			t.Fatalf("game %d gives %v, but the batch's failures are %v", number, err, failures)
		} else if i < 0 {
			continue
		}
		if sorts[game.Over()]++; game.Over() {
			continue
		}
		decision := game.Decision()
		dog := slices.IndexFunc(decision.Options, func(o interp.Option) bool { return o.Card == "Dog" })
		if dog < 0 || game.Choose(dog) == nil || !strings.HasPrefix(err.Error(), fmt.Sprintf("p%d went on to choose '%s'", decision.Seat+1, decision.Options[dog].Text)) {
			t.Errorf("game %d stops at %+v with %v", number, decision, err)
		}
	}
	if sorts[false] == 0 || sorts[true] == 0 {
		t.Errorf("both sorts of failure should come up: %v", sorts)
	}
}

func TestEndlessGameIsCountedAndOpens(t *testing.T) {
	program := compileFiles(t, dsl.File{Name: "loop.fuda", Text: `game "Loop"
menu road
action step at road { }
phase game { while true { ask first(seats) for road } }`})
	const reason = "has not ended after 1000000 decisions"
	if result := run(t, program, sim.Options{Games: 1}); result.Errors != 1 || !strings.Contains(result.Failures[0].Message, reason) {
		t.Errorf("the result is %+v", result)
	}
	if game, err := sim.Replay(program, sim.Options{}, 1); err == nil || !strings.Contains(err.Error(), reason) || game.Steps() != 5000 {
		t.Errorf("opening it gives %v", err)
	}
}

func TestAStaleGameIsGivenUpUnderAnyBot(t *testing.T) {
	program := compileFiles(t, dsl.File{Name: "loop.fuda", Text: `game "Loop"
menu road
var miles: int
action walk at road { miles += 1 }
action rest at road { }
phase game { while true { ask first(seats) for road } }`})
	for _, bot := range []string{"greedy", "mcts:2"} {
		result := run(t, program, sim.Options{Games: 1000, Bots: []string{bot}})
		const want = "nothing new happens any more; the seats keep choosing 'rest', 'walk'"
		if !result.Hopeless || result.Games != 3 || !strings.Contains(result.Failures[0].Message, want) {
			t.Errorf("%s: %+v", bot, result)
		}
	}
	result := run(t, program, sim.Options{Games: 2, Bots: []string{"greedy"}, MaxDecisions: 300})
	if result.Decisions != 600 || !strings.Contains(result.Failures[1].Message, "not ended after 300 decisions") {
		t.Errorf("with a limit: %+v", result)
	}
}

func TestALongGameIsNotStale(t *testing.T) {
	program := compileFiles(t, dsl.File{Name: "long.fuda", Text: `game "Long"
menu road
action walk at road { you.score += 1 }
action rest at road { }
phase game { repeat 5000 { ask first(seats) for road } }`})
	if result := run(t, program, sim.Options{Games: 1, Bots: []string{"greedy"}}); result.Finished != 1 {
		t.Errorf("%+v", result.Failures)
	}
}

func TestRandomTakesCopiesAsOneOption(t *testing.T) {
	for _, room := range []string{"", "limit objects 256"} { // sets of one word have a way of their own
		program := compileFiles(t, dsl.File{Name: "pile.fuda", Text: `game "Pile"
` + room + `
zone supply shared, public
zone bought shared, public
card "Copper": card
card "Gold": card
phase game { let you = first(seats); supply: 49 "Copper" for you; supply: "Gold" for you; move (choose a supply) to bought }
measure gold = any("Gold" in bought)`})
		if gold := run(t, program, sim.Options{Games: 2000}).Measures["gold"]; gold.Mean < 0.46 || gold.Mean > 0.54 {
			t.Errorf("%q: one of two options is taken %g of the time", room, gold.Mean)
		}
	}
}

func TestSharedWinsAndLossesForAllAreCounted(t *testing.T) {
	program := compileFiles(t, dsl.File{Name: "ends.fuda", Text: `game "Ends"
param how: int = 1 from 1..3
phase game {
  if how == 3 { players = [] }
  end_game for players where how == 1
}`})
	for how, want := range map[string][3]int{"1": {10, 0, 0}, "2": {0, 10, 0}, "3": {0, 10, 10}} {
		r := run(t, program, sim.Options{Setup: interp.Setup{Params: map[string]string{"how": how}}, Games: 10})
		if got := [3]int{r.SharedWins, r.Draws, r.LostByAll}; got != want {
			t.Errorf("%s: shared wins, draws and losses for all are %v, not %v", how, got, want)
		}
	}
}

func TestFewGamesHaveStudentsInterval(t *testing.T) {
	program := compileFiles(t, dsl.File{Name: "die.fuda", Text: "game \"Die\"\nphase game { first(seats).score = random(1..100) }"})
	score := run(t, program, sim.Options{Games: 5}).Seats[0].Score
	if errors := (score.High - score.Mean) / score.Stderr; errors < 2.776 || errors > 2.777 {
		t.Errorf("with 4 degrees of freedom, 95%% is 2.776 standard errors, not %g", errors)
	}
}
