package sim

import (
	"cmp"
	"math"
	"slices"
)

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

// falseMarks is the share of tables that may mark a card where none matters.
const falseMarks = 0.025

// A verdict needs so many pairs of games, or as much variance as about so many draws of a rare card have.
const fewestPairs, leastVariance = 10, 10

func (r *Result) rankCards() {
	if r.Version == 1 {
		r.liftCardsOfVersion1()
	} else {
		r.liftCards()
	}
	slices.SortStableFunc(r.Cards, func(a, b Card) int {
		return cmp.Or(slices.Compare(standing(b.Lift), standing(a.Lift)), cmp.Compare(a.Deck, b.Deck), cmp.Compare(a.Name, b.Name))
	})
}

// test is an estimate of a lift, before it is known how many others there are.
type test struct {
	into           **Lift
	by             string
	mean, stderr   float64
	units          int64
	allowance      float64 // for sums that are whole numbers
	baseline       float64
	enoughEvidence bool
}

func (r *Result) liftCards() {
	records := r.deckRecords()
	var tests []test
	for i := range r.Cards {
		card, deck := &r.Cards[i], records[r.Cards[i].Deck]
		card.Games, card.WinRate, card.Lift, card.ForcedLift = deck.games, share(card.Wins, card.Drawn), nil, nil
		baseline := share(deck.wins, deck.games)
		if card.Barred.Pairs > 1 {
			tests = append(tests, card.Barred.test(&card.Lift, baseline))
		} else if byChance, ok := testLuck(card, baseline); ok && card.Offered == 0 {
			tests = append(tests, byChance)
		}
		if card.Forced.Pairs > 1 {
			tests = append(tests, card.Forced.test(&card.ForcedLift, baseline))
		}
	}
	for _, t := range tests {
		reach := func(level float64) float64 { return float64(student(level, t.units-1)*t.stderr) + t.allowance }
		// Among a hundred cards, five would pass a 95% test by luck. Bonferroni's bound allows for that.
		strict := reach(falseMarks / float64(len(tests)))
		*t.into = &Lift{
			By: t.by, Baseline: t.baseline, Mean: t.mean,
			Low: min(max(t.mean-reach(0.05), -1), t.mean), High: max(min(t.mean+reach(0.05), 1), t.mean),
			BeyondNoise: t.enoughEvidence && math.Abs(t.mean) > strict,
		}
	}
}

// test takes the variance that the pairs would have if the card did nothing, as McNemar's test does. One more
// pair that differs keeps a few that are all alike from giving an interval of no width.
func (t Trials) test(into **Lift, baseline float64) test {
	pairs := float64(t.Pairs)
	return test{
		into: into, by: ByChoice, baseline: baseline, units: t.Pairs, enoughEvidence: t.Pairs >= fewestPairs,
		mean: float64(t.Better-t.Worse) / pairs, stderr: math.Sqrt(float64(max(t.Better+t.Worse, 1))) / pairs, allowance: 0.5 / pairs,
	}
}

// testLuck regresses winning on the card's surprises. Of the variance that the deals show and the one that the
// draws' chances promise, it takes the greater: a rare card that has not come yet shows too little.
func testLuck(card *Card, baseline float64) (t test, ok bool) {
	sums, _ := integers(card.Luck, luckIntegers)
	if sums == nil || sums[0].Int64() < 2 || sums[3].Sign() <= 0 {
		return t, false
	}
	var f [luckIntegers]float64
	for i, sum := range sums {
		f[i], _ = sum.Float64()
	}
	all, inWins, variance, varianceInWins, allAll, allWin, winWin := f[1], f[2], f[3], f[4], f[5], f[6], f[7]
	squared := float64(baseline * baseline)
	shown := winWin - float64(2*baseline*allWin) + float64(squared*allAll)
	promised := one * (float64((1-2*baseline)*varianceInWins) + float64(squared*variance))
	return test{
		into: &card.Lift, by: ByChance, baseline: baseline, units: sums[0].Int64(),
		mean: (inWins - float64(baseline*all)) / variance, stderr: math.Sqrt(max(shown, promised, 0)) / variance,
		enoughEvidence: variance >= leastVariance*one && baseline > 0 && baseline < 1,
	}, true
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
	return []float64{verdict, sure, l.Mean / max(l.High-l.Low, math.SmallestNonzeroFloat32)}
}
