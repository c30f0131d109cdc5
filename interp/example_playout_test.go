package interp_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

func ExampleNewPlayout() {
	program, err := dsl.Parse(dsl.File{Name: "race.fuda", Text: `
game "Race"
players 2
phase game { last(seats).score = choose 1..6 by last(seats) }
`}).Compile()
	if err == nil {
		err = playWithoutWords(program, 1)
	}
	if err != nil {
		log.Fatal(err)
	}
	// Output: [1]
}

func playWithoutWords(program *dsl.Program, seed uint64) error {
	playout, err := interp.NewPlayout(program, interp.Setup{Seed: seed})
	if err != nil {
		return err
	}
	for !playout.Over() {
		_, options := playout.Asked()
		if err := playout.Choose(rand.IntN(options)); err != nil {
			return err
		}
	}
	fmt.Println(playout.Result().Winners)
	return nil
}
