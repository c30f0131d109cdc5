package types

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// ownChange is a `gets` among the members of a card, a kind, a keyword or the game.
func (x context) ownChange(o owner, at pos, s *syntax.Simple) {
	m := x.modifiers(s.Modifiers, `as "`, "a card's own 'gets'")
	a, inner := x.ownAbility(o, at, bc.RoleLayer)
	a.Gets = inner.purely("a continuous effect").gets(at, s, m)
	if a.Gets != nil {
		a.Label = a.Gets.Label
	}
}

// lastingChange is a `gets` as a statement.
func (x context) lastingChange(at pos, s *syntax.Simple) typed.Node {
	if !x.mayAct(at, "'gets'") {
		return refused(at)
	}
	gets := x.gets(at, s, x.modifiers(s.Modifiers, `as this "`, "'gets'"))
	if gets == nil {
		return refused(at)
	}
	x.labels.abilities[gets.Label] = true
	isIt := func(n typed.Node) bool { return localIn(n) == gets.Card }
	for _, change := range gets.Changes {
		for _, value := range change.Values {
			if runs(value, isIt) && runs(value, acts) {
				const message = "a value about 'it' is worked out again and again, so it cannot choose or act; use 'let' first"
				x.errorf(value.Pos(), "impure", message)
			}
		}
	}
	return gets
}

// gets is nil after an error in its cards.
func (x context) gets(at pos, s *syntax.Simple, m modifiers) *typed.Gets {
	subject := s.Head.Subject
	if x.isSelector(subject) {
		x.errorf(subject.Pos, "quantifier", sayWhich)
		return nil
	}
	cards := x.value(unquantified(subject), objects(x.core.Card.Mask))
	if isBad(cards) {
		return nil
	}
	gets := &typed.Gets{
		Site: typed.At(at), Cards: cards, Each: unquantified(subject) != subject, Card: newLocal("it", cards.Type().Member()),
		Label: cmp.Or(m.label, describeChanges(s.Head.Changes)), Rules: x.entry.RuleNumbers(),
		Period: m.period, Implicit: x.implicit,
	}
	x = x.bind(gets.Card)
	for _, written := range s.Head.Changes {
		if change, ok := x.change(written, gets.Card.Type.Kinds); ok {
			change.Layer = x.layerOf(change, m.class)
			gets.Changes = append(gets.Changes, change)
		}
	}
	return gets
}

// change checks one part of `gets`, for cards of some kinds.
func (x context) change(w syntax.Change, kinds bc.Bits) (c typed.Change, ok bool) {
	c.Site, c.Assigns = typed.At(w.Name.Pos), w.Keyword == nil
	if w.Name.Text == "controller" && w.Operator == "=" {
		c.Values = []typed.Expr{x.value(w.Value, typed.PlayerType)}
		return c, true
	}
	c.Field = x.printedStat(w.Name, kinds)
	if c.Field == nil {
		return c, false
	}
	changed, operator := []*typed.Field{c.Field}, cmp.Or(w.Operator, "=")
	if c.Assigns {
		c.Values, ok = []typed.Expr{x.value(w.Value, c.Field.Type)}, true
	} else {
		c.Setting, ok = x.setting(c.Field, w.Keyword, context.value)
		changed = append(changed, c.Field.Params...)
	}
	if c.Field.Type.Shape == bc.Set {
		c.Op = setOps[operator[:1]]
	} else {
		c.Op = arithmeticOps[operator[:1]]
	}
	for _, field := range changed {
		if ok && !canChange(field.Type, operator) {
			const message = "'%s' is %s, which 'gets' cannot change with '%s'"
			x.errorf(w.Name.Pos, "type", message, w.Name.Text, x.describe(field.Type), operator)
		}
	}
	return c, ok
}

func canChange(t typed.Type, operator string) bool {
	switch {
	case t.Shape == bc.List:
		return false
	case t.Shape == bc.Set:
		return operator != "*="
	}
	return operator == "=" || t == typed.IntType || t == typed.BadType
}

// usualLayers are the names that layerOf looks for.
var usualLayers = []string{"control", "abilities", "setting", "adjusting"}

// layerOf is the layer that is named, or else the usual one for such a change. If the ruleset
// has no layer of that name, what sets a stat goes first and what adjusts it last.
func (g *game) layerOf(c typed.Change, class *syntax.Name) int {
	var layers []string
	for _, layer := range g.program.Layers {
		layers = append(layers, layer.Name)
	}
	if class != nil {
		g.index.NoteWord(*class, resolve.Word{Sort: resolve.SortLayer})
		layer := slices.Index(layers, class.Text)
		if layer < 0 {
			g.names.Unknown(*class, resolve.SortLayer, layers, "")
		}
		return max(layer, 0)
	}
	usual, fallback := "setting", max(slices.Index(layers, "setting"), 0)
	switch {
	case c.Op != typed.Becomes:
		usual, fallback = "adjusting", len(layers)-1
	case c.Field == nil:
		usual = "control"
	case c.Field.Sort == typed.Keyword || c.Field == g.core.Blank:
		usual = "abilities"
	}
	if layer := slices.Index(layers, usual); layer >= 0 {
		return layer
	}
	return fallback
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
