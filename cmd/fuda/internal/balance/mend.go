package balance

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/sim"
)

// Mend is the best of a few numbers that were tried for a card.
type Mend struct {
	Stat string `json:"stat"`
	From int64  `json:"from"`
	To   int64  `json:"to"`
	// Helps says that it took away at least a third of the fault.
	Helps bool   `json:"helps"`
	Text  string `json:"text"`
}

// So many stats are tried, and then a change in the best of them that is up to so many times as large.
const mostEdits, mostStretch = 3, 3

type edit struct {
	stat     string
	from, to int64
	odd      float64 // how unlike its kind the card is in that stat, in standard deviations
}

// prices are the names of stats of which more is worse. Those of copies change how often a card comes, and not what it is.
var (
	prices = []string{"cost", "price", "level"}
	copies = []string{"count", "copies", "qty", "quantity"}
)

// edits lists changes that should weaken a card, or strengthen it. They start with the stat in which it is
// least like its kind, on the side that would explain its fault.
func edits(code *bytecode.Program, name string, weaken bool) (all []edit) {
	card := code.CardNamed(name)
	for stat, value := range code.Numbers(card) {
		mean, spread := among(code, card, stat)
		direction := 1.0
		if weaken != slices.Contains(prices, stat) {
			direction = -1
		}
		if slices.Contains(copies, stat) || spread == 0 && float64(value) == mean || direction < 0 && value <= 0 || mean == 0 && value == 0 {
			continue
		}
		unit := math.Pow(10, math.Floor(math.Log10(max(spread, 1))))
		odd := direction * (mean - float64(value)) / max(spread, unit/2)
		// To its kind's mean, or by two standard deviations.
		step := max(direction*(mean-float64(value)), 2*spread, unit)
		if to := max(int64(math.Round((float64(value)+direction*step)/unit)*unit), min(value, 0)); to != value {
			all = append(all, edit{stat, value, to, odd + priceBonus(stat)})
		}
	}
	slices.SortStableFunc(all, func(a, b edit) int { return cmp.Compare(b.odd, a.odd) })
	return all[:min(len(all), mostEdits)]
}

// priceBonus favours the number that designers change first, and that answers for a card's abilities too.
func priceBonus(stat string) float64 {
	if slices.Contains(prices, stat) {
		return 1.5
	}
	return 0
}

// among gives a stat's mean and standard deviation over the other cards of a card's kind.
func among(code *bytecode.Program, card *bytecode.DefinitionInfo, stat string) (mean, spread float64) {
	var count, sum, squares float64
	for i := range code.Definitions {
		other := &code.Definitions[i]
		if value, ok := code.PrintedNumber(other, stat); ok && other != card && other.Kind == card.Kind {
			count, sum, squares = count+1, sum+float64(value), squares+float64(value*value)
		}
	}
	mean = sum / max(count, 1)
	return mean, math.Sqrt(max(squares/max(count, 1)-float64(mean*mean), 0))
}

// faultOf is how much better a card is than a usual one. The bot knows a card by its name, and would go on shunning one
// that has been mended; so that is judged by what it costs to be made to take it.
func (s suspect) faultOf(card sim.Card) (fault float64, figure string) {
	switch forced := card.ForcedLift; {
	case s.fault == notTaken && forced != nil:
		const words = "being made to take it changes the chance to win by %+.1f points (±%.1f)"
		return forced.Mean, fmt.Sprintf(words, 100*forced.Mean, 50*(forced.High-forced.Low))
	case card.Lift == nil || s.fault == notTaken:
		return math.Inf(1), ""
	}
	return s.usual.gapOf(card).size, s.figure(card)
}

// mend is nil for a card with no number to change.
func (s *study) mend(suspect *suspect) (best *Mend, err error) {
	options := s.Options
	options.Games, options.Trials, options.Tried = options.Games/4+1, 1, []string{suspect.Name}
	card, least := suspect.Card, math.Inf(1)
	if suspect.fault == notTaken {
		asItIs, err := s.play("trying "+suspect.Name+" as it is", s.Program, options)
		if err != nil {
			return nil, err
		}
		card = suspect.in(asItIs)
	}
	fault, was := suspect.faultOf(card)
	before, bestFault := math.Abs(fault), 0.0
	try := func(e edit) error {
		program, err := s.Edit(suspect.Name, e.stat, e.to)
		if err != nil {
			return nil // the rules allow no such card
		}
		result, err := s.play(fmt.Sprintf("trying %s with %s %d", suspect.Name, e.stat, e.to), program, options)
		if left, figure := suspect.faultOf(suspect.in(result)); err == nil && result.Errors == 0 && math.Abs(left) < least {
			least, bestFault = math.Abs(left), left
			best = &Mend{Stat: e.stat, From: e.from, To: e.to, Helps: least < before*2/3}
			best.Text = fmt.Sprintf("With %s %d in place of %d, %s.", e.stat, e.to, e.from, figure)
		}
		return s.ctx.Err()
	}
	for _, e := range edits(bytecode.Unwrap(s.Program), suspect.Name, suspect.fault == tooGood) {
		if least < before/3 {
			break
		} else if err := try(e); err != nil {
			return nil, err
		}
	}
	if stretch := fault / (fault - bestFault); best != nil && least >= before/3 && stretch > 0 {
		// Along the line through the two figures, to where the fault would be gone.
		further := best.From + int64(math.Round(float64(best.To-best.From)*min(stretch, mostStretch)))
		if further = max(further, min(best.From, 0)); further != best.To && further != best.From {
			if err := try(edit{stat: best.Stat, from: best.From, to: further}); err != nil {
				return nil, err
			}
		}
	}
	if best != nil && suspect.fault == notTaken && was != "" {
		best.Text += " As it is, " + was + "."
	}
	if best != nil && !best.Helps {
		best.Text = "No number that was tried mends it. " + best.Text
	}
	return best, nil
}
