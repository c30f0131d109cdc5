package sim

import "math"

// A result of version 1 has not the sums for a causal lift, so it keeps the figures that it had: a card's win
// rate when drawn, less that of its deck's other cards; and intervals of 1.96 standard errors.

// byLuck is false for a card that is never drawn, or in the same number in every game.
func (d *deckRecord) byLuck(c Card) bool {
	return c.Drawn > 0 && (d.games == 0 || c.Drawn%d.games != 0 || c.Wins != c.Drawn/d.games*d.wins)
}

func (r *Result) liftCardsOfVersion1() {
	records, judged := r.deckRecords(), 0
	for _, card := range r.Cards {
		if deck := records[card.Deck]; deck.byLuck(card) {
			deck.drawn, deck.drawnInWins = deck.drawn+card.Drawn, deck.drawnInWins+card.Wins
			judged++
		}
	}
	// Among a hundred cards, five would pass a 95% test by luck. Bonferroni's bound allows for that.
	strict := math.Sqrt2 * math.Erfcinv(0.05/float64(max(judged, 1)))
	for i := range r.Cards {
		card, deck := &r.Cards[i], records[r.Cards[i].Deck]
		card.Games, card.WinRate, card.Lift = deck.games, share(card.Wins, card.Drawn), nil
		others := deck.drawn - card.Drawn
		if !deck.byLuck(*card) || others <= 0 {
			continue
		}
		repeats := 1.0 // how often a deal can give this deck the same cards
		if r.Settings.SwapSeats {
			repeats = float64(max(deck.seats, 1))
		}
		baseline := share(deck.drawnInWins-card.Wins, others)
		interval := func(z float64) (low, high float64) {
			return newcombe(card.WinRate, float64(card.Drawn)/repeats, baseline, float64(others)/repeats, z)
		}
		low, high := interval(strict)
		card.Lift = &Lift{Baseline: baseline, Mean: card.WinRate - baseline, BeyondNoise: low > 0 || high < 0}
		card.Lift.Low, card.Lift.High = interval(z95)
	}
}

// newcombe is the interval of the difference of two rates, made from Wilson's for each.
func newcombe(a, trialsOfA, b, trialsOfB, z float64) (low, high float64) {
	lowA, highA := wilson(a, trialsOfA, z)
	lowB, highB := wilson(b, trialsOfB, z)
	hypot := func(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }
	return a - b - hypot(a-lowA, highB-b), a - b + hypot(highA-a, b-lowB)
}
