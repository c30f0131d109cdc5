package lint

import (
	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/prose"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// cardText is an author's text, beside the English that is made from the card's rules.
type cardText struct {
	card *typed.Card
	at   diag.Pos
	// written is asTyped in small letters, with its numbers in digits.
	asTyped, written string
	*prose.Account
}

// cardTexts lists each text that a card has, in any language. The checks share the work.
func (g *game) cardTexts() []cardText {
	if g.texts == nil {
		g.texts = []cardText{}
		writer := prose.New(g.Program, bc.English)
		for _, card := range g.Cards {
			var account *prose.Account
			for _, text := range writer.Written(card) {
				if account == nil {
					account = writer.Account(card)
				}
				g.texts = append(g.texts, cardText{card, text.Pos, text.Text, prose.Comparable(text.Text), account})
			}
		}
	}
	return g.texts
}

func (t cardText) speaksOf(subject any) bool {
	_, ok := t.Terms[subject]
	return ok
}

// showRules adds the made text to a warning.
func (t cardText) showRules(warning *diag.Diagnostic) {
	if len(t.card.Abilities) > 0 {
		warning.Related = []diag.Note{{Pos: t.card.Abilities[0].Pos(), Message: "the rules say: " + t.Rules()}}
	}
}
