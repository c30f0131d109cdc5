package resolve

import (
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// cardName is one of a card's names.
type cardName struct {
	Text  string
	Card  *typed.Card
	Entry *Entry // its declaration, which may make others too
}

// NameCard lists a card under its name and its aliases.
func (n *Names) NameCard(e *Entry, card *typed.Card) {
	n.addCardName(cardName{card.Name.Text, card, e})
	for _, alias := range card.Name.Aliases {
		n.addCardName(cardName{alias.Text, card, e})
	}
}

// AliasCard adds a name that a language gives a card, unless another card is declared by it: a card that
// someone adds to a game need not know of its translations.
func (n *Names) AliasCard(e *Entry, card *typed.Card, alias bc.Alias) {
	if !n.IsCard(alias.Text) {
		n.addCardName(cardName{alias.Text, card, e})
	} else if !card.Name.Matches(alias.Text) {
		return
	}
	card.Name.Aliases = slices.Insert(card.Name.Aliases, 0, alias)
}

func (n *Names) addCardName(name cardName) {
	folded := bc.Fold(name.Text)
	i := slices.IndexFunc(n.cards[folded], func(other cardName) bool {
		return other.Text == name.Text && other.Entry.Home == name.Entry.Home
	})
	if i < 0 {
		n.cards[folded] = append(n.cards[folded], name)
	} else if other := n.cards[folded][i].Card; other != name.Card {
		n.errs.Errorf(name.Card.Pos, "duplicate", `the card at %s is already called "%s"`, diag.Where(other.Pos), name.Text)
	}
}

// IsCard reports whether some card is called exactly so, in any scope.
func (n *Names) IsCard(text string) bool {
	return slices.ContainsFunc(n.cards[bc.Fold(text)], func(name cardName) bool { return name.Text == text })
}

// Card finds a card by any of its names, or is nil after an error. An exact match wins over a
// loose one, and a nearer scope over a further.
func (n *Names) Card(from *Scope, name syntax.Name) *typed.Card {
	alike := n.cards[bc.Fold(name.Text)]
	for _, exact := range []bool{true, false} {
		for s := from; s != nil; s = s.Parent {
			var found *typed.Card
			for _, other := range alike {
				if other.Entry.Home != s || exact && other.Text != name.Text {
					continue
				}
				if found != nil && found != other.Card && !exact {
					const message = `this could be "%s" or "%s"; write the name exactly`
					n.errs.Errorf(name.Pos, "ambiguous", message, found.Name.Text, other.Text)
					return nil
				}
				found = other.Card
				n.index.Note(syntax.Name{Pos: name.Pos, Text: other.Text}, found.Pos, "") // as the card spells it
			}
			if found != nil {
				return found
			}
		}
	}
	n.unknownCard(from, name)
	return nil
}

func (n *Names) unknownCard(from *Scope, name syntax.Name) {
	isVisible := func(other cardName) bool { return !other.Card.Private || other.Entry.Home == from }
	if n.index.Reach(name.Text, Cursor) {
		for _, folded := range slices.Sorted(maps.Keys(n.cards)) {
			for _, other := range n.cards[folded] {
				if isVisible(other) {
					n.index.Suggest(other.suggestion())
				}
			}
		}
	}
	var candidates []string
	for _, alike := range n.cards {
		if !n.effort.afford(0) {
			break
		}
		for _, other := range alike {
			if isVisible(other) {
				candidates = append(candidates, other.Text)
			}
		}
	}
	n.Unknown(name, string(Cards), candidates, "")
}

func (name cardName) suggestion() Suggestion {
	kind := typed.Article(name.Card.Kind.Name.Text)
	symbol := Symbol{Name: name.Text, Sort: string(Cards), Type: kind, Decl: name.Entry.Decl}
	return Suggestion{Symbol: symbol, Declared: name.Card.Pos}
}
