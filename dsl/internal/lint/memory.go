package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/lint/approx"
	"github.com/fuda/fuda/dsl/internal/typed"
)

// Memory carries what has been worked out about cards from one version of a game to the next, for
// one choice of variants. Its zero value is ready for use.
type Memory struct {
	cards map[*typed.Edition]*cardMemory
	world *approx.World
}

type cardMemory struct {
	texts   []textFindings // those that have been compared
	answers []answer       // in the last world
}

type answer struct {
	question any
	holds    bool
}

// recall has an entry for each card, by ID less 1. It forgets the editions that the game no longer has.
func (m *Memory) recall(cards []*typed.Card, world *approx.World) []*cardMemory {
	if m == nil {
		return nil
	}
	isKept := func(card *typed.Card) bool { return m.cards[card.Edition] != nil }
	isAlike := slices.ContainsFunc(cards, isKept) && world.IsLike(m.world)
	m.world = world
	last, recalled := m.cards, make([]*cardMemory, len(cards))
	m.cards = make(map[*typed.Edition]*cardMemory, len(cards))
	for i, card := range cards {
		if card.Edition == nil {
			continue
		}
		if recalled[i] = last[card.Edition]; recalled[i] == nil {
			recalled[i] = &cardMemory{}
		} else if !isAlike {
			recalled[i].answers = nil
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

// answer works out what depends only on a card, the rules and the world. The card may be nil.
func (g *game) answer(card *typed.Card, question any, ask func() bool) (holds bool) {
	if card == nil || g.recalled == nil {
		return ask()
	}
	memory := g.memoryOf(card)
	if i := slices.IndexFunc(memory.answers, func(a answer) bool { return a.question == question }); i >= 0 {
		return memory.answers[i].holds
	}
	if g.World.OnlyAbout(card, func() { holds = ask() }) {
		memory.answers = append(memory.answers, answer{question, holds})
	}
	return holds
}
