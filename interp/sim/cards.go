package sim

// cardCount is what a worker has counted of one card in one deck.
type cardCount struct {
	drawn, drawnInWins, played int64
	offered, taken             int64
	luck                       luckSums
	barred, forced             Trials
}

func (t *tally) countUses(game *outcome, rotation int) {
	uses := game.uses
	for seat := range t.settings.Players {
		counts, won := &t.cards[t.deckAt(seat, rotation)], game.won(seat)
		for ; len(uses) > 0 && int(uses[0].seat) == seat; uses = uses[1:] {
			count := counts.at(uses[0].card)
			count.drawn += int64(uses[0].drawn)
			count.drawnInWins += int64(uses[0].drawn) & won
			count.played += int64(uses[0].played)
		}
	}
}

func (t *tally) countLuck(game *outcome, rotation int) {
	for _, s := range game.surprises {
		inDeal := t.dealt[t.deckAt(int(s.seat), rotation)].at(s.card)
		inDeal.all.add(s.surprise)
		if game.won(int(s.seat)) != 0 {
			inDeal.inWins.add(s.surprise)
		}
	}
}

func (t *tally) countSales(bySeat []perCard[sale], rotation int) {
	for seat := range bySeat {
		for definition, sale := range bySeat[seat].all() {
			count := t.cards[t.deckAt(seat, rotation)].at(definition)
			count.offered, count.taken = count.offered+1, count.taken+int64(sale.taken)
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
