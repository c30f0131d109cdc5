package vm

import (
	"iter"
	"math/bits"

	"github.com/fuda/fuda/interp/internal/state"
)

// For the statistics, a card is on sale if an option names it, the asked seat knows it, and it lies in a shared
// zone that is out of play.

// OnSale returns the definition of an option's card, or 0 unless that is on sale.
func (m *Machine) OnSale(option Option) int32 {
	if !option.Group.Cards {
		return 0
	}
	return m.onSale(m.At(state.SlotOf(option.Value)))
}

func (m *Machine) onSale(o *state.Object) int32 {
	if !m.Program.Places[o.Place()].Market || o.Known()>>m.decision.Player&1 == 0 {
		return 0
	}
	return o.Definition()
}

// Wares yields the definition of each card that is on sale at the open decision.
func (m *Machine) Wares() iter.Seq[int32] {
	return func(yield func(int32) bool) {
		groups := m.Prompt().Groups
		for g := range groups {
			for i := 0; groups[g].Cards && i < m.layout.Width; i++ {
				for word := m.inMarkets(m.mem[int(groups[g].Options.Addr)+i], i); word != 0; word &= word - 1 {
					if ware := m.onSale(m.At(i<<6 + bits.TrailingZeros64(word))); ware != 0 && !yield(ware) {
						return
					}
				}
			}
		}
	}
}

// inMarkets narrows one word of a set.
func (m *Machine) inMarkets(cards int64, word int) uint64 {
	markets := int64(0)
	for i := 0; cards != 0 && i < len(m.Program.Markets); i++ {
		markets |= m.mem[int(m.Program.Markets[i])+word]
	}
	return uint64(cards & markets)
}

// Gist is what the seat that takes an option can remember of it.
type Gist struct {
	Action int32
	Card   int32 // its definition, if the option is about a card that the seat knows
	OnSale bool
}

// Gist sums up an option of the open decision.
func (m *Machine) Gist(number int) Gist {
	option := m.Option(number)
	gist := Gist{Action: option.Group.Action, OnSale: m.OnSale(option) != 0}
	if ref, _ := m.ObjectIn(option); ref != 0 {
		if f := m.Facts(ref); m.Program.Definitions[f.Definition()].IsCard && f.Known()>>m.decision.Player&1 != 0 {
			gist.Card = f.Definition()
		}
	}
	return gist
}

// Memory is what a seat remembers of its own choices.
type Memory struct {
	Last Gist
	// Bought has the definition of each card on sale that it has taken.
	Bought []int32
}

// Note adds a choice.
func (m *Memory) Note(choice Gist) {
	m.Last = choice
	if choice.OnSale {
		m.Bought = append(m.Bought, choice.Card)
	}
}
