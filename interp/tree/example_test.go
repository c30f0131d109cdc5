package tree_test

import (
	"context"
	"fmt"
	"log"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/tree"
)

// The second seat chooses after each of the first seat's three options.
func ExampleWalk() {
	program, err := dsl.Parse(dsl.File{Name: "game.fuda", Text: `
game "Pick"
phase game { for you in players { you.score = choose 1..3 } }`}).Compile()
	if err != nil {
		log.Fatal(err)
	}
	result, err := tree.Walk(context.Background(), program, tree.Options{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Printf("%d decisions, %d terminals, scores %.1f\n", result.Decisions, result.Terminals, result.UniformScores)
	// Output: 4 decisions, 9 terminals, scores [2.0 2.0]
}
