package sim

import (
	"github.com/fuda/fuda/interp/internal/state"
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
func (t *tally) countCards(m *vm.Machine, rotation int, surprises []sparse[surprise], sales []sparse[sale]) {
	m.Writer().CreditUsage()
	for seat := range t.settings.Players {
		deck, won := t.decks.of[t.entrant(seat, rotation)], m.Winners()>>(seat+1)&1
		counts := &t.cards[deck]
		for slot := range state.Bits(m.Drawn(seat + 1)) {
			count := counts.at(m.At(slot).Original())
			count.drawn, count.drawnInWins = count.drawn+1, count.drawnInWins+won
		}
		for slot := range state.Bits(m.Played(seat + 1)) {
			counts.at(m.At(slot).Original()).played++
		}
		for i, sale := range sales[seat].values {
			count := counts.at(sales[seat].keys[i])
			count.offered, count.taken = count.offered+1, count.taken+int64(sale.taken)
		}
		for i, surprise := range surprises[seat].values {
			inDeal := t.dealt[deck].at(surprises[seat].keys[i])
			inDeal.all.add(surprise)
			if won != 0 {
				inDeal.inWins.add(surprise)
			}
		}
	}
}

func (t *tally) closeDeal() {
	t.sums.closeDeal()
	for deck := range t.dealt {
		for i, inDeal := range t.dealt[deck].values {
			t.cards[deck].at(t.dealt[deck].keys[i]).luck.add(inDeal)
		}
		t.dealt[deck].clear()
	}
}

func (t *tally) cardResults() (cards []Card) {
	code := t.first.code
	for deck, counts := range t.cards {
		for i, count := range counts.values {
			definition := &code.Definitions[counts.keys[i]]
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
