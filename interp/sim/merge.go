package sim

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"
)

// MergeError is about one of the results given to Merge.
type MergeError struct {
	// Index is its place among them, and Other that of the one that it clashes with, or -1.
	Index, Other int
	// Reason goes on from the result's name. If there is an Other, its name ends the sentence.
	Reason string
}

func (e *MergeError) Error() string {
	if e.Other < 0 {
		return fmt.Sprintf("result %d %s", e.Index+1, e.Reason)
	}
	return fmt.Sprintf("result %d %s result %d", e.Index+1, e.Reason, e.Other+1)
}

// Merge adds up all the shards of a batch, in any order, to what Run gives without shards. A whole
// batch counts as its only shard. The error is a *MergeError, or names the shards that are missing.
func Merge(shards ...Result) (Result, error) {
	if len(shards) == 0 {
		return Result{}, errors.New("there is nothing to merge")
	}
	count, given := max(shards[0].Shard.Count, 1), map[int]int{}
	for i, shard := range shards {
		if reason := shard.flaw(); reason != "" {
			return Result{}, &MergeError{i, -1, reason}
		}
		if reason := shard.mismatch(shards[0]); reason != "" {
			return Result{}, &MergeError{i, 0, reason}
		}
		index := max(shard.Shard.Index, 1)
		if earlier, twice := given[index]; twice {
			return Result{}, &MergeError{i, earlier, fmt.Sprintf("is shard %d/%d, which is given twice; the first is", index, count)}
		}
		given[index] = i
	}
	if lacking := count - len(given); lacking == 1 {
		return Result{}, fmt.Errorf("shard %s of %d is missing", gaps(given, count), count)
	} else if lacking > 1 {
		return Result{}, fmt.Errorf("shards %s of %d are missing", gaps(given, count), count)
	}
	// The first shard is copied, since adding to it would change the caller's.
	var total Result
	data, err := json.Marshal(shards[given[1]])
	if err == nil {
		err = json.Unmarshal(data, &total)
	}
	if err != nil {
		return Result{}, err
	}
	for index := 2; index <= count; index++ {
		total.add(shards[given[index]])
	}
	total.Shard = Shard{}
	total.derive()
	return total, nil
}

// gaps lists the numbers up to count that are not given, as in "2, 5-9".
func gaps(given map[int]int, count int) string {
	var ranges []string
	next := 1
	for _, index := range append(slices.Sorted(maps.Keys(given)), count+1) {
		if index == next+1 {
			ranges = append(ranges, fmt.Sprint(next))
		} else if index > next {
			ranges = append(ranges, fmt.Sprintf("%d-%d", next, index-1))
		}
		next = index + 1
	}
	return strings.Join(ranges, ", ")
}

// mismatch says how a result is of another batch than the first, or is "".
func (r Result) mismatch(first Result) string {
	if (r.Comparison == nil) != (first.Comparison == nil) {
		return "has another comparison than"
	}
	a, b := r.Settings, first.Settings
	other := func(what string, same bool, ours, theirs string) string {
		if same {
			return ""
		}
		return fmt.Sprintf("has %s (%s, not %s) than", what, cmp.Or(ours, "none"), cmp.Or(theirs, "none"))
	}
	list := func(what string, ours, theirs []string) string {
		return other(what, slices.Equal(ours, theirs), strings.Join(ours, " "), strings.Join(theirs, " "))
	}
	number := func(what string, ours, theirs uint64) string {
		return other(what, ours == theirs, fmt.Sprint(ours), fmt.Sprint(theirs))
	}
	reason := cmp.Or(
		other("another game", a.Title == b.Title, a.Title, b.Title),
		number("another format", uint64(r.Version), uint64(first.Version)),
		other("another release of fuda", a.Release == b.Release, a.Release, b.Release),
		list("other variants", a.Variants, b.Variants),
		list("other parameters", a.assignments(), b.assignments()),
		number("another number of players", uint64(a.Players), uint64(b.Players)),
		list("other decks", a.Decks, b.Decks),
		list("other bots", a.Bots, b.Bots),
		other("other trained bots", maps.Equal(a.Trained, b.Trained), fmt.Sprint(a.Trained), fmt.Sprint(b.Trained)),
		number("another limit on decisions", uint64(a.MaxDecisions), uint64(b.MaxDecisions)),
		number("another number of trials", uint64(a.Trials), uint64(b.Trials)),
		other("another choice of swapping seats", a.SwapSeats == b.SwapSeats, fmt.Sprint(a.SwapSeats), fmt.Sprint(b.SwapSeats)),
		number("another seed", a.Seed, b.Seed),
		number("another number of games", uint64(a.Games), uint64(b.Games)),
		number("another number of shards", uint64(max(r.Shard.Count, 1)), uint64(max(first.Shard.Count, 1))),
	)
	switch {
	case reason != "":
		return reason
	case a.Sources != b.Sources:
		return "was played from other sources than"
	case r.Comparison != nil:
		if reason := r.Comparison.Changed.mismatch(first.Comparison.Changed); reason != "" {
			return "compares with a change that " + reason
		}
	}
	return list("other figures", r.figureNames(), first.figureNames())
}

func (s Settings) assignments() (list []string) {
	for _, name := range slices.Sorted(maps.Keys(s.Params)) {
		list = append(list, name+"="+s.Params[name])
	}
	return list
}

func (r Result) figureNames() []string {
	names := slices.Sorted(maps.Keys(r.Measures))
	if r.Comparison != nil {
		for _, d := range r.Comparison.Differences {
			names = append(names, fmt.Sprintf("%q %t", d.Name, d.IsRate))
		}
	}
	return names
}
