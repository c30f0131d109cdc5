package interp_test

import (
	"strings"
	"testing"

	"github.com/fuda/fuda/interp"
)

// No code names any of these cards, so only a setting can bring one into the game.
const kingdom = `game "Kingdom"
players 1
kind piece { cost: int }
zone supply shared, public, in play
param star: definition
param piles: list of definition = []
event open each c: card
card "Mill" aka ja "水車": piece { cost 1; on open self at once { first(seats).score += 1000 } }
card "Mill, Ruined": piece { cost 10 }
card "Old Mine": piece { cost 100 }
card "Oldmine": piece { cost 200 }
private card "Test Piece": piece
phase game {
  let p = first(seats)
  for d in piles { p.score += d.cost }
  if star != none { open (do create star into supply) }
}`

func TestAParameterCanNameCards(t *testing.T) {
	program := compile(t, kingdom)
	for setting, want := range map[string]int{
		"star=Mill":                    1000,
		"star=水車":                      1000,
		"piles=":                       0,
		"piles=mill, Old Mine,Mill":    102,
		"piles=Mill, Ruined, Mill":     11,
		"piles=Oldmine,mill,ruined,水車": 211,
	} {
		name, value, _ := strings.Cut(setting, "=")
		game := start(t, program, interp.Setup{Params: map[string]string{name: value}})
		if got := game.Result().Scores[0]; got != want {
			t.Errorf("%s: the score is %d, want %d", setting, got, want)
		}
	}
	for value, want := range map[string]string{
		"Mil":        "did you mean 'Mill'?",
		"old mine":   `could be "Old Mine" or "Oldmine"`,
		"Test Piece": "there is no card",
	} {
		_, err := interp.New(program, interp.Setup{Params: map[string]string{"star": value}})
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", value, err, want)
		}
	}
}

func TestAPrintedStatFollowsAParameter(t *testing.T) {
	program := compile(t, `game "Price"
players 1
param price: int = 4
kind piece { cost: int }
zone supply shared, public
card "New": piece { cost price + 1 }
deck one { supply: "New" }
phase game { first(seats).score = the(piece in supply).cost }`)
	for price, want := range map[string]int{"4": 5, "7": 8} {
		game := start(t, program, interp.Setup{Params: map[string]string{"price": price}})
		if got := game.Result().Scores[0]; got != want {
			t.Errorf("at the price %s the card costs %d, want %d", price, got, want)
		}
	}
}
