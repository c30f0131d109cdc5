package lower

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// A closure is code that a statement leaves behind, as a lasting effect or an item. Its object
// keeps the values of the locals from outside that the code uses. Those are the locals that were
// made before the closure was begun, and the targets, which are chosen outside wherever they are written.

func (l code) lastingListener(s *typed.Lasting) *model.Node {
	l.paying = false
	outer := l.lastLocal
	a := l.newAbility(s.Ability)
	l.listener(a, s.Ability)
	if period := s.Ability.OncePer; period != nil {
		a.Once = l.onceFlag(period, 1)
	}
	return l.spawn(l.lastingEffect(s.Pos(), a.Label, s.Period, a), s.Implicit, outer)
}

func (l code) queue(s *typed.Queue) *model.Node {
	l.paying = false
	outer := l.lastLocal
	a := l.newAbility(s.Ability)
	l.announced(a, s.Ability)
	a.Index, a.Owner, a.Item.Zone = -1, a.Item, l.out.Core.Pending
	return l.spawn(a.Item, s.Implicit, outer)
}

func (t *tables) lastingEffect(
	at pos, label string, period *typed.Phase, abilities ...*model.Ability,
) *model.Definition {
	if period != nil {
		label += " this " + period.Name.Text
	}
	d := t.newDefinition(bc.Name{Text: label}, at, t.tree.Core.Effect)
	d.Abilities, d.Zone, d.Expires = abilities, t.out.Core.Lasting, t.phase(period)
	for _, a := range abilities {
		a.Owner = d
	}
	return d
}

// spawn makes the object of a closure that was begun after the local numbered outer.
func (l code) spawn(d *model.Definition, from *typed.Implicit, outer int) *model.Node {
	n := node(model.Spawn, d.Pos, model.Void, l.implicit(from.Self, d.Pos), l.implicit(from.You, d.Pos))
	n.Definition = d
	for _, a := range d.Abilities {
		for _, local := range freeLocals(a) {
			if (local.ID <= outer || l.targets.has(local)) && !slices.Contains(d.Captures, local) {
				d.Captures, n.Args = append(d.Captures, local), append(n.Args, ref(d.Pos, local))
			}
		}
	}
	return n
}

// freeLocals lists each use of a local that an ability's code has not bound itself.
func freeLocals(a *model.Ability) (free []*model.Local) {
	bound := map[*model.Local]bool{}
	for _, part := range a.Parts() {
		part.Walk(func(n *model.Node) {
			switch {
			case n.Op == model.Recall:
				for _, local := range n.Locals {
					bound[local] = true
				}
			case n.Op != model.LocalRef:
				bound[n.Local] = true
			case !bound[n.Local]:
				free = append(free, n.Local)
			}
		})
	}
	return free
}
