package scenario_test

import (
	"fmt"
	"log"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/scenario"
)

func ExampleRun() {
	ruleset := dsl.Parse(dsl.File{Name: "game.fuda", Text: `
game "Pick"
phase game { for you in players { you.score = choose 1..3 } }

scenario "a seat scores its number" {
  p1: choose 3
  p2: choose 1
  expect p1.score == 3
}`})
	results, err := scenario.Run(ruleset, nil, nil)
	if err != nil {
		log.Fatal(err)
	}
	for _, result := range results {
		fmt.Printf("%s: passed: %t\n", result.Name, result.Failure == nil)
	}
	// Output: a seat scores its number: passed: true
}
