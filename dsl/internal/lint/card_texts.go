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

// cardTexts lists each text that a card has, in any language, but for those that the check has cleared
// under another variant. The checks share the work of wording a card.
func (p *Pass) cardTexts() (texts []cardText) {
	if p.writer == nil {
		p.writer, p.accounts = prose.New(p.Program, bc.English), map[*typed.Card]*prose.Account{}
	}
	for _, card := range p.Cards {
		for _, text := range p.writer.Written(card) {
			if p.cleared[text.Pos] {
				continue
			}
			if p.accounts[card] == nil {
				p.accounts[card] = p.writer.Account(card)
			}
			texts = append(texts, cardText{card, text.Pos, text.Text, prose.Comparable(text.Text), p.accounts[card]})
		}
	}
	return texts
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
