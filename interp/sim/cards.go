package sim

import (
	"math/bits"

	"github.com/fuda/fuda/interp/internal/vm"
)

// cardCount is what a worker has counted of one card in one deck.
type cardCount struct {
	drawn, drawnInWins, played int64
	offered, taken             int64
	luck                       luckSums
	barred, forced             Trials
}

// countCards is for a game that has finished. The slices are by seat.
func (t *tally) countCards(m *vm.Machine, rotation int, surprises []perCard[surprise], sales []perCard[sale]) {
	m.Writer().CreditUsage()
	for seat := range t.settings.Players {
		deck, won := t.decks.of[t.entrant(seat, rotation)], m.Winners()>>(seat+1)&1
		counts := &t.cards[deck]
		countUse(counts, m, seat+1, won)
		for definition, sale := range sales[seat].all() {
			count := counts.at(definition)
			count.offered, count.taken = count.offered+1, count.taken+int64(sale.taken)
		}
		for definition, surprise := range surprises[seat].all() {
			inDeal := t.dealt[deck].at(definition)
			inDeal.all.add(*surprise)
			if won != 0 {
				inDeal.inWins.add(*surprise)
			}
		}
	}
}

func countUse(counts *perCard[cardCount], m *vm.Machine, player int, won int64) {
	allPlayed := m.Played(player)
	for i, drawn := range m.Drawn(player) {
		played := allPlayed[i]
		for used := uint64(drawn | played); used != 0; used &= used - 1 {
			bit := bits.TrailingZeros64(used) & 63
			count := counts.at(m.At(i<<6 + bit).Original())
			count.drawn += drawn >> bit & 1
			count.drawnInWins += drawn >> bit & won
			count.played += played >> bit & 1
		}
	}
}

func (t *tally) closeDeal() {
	t.sums.closeDeal()
	for deck := range t.dealt {
		for definition, inDeal := range t.dealt[deck].all() {
			t.cards[deck].at(definition).luck.add(*inDeal)
		}
		t.dealt[deck].clear()
	}
}

func (t *tally) cardResults() (cards []Card) {
	code := t.first.code
	for deck, counts := range t.cards {
		for id, count := range counts.all() {
			definition := &code.Definitions[id]
			card := Card{
				Name: definition.Name.Text, Deck: t.decks.names[deck],
				Drawn: count.drawn, Wins: count.drawnInWins, Played: count.played, Offered: count.offered, Taken: count.taken,
				Luck: count.luck.String(), Barred: count.barred, Forced: count.forced,
			}
			if cost, ok := code.PrintedNumber(definition, "cost"); ok {
				card.Cost = &cost
			}
			for _, alias := range definition.Name.Aliases {
				card.Aliases = append(card.Aliases, alias.Text)
			}
			cards = append(cards, card)
		}
	}
	return cards
}

func (c *Card) add(other Card) {
	c.Drawn, c.Played, c.Wins = c.Drawn+other.Drawn, c.Played+other.Played, c.Wins+other.Wins
	c.Offered, c.Taken, c.Luck = c.Offered+other.Offered, c.Taken+other.Taken, addIntegers(c.Luck, other.Luck, luckIntegers)
	c.Barred.add(other.Barred)
	c.Forced.add(other.Forced)
}
