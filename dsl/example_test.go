package dsl_test

import (
	"errors"
	"fmt"
	"log"
	"testing/fstest"

	"github.com/fuda/fuda/dsl"
)

func Example() {
	ruleset := dsl.Parse(dsl.File{Name: "dice.fuda", Text: `
game "High Roll"
players 2..6 default 3
use dice
phase game { for p in players { p.score = do roll 6 } }
`})
	program, err := ruleset.Compile()
	if err != nil {
		log.Fatal(err)
	}
	least, most, _ := program.Players()
	fmt.Println(program.Title(), "is for", least, "to", most)
	// Output: High Roll is for 2 to 6
}

func ExampleRuleset_Check() {
	diagnostics, err := dsl.Parse(dsl.File{Name: "dice.fuda", Text: `game "High Roll"
use dice
phase game { rol 6 }
`}).Check()
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range diagnostics {
		fmt.Println(d)
	}
	// Output:
	// dice.fuda:3:14: error: there is no verb 'rol'; did you mean 'roll'?
	//   phase game { rol 6 }
	//                ^
}

func ExampleReadDir() {
	folder := fstest.MapFS{ // or os.DirFS, or an embed.FS
		"zoo/game.fuda": {Data: []byte("game \"Zoo\"\nkind beast { power: int }\nphase game { }")},
		"zoo/cards.csv": {Data: []byte("name,kind,power\nOwl,beast,1\nFox,beast,2")},
	}
	files, err := dsl.ReadDir(folder, "zoo")
	if err != nil {
		log.Fatal(err)
	}
	program, err := dsl.Parse(files...).Compile()
	if err != nil {
		log.Fatal(err)
	}
	for _, card := range program.Cards() {
		fmt.Printf("%s:%d: %s\n", card.File, card.Line, card.Name)
	}
	// Output:
	// zoo/cards.csv:2: Owl
	// zoo/cards.csv:3: Fox
}

func ExampleError() {
	_, err := dsl.Parse(dsl.File{Name: "zoo.fuda", Text: "game \"Zoo\"\nphase game { lions += 1 }"}).Compile()
	if failed, ok := errors.AsType[*dsl.Error](err); ok {
		for _, d := range failed.Diagnostics {
			fmt.Println(d.File, d.Line, d.Col, d.Code)
		}
	}
	// Output: zoo.fuda 2 14 unknown-name
}

func ExampleRuleset_Lint() {
	warnings, err := dsl.Parse(dsl.File{Name: "zoo.fuda", Text: "game \"Zoo\"\nvar lions: int\nphase game { }"}).Lint()
	if err != nil {
		log.Fatal(err)
	}
	for _, d := range warnings {
		fmt.Println(d.Line, d.Severity, d.Code)
	}
	// Output: 2 warning unused
}

func ExampleFormat() {
	text, err := dsl.Format(dsl.File{Name: "zoo.fuda", Text: "var   lions:int=2+1"})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Print(text)
	// Output: var lions: int = 2 + 1
}

func ExampleOpenBundle() {
	program, err := dsl.Parse(dsl.File{Name: "zoo.fuda", Text: "game \"Zoo\"\nphase game { }"}).Compile()
	if err != nil {
		log.Fatal(err)
	}
	bundle, err := program.Bundle()
	if err != nil {
		log.Fatal(err)
	}
	ruleset, err := dsl.OpenBundle(bundle)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(ruleset.Files()[0].Name)
	// Output: zoo.fuda
}
