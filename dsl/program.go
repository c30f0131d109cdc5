package dsl

import (
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
)

// Program is a compiled game. It comes from [Ruleset.Compile] and never changes, so any number of
// games can share it.
type Program struct {
	handle
	ruleset  *Ruleset
	variants []string
}

// handle lets package interp reach the bytecode by no exported name.
type handle = bytecode.Handle

// Ruleset returns what the program was compiled from.
func (p *Program) Ruleset() *Ruleset { return p.ruleset }

// Variants lists the variants that apply, with those that they require.
func (p *Program) Variants() []string { return slices.Clone(p.variants) }

// Title is the game's name.
func (p *Program) Title() string { return bytecode.Unwrap(p).Title.Text }

// Players is the least and the greatest number of players, and the number if none is given.
func (p *Program) Players() (least, most, usual int) {
	code := bytecode.Unwrap(p)
	return code.MinPlayers, code.MaxPlayers, code.DefaultPlayers
}

// Deck is a deck that a ruleset declares.
type Deck struct{ Name, About string }

// Decks lists the decks that a seat can take.
func (p *Program) Decks() (decks []Deck) {
	for _, deck := range bytecode.Unwrap(p).Decks {
		decks = append(decks, Deck{deck.Name.Text, deck.About})
	}
	return decks
}

// Rule returns the text of a rule of the rulebook, by the number that logs and scenarios cite.
func (p *Program) Rule(number string) (text string, ok bool) {
	for _, rule := range bytecode.Unwrap(p).Rules {
		if bytecode.Fold(rule.Number) == bytecode.Fold(number) {
			return rule.Text, true
		}
	}
	return "", false
}

// Card is a card that a ruleset declares, and where.
type Card struct {
	Name    string
	Aliases []string
	File    string
	Line    int
}

// Strategies lists the names of the game's strategies.
func (p *Program) Strategies() (names []string) {
	for _, strategy := range bytecode.Unwrap(p).Strategies {
		names = append(names, strategy.Name)
	}
	return names
}

// Cards lists the game's cards, but not the private ones.
func (p *Program) Cards() (cards []Card) {
	for _, d := range bytecode.Unwrap(p).Definitions {
		if !d.IsCard || d.Private {
			continue
		}
		card := Card{Name: d.Name.Text, File: d.Site.File, Line: d.Site.Line}
		for _, alias := range d.Name.Aliases {
			card.Aliases = append(card.Aliases, alias.Text)
		}
		cards = append(cards, card)
	}
	return cards
}
