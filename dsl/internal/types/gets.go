package types

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// ownChange is a `gets` among the members of a card, a kind, a keyword or the game.
func (x context) ownChange(o owner, at pos, s *syntax.Simple) {
	m := x.modifiers(s.Modifiers, `as while "`, "a card's own 'gets'")
	a, inner := x.ownAbility(o.guardedBy(s.Modifiers), at, bc.RoleLayer)
	a.Gets = inner.purely("a continuous effect").gets(at, s, m, false)
	if a.Gets != nil {
		a.Label = a.Gets.Label
	}
}

// lastingChange is a `gets` as a statement.
func (x context) lastingChange(at pos, s *syntax.Simple) typed.Node {
	if !x.mayAct(at, "'gets'") {
		return refused(at)
	}
	gets := x.gets(at, s, x.modifiers(s.Modifiers, `as this until while "`, "'gets'"), true)
	if gets == nil {
		return refused(at)
	}
	gets.Ends, x.labels.abilities[gets.Label] = x.ends(s.Modifiers), true
	isIt := func(n typed.Node) bool { return localIn(n) == gets.Card }
	for _, change := range gets.Changes {
		for _, value := range change.Values {
			if change.Copy && runs(value, isIt) {
				const message = "what is copied is fixed when the effect is made, so it cannot be about 'it'; use 'for'"
				x.errorf(value.Pos(), "type", message)
			} else if runs(value, isIt) && runs(value, acts) {
				const message = "a value about 'it' is worked out again and again, so it cannot choose or act; use 'let' first"
				x.errorf(value.Pos(), "impure", message)
			}
		}
	}
	return gets
}

// gets is nil after an error in its cards.
func (x context) gets(at pos, s *syntax.Simple, m modifiers, lasting bool) *typed.Gets {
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
		Rules:  x.entry.RuleNumbers(),
		Period: m.period, Implicit: x.implicit,
	}
	if m.class != nil {
		gets.Layer = m.class.Text
	}
	add := func(change typed.Change) {
		change.Layer = x.layerOf(change, m.class, lasting)
		gets.Changes = append(gets.Changes, change)
	}
	inner, kinds := x.bind(gets.Card), []bc.Bits{gets.Card.Type.Kinds}
	for _, written := range s.Head.Changes {
		if o := x.kindGiven(written); o != nil && written.Operator == "" {
			kinds = append(kinds, o.kind.Mask)
		}
	}
	var parts []string
	for _, written := range s.Head.Changes {
		change, ok := inner.change(written, kinds)
		parts = append(parts, x.changeLabel(written, change))
		if ok && change.Copy && !lasting {
			x.errorf(change.Pos(), "ability", "a copy is made by a statement; put this inside an ability, "+
				"and give it an end with 'while' or 'until'")
		} else if ok {
			add(change)
		}
	}
	if s.Granted != nil {
		change := x.grant(s.Granted, kinds[len(kinds)-1])
		parts = append(parts, change.Field.Name.Text)
		add(change)
	}
	gets.Label = cmp.Or(m.label, x.listText(at, parts))
	return gets
}

// kindGiven is the kind that a part of `gets` names, or nil. A stat or keyword of that name comes first.
func (x context) kindGiven(w syntax.Change) *object {
	if o := x.find(w.Name.Text, resolve.Stats, resolve.Types); o != nil && o.kind != nil {
		return o
	}
	return nil
}

// grant checks a block of abilities as a keyword without a name. They have the names of this place,
// and a self and a you of their own.
func (x context) grant(written *syntax.Granted, kinds bc.Bits) typed.Change {
	at := written.Pos
	keyword := &typed.Field{
		Pos: at, Sort: typed.Keyword, Holder: typed.OfObject, Hidden: true, Type: typed.BoolType, Kinds: kinds, InPlace: true,
	}
	if self := x.implicit.Self; self != nil {
		x = x.with(binding{name: "granter", value: self})
	}
	x.targets, x.copied = nil, x.locals
	x.memberList(&written.Members, owner{granted: keyword, kinds: kinds, abilities: &keyword.Abilities})
	if len(written.Members.List) == 0 {
		x.errorf(at, "member", "this gives nothing; put an ability in the block")
	}
	var labels []string
	for _, a := range keyword.Abilities {
		labels = append(labels, x.madeText(at, "'"+a.Label+"'", bc.Message("'{name}'"), bc.TermOf(bc.OfText, a.Label)))
	}
	keyword.Name.Text = x.listText(at, labels)
	return typed.Change{Setting: typed.Setting{Site: typed.At(at), Field: keyword}}
}

// copying checks `gets copy of CARD`, or of a card's name.
func (x context) copying(w syntax.Change) (c typed.Change, ok bool) {
	c.Site, c.Copy = typed.At(w.Name.Pos), true
	name := typed.Of(bc.Definition, x.core.Card.Mask)
	original := x.expr(w.Keyword.Args[0].Value, typed.VoidType)
	if !original.Type().Is(bc.Definition) {
		original = x.coerce(original, anObject(name.Kinds))
		original = &typed.Property{Head: typed.Typed(original.Pos(), name), Name: typed.DefinitionOf, Of: original}
	}
	c.Values = []typed.Expr{original}
	return c, true
}

// change checks one part of `gets`, for cards of the first kinds that gain the others.
func (x context) change(w syntax.Change, kinds []bc.Bits) (c typed.Change, ok bool) {
	if k := w.Keyword; k != nil && w.Name.Text == "copy" && len(k.Args) == 1 && k.Args[0].Preposition.Text == "of" {
		return x.copying(w)
	}
	if o := x.kindGiven(w); o != nil {
		return x.kindChange(w, o, kinds[0])
	}
	c.Site, c.Assigns = typed.At(w.Name.Pos), w.Keyword == nil
	if w.Name.Text == "controller" && w.Operator == "=" {
		c.Values = []typed.Expr{x.value(w.Value, typed.PlayerType)}
		return c, true
	}
	holder := 0
	if o := x.find(w.Name.Text, resolve.Stats); o != nil {
		holder = max(0, slices.IndexFunc(kinds, func(k bc.Bits) bool { return k.Within(o.field.Kinds) }))
	}
	c.Field = x.printedStat(w.Name, kinds[holder])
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
var usualLayers = []string{"control", "kinds", "abilities", "setting", "adjusting"}

// layerOf is the layer that is named, or else the usual one for such a change. If the ruleset
// has no layer of that name, what sets a stat goes first and what adjusts it last.
// Where bonuses are attached, they go first, and what stands on a card last.
func (g *game) layerOf(c typed.Change, class *syntax.Name, lasting bool) int {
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
	switch attached, _ := truthOf(g.policy("attached_bonuses").Value); {
	case attached && lasting:
		return 0
	case attached:
		return len(layers) - 1
	case c.Kind != nil:
		usual, fallback = "kinds", 0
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

// policy is a constant of the prelude that a ruleset may override.
func (g *game) policy(name string) *typed.Constant {
	o := g.of(g.names.Prelude.Find(name, resolve.Values))
	return g.contextOf(o.Entry).constantOf(o)
}
