package check

import (
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// closure is code that a statement leaves behind, as a lasting effect or an item. The object
// keeps the values of the locals that the code uses.
type closure struct {
	spawn *model.Node
	outer int // locals up to this one are from outside
	// A target written inside is chosen outside.
	targets *targets
}

// innerAbility starts an ability of a closure, whose self and you are those where it is made.
func (x context) innerAbility(at pos, role bc.Role) (*model.Ability, context) {
	self, you := x.implicit("self", at), x.implicit("you", at)
	if self.Type.Loose == model.None {
		self.Type = model.Void
	}
	a, inner := x.newAbility(at, role, self.Type, you.Type == model.Player)
	for i, param := range []*model.Local{a.Self, a.You} {
		if from := []*model.Node{self, you}[i].Local; param != nil && from != nil {
			x.handovers = append(x.handovers, handover{to: param, from: from})
		}
	}
	a.Zones = 1 << x.program.Core.Lasting.ID
	return a, inner
}

func (x context) spawn(d *model.Definition, outer int) *model.Node {
	n := node(model.Spawn, d.Pos, model.Void, x.implicit("self", d.Pos), x.implicit("you", d.Pos))
	n.Definition = d
	x.closures = append(x.closures, closure{n, outer, x.targets})
	return n
}

func (x context) lastingEffect(at pos, label string, period *model.Phase, abilities ...*model.Ability) *model.Definition {
	if period != nil {
		label += " this " + period.Name.Text
	}
	d := x.newDefinition(bc.Name{Text: label}, at, x.kinds.effect)
	d.Abilities, d.Zone, d.Expires = abilities, x.program.Core.Lasting, period
	for _, a := range abilities {
		a.Owner = d
	}
	return d
}

func (x context) lastingListener(l *syntax.Listener) *model.Node {
	at, outer := l.Head.Pos, x.locals
	if !x.mayAct(at, "a lasting effect") {
		return nil
	}
	a, inner := x.innerAbility(at, roles[l.Head.Role])
	if l.Head.Next {
		a.Label = l.Head.Role + " next " + spaced(l.Pattern.Verb.Text)
	}
	m := inner.listener(a, l, "this once", nil)
	if m.oncePer != nil {
		a.Once = x.onceFlag(m.oncePer, 1)
	}
	return x.spawn(x.lastingEffect(at, a.Label, m.period, a), outer)
}

// lastingChange fixes its cards when it is made, and its amounts unless they are about `it`.
func (x context) lastingChange(at pos, s *syntax.Simple) *model.Node {
	if !x.mayAct(at, "'gets'") {
		return nil
	}
	subjects, m := x.changed(s.Head.Subject), x.modifiers(s.Modifiers, `as this "`, "'gets'")
	if subjects.Type == model.Bad {
		return nil
	}
	cards, card := x.newLocal("", subjects.Type), x.newLocal("it", subjects.Type.Member())
	stmts, changes := seq(at), x.changes(s.Head.Changes, card, m.class)
	for i, c := range changes {
		if c.value.Mentions(card) && c.value.HasEffects() {
			x.errorf(c.value.Pos, "impure", "a value about 'it' is worked out again and again, so it cannot choose or act; use 'let' first")
		} else if c.value.Op != model.Const && !c.value.Mentions(card) {
			amount := x.newLocal("", c.value.Type)
			stmts.Args, changes[i].value = append(stmts.Args, let(amount, c.value)), ref(at, amount)
		}
	}
	if m.label == "" {
		m.label = describeChanges(s.Head.Changes)
	}
	outer := x.locals
	var abilities []*model.Ability
	for _, layer := range layersOf(changes) {
		a, inner := x.innerAbility(at, bc.RoleLayer)
		a.Label, a.Index, a.Body = m.label, layer, inner.inLayer(changes, layer, ref(at, cards), card)
		abilities = append(abilities, a)
	}
	stmts.Args = append(stmts.Args, x.spawn(x.lastingEffect(at, m.label, m.period, abilities...), outer))
	return seq(at, let(cards, subjects), when(anyOf(ref(at, cards)), stmts))
}

func describeChanges(changes []syntax.Change) string {
	var parts []string
	for _, c := range changes {
		if c.Keyword != nil {
			parts = append(parts, c.Keyword.String())
		} else {
			parts = append(parts, fmt.Sprintf("%s %s %s", c.Name.Text, c.Operator, c.Value))
		}
	}
	return strings.Join(parts, ", ")
}

func (x context) queue(at pos, q *syntax.Queue) *model.Node {
	if !x.mayAct(at, "'queue'") {
		return nil
	}
	outer := x.locals
	a, inner := x.innerAbility(at, bc.RoleHook)
	a.Label, a.Index = "delayed effect", -1
	inner.announced(a, x.modifiers(q.Modifiers, `# "`, "'queue'"), &q.Body, false)
	a.Owner, a.Item.Zone = a.Item, x.program.Core.Pending
	return x.spawn(a.Item, outer)
}

// captureLocals runs last, when it is known who needs self and you. Inner closures come
// first in the list, so an outer one sees what they take from further out.
func (c *checker) captureLocals() {
	for _, made := range c.closures {
		d := made.spawn.Definition
		for _, a := range d.Abilities {
			own := map[*model.Local]bool{}
			for _, part := range a.Parts() {
				part.Walk(func(n *model.Node) {
					if own[n.Local] = own[n.Local] || n.Op != model.LocalRef; n.Op == model.Recall {
						for _, local := range n.Locals {
							own[local] = true
						}
					}
					c.capture(made, a, n, own)
				})
			}
		}
		for _, local := range d.Captures {
			made.spawn.Args = append(made.spawn.Args, ref(d.Pos, local))
		}
	}
}

func (c *checker) capture(made closure, a *model.Ability, n *model.Node, own map[*model.Local]bool) {
	d := made.spawn.Definition
	outside := func(n *model.Node) bool {
		return n.Op == model.LocalRef && !own[n.Local] && (n.Local.ID <= made.outer || made.targets.has(n.Local))
	}
	if outside(n) && !slices.Contains(d.Captures, n.Local) {
		d.Captures = append(d.Captures, n.Local)
	}
	if n.Op == model.Assign && outside(n.Args[0]) && a.Item != nil {
		c.errorf(n.Pos, "assign", "a trigger gets a copy of '%s', so a change here would be lost; keep it in a variable of the card", n.Args[0].Local.Name)
	}
}
