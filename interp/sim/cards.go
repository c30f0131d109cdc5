package sim

import (
	"cmp"
	"math"
	"slices"
)

// A card's win rate when drawn misleads by itself: it is mostly its deck's, and since long games
// draw more cards, it leans to how the deck does in long games. Both hold as much for the deck's
// other cards, as long as each copy is counted, so it is those that a card is set against.

// deckRecord is what a deck's seats did, and the draws of its cards that are a matter of luck.
type deckRecord struct {
	seats, games, wins int64
	drawn, drawnInWins int64
}

func (r *Result) deckRecords() map[string]*deckRecord {
	// The seats without a deck are all the others.
	none := &deckRecord{seats: int64(r.Settings.Players - len(r.Settings.Decks))}
	none.games = none.seats * int64(r.Finished)
	for _, seat := range r.Seats {
		none.wins += int64(seat.Wins)
	}
	records := map[string]*deckRecord{"": none}
	for _, deck := range r.Decks {
		records[deck.Name] = &deckRecord{games: deck.Games, wins: deck.Wins}
		none.wins -= deck.Wins
	}
	for _, name := range r.Settings.Decks {
		records[name].seats++
	}
	return records
}

// byLuck is false for a card that is never drawn, or in the same number in every game.
func (d *deckRecord) byLuck(c Card) bool {
	return c.Drawn > 0 && (d.games == 0 || c.Drawn%d.games != 0 || c.Wins != c.Drawn/d.games*d.wins)
}

func (r *Result) rankCards() {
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
	slices.SortStableFunc(r.Cards, func(a, b Card) int {
		return cmp.Or(slices.Compare(standing(b.Lift), standing(a.Lift)), cmp.Compare(a.Deck, b.Deck), cmp.Compare(a.Name, b.Name))
	})
}

// newcombe is the interval of the difference of two rates, made from Wilson's for each.
func newcombe(a, trialsOfA, b, trialsOfB, z float64) (low, high float64) {
	lowA, highA := wilson(a, trialsOfA, z)
	lowB, highB := wilson(b, trialsOfB, z)
	hypot := func(x, y float64) float64 { return math.Sqrt(float64(x*x) + float64(y*y)) }
	return a - b - hypot(a-lowA, highB-b), a - b + hypot(highA-a, b-lowB)
}

// standing orders cards by the end of the interval that is nearer to no lift, so a rare card's
// luck puts it in the middle of the table and not at the top. Cards with no lift come last.
func standing(l *Lift) []float64 {
	if l == nil {
		return nil
	}
	sure, verdict := max(l.Low, 0)+min(l.High, 0), 0.0
	if l.BeyondNoise {
		verdict = math.Copysign(1, l.Mean)
	}
	return []float64{verdict, sure, l.Mean / (l.High - l.Low)}
}
