package interp_test

import (
	"errors"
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

func ExampleGame_Undo() {
	game := newNim()
	if err := game.Choose(1); err != nil {
		log.Fatal(err)
	}
	fmt.Println("seat", game.Decision().Seat, "is to move")
	if err := game.Undo(); err != nil {
		log.Fatal(err)
	}
	fmt.Println("seat", game.Decision().Seat, "is to move")
	fmt.Println(errors.Is(game.Undo(), interp.ErrNothingToUndo))
	// Output:
	// seat 1 is to move
	// seat 0 is to move
	// true
}

// A save holds the game's sources, so Load needs nothing else.
func ExampleLoad() {
	game := newNim()
	if err := game.Choose(0); err != nil {
		log.Fatal(err)
	}
	save, err := game.Save()
	if err != nil {
		log.Fatal(err)
	}
	loaded, err := interp.Load(save)
	if err != nil {
		log.Fatal(err)
	}
	for _, line := range loaded.Log(interp.Spectator, 1) {
		fmt.Println(line.Text)
	}
	// Output:
	// p1 takes 1
	// == turn 2: p2 ==
}

// Each seat sees its own hand, and only the size of the other's.
func ExampleGame_View() {
	program, err := dsl.Parse(dsl.File{Name: "hands.fuda", Text: `
game "Hands"
kind beast { }
card "Owl": beast { }
card "Fox": beast { }
zone hand per player, private
phase game {
  first(seats).hand: "Owl"
  next(first(seats)).hand: "Fox"
  for you in players { you.score = choose 1..3 }
}`}).Compile()
	if err != nil {
		log.Fatal(err)
	}
	game, err := interp.New(program, interp.Setup{})
	if err != nil {
		log.Fatal(err)
	}
	view, err := game.View(interp.Seat(0))
	if err != nil {
		log.Fatal(err)
	}
	for _, zone := range view.Zones {
		for _, card := range zone.Cards {
			fmt.Printf("seat %d's %s: %q, hidden: %t\n", zone.Owner, zone.Name, card.Name, card.Hidden)
		}
	}
	// Output:
	// seat 0's hand: "Owl", hidden: false
	// seat 1's hand: "", hidden: true
}

// A sandbox sets up a position with the language itself.
func ExampleGame_Do() {
	game := newNim()
	if err := game.Do("stones = 10"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(game.Eval("stones % 3"))
	// Output: 1 <nil>
}
