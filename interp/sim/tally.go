package sim

import (
	"math"
	"math/bits"
	"slices"

	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

const maxFailures = 100

// figures says where each run of numbers starts among those that describe a game. The length is
// the first. Only a comparison needs those of the entrants.
type figures struct {
	measures, seatWins, seatScores, deckWins, botWins, entrantWins, entrantScores, size int
}

func layOut(measures, seats, decks, bots int) (f figures) {
	f.size = 1
	take := func(n int) int {
		f.size += n
		return f.size - n
	}
	f.measures, f.seatWins, f.seatScores = take(measures), take(seats), take(seats)
	f.deckWins, f.botWins, f.entrantWins, f.entrantScores = take(decks), take(bots), take(seats), take(seats)
	return f
}

// tally counts one side's games for one worker. Counting a game allocates nothing.
type tally struct {
	*side
	values                  []int64 // the figures of the last game
	sums                    sums
	finished, errors, draws int
	lead                    Lead
	shared, lost            int
	decisions, unsearched   int64
	shortest, longest       int
	lengths                 [lengthBins]int
	endings                 []endingCount
	cards                   []perCard[cardCount]  // by deck
	dealt                   []perCard[luckInDeal] // likewise, for the open deal
	failures                []Failure
}

type endingCount struct {
	vm.Ending
	games, draws int
}

func newTally(s *side) tally {
	return tally{
		side: s, values: padded[int64](s.size), sums: newSums(s.entrantWins), shortest: math.MaxInt, lead: Lead{At: s.leadAt},
		endings: padded[endingCount](8)[:0],
		cards:   perCards[cardCount](s, len(s.decks.names)), dealt: perCards[luckInDeal](s, len(s.decks.names)),
	}
}

// countFailure keeps the lowest numbers, since a worker takes its games in order.
func (t *tally) countFailure(failure Failure) {
	if t.errors++; len(t.failures) < maxFailures {
		t.failures = append(t.failures, failure)
	}
}

func (t *tally) countGame(game *outcome, rotation int) {
	values, length := t.values, game.length
	values[0] = int64(length)
	copy(values[t.measures:], game.measures)
	clear(values[t.deckWins:t.entrantWins])
	for seat, score := range game.scores {
		entrant, won := t.entrant(seat, rotation), game.won(seat)
		values[t.seatWins+seat], values[t.seatScores+seat] = won, score
		values[t.entrantWins+entrant], values[t.entrantScores+entrant] = won, score
		deck := t.decks.of[entrant]
		values[t.deckWins+deck] += won
		values[t.botWins+t.bots.of[entrant]] += won
	}
	t.sums.add(values)
	t.finished++
	t.lengths[binOf(length)]++
	t.shortest, t.longest = min(t.shortest, length), max(t.longest, length)
	ending := t.ending(game.ending)
	if ending.games++; game.winners == 0 {
		ending.draws++
		t.draws++
	}
	t.shared += int(state.Truth(game.winners&(game.winners-1) != 0))
	t.lost += int(state.Truth(game.lostByAll))
}

// ending searches, since a game has only a few ways to end.
func (t *tally) ending(how vm.Ending) *endingCount {
	for i := range t.endings {
		if t.endings[i].Ending == how {
			return &t.endings[i]
		}
	}
	t.endings = append(t.endings, endingCount{Ending: how})
	return &t.endings[len(t.endings)-1]
}

// Lengths under 32 have a bin each, and after that there are 16 bins for each doubling.
const lengthBins = 16 * 17 // up to 2^20, which is past MaxDecisions

func binOf(length int) int {
	shift := max(bits.Len(uint(length))-5, 0)
	return shift<<4 + length>>shift
}

func binAt(index int) Bin {
	shift := max(index>>4-1, 0)
	from := (index - shift<<4) << shift
	return Bin{From: from, To: from + 1<<shift - 1}
}

// result has the counts and the sums, and leaves the rest to derive.
func (t *tally) result() Result {
	code := t.first.code
	r := Result{
		Version: FormatVersion, Settings: t.settings, Finished: t.finished, Errors: t.errors, Draws: t.draws, Decisions: t.decisions,
		Unsearched: t.unsearched, Lead: t.lead, SharedWins: t.shared, LostByAll: t.lost, Cards: t.cardResults(),
		Decks: t.groupResults(t.decks, t.deckWins), Bots: t.groupResults(t.bots, t.botWins), Failures: t.failures,
		Length: Length{Estimate: t.sums.estimate(0, 1), Longest: t.longest}, Measures: map[string]Estimate{},
	}
	for seat := range t.settings.Players {
		r.Seats = append(r.Seats, Seat{WinRate: t.sums.estimate(t.seatWins+seat, 1), Score: t.sums.estimate(t.seatScores+seat, 1)})
	}
	for i, measure := range code.Measures {
		r.Measures[measure.Name] = t.sums.estimate(t.measures+i, 1)
	}
	for i, games := range t.lengths {
		if bin := binAt(i); games > 0 {
			bin.Games, r.Length.Shortest = games, t.shortest
			r.Length.Histogram = append(r.Length.Histogram, bin)
		}
	}
	for _, ending := range t.endings {
		how, words := t.wordEnding(ending.Ending)
		r.Endings = append(r.Endings, Ending{How: how, Words: words, Games: ending.games, Draws: ending.draws})
	}
	return r
}

func (t *tally) groupResults(g groups, wins int) []Group {
	results := []Group{}
	for i, name := range g.names {
		results = append(results, Group{Name: name, WinRate: t.sums.estimate(wins+i, g.sizes[i])})
	}
	return slices.DeleteFunc(results, func(g Group) bool { return g.Name == "" })
}
