package learn

import (
	"cmp"
	"math"
	"slices"
	"strings"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// MaxFeatures bounds the cost of a decision. The features that are most often not 0 are kept.
const MaxFeatures = 255

// leastVariance keeps what seldom happens from counting as huge.
const leastVariance = 0.25

// Survey finds a new policy's features, in games of random play. The zero value is ready.
type Survey struct {
	sight     sight
	blank     Policy
	positions float64
	tallies   []tally
}

type tally struct {
	name               string
	seen, sum, squares float64
}

// Note takes in the position of an open decision.
func (s *Survey) Note(m *vm.Machine, memory vm.Memory) error {
	s.sight.found = func(name string) int32 {
		at := slices.IndexFunc(s.tallies, func(t tally) bool { return t.name == name })
		if at < 0 {
			at, s.tallies = len(s.tallies), append(s.tallies, tally{name: name})
		}
		return int32(at + 1)
	}
	if _, err := s.sight.look(&s.blank, m, memory); err != nil {
		return err
	}
	s.positions++
	for _, market := range m.Program.Markets {
		for slot := range state.Bits(m.Wide(market)) {
			if card := m.At(slot); card.Known() != 0 {
				s.sight.add(fact{sort: ofBought, index: card.Definition()}, 0)
			}
		}
	}
	for i, raw := range s.sight.raw {
		if t, value := &s.tallies[i], float64(raw); value != 0 {
			t.seen, t.sum, t.squares = t.seen+1, t.sum+value, t.squares+float64(value*value)
		}
	}
	return nil
}

// Policy has learnt nothing yet.
func (s *Survey) Policy(program *bc.Program) *Policy {
	p := &Policy{Units: units(program), Title: program.Title.Text, Sources: program.Fingerprint()}
	// Names say least for their number, so they give way to sums and sizes.
	worth := func(t tally) float64 {
		if t.name[0] == '"' {
			return t.seen / 16
		} else if strings.HasPrefix(t.name, "bought ") {
			return max(t.seen, s.positions/16)
		}
		return t.seen
	}
	tallies := slices.SortedStableFunc(slices.Values(s.tallies), func(a, b tally) int { return cmp.Compare(worth(b), worth(a)) })
	for _, t := range tallies {
		mean := t.sum / s.positions
		variance := t.squares/s.positions - float64(mean*mean)
		// One that never changes here is kept too, since good play gets further than random play.
		if len(p.Features) < MaxFeatures {
			p.Features = append(p.Features, Feature{t.name, float32(mean), float32(1 / math.Sqrt(max(variance, 0)+leastVariance))})
		}
	}
	p.Index()
	return p
}

// units gives each printed number the mean of its sizes, where it is not 0.
func units(program *bc.Program) map[string]float32 {
	sums, counts := map[string]float32{}, map[string]float32{}
	for i := range program.Definitions {
		for stat, value := range program.Numbers(&program.Definitions[i]) {
			if value != 0 {
				sums[stat], counts[stat] = sums[stat]+float32(max(value, -value)), counts[stat]+1
			}
		}
	}
	for stat := range sums {
		sums[stat] /= counts[stat]
	}
	return sums
}
