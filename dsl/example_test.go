package dsl_test

import (
	"fmt"
	"log"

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
