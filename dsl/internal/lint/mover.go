package lint

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// mover works out which verbs always move the card that they are given.
type mover struct {
	known map[*model.Local]movement
}

// movement is where a card goes: to some zones, which are all of them if a parameter says where.
type movement struct {
	zones uint64
	param *model.Local
}

const anyZone = ^uint64(0)

func newMover() *mover { return &mover{known: map[*model.Local]movement{}} }

// moves is the first move of a parameter outside any condition or loop of a verb.
func (m *mover) moves(f *model.Func, param int) movement {
	card := f.Params[param]
	moved, ok := m.known[card]
	if ok || card.Type.Base != bc.Object {
		return moved
	}
	m.known[card] = moved // for a verb that does itself
	isCard := func(n *model.Node) bool {
		local := localIn(n)
		return local != nil && (local == card || param == f.Subject && local == f.Together)
	}
	for _, n := range straightLine(f.Body) {
		if n.Is(bc.MoveAll) && isCard(n.Args[1]) {
			moved = destination(n.Args[2])
		}
		for i := 0; n.Op == model.Do && i < len(n.Func.Params) && moved.zones == 0; i++ {
			if isCard(n.Args[i]) {
				moved = m.movedBy(n, i)
			}
		}
		if moved.zones != 0 || n.Has(func(n *model.Node) bool { return n.Op == model.Return }) {
			break
		}
	}
	m.known[card] = moved
	return moved
}

// movedBy is where a call takes one of its arguments.
func (m *mover) movedBy(call *model.Node, arg int) movement {
	moved := m.moves(call.Func, arg)
	if i := slices.Index(call.Func.Params, moved.param); i >= 0 {
		return destination(call.Args[i])
	}
	return movement{zones: moved.zones}
}

func destination(zone *model.Node) movement {
	switch zone.Op {
	case model.Place, model.Family:
		return movement{zones: 1 << zone.Zone.ID}
	case model.LocalRef:
		return movement{anyZone, zone.Local}
	}
	return movement{zones: anyZone}
}

// localIn is the local that n is, alone or as a set of one; or nil.
func localIn(n *model.Node) *model.Local {
	if n.Op == model.Collect && len(n.Args) == 1 {
		n = n.Args[0]
	}
	if n.Op != model.LocalRef {
		return nil
	}
	return n.Local
}

// straightLine lists the statements of a block, with those of the blocks that stand directly in it.
func straightLine(n *model.Node) (steps []*model.Node) {
	switch {
	case n == nil:
		return nil
	case n.Op != model.Seq && n.Op != model.Inline:
		return []*model.Node{n}
	}
	for _, step := range n.Args {
		steps = append(steps, straightLine(step)...)
	}
	return steps
}
