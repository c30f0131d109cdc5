package interp_test

import (
	"fmt"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

func newBot(t *testing.T, name string) *interp.Bot {
	t.Helper()
	bot, err := interp.NewBot(name)
	if err != nil {
		t.Fatal(err)
	}
	return bot
}

// The waiting puts the secret on either side of a checkpoint of the journal.
func TestABotInAGameKnowsAChoiceOnlyIfItIsTold(t *testing.T) {
	for _, waits := range []int{0, 19, 20, 90} {
		for _, telling := range []string{"", `says "it is {hidden}"`} {
			program := compile(t, fmt.Sprintf(`game "Guess"
players 2
menu waiting
action wait at waiting { }
phase game {
  repeat %d { ask first(seats) for waiting }
  let hidden = choose 1..5 by first(seats)
  %s
  let guess = choose 1..5 by last(seats)
  end_game for [if hidden == guess then last(seats) else first(seats)]
}`, waits, telling))
			for _, name := range []string{"greedy", "mcts:20"} {
				bot, guesses := newBot(t, name), map[int]bool{}
				for hidden := range 5 {
					game := start(t, program, interp.Setup{})
					playOn(t, game, 0, waits, nil)
					if err := game.Choose(hidden); err != nil {
						t.Fatal(err)
					}
					guess := bot.Moves(game, 1)[0].Option
					if guesses[guess] = true; telling != "" && guess != hidden || telling == "" && len(guesses) > 1 {
						t.Errorf("after %d waits and %q, %s guesses %d for %d", waits, telling, name, guess, hidden)
					}
				}
			}
		}
	}
}

func TestAskingABotChangesNothing(t *testing.T) {
	forShippedGames(t, func(t *testing.T, program *dsl.Program) {
		asked, alone := start(t, program, interp.Setup{Seed: 1}), start(t, program, interp.Setup{Seed: 1})
		bots := []*interp.Bot{newBot(t, "random"), newBot(t, "greedy"), newBot(t, "mcts:4")}
		playOn(t, asked, 1, 60, func() {
			if moves := bots[asked.Steps()%len(bots)].Moves(asked, 1); len(moves) == 0 {
				t.Fatal("the bot has no move")
			}
		})
		playOn(t, alone, 1, 60, nil)
		if diff := cmp.Diff(look(t, alone, interp.Judge), look(t, asked, interp.Judge)); diff != "" {
			t.Error(diff)
		}
	})
}

func ExampleBot() {
	program, err := dsl.Parse(dsl.File{Name: "game.fuda", Text: `game "Prizes"
phase game { first(seats).score = choose [2, 9, 4] by first(seats) }`}).Compile()
	if err != nil {
		panic(err)
	}
	game, err := interp.New(program, interp.Setup{})
	if err != nil {
		panic(err)
	}
	bot, err := interp.NewBot("mcts:50")
	if err != nil {
		panic(err)
	}
	move := bot.Moves(game, 1)[0]
	fmt.Println(game.Decision().Options[move.Option].Text)
	// Output: 9
}
