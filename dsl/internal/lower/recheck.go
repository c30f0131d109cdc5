package lower

import (
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Each target is legal or lost by itself. A set drops its lost members. A lost card becomes a
// reference that can be read and not acted on. A player or a number has no such state, so the
// statements that use one are passed over instead.

// recheckTargets comes before an effect. If no target is left, the ruleset's `fizzles` says whether
// the rest of it still happens.
func (l code) recheckTargets(at pos, effect *model.Node) *model.Node {
	if !slices.ContainsFunc(l.targets.list, func(t target) bool { return t.pick == nil }) {
		return seq(at, effect)
	}
	start, checks, fizzles := seq(at), seq(at), l.fizzles()
	anyLeft, aimed, guards := l.variable(model.Bool), l.variable(model.Bool), guards{}
	note := func(fact *model.Local, test *model.Node) *model.Node {
		if !fizzles {
			return nil
		}
		return when(test, assign(ref(at, fact), boolean(at, true)))
	}
	for _, t := range l.targets.list {
		if t.pick != nil {
			continue
		}
		var check, taken, lose *model.Node
		switch value := ref(at, t.local); {
		case t.count != nil:
			check = seq(at, assign(value, combine(model.Intersect, value, t.options)), note(anyLeft, anyOf(value)))
			if t.Amount != nil {
				taken = compare(model.Lt, number(at, 0), t.count)
			}
		case value.Type.Is(bc.Object):
			lose = assign(value, apply("ghost", at, value.Type, value))
		case t.UpTo:
			lose = assign(value, constant(at, value.Type, 0))
		default:
			legal := l.variable(model.Bool)
			start.Args, guards[t.local] = append(start.Args, let(legal, boolean(at, true))), ref(at, legal)
			lose = assign(ref(at, legal), boolean(at, false))
			if present(value) != nil { // a trigger had none to choose, and later targets may read it
				lose = cond(isSome(value), lose, node(model.Return, at, model.Void))
			}
		}
		if value := ref(at, t.local); lose != nil {
			check = cond(and(present(value), member(value, t.options)), seq(at, note(anyLeft, nil)), lose)
		}
		switch value := ref(at, t.local); {
		case !fizzles:
		case !t.UpTo:
			check = seq(at, check, note(aimed, taken))
		case t.count == nil:
			check = when(isSome(value), seq(at, check, note(aimed, nil)))
		default:
			check = seq(at, note(aimed, ref(at, t.taken)), check)
		}
		checks.Args = append(checks.Args, when(t.mode, check))
	}
	if len(guards) > 0 {
		effect = guards.around(effect)
	}
	if fizzles {
		start.Args = append(start.Args, let(anyLeft, boolean(at, false)), let(aimed, boolean(at, false)))
		checks.Args = append(checks.Args, when(and(ref(at, aimed), not(ref(at, anyLeft))), node(model.Return, at, model.Void)))
	}
	start.Args = append(start.Args, checks, effect)
	return start
}

func (t *tables) fizzles() bool { return t.tree.Core.Fizzles.Value.Value == typed.Bool(true) }

// guards has, for a target and each name that is worked out from it, the condition that it is still legal.
type guards map[*model.Local]*model.Node

// of is the condition under which code can run, or nil.
func (g guards) of(n *model.Node) (all *model.Node) {
	for _, local := range slices.SortedFunc(maps.Keys(g), func(a, b *model.Local) int { return a.ID - b.ID }) {
		if n.Mentions(local) {
			all = and(all, g[local])
		}
	}
	return all
}

// around passes over the least statements that hold each use.
func (g guards) around(n *model.Node) *model.Node {
	if g.of(n) == nil {
		return n
	}
	guarded, head := *n, 0
	switch n.Op {
	case model.Let:
		legal := g.of(n)
		guarded.Args = []*model.Node{cond(legal, n.Args[0], constant(n.Pos, n.Local.Type, 0))}
		g[n.Local] = legal
		return &guarded
	case model.Seq, model.Inline:
	case model.Cond, model.For, model.While:
		head = 1
	default:
		return g.skip(n)
	}
	if head == 1 && g.of(n.Args[0]) != nil {
		return g.skip(n)
	}
	guarded.Args = slices.Clone(n.Args)
	for i := head; i < len(n.Args); i++ {
		guarded.Args[i] = g.around(n.Args[i])
	}
	return &guarded
}

func (g guards) skip(n *model.Node) *model.Node {
	if n.Type == model.Void {
		return when(g.of(n), n)
	}
	return cond(g.of(n), n, constant(n.Pos, n.Type, 0))
}
