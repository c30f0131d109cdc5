package report

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/interp/sim"
)

// The text and the page say the same things in the same words, which are here.

func plural[N int | int64](n N, noun string) string {
	if n == 1 {
		return noun
	}
	return noun + "s"
}

func counted[N int | int64](n N, noun string) string { return fmt.Sprintf("%d %s", n, plural(n, noun)) }

func share[N int | int64](part, whole N) float64 { return float64(part) / float64(max(whole, 1)) }

// rounded never writes -0.
func rounded(value float64, decimals int) string {
	text := strconv.FormatFloat(value, 'f', decimals, 64)
	if strings.Trim(text, "-0.") == "" {
		return strings.TrimPrefix(text, "-")
	}
	return text
}

func signed(number string) string {
	if strings.HasPrefix(number, "-") || strings.Trim(number, "0.") == "" {
		return number
	}
	return "+" + number
}

func percent(rate float64) string { return rounded(100*rate, 1) + "%" }
func points(rate float64) string  { return signed(rounded(100*rate, 1)) }

func rateInterval(e sim.Estimate) string { return rounded(100*e.Low, 1) + " to " + percent(e.High) }

// precisely returns a format with two digits of the standard error.
func precisely(stderr float64) func(float64) string {
	if stderr <= 0 {
		return func(value float64) string { return strings.TrimSuffix(strings.TrimRight(rounded(value, 4), "0"), ".") }
	}
	decimals := min(max(1-int(math.Floor(math.Log10(stderr))), 0), 9)
	return func(value float64) string { return rounded(value, decimals) }
}

func mean(e sim.Estimate) string { return precisely(e.Stderr)(e.Mean) }

// meanInterval is "" for a figure that never varied.
func meanInterval(e sim.Estimate) string {
	if e.Stderr == 0 {
		return ""
	}
	format := precisely(e.Stderr)
	return format(e.Low) + " to " + format(e.High)
}

// Caveat says why the figures are not those of the whole batch, or is "".
func (d Document) Caveat() string {
	var caveats []string
	if d.Hopeless {
		caveats = append(caveats, fmt.Sprintf("PARTIAL: none of the first %s ends, so the run was given up.", counted(d.Games, "game")))
	} else if d.Partial {
		caveats = append(caveats, fmt.Sprintf("PARTIAL: the run was interrupted after %s, of a batch of %d.", counted(d.Games, "game"), d.Settings.Games))
	}
	if d.Shard.Count > 1 {
		caveats = append(caveats, fmt.Sprintf("This is shard %d/%d of a batch of %d; 'fuda merge' adds up the shards' JSON.", d.Shard.Index, d.Shard.Count, d.Settings.Games))
	}
	if p := d.Playtests; p != nil && p.Versions > 1 {
		caveats = append(caveats, fmt.Sprintf("These games were played under %d versions of the sources.", p.Versions))
	}
	if p := d.Playtests; p != nil && p.Unfinished > 0 {
		caveats = append(caveats, fmt.Sprintf("Left out: %s.", counted(p.Unfinished, "unfinished game")))
	}
	return strings.Join(caveats, " ")
}

func (s Side) fromSaves() bool { return len(s.Settings.Bots) == 0 }

// Setup lists the settings that a reader needs.
func (s Side) Setup() []string {
	parts := []string{fmt.Sprintf("seed %d", s.Settings.Seed)}
	if s.fromSaves() {
		parts[0] = "played games, from their saves"
	}
	add := func(what string, names []string) {
		if len(names) > 0 {
			parts = append(parts, plural(len(names), what)+" "+strings.Join(names, ", "))
		}
	}
	if len(s.Bots) == 1 {
		parts = append(parts, s.Bots[0].Name+" bots")
	} else {
		add("bot", s.Settings.Bots)
	}
	if !s.fromSaves() {
		add("deck", s.Settings.Decks)
	}
	add("variant", s.Settings.Variants)
	for _, name := range slices.Sorted(maps.Keys(s.Settings.Params)) {
		parts = append(parts, name+"="+s.Settings.Params[name])
	}
	parts = append(parts, s.Edits...)
	if s.Settings.SwapSeats {
		parts = append(parts, "seats swapped")
	}
	return parts
}

// winRates is the seats, the decks or the bots.
type winRates struct {
	By     string
	Groups []sim.Group
}

// winRates leaves out decks and bots that are all the same, which tell nothing.
func (s Side) winRates() []winRates {
	seats := winRates{By: "seat"}
	for i, seat := range s.Seats {
		seats.Groups = append(seats.Groups, sim.Group{Name: fmt.Sprintf("p%d", i+1), Games: int64(s.Finished), Wins: int64(seat.Wins), WinRate: seat.WinRate})
	}
	all := []winRates{seats}
	for _, rates := range []winRates{{"deck", s.Decks}, {"bot", s.Bots}} {
		if len(rates.Groups) > 1 {
			all = append(all, rates)
		}
	}
	return all
}

// Advice warns of seats, decks and bots that cannot be told apart, or is "".
func (s Side) Advice() string {
	if s.Settings.SwapSeats && len(s.Decks) > 1 && len(s.Bots) > 1 {
		return "Each bot kept its deck, so these rates mix the two; give all the same deck to compare bots."
	}
	if s.Settings.SwapSeats || s.fromSaves() || len(s.Decks) < 2 && len(s.Bots) < 2 {
		return ""
	}
	what := "deck"
	if len(s.Decks) < 2 {
		what = "bot"
	}
	return fmt.Sprintf("Each %s kept its seat, so these rates mix the two; --swap-seats separates them.", what)
}

