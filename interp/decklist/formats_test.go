package decklist_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
)

const owls = `game "Owls"
kind unit
kind boss
zone deck per player, hidden, ordered
zone lair per player, public
card "Moss Owl" aka "10230011": unit {}
card "Tin Fox" aka "02044123": unit {}
card "9\" Nail": unit {}
card "Rook & Pawn": unit {}
card "Hydra" aka "555001": boss {}
phase game {}
`

// The games differ in their zones. In the second, the ruleset's own deck has a sideboard.
const (
	plainGame = owls + `deck own { deck: 3 "Moss Owl"; lair: "Hydra" }`
	sideGame  = owls + "zone sideboard per player, hidden\n" + `deck own { deck: 3 "Moss Owl"; lair: "Hydra"; sideboard: 4 "Tin Fox" }`
	fullGame  = sideGame + "\nzone extra_deck per player, hidden\nzone command per player, public"
)

const cod = `<?xml version="1.0" encoding="ISO-8859-1"?>
<cockatrice_deck version="1">
  <deckname>Tin Fox</deckname><comments>4 Hydra</comments>
  <zone name="main"><card number="3" name="Moss Owl" price="0"/></zone>
  <zone name="side">
    <card name="Rook &amp; Pawn" number="2"></card>
  </zone>
</cockatrice_deck>`

// outcome gives the deck that a list declares, after its diagnostics.
func outcome(t *testing.T, program *dsl.Program, text string) string {
	list := read(t, program, text)
	var parts []string
	for _, d := range list.Diagnostics {
		parts = append(parts, fmt.Sprintf("%d: %s: %s", d.Line, d.Severity, d.Message))
	}
	if list.Readable() {
		with, _, err := list.Declare(program)
		if err != nil {
			t.Fatal(err)
		}
		lines := strings.Split(with.Ruleset().Files()[1].Text, "\n")
		for _, line := range lines[1 : len(lines)-2] {
			parts = append(parts, strings.NewReplacer("`", "", `\"`, `"`, `"`, "").Replace(strings.TrimSpace(line)))
		}
	}
	return strings.Join(parts, "; ")
}

