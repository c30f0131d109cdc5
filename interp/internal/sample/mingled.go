package sample

import (
	"cmp"
	"math/rand/v2"
	"slices"

	"github.com/fuda/fuda/interp/internal/vm"
)

// mingled is the cards of which nobody can tell whose they are, and their holders, in orders that do not tell.
type mingled struct {
	slots          []int
	holders, dealt []holder
}

type holder struct {
	place             uint16
	owner, controller uint8
}

func (g *mingled) list(m *vm.Machine, player int, doubts doubts) {
	g.slots, g.holders = g.slots[:0], g.holders[:0]
	for slot := range m.Slots() {
		if o := m.At(slot); o.Ref() != 0 && m.Mingled(o.Ref()) && !doubts.blends(o, player) {
			g.slots, g.holders = append(g.slots, slot), append(g.holders, holder{o.Place(), o.Owner(), o.Controller()})
		}
	}
	slices.SortFunc(g.slots, func(a, b int) int {
		x, y := m.At(a), m.At(b)
		return cmp.Or(cmp.Compare(x.Place(), y.Place()),
			cmp.Compare(m.NameHash(m.Look(x.Ref()), player), m.NameHash(m.Look(y.Ref()), player)),
			cmp.Compare(x.Position(), y.Position()))
	})
	slices.SortFunc(g.holders, func(a, b holder) int {
		return cmp.Or(cmp.Compare(a.place, b.place), cmp.Compare(a.owner, b.owner), cmp.Compare(a.controller, b.controller))
	})
}

// deal shuffles the holders among the cards of each place.
func (g *mingled) deal(m *vm.Machine, random *rand.PCG) {
	g.dealt = append(g.dealt[:0], g.holders...)
	for i, start := 0, 0; i < len(g.dealt); i++ {
		if g.holders[i].place != g.holders[start].place {
			start = i
		}
		other := start + vm.Below(random.Uint64(), i-start+1)
		g.dealt[i], g.dealt[other] = g.dealt[other], g.dealt[i]
	}
	for i, slot := range g.slots {
		m.Writer().Reassign(slot, g.dealt[i].owner, g.dealt[i].controller)
	}
}
