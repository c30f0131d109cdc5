package lint

import (
	"slices"
	"sync"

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

// textFindings is what the checks of card texts have found in one. Either may be nil.
type textFindings struct {
	at           diag.Pos
	number, term *finding
	isRepeated   bool // so they lack the made text
}

type finding struct {
	message string
	related []diag.Note
}

// cardTexts compares each text that a card has, in any language, with its rules. The checks share
// the work of wording a card, and a large pool's words are not worth keeping, so both are made at once.
func (g *game) cardTexts() []textFindings {
	if g.texts == nil {
		c := newTextChecker(g)
		g.texts = []textFindings{}
		for _, card := range g.Cards {
			g.texts = append(g.texts, c.check(card)...)
		}
	}
	return g.texts
}

func (p *Pass) reportText(at diag.Pos, f *finding) {
	if f == nil {
		p.Clear(at)
	} else {
		p.Warnf(at, "%s", f.message).Related = f.related
	}
}

type textChecker struct {
	*game
	writer *prose.Writer
	inside verbNumbers
	// Only a text that leaves out the name of a card in its rules needs the names of all cards.
	terms, termsAndCards func() *glossary
}

func newTextChecker(g *game) *textChecker {
	return &textChecker{
		game: g, writer: prose.New(g.Program, bc.English), inside: verbNumbers{},
		terms:         sync.OnceValue(func() *glossary { return newGlossary(g.Program, nil) }),
		termsAndCards: sync.OnceValue(func() *glossary { return newGlossary(g.Program, g.Cards) }),
	}
}

func (c *textChecker) glossaryFor(t cardText) *glossary {
	for subject, isNeeded := range t.Terms {
		if card, ok := subject.(*typed.Card); ok && isNeeded && !slices.ContainsFunc(spellings(card.Name), t.hints) {
			return c.termsAndCards()
		}
	}
	return c.terms()
}

// check passes over a text that has been found right under another variant.
func (c *textChecker) check(card *typed.Card) (found []textFindings) {
	var account *prose.Account
	memory := c.memoryOf(card)
	for _, text := range c.writer.Written(card) {
		wasWrong, known := c.wrongTexts[typed.At(text.Pos)]
		if known && !wasWrong {
			continue
		}
		var f textFindings
		if i := slices.IndexFunc(memory.texts, func(f textFindings) bool { return f.at == text.Pos && f.isRepeated == known }); i >= 0 {
			f = memory.texts[i]
		} else {
			if account == nil {
				account = c.writer.Account(card)
			}
			t := cardText{card, text.Pos, text.Text, prose.Comparable(text.Text), account}
			f = textFindings{t.at, t.finding(t.wrongNumber(c.inside), known), t.finding(c.glossaryFor(t).wrongTerm(t), known), known}
			if !t.speaksOfACard() {
				memory.texts = append(memory.texts, f)
			}
		}
		found, c.wrongTexts[typed.At(f.at)] = append(found, f), f.number != nil || f.term != nil
	}
	return found
}

// finding shows the made text, unless an earlier warning for the place has. With no message it is nil.
func (t cardText) finding(message string, isRepeated bool) *finding {
	if message == "" {
		return nil
	}
	f := &finding{message: message}
	if len(t.card.Abilities) > 0 && !isRepeated {
		f.related = []diag.Note{{Pos: t.card.Abilities[0].Pos(), Message: "the rules say: " + t.Rules()}}
	}
	return f
}

func (t cardText) speaksOf(subject any) bool {
	_, ok := t.Terms[subject]
	return ok
}

func (t cardText) speaksOfACard() bool {
	for subject := range t.Terms {
		if _, ok := subject.(*typed.Card); ok {
			return true
		}
	}
	return false
}
