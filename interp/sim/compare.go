package sim

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
)

// fewestDeals is how many a difference needs before its standard error can be trusted.
const fewestDeals = 30

// pairs sums up what a change does to each game that finishes both ways.
type pairs struct {
	_      [cacheLine]byte
	paired []pairedFigure
	values []int64 // for each figure, its value before and its change
	sums   sums
	_      [cacheLine]byte
}

type pairedFigure struct {
	name          string
	isRate        bool
	before, after int // among each side's figures
}

func newPairs(base, changed *side) *pairs {
	p := &pairs{}
	pair := func(name string, isRate bool, before, after int) {
		// Entrants that are alike, and take the same seats in turn, have the same figures.
		if !slices.ContainsFunc(p.paired, func(f pairedFigure) bool { return f.name == name }) {
			p.paired = append(p.paired, pairedFigure{name, isRate, before, after})
		}
	}
	for i := range base.settings.Players {
		pair("win rate of "+entrantName(base, changed, i), true, base.entrantWins+i, changed.entrantWins+i)
	}
	if base.settings.SwapSeats {
		for i := range base.settings.Players {
			pair(fmt.Sprintf("win rate of p%d", i+1), true, base.seatWins+i, changed.seatWins+i)
		}
	}
	pair("score of "+entrantName(base, changed, 0), false, base.entrantScores, changed.entrantScores)
	pair("length in decisions", false, 0, 0)
	for i, measure := range base.first.code.Measures {
		if j := slices.IndexFunc(changed.first.code.Measures, func(m bytecode.Measure) bool { return m.Name == measure.Name }); j >= 0 {
			pair("measure "+measure.Name, false, base.measures+i, changed.measures+j)
		}
	}
	p.values, p.sums = padded[int64](2*len(p.paired)), newSums(2*len(p.paired))
	return p
}

func entrantName(base, changed *side, entrant int) string {
	var parts []string
	deck, newDeck := base.decks.names[base.decks.of[entrant]], changed.decks.names[changed.decks.of[entrant]]
	if deck != newDeck {
		deck = strings.TrimSpace(deck + " → " + newDeck)
	}
	if deck != "" {
		parts = append(parts, deck)
	}
	if len(base.bots.names) > 1 {
		parts = append(parts, base.settings.Bots[entrant])
	}
	switch name := strings.Join(parts, ", "); {
	case base.settings.SwapSeats && name == "":
		return "each player"
	case base.settings.SwapSeats:
		return name
	case name == "":
		return fmt.Sprintf("p%d", entrant+1)
	default:
		return fmt.Sprintf("p%d (%s)", entrant+1, name)
	}
}

func (p *pairs) add(before, after []int64) {
	for i, figure := range p.paired {
		p.values[2*i], p.values[2*i+1] = before[figure.before], after[figure.after]-before[figure.before]
	}
	p.sums.add(p.values)
}

func (p *pairs) differences() (differences []Difference) {
	for i, figure := range p.paired {
		differences = append(differences, Difference{Name: figure.name, IsRate: figure.isRate, Before: p.sums.estimate(2*i, 1), Change: p.sums.estimate(2*i+1, 1)})
	}
	return differences
}

func (c *Comparison) derive() {
	c.Changed.derive()
	for i := range c.Differences {
		d := &c.Differences[i]
		if d.Before.deriveMean(c.Changed.Version); d.IsRate {
			d.Before.deriveRate()
		}
		m := d.Change.deriveMean(c.Changed.Version)
		c.Pairs = int(m.n.Int64())
		// The sum is a whole number. Without a unit's allowance for that, four games in a
		// thousand that changed the same way would pass for proof.
		unit := share(1, m.n.Int64())
		d.Change.Low, d.Change.High = d.Change.Low-unit, d.Change.High+unit
		d.BeyondNoise = m.deals.Int64() >= fewestDeals && (d.Change.Low > 0 || d.Change.High < 0)
	}
}
