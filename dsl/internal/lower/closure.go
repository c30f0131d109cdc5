package lower

import (
	"cmp"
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
	spawn := l.spawn(l.lastingEffect(s.Pos(), a.Label, s.Period, s.Ends, a), s.Implicit, outer)
	if a.Role != bc.RoleTrigger {
		a.Owner.Single = singledOut(a, a.Match)
	}
	return spawn
}

// singledOut finds the card, captured or self, that an argument must be for a lasting ability to match. It may be nil.
func singledOut(a *model.Ability, test *model.Node) *model.Local {
	switch {
	case test == nil:
	case test.Op == model.And:
		return cmp.Or(singledOut(a, test.Args[0]), singledOut(a, test.Args[1]))
	case test.Op == model.Eq && test.Args[0].Op == model.LocalRef && test.Args[1].Op == model.LocalRef:
		argument, card := test.Args[0].Local, test.Args[1].Local
		isFixed := card == a.Self || slices.Contains(a.Owner.Captures, card)
		if slices.Contains(a.Bindings, argument) && card.Type.Is(bc.Object) && isFixed {
			return card
		}
	}
	return nil
}

func (l code) queue(s *typed.Queue) *model.Node {
	l.paying = false
	outer := l.lastLocal
	a := l.newAbility(s.Ability)
	l.announced(a, s.Ability)
	a.Index, a.Owner, a.Item.Zone = -1, a.Item, l.out.Core.Pending
	return l.spawn(a.Item, s.Implicit, outer)
}

func (l code) lastingEffect(
	at pos, label string, period *typed.Phase, ends []*typed.End, abilities ...*model.Ability,
) *model.Definition {
	if period != nil {
		english, effect := label+" this "+period.Name.Text, bc.TermOf(bc.OfText, label)
		label = l.out.Phrases.Note(english, bc.Message("{effect} this {phase}"), effect, typed.TermOf(period))
	}
	for _, end := range ends {
		label = l.out.Phrases.Make(bc.Message("{effect} {end}"), bc.TermOf(bc.OfText, label), bc.TermOf(bc.OfText, end.Text))
		abilities = append(abilities, l.end(end)...)
	}
	d := l.newDefinition(bc.Name{Text: label}, at, l.tree.Core.Effect)
	d.Abilities, d.Zone, d.Expires = abilities, l.out.Core.Lasting, l.phase(period)
	for _, a := range abilities {
		a.Owner = d
	}
	return d
}

// end is the abilities that end their effect when they match: at an event, or without one at any time.
func (l code) end(end *typed.End) (abilities []*model.Ability) {
	add := func() *model.Ability {
		head := &typed.Ability{Site: end.Site, Role: bc.RoleEnd, Label: end.Text, Zones: bc.BitsOf(l.tree.Core.Lasting.ID)}
		abilities = append(abilities, l.newAbility(head))
		return abilities[len(abilities)-1]
	}
	var lasts *model.Node
	for _, card := range end.Needs {
		lasts = and(lasts, apply("exists", end.Pos(), model.Bool, l.expr(card)))
	}
	if end.Pattern == nil {
		lasts = and(lasts, l.expr(end.Test))
	} else {
		a := add()
		a.Event = l.function(end.Pattern.Event)
		a.Bindings, a.Match = l.pattern(end.Pattern)
		a.Match = and(a.Match, l.expr(end.Test))
	}
	if lasts != nil {
		add().Match = not(lasts)
	}
	return abilities
}

// spawn makes the object of a closure that was begun after the local numbered outer.
func (l code) spawn(d *model.Definition, from *typed.Implicit, outer int) *model.Node {
	n := node(model.Spawn, d.Pos, model.Void, l.implicit(from.Self, d.Pos), l.implicit(from.You, d.Pos))
	n.Definition = d
	for _, a := range d.Abilities {
		for _, local := range l.captured(a, outer) {
			if !slices.Contains(d.Captures, local) {
				d.Captures = append(d.Captures, local)
			}
		}
	}
	for _, local := range d.Captures {
		n.Args = append(n.Args, ref(d.Pos, local))
	}
	return n
}

// captured lists each use of a local from outside, by an ability that was begun after the one numbered outer.
func (l code) captured(a *model.Ability, outer int) []*model.Local {
	isOwn := func(local *model.Local) bool { return local.ID > outer && !l.targets.has(local) }
	return slices.DeleteFunc(freeLocals(a), isOwn)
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
