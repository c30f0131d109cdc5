package decklist_test

import (
	"fmt"
	"log"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/decklist"
)

func ExampleRead() {
	program, err := dsl.Parse(dsl.File{Name: "game.fuda", Text: `
game "Zoo"
use drawing
kind beast { }
card "Owl": beast { }
card "Fox": beast { }
phase game { }`}).Compile()
	if err != nil {
		log.Fatal(err)
	}
	list, err := decklist.Read(program, "mine.txt", []byte("2x Owl\nFox x3\n1 owl\n"))
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(list.Cards)
	program, deck, err := list.Declare(program)
	if err != nil {
		log.Fatal(err)
	}
	_, err = interp.New(program, interp.Setup{Decks: []string{deck, deck}})
	fmt.Println(deck, err)
	// Output:
	// [{Owl 3} {Fox 3}]
	// mine.txt <nil>
}