// percentile places a game within its bin as if the bin were evenly filled.
func percentile(length sim.Length, games int, fraction float64) int {
	rank := min(int(fraction*float64(games)), games-1)
	for _, bin := range length.Histogram {
		if rank < bin.Games {
			from, to := max(bin.From, length.Shortest), min(bin.To, length.Longest)
			return from + int(int64(to-from+1)*int64(rank)/int64(bin.Games))
		}
		rank -= bin.Games
	}
	return length.Longest
}

// LengthInWords describes the games' lengths.
func (s Side) LengthInWords() string {
	if s.Length.Shortest == s.Length.Longest {
		return "Every game took " + counted(s.Length.Longest, "decision") + "."
	}
	at := func(fraction float64) int { return percentile(s.Length, s.Finished, fraction) }
	return fmt.Sprintf("A game took %s decisions on average (%s). The median was about %d, and nine in ten took %d to %d; the shortest took %d and the longest %d.",
		mean(s.Length.Estimate), meanInterval(s.Length.Estimate), at(0.5), at(0.05), at(0.95), s.Length.Shortest, s.Length.Longest)
}

// Ties explains win rates that do not add up to 100%, or is "".
func (s Side) Ties() string {
	var parts []string
	if s.SharedWins > 0 {
		parts = append(parts, fmt.Sprintf("In %s, several seats shared the win, and each counts it.", counted(s.SharedWins, "game")))
	}
	if s.LostByAll > 0 {
		parts = append(parts, fmt.Sprintf("In %s, everyone lost.", counted(s.LostByAll, "game")))
	}
	return strings.Join(parts, " ")
}

// TrueDraws leaves out the games that everyone lost.
func (s Side) TrueDraws() int { return s.Draws - s.LostByAll }

func liftVerdict(lift *sim.Lift) string {
	switch {
	case lift == nil || !lift.BeyondNoise:
		return ""
	case lift.Mean > 0:
		return "strong"
	}
	return "weak"
}

func cardVerdict(card sim.Card) string {
	verdict := liftVerdict(card.Lift)
	if card.Offered > 0 && card.Taken == 0 {
		verdict = "not taken"
	}
	if forced := liftVerdict(card.ForcedLift); forced != "" && forced != verdict && liftVerdict(card.Lift) == "" {
		return strings.TrimPrefix(verdict+"; "+forced+" if forced", "; ")
	}
	return verdict
}

// HasMarket reports whether seats could take cards from one.
func (s Side) HasMarket() bool {
	return slices.ContainsFunc(s.Cards, func(card sim.Card) bool { return card.Offered > 0 })
}

// LiftInWords says what the card table's lifts are.
func (s Side) LiftInWords() string {
	const drawn = "Lift is the points of win chance that drawing the card brings, in place of another that could have come."
	switch {
	case s.Version == 1:
		return "Lift is the points by which the win rate when drawn lies above that of the deck's other cards. " +
			"It is from an older fuda, and is no cause: run the batch again."
	case len(s.Settings.Bots) == 0:
		return "Saved games do not keep the chances of their draws, so the cards have no lift."
	case !s.HasMarket():
		return drawn
	case s.Settings.Trials == 0:
		return drawn + " Cards that seats choose have none, since they were not tried out: add --trials 1."
	}
	return "For a card that seats choose, lift is the points of win chance that a seat loses when it is barred from the card, " +
		"and forced is what it gains when it must take the card at its first three chances. " +
		"For any other, lift is what drawing it brings, in place of another that could have come."
}

func endingInWords(ending sim.Ending) string { return cmp.Or(ending.Words, ending.How) }

// difference is a sim.Difference in words.
type difference struct{ Name, Before, After, Change, Interval, Verdict string }

func wordDifference(d sim.Difference) difference {
	level := precisely(d.Change.Stderr)
	change := func(value float64) string { return signed(level(value)) }
	if d.IsRate {
		level, change = percent, points
	}
	words := difference{d.Name, level(d.Before.Mean), level(d.Before.Mean + d.Change.Mean), change(d.Change.Mean), change(d.Change.Low) + " to " + change(d.Change.High), "within noise"}
	switch {
	case d.BeyondNoise:
		words.Verdict = "beyond noise"
	case d.Change.Low > 0 || d.Change.High < 0:
		words.Verdict = "too few games"
	case d.Change.Mean == 0 && d.Change.Stderr == 0:
		words.Verdict, words.Interval = "no difference", ""
	}
	return words
}

// Verdict answers a comparison's question in a sentence or two.
func (d Document) Verdict() string {
	if d.Comparison.Pairs == 0 {
		return "No game finished both with and without the change, so there is nothing to compare."
	}
	first := d.Comparison.Differences[0]
	words := wordDifference(first)
	if words.Interval == "" {
		return fmt.Sprintf("The %s is %s both ways: no difference.", words.Name, words.Before)
	}
	verdict := "That is within noise: these games cannot tell it from no change."
	if first.BeyondNoise {
		verdict = "That is beyond noise."
	} else if first.Change.Low > 0 || first.Change.High < 0 {
		verdict = "The games are too few to tell that from noise."
	}
	return fmt.Sprintf("The %s goes from %s to %s: %s points (%s). %s", words.Name, words.Before, words.After, words.Change, words.Interval, verdict)
}
