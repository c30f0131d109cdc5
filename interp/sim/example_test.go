package sim_test

import (
	"context"
	"fmt"
	"log"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/sim"
)

// A bot that looks one move ahead never misses the winning number.
func ExampleRun() {
	program, err := dsl.Parse(dsl.File{Name: "game.fuda", Text: `
game "Guess"
use turns
override phase game {
  let guess = choose 1..3 by first(seats)
  if guess == 2 { win first(seats) } else { win next(first(seats)) }
}`}).Compile()
	if err != nil {
		log.Fatal(err)
	}
	result, err := sim.Run(context.Background(), program, sim.Options{Games: 100, Bots: []string{"greedy", "random"}})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(result.Seats[0].Wins, "wins in", result.Finished, "games")
	// Output: 100 wins in 100 games
}
