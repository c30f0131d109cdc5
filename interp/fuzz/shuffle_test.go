package fuzz_test

import (
	"cmp"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
)

// The machine shuffles lazily: chance picks a card when it is first needed. The reference does so
// too, or one seed would not give the same game. So here random sequences of steps are compared
// with a model that shuffles at once, and that gives each outcome's probability exactly.

// table is the model's state. Cards are the digits 1 to 4, and a deck starts with its top.
type table struct{ deck, hand, seen string }

// deckStep is one thing to do with a deck, in fuda and in the model, where its results are equally likely.
type deckStep struct {
	text string
	do   func(table) []table
}

func orders(cards string) (all []string) {
	if cards == "" {
		return []string{""}
	}
	for i := range cards {
		for _, rest := range orders(cards[:i] + cards[i+1:]) {
			all = append(all, cards[i:i+1]+rest)
		}
	}
	return all
}

func shuffled(t table) (all []table) {
	for _, deck := range orders(t.deck) {
		all = append(all, table{deck, t.hand, t.seen})
	}
	return all
}

func rising(cards string) string { return string(slices.Sorted(slices.Values([]byte(cards)))) }

// withCards is a step without chance, which needs two cards in the deck.
func withCards(text string, do func(deck string, t table) table) deckStep {
	return deckStep{"if count(deck) > 1 { " + text + " }", func(t table) []table {
		if len(t.deck) < 2 {
			return []table{t}
		}
		return []table{do(t.deck, t)}
	}}
}

var deckSteps = []deckStep{
	{"shuffle deck", shuffled},
	{"for c in hand { move c to deck }", func(t table) []table {
		for _, c := range rising(t.hand) {
			t.deck = string(c) + t.deck
		}
		return []table{{t.deck, "", t.seen}}
	}},
	withCards("move top(deck) to hand", func(d string, t table) table { return table{d[1:], t.hand + d[:1], t.seen} }),
	withCards("move top(deck, 2) to hand", func(d string, t table) table { return table{d[2:], t.hand + d[:2], t.seen} }),
	withCards("move bottom(deck) to hand", func(d string, t table) table {
		return table{d[:len(d)-1], t.hand + d[len(d)-1:], t.seen}
	}),
	withCards("note top(deck)", func(d string, t table) table { return table{d, t.hand, t.seen + d[:1]} }),
	withCards("note bottom(deck)", func(d string, t table) table { return table{d, t.hand, t.seen + d[len(d)-1:]} }),
	withCards("note newest(deck)", func(d string, t table) table { return table{d, t.hand, t.seen + d[:1]} }),
	withCards("note in_order(deck)[2]", func(d string, t table) table { return table{d, t.hand, t.seen + d[1:2]} }),
	withCards("note oldest(deck except lowest(deck, it.digit))", func(d string, t table) table {
		rest := strings.Replace(d, rising(d)[:1], "", 1)
		return table{d, t.hand, t.seen + rest[len(rest)-1:]}
	}),
	withCards("sink top(deck)", func(d string, t table) table { return table{d[1:] + d[:1], t.hand, t.seen} }),
	withCards("sink lowest(deck, it.digit)", func(d string, t table) table {
		least := rising(d)[:1]
		return table{strings.Replace(d, least, "", 1) + least, t.hand, t.seen}
	}),
	withCards("move lowest(deck, it.digit) to hand", func(d string, t table) table {
		least := rising(d)[:1]
		return table{strings.Replace(d, least, "", 1), t.hand + least, t.seen}
	}),
	withCards("move deck to aside; move aside to deck", func(_ string, t table) table { return t }),
}

// The score's digits are the cards that were noted, and then those of the deck from its top.
const deckGame = `game "Deck"
players 1
%s
kind piece { digit: int }
card "P{n}" for n in 1..4: piece { digit n }
zone deck shared, hidden, ordered, of piece
zone aside shared, hidden, ordered, of piece
zone hand shared, public, of piece
effect note c: piece { first(seats).score = first(seats).score * 10 + c.digit }
phase game {
  let you = first(seats)
  hand: "P1"; hand: "P2"; hand: "P3"; hand: "P4"
  for c in hand { move c to deck }
  shuffle deck
  %s
  while any(deck) { let c = top(deck); note c; move c to hand }
}`

func exactOutcomes(steps []deckStep) map[string]float64 {
	tables := map[table]float64{{deck: "1234"}: 1}
	for _, step := range slices.Concat(deckSteps[:1], steps) {
		next := map[table]float64{}
		for t, chance := range tables {
			results := step.do(t)
			for _, result := range results {
				next[result] += chance / float64(len(results))
			}
		}
		tables = next
	}
	outcomes := map[string]float64{}
	for t, chance := range tables {
		outcomes[cmp.Or(t.seen+t.deck, "0")] += chance
	}
	return outcomes
}

// playedOutcomes counts the scores of some games. If chance is asked, it stops as it does for a tree.
func playedOutcomes(t *testing.T, text string, games int, askChance bool) map[string]float64 {
	start, err := seating.Set(compile(t, []dsl.File{{Name: "deck.fuda", Text: text}}), 0, nil, nil)
	if err != nil {
		t.Fatal(err)
	}
	counts, m := map[string]float64{}, new(vm.Machine)
	for game := range games {
		m.CopyFrom(start)
		m.Seed(0, uint64(game))
		m.AskChance = askChance
		err = m.Start(0)
		for err == nil && m.Status() == vm.Deciding {
			err = m.Roll()
		}
		if err != nil {
			t.Fatal(err)
		}
		counts[fmt.Sprint(m.Score(1))]++
	}
	return counts
}

func TestLazyShufflesHaveTheOddsOfEagerOnes(t *testing.T) {
	const games = 4000
	for round := range 60 {
		random := rand.New(rand.NewPCG(uint64(round), 0))
		var steps []deckStep
		var lines []string
		for range 5 {
			step := deckSteps[random.IntN(len(deckSteps))]
			steps, lines = append(steps, step), append(lines, step.text)
		}
		room := []string{"", "limit objects 256"}[round%2]
		text := fmt.Sprintf(deckGame, room, strings.Join(lines, "\n  "))
		counts := playedOutcomes(t, text, games, round%3 == 0)

		// Pearson's statistic has a mean of one for each outcome but the last, and twice that variance.
		exact, statistic := exactOutcomes(steps), 0.0
		for outcome, chance := range exact {
			statistic += math.Pow(counts[outcome]-chance*games, 2) / (chance * games)
			delete(counts, outcome)
		}
		freedom := float64(len(exact) - 1)
		if len(counts) > 0 || statistic > freedom+6*math.Sqrt(2*freedom)+1 {
			t.Errorf("round %d: chi-squared is %.0f for %d outcomes, and these cannot happen: %v\n%s",
				round, statistic, len(exact), counts, strings.Join(lines, "\n"))
		}
	}
}
