package lint

import "github.com/fuda/fuda/dsl/internal/typed"

// Memory carries what has been worked out about cards from one version of a game to the next, for
// one choice of variants. Its zero value is ready for use.
type Memory struct {
	cards map[*typed.Edition]*cardMemory
}

type cardMemory struct {
	texts []textFindings // those that have been compared
}

// recall has an entry for each card, by ID less 1. It forgets the editions that the game no longer has.
func (m *Memory) recall(cards []*typed.Card) []*cardMemory {
	if m == nil {
		return nil
	}
	last, recalled := m.cards, make([]*cardMemory, len(cards))
	m.cards = make(map[*typed.Edition]*cardMemory, len(cards))
	for i, card := range cards {
		if card.Edition == nil {
			continue
		}
		if recalled[i] = last[card.Edition]; recalled[i] == nil {
			recalled[i] = &cardMemory{}
		}
		m.cards[card.Edition] = recalled[i]
	}
	return recalled
}

// memoryOf is a new one, for nothing, unless the card is to be remembered.
func (g *game) memoryOf(card *typed.Card) *cardMemory {
	if g.recalled == nil || g.recalled[card.ID-1] == nil {
		return &cardMemory{}
	}
	return g.recalled[card.ID-1]
}
