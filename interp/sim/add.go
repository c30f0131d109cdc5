package sim

import (
	"cmp"
	"slices"
)

// add takes in the counts and sums of more games of the same batch. It leaves the rest to derive.
func (r *Result) add(other Result) {
	if r.Finished == 0 || other.Finished > 0 && other.Length.Shortest < r.Length.Shortest {
		r.Length.Shortest = other.Length.Shortest
	}
	r.Length.Longest = max(r.Length.Longest, other.Length.Longest)
	r.Finished, r.Errors, r.Draws = r.Finished+other.Finished, r.Errors+other.Errors, r.Draws+other.Draws
	r.Decisions += other.Decisions
	r.Unsearched += other.Unsearched
	r.Lead.Games, r.Lead.Wins = r.Lead.Games+other.Lead.Games, r.Lead.Wins+other.Lead.Wins
	r.SharedWins, r.LostByAll = r.SharedWins+other.SharedWins, r.LostByAll+other.LostByAll
	more := other.estimates()
	for i, estimate := range r.estimates() {
		estimate.add(*more[i])
	}
	for name, measure := range r.Measures {
		measure.add(other.Measures[name])
		r.Measures[name] = measure
	}
	r.Length.Histogram = append(r.Length.Histogram, other.Length.Histogram...)
	r.Endings, r.Cards = append(r.Endings, other.Endings...), append(r.Cards, other.Cards...)
	r.Failures = append(r.Failures, other.Failures...)
	r.foldLists()
	if r.Comparison != nil {
		r.Comparison.Changed.add(other.Comparison.Changed)
	}
}

// estimates lists all but the measures, which are in a map, and those of the changed side.
func (r *Result) estimates() []*Estimate {
	all := []*Estimate{&r.Length.Estimate}
	for i := range r.Seats {
		all = append(all, &r.Seats[i].WinRate, &r.Seats[i].Score)
	}
	for _, groups := range [][]Group{r.Decks, r.Bots} {
		for i := range groups {
			all = append(all, &groups[i].WinRate)
		}
	}
	if r.Comparison != nil {
		for i := range r.Comparison.Differences {
			all = append(all, &r.Comparison.Differences[i].Before, &r.Comparison.Differences[i].Change)
		}
	}
	return all
}

func (r *Result) foldLists() {
	r.Length.Histogram = fold(r.Length.Histogram, func(a, b Bin) int { return cmp.Compare(a.From, b.From) },
		func(sum *Bin, bin Bin) { sum.Games += bin.Games })
	r.Endings = fold(r.Endings, func(a, b Ending) int { return cmp.Compare(a.How, b.How) },
		func(sum *Ending, ending Ending) {
			sum.Games, sum.Draws = sum.Games+ending.Games, sum.Draws+ending.Draws
		})
	r.Cards = fold(r.Cards, func(a, b Card) int {
		return cmp.Or(cmp.Compare(a.Deck, b.Deck), cmp.Compare(a.Name, b.Name), slices.Compare(a.Aliases, b.Aliases))
	}, (*Card).add)
	slices.SortFunc(r.Failures, func(a, b Failure) int { return cmp.Compare(a.Game, b.Game) })
	r.Failures = r.Failures[:min(len(r.Failures), maxFailures)]
}

// fold sorts a list, and adds up the entries that are about the same thing. The result is never nil.
func fold[T any](list []T, order func(a, b T) int, add func(sum *T, entry T)) []T {
	slices.SortFunc(list, order)
	folded := []T{}
	for _, entry := range list {
		if last := len(folded) - 1; last >= 0 && order(folded[last], entry) == 0 {
			add(&folded[last], entry)
		} else {
			folded = append(folded, entry)
		}
	}
	return folded
}

// derive works out everything that follows from the counts and the sums.
func (r *Result) derive() {
	r.foldLists()
	r.Games = r.Finished + r.Errors
	r.Length.deriveMean(r.Version)
	for i := range r.Seats {
		seat := &r.Seats[i]
		wins, _ := seat.WinRate.deriveRate()
		seat.Score.deriveMean(r.Version)
		seat.Wins, seat.MeanScore = int(wins), seat.Score.Mean
	}
	for _, groups := range [][]Group{r.Decks, r.Bots} {
		for i := range groups {
			groups[i].Wins, groups[i].Games = groups[i].WinRate.deriveRate()
		}
	}
	for name, measure := range r.Measures {
		measure.deriveMean(r.Version)
		r.Measures[name] = measure
	}
	slices.SortStableFunc(r.Endings, func(a, b Ending) int { return cmp.Compare(b.Games, a.Games) })
	r.rankCards()
	if r.Comparison != nil {
		r.Comparison.derive()
	}
}
