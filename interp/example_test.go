package interp_test

import (
	"fmt"
	"log"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

const nim = `
game "Nim"
use turns
var stones: int = 4
menu moves
action take n: 1..min(2, stones) at moves {
  says "{you} takes {n}"
  stones -= n
  if stones == 0 { win you }
}
override phase turn { ask active for moves }
`

func newNim() *interp.Game {
	program, err := dsl.Parse(dsl.File{Name: "nim.fuda", Text: nim}).Compile()
	if err != nil {
		log.Fatal(err)
	}
	game, err := interp.New(program, interp.Setup{Seed: 1})
	if err != nil {
		log.Fatal(err)
	}
	return game
}

// Both seats always take their last option.
func Example() {
	game := newNim()
	for !game.Over() {
		decision := game.Decision()
		last := len(decision.Options) - 1
		fmt.Println("seat", decision.Seat, "chooses", decision.Options[last].Text)
		if err := game.Choose(last); err != nil {
			log.Fatal(err)
		}
	}
	fmt.Println("winners:", game.Result().Winners)
	// Output:
	// seat 0 chooses take 2
	// seat 1 chooses take 2
	// winners: [1]
}

// A search tries each option on a copy.
func ExampleGame_Clone() {
	var wins func(game *interp.Game, option int) bool
	wins = func(game *interp.Game, option int) bool {
		game = game.Clone()
		if err := game.Choose(option); err != nil {
			log.Fatal(err)
		}
		for reply := range game.Decision().Options {
			if wins(game, reply) {
				return false
			}
		}
		return true
	}
	game := newNim()
	for i, option := range game.Decision().Options {
		fmt.Println(option.Text, "wins:", wins(game, i))
	}
	// Output:
	// take 1 wins: true
	// take 2 wins: false
}