func TestFormatsAndParts(t *testing.T) {
	const sided, whole = "deck: 3 Moss Owl; sideboard: 2 Tin Fox", "deck: 3 Moss Owl; deck: 2 Tin Fox"
	// What is wanted is the whole outcome, or with "..." its start.
	for game, cases := range map[string][][2]string{
		sideGame: {
			{"3 Moss Owl\n\n2 Tin Fox\n\n", sided},
			{"\nDeck (3)\n\n3 Moss Owl\n \n\n2 Tin Fox", sided},
			{"Moss Owl,3\n,\nTin Fox,2", sided},
			{"Deck (5)\n3 Moss Owl\n\n2 Tin Fox", whole},
			{"3 Moss Owl\n\n// Foxes\n2 Tin Fox", whole},
			{"3 Moss Owl\n\n2 Tin Fox\nSideboard", whole},
			{"Name,Qty\nMoss Owl,3\n\nTin Fox,2", whole},
			{"3 Moss Owl\n\n2 Tin Fox\n\n1 Tin Fox", "5: error: after the blank line, this can be..."},
			{"3 Moss Owl\n\n2 Tin Fox\nUnits\nHydra", "3: error: after the blank line, this can be..."},
			{"SB: 2 Tin Fox\n3 Moss Owl", "sideboard: 2 Tin Fox; deck: 3 Moss Owl"},
			{"3 Moss Owl\n\n2 Tin Fox\n  sb:1 Hydra", whole + "; sideboard: 1 Hydra"},
			{"3 Moss Owl\nSide\nUnits (2)\n2 Tin Fox", sided},
			{"Name,Qty,Board\nMoss Owl,3,main\nTin Fox,2,side", sided},
			{"3 [AB1:12*] Moss Owl\nSB: 2 [AB1:7] Tin Fox\nLAYOUT MAIN:(1,1)(NONE,false,50)|([AB1:12*])", sided},
			{"[shop]\nCredits=5\n[metadata]\nName=Tin Fox\nDeck Type=constructed\n[Main]\n3 Moss Owl+|AB1\n[Sideboard]\n2 Tin Fox|2AB|1", sided},
			{"About\nName Tin Fox Tempo\n\nDeck\n3 Moss Owl (AB1) 1\n\nSideboard\n2 Tin Fox (AB1) 7", sided},
			{"Companion\n1 Tin Fox\n\nDeck\n3 Moss Owl\n\nSideboard\n2 Tin Fox",
				"2: warning: 'Tin Fox' is left out here, since Arena lists a companion again in the sideboard; " + sided},
			{"Commander\n1 Hydra\n\n3 Moss Owl", "lair: 1 Hydra; deck: 3 Moss Owl"},
			{"Commander\n1 Tin Fox\nDeck\n3 Moss Owl", "2: error: 'Tin Fox' is under 'Commander', but this game has no such zone..."},
			{"#made by nobody\n#main\n10230011\n#extra\n555001\n!side\n2044123", "deck: 1 Moss Owl; lair: 1 Hydra; sideboard: 1 Tin Fox"},
			{"#main\n10230011\n#extra\n2044123", "4: error: 'Tin Fox' is under 'extra'..."},
			{"#main\n10230012", "2: error: no card has the number 10230012..."},
			{cod, "deck: 3 Moss Owl; sideboard: 2 Rook & Pawn"},
			{strings.Replace(cod, `"side"`, `"tokens"`, 1), "6: warning: 'Rook & Pawn' is left out..."},
			{strings.Replace(cod, "Moss Owl", "Moss Owk", 1), "4: error: there is no card 'Moss Owk'; did you mean 'Moss Owl'?"},
			{strings.Replace(cod, `number="3"`, "", 1), "4: error: the count of 'Moss Owl' must be..."},
			{cod[:strings.Index(cod, `<zone name="side"`)], "5: error: this file is damaged or cut off..."},
			{`<?xml version="1.0"?><deck><card qty="3">Moss Owl</card></deck>`, "1: error: of the decks in XML..."},
		},
		fullGame: {
			{"#main\n10230011\n#extra\n2044123\n!side", "deck: 1 Moss Owl; extra_deck: 1 Tin Fox"},
			{"Commander\n1 Tin Fox\n\nDeck\n3 Moss Owl\n\n2 Tin Fox", "command: 1 Tin Fox; " + sided},
		},
		plainGame: {
			{"3 Moss Owl\n\n2 Tin Fox", whole},
			{"3 Moss Owl | 2 Tin Fox", whole},
			{"SB: 2 Tin Fox\n3 Moss Owl", "1: error: 'Tin Fox' is under 'Sideboard', but this game has no such zone..."},
			{cod, "6: error: 'Rook & Pawn' is under 'side'..."},

			{"Name,Qty,Text\n\"Moss Owl\",3,9\" reach\nTin Fox,2,4\" reach", whole},
			{"Name,Qty,Text\nMoss Owl,3,\"Hoot\" it says\nTin Fox,2,\"4\"\" reach\nor more\"", whole},
			{"Name,Qty,Text\nMoss Owl,3,\"9 reach\nTin Fox,2,4\"", "2: error: a cell that starts with \" must end with one"},
			{"Name,Qty\n9\" Nail,3\n\"9\"\" Nail\",2", `deck: 3 9" Nail; deck: 2 9" Nail`},
			{"3 9\" Nail\n9” Nail x2", `deck: 3 9" Nail; deck: 2 9" Nail`},

			{"Tin Fox, two of them\n3 Moss Owl", "1: error: this line names 'Tin Fox'..."},
			{"== the Tin Fox twice ==\n3 Moss Owl", "1: error: this line names 'Tin Fox'..."},
			{"and a Hydra too\nName,Qty\nMoss Owl,3", "1: error: this line names 'Hydra'..."},
			{"Hydrangea league\n3 Moss Owl", "1: warning: skipped as a title; it names no card; deck: 3 Moss Owl"},
			{"Deck name: Tin Fox Tempo\n3 Moss Owl", "1: warning: skipped as a title; deck: 3 Moss Owl"},
		},
	} {
		program, err := dsl.Parse(dsl.File{Name: "game.fuda", Text: game}).Compile()
		if err != nil {
			t.Fatal(err)
		}
		for _, c := range cases {
			got := outcome(t, program, c[0])
			if start, cut := strings.CutSuffix(c[1], "..."); got != c[1] && !(cut && strings.HasPrefix(got, start)) {
				t.Errorf("%q:\n got %s\nwant %s", c[0], got, c[1])
			}
		}
	}
}
