package sim

import (
	"fmt"
	"maps"
	"math"
	"slices"
)

// flaw says why a result cannot be merged with any other, or is "".
func (r Result) flaw() string {
	switch {
	case r.Version < 1 || r.Version > FormatVersion:
		return fmt.Sprintf("has format version %d, but this fuda reads up to version %d", r.Version, FormatVersion)
	case r.Hopeless:
		return "is partial, since its games do not end"
	case r.Partial:
		return "is partial, since its run was interrupted; run it again"
	}
	part := r.impossiblePart(r.Shard)
	if c := r.Comparison; c != nil && part == "" {
		if part = c.Changed.impossiblePart(r.Shard); c.Changed.Comparison != nil || len(c.Differences) == 0 {
			part = "comparison"
		}
	}
	if part != "" {
		return fmt.Sprintf("is damaged: no run gives its %s; run it again", part)
	}
	return ""
}

// impossiblePart names a part of a result that Run cannot have written, or is "".
func (r Result) impossiblePart(shard Shard) string {
	s := r.Settings
	within := func(n, most int) bool { return 0 <= n && n <= most }
	if s.Players < 1 || len(s.Bots) != s.Players || len(s.Decks) > s.Players || !within(s.Games/s.rotations(), math.MaxInt32) {
		return "settings"
	}
	if !shard.valid() || shard.Count > math.MaxInt32 {
		return "shard"
	}
	first, end := shard.of(s.Games / s.rotations())
	if r.Games != (end-first)*s.rotations() || !within(r.Finished, r.Games) || r.Errors != r.Games-r.Finished || !within(r.Draws, r.Finished) ||
		!within(r.LostByAll, r.Draws) || !within(r.SharedWins, r.Finished-r.Draws) {
		return "numbers of games"
	}
	if len(r.Seats) != s.Players || !sameNames(r.Decks, s.Decks) || !sameNames(r.Bots, s.Bots) {
		return "seats, decks or bots"
	}
	if !r.sumsArePossible() {
		return "sums"
	}
	binned, ended := 0, 0
	for _, bin := range r.Length.Histogram {
		if !within(bin.From, MaxDecisions) || bin.Games < 1 || bin.Games > r.Finished || binAt(binOf(bin.From)) != (Bin{From: bin.From, To: bin.To}) {
			return "lengths"
		}
		binned += bin.Games
	}
	if binned != r.Finished || !within(r.Length.Longest, MaxDecisions) || !within(r.Length.Shortest, r.Length.Longest) {
		return "lengths"
	}
	for _, ending := range r.Endings {
		if ended += ending.Games; !within(ending.Games, r.Finished) || !within(ending.Draws, ending.Games) {
			return "endings"
		}
	}
	if ended != r.Finished {
		return "endings"
	}
	const mostObjects = 4096
	mostCopies := mostObjects * int64(r.Finished) * int64(s.Players)
	for _, c := range r.Cards {
		if c.Wins < 0 || c.Wins > c.Drawn || c.Played < 0 || max(c.Drawn, c.Played) > mostCopies || c.Deck != "" && !slices.Contains(s.Decks, c.Deck) {
			return "cards"
		}
		if !c.isPossible(int64(r.Games) * int64(s.Players)) {
			return "cards"
		}
	}
	if len(r.Failures) != min(r.Errors, maxFailures) {
		return "failures"
	}
	return ""
}

func (c Card) isPossible(seatGames int64) bool {
	for _, t := range [...]Trials{c.Barred, c.Forced} {
		if min(t.Better, t.Worse) < 0 || t.Pairs > seatGames || t.Better > t.Pairs || t.Worse > t.Pairs-t.Better {
			return false
		}
	}
	_, ok := integers(c.Luck, luckIntegers)
	return ok && min(c.Offered, c.Taken) >= 0 && c.Offered <= seatGames
}

func sameNames(groups []Group, bySeat []string) bool {
	return slices.EqualFunc(groups, groupBy(bySeat, len(bySeat)).names, func(g Group, name string) bool { return g.Name == name })
}

func (r Result) sumsArePossible() bool {
	all, rates := slices.Collect(maps.Values(r.Measures)), []Estimate{}
	for _, estimate := range r.estimates() {
		all = append(all, *estimate)
	}
	for _, seat := range r.Seats {
		rates = append(rates, seat.WinRate)
	}
	for _, group := range slices.Concat(r.Decks, r.Bots) {
		rates = append(rates, group.WinRate)
	}
	if r.Comparison != nil {
		for _, d := range r.Comparison.Differences {
			if d.IsRate {
				rates = append(rates, d.Before)
			}
		}
	}
	return !slices.ContainsFunc(all, func(e Estimate) bool {
		m, ok := e.moments()
		return !ok || m.n.Int64() > int64(r.Finished)*int64(r.Settings.Players)
	}) && !slices.ContainsFunc(rates, func(e Estimate) bool {
		m, _ := e.moments()
		return m.x.Sign() < 0 || m.x.Cmp(m.n) > 0
	})
}
