package fuzz_test

import (
	"context"
	"fmt"
	"log"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/fuzz"
)

func ExampleRun() {
	program, err := dsl.Parse(dsl.File{Name: "game.fuda", Text: `
game "Pick"
invariant modest = all(seats, it.score < 3)
phase game { for you in players { you.score = choose 1..3 } }`}).Compile()
	if err != nil {
		log.Fatal(err)
	}
	result, err := fuzz.Run(context.Background(), program, fuzz.Options{Games: 20})
	if err != nil {
		log.Fatal(err)
	}
	for _, failure := range result.Failures {
		fmt.Println(failure.Invariant) // failure.Scenario is a test that shows how
	}
	// Output: modest
}
