package sample

import (
	"cmp"
	"math/rand/v2"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// scramble mixes a game's unseen cards, but for those that are about to be shown in the true one. It uses up
// the list of them. If it is blind, the result does not depend on where they truly are.
func scramble(m *vm.Machine, cards, truth []unseenCard, blind bool, random *rand.PCG) {
	free := cards[:0]
	for i, card := range cards {
		if i < len(truth) && !truth[i].shown && !m.At(int(card.slot)).Transformed() {
			free = append(free, card)
		}
	}
	if blind {
		sortNames(m, free)
	}
	for i, card := range free {
		const tries = 4 // for one that can take its place
		o := m.At(int(card.slot))
		for range tries {
			other := &free[i+vm.Below(random.Uint64(), len(free)-i)]
			there := m.At(int(other.slot))
			if there.Owner() == o.Owner() && fits(m, other.definition, o) && fits(m, card.definition, there) {
				card.definition, other.definition = other.definition, card.definition
				break
			}
		}
		if card.definition != o.Definition() {
			m.Writer().Substitute(int(card.slot), card.definition)
		}
	}
}

// sortNames puts in order the definitions of each owner's cards in zones for the same kinds.
func sortNames(m *vm.Machine, cards []unseenCard) {
	byClass := func(a, b unseenCard) int {
		x, y := m.At(int(a.slot)), m.At(int(b.slot))
		if a.place == b.place || x.Owner() != y.Owner() {
			return cmp.Compare(x.Owner(), y.Owner())
		}
		return cmp.Compare(kindsOf(m, a.place), kindsOf(m, b.place))
	}
	slices.SortStableFunc(cards, byClass)
	names := make([]int32, 0, len(cards))
	for len(cards) > 0 {
		names = names[:0]
		for len(names) < len(cards) && byClass(cards[0], cards[len(names)]) == 0 {
			names = append(names, cards[len(names)].definition)
		}
		slices.Sort(names)
		for i, name := range names {
			cards[i].definition = name
		}
		cards = cards[len(names):]
	}
}

func kindsOf(m *vm.Machine, place uint16) bc.Bits {
	return m.Program.Zones[m.Program.Places[place].Zone].Kinds
}

func fits(m *vm.Machine, definition int32, in *state.Object) bool {
	return kindsOf(m, in.Place()).Has(int(m.Program.Definitions[definition].Kind))
}

// drawAs picks among cards as the first of some true picks did. With a generator, a card that the step does not
// show first trades what it is with another that no later pick shows. It keeps its slot, which can order a line.
func drawAs(m *vm.Machine, cards []int64, picks []*pick, random *rand.PCG) (best int) {
	if len(picks) == 0 || picks[0].ref == 0 {
		return 0
	}
	truth, most := picks[0], int64(0)
	for i, ref := range cards {
		name, slot := m.Facts(ref).Definition() == truth.definition, state.SlotOf(ref) == state.SlotOf(truth.ref)
		if likeness := state.Truth(name)*(1+2*state.Truth(truth.shown)) + 2*state.Truth(slot); likeness > most {
			best, most = i, likeness
		}
	}
	if random == nil || truth.shown {
		return best
	}
	spare := slices.DeleteFunc(slices.Clone(cards), func(ref int64) bool {
		needed := func(p *pick) bool { return p.shown && p.ref != 0 && state.SlotOf(p.ref) == state.SlotOf(ref) }
		return m.Facts(ref).Owner() != m.Facts(cards[best]).Owner() || slices.ContainsFunc(picks, needed)
	})
	if len(spare) > 0 {
		slices.SortFunc(spare, func(a, b int64) int { return int(m.Facts(a).Definition() - m.Facts(b).Definition()) })
		Swap(m, cards[best], spare[vm.Below(random.Uint64(), len(spare))])
	}
	return best
}
