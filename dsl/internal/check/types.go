package check

import (
	"maps"
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var builtinTypes = map[string]bc.Base{
	"int": bc.Int, "bool": bc.Bool, "player": bc.Player, "text": bc.Text, "zone": bc.Zone,
	"phase": bc.Phase, "definition": bc.Definition, "ability": bc.Ability,
}

func (c *checker) namedType(s *scope, name syntax.Name) model.Type {
	e := s.use(name.Text, nsType)
	if c.noteUse(name, e); e != nil && e.kind != nil {
		return model.Of(bc.Object, e.kind.Mask)
	} else if e != nil {
		return enumType(e.enum)
	}
	switch base, ok := builtinTypes[name.Text]; {
	case !ok:
		c.unknown(name, "type", append(s.list(nsType), slices.Collect(maps.Keys(builtinTypes))...), c.otherMeaning(s, name.Text))
		return model.Bad
	case base == bc.Zone || base == bc.Definition:
		return model.Of(base, c.kinds.card.Mask)
	default:
		return model.Scalar(base)
	}
}

func (c *checker) writtenType(s *scope, written *syntax.Type) model.Type {
	t := c.namedType(s, written.Names[0])
	for _, name := range written.Names[1:] {
		other := c.namedType(s, name)
		if t == model.Bad || other == model.Bad {
			return model.Bad
		}
		if t.Base != bc.Object || other.Base != bc.Object {
			c.errorf(name.Pos, "type", "'|' joins only kinds of card")
			return model.Bad
		}
		t.Kinds |= other.Kinds
	}
	switch {
	case t == model.Bad || written.Shape == "":
		return t
	case written.Shape == "list":
		return t.As(bc.List)
	case !formsSets(t):
		c.errorf(written.Pos, "type", "a set holds cards, players, enum values or small numbers; use a list")
		return model.Bad
	}
	return t.As(bc.Set)
}

func formsSets(t model.Type) bool {
	return t.Base == bc.Object || t.Base == bc.Player || t.Base == bc.Enum || t.Base == bc.Int
}

func (c *checker) kindNames(mask uint64) string {
	var names []string
	for _, kind := range c.program.Kinds {
		if mask&kind.Mask == kind.Mask && (kind.Parent == nil || mask&kind.Parent.Mask != kind.Parent.Mask) {
			names = append(names, kind.Name.Text)
		}
	}
	for _, kind := range c.program.Kinds {
		if len(names) == 0 && mask>>kind.ID&1 != 0 {
			names = append(names, kind.Name.Text)
		}
	}
	if len(names) == 0 {
		return "card"
	}
	return strings.Join(names, " or ")
}

// describe names a type in an author's words.
func (c *checker) describe(t model.Type) string {
	noun := map[bc.Base]string{
		bc.Int: "number", bc.Bool: "condition", bc.Player: "player", bc.Zone: "zone", bc.Phase: "phase",
		bc.Definition: "card name", bc.Ability: "ability", bc.Text: "text",
	}[t.Base]
	switch {
	case t.Loose == model.None:
		return "none"
	case t.Loose == model.Empty:
		return "an empty collection"
	case t.Base == bc.Void:
		return "something without a value"
	case t.Base == bc.Object:
		noun = c.kindNames(t.Kinds)
	case t.Base == bc.Enum:
		noun = c.program.Enums[t.Enum].Name
	}
	if t.Shape == bc.One {
		return article(noun)
	}
	return map[bc.Shape]string{bc.Set: "a set of ", bc.List: "a list of ", bc.Range: "a range of "}[t.Shape] + noun + "s"
}

// fits reports whether a value of type t can be used as a want without conversion.
func fits(t, want model.Type) bool {
	return t.Loose == model.Exact && t.Type == want.Type && (t.Kinds&^want.Kinds == 0 || t.Base == bc.Zone)
}

// convert makes n a want, or returns nil.
func (x context) convert(n *model.Node, want model.Type) *model.Node {
	switch t := n.Type; {
	case t == model.Bad || want == model.Bad:
		return invalid(n.Pos)
	case fits(t, want):
		return n
	case t.Loose == model.None && want.Base != bc.Bool && want.Base != bc.Int, t.Loose == model.Empty && want.Shape != bc.One:
		return constant(n.Pos, want, 0)
	case t.Is(bc.Zone) && want.Base == bc.Object && want.Shape != bc.One:
		return x.convert(x.contents(n), want)
	case t.Is(bc.Definition) && want.Base == bc.Object && want.Shape == bc.One:
		return x.convert(instr(bc.Only, n.Pos, model.Of(bc.Object, t.Kinds), x.named(n)), want)
	case t.Is(bc.Definition) && want.Base == bc.Object:
		return x.convert(x.named(n), want)
	case want.Shape == bc.One || want.Shape == bc.Range || !fits(t.Member(), want.Member()):
		return nil
	case t.Shape == bc.One:
		return collect(n.Pos, t.As(want.Shape), n)
	case n.Op == model.Collect && t.Shape == bc.List:
		return collect(n.Pos, t.As(want.Shape), n.Args...)
	case n.Op == model.Collect && t.Shape == bc.Range && allConstant(n.Args) && n.Args[1].Int-n.Args[0].Int <= bc.MaxSmallSet:
		var members []*model.Node
		for i := n.Args[0].Int; i <= n.Args[1].Int; i++ {
			members = append(members, constant(n.Pos, model.Int, i))
		}
		return collect(n.Pos, t.As(want.Shape), members...)
	}
	member := x.newLocal("it", n.Type.Member())
	return x.gather(n, member, ref(n.Pos, member), want.Shape)
}

// coerce is convert, with an error.
func (x context) coerce(n *model.Node, want model.Type) *model.Node {
	if converted := x.convert(n, want); converted != nil {
		return converted
	}
	hint := ""
	switch t := n.Type; {
	case t.Shape != bc.One && want.Shape == bc.One && t.Base == want.Base, t.Is(bc.Zone) && want.Is(bc.Object):
		hint = "; say which: 'each', 'a' or 'target'"
	case want == model.Bool && (t.Shape != bc.One || t.Is(bc.Zone)):
		hint = "; to test that there is one, write any(...)"
	case t.Is(bc.Player) && want.Base == bc.Object:
		hint = "; name one of the player's cards"
	case t.Base == bc.Object && want.Base == bc.Object && t.Kinds&want.Kinds != 0:
		hint = narrowingHint
	}
	if want.Shape == bc.Set && n.Type.Shape == bc.Set && want.Base == n.Type.Base {
		return x.fail(n.Pos, "type", "this needs %s, but these can be %s%s", x.describe(want.Member()), x.describe(n.Type.Member()), hint)
	}
	return x.fail(n.Pos, "type", "this needs %s, but it is %s%s", x.describe(want), x.describe(n.Type), hint)
}

// common is the type that holds both, if there is one.
func common(a, b model.Type) (model.Type, bool) {
	switch {
	case a == model.Bad || b == model.Bad:
		return model.Bad, true
	case a.Loose != model.Exact:
		return b, true
	case b.Loose != model.Exact:
		return a, true
	case a.Member().Type == b.Member().Type:
		a.Kinds |= b.Kinds
		if a.Shape == bc.One {
			a.Shape = b.Shape
		}
		return a, true
	case (a.Wide() || b.Wide()) && a.Kinds != 0 && b.Kinds != 0:
		return model.Of(bc.Object, a.Kinds|b.Kinds).As(bc.Set), true
	}
	return a, false
}

// unify converts two values to one type.
func (x context) unify(a, b *model.Node, at pos) (*model.Node, *model.Node) {
	t, ok := common(a.Type, b.Type)
	if !ok {
		bad := x.fail(at, "type", "these do not go together: one is %s, and the other %s", x.describe(a.Type), x.describe(b.Type))
		return bad, bad
	}
	if t.Loose == model.None || t.Loose == model.Empty {
		return a, b
	}
	return retype(x.coerce(a, t), t), retype(x.coerce(b, t), t)
}

// collection reads n as something with members: a zone is its cards, and a card name the
// cards of that name.
func (x context) collection(n *model.Node) *model.Node {
	switch t := n.Type; {
	case t == model.Bad, t.Shape != bc.One:
		return n
	case t.Is(bc.Zone):
		return x.contents(n)
	case t.Is(bc.Definition):
		return x.named(n)
	case t.Is(bc.Object), t.Is(bc.Player), t.Is(bc.Enum):
		return collect(n.Pos, t.As(bc.Set), n)
	}
	return x.fail(n.Pos, "type", "this needs a zone, a selection or a list, but it is %s", x.describe(n.Type))
}

// named is the cards of a definition.
func (x context) named(definition *model.Node) *model.Node {
	at := definition.Pos
	card := x.newLocal("it", model.Of(bc.Object, definition.Type.Kinds))
	return filter(x.everything(at, card.Type.Kinds), card, isNamed(ref(at, card), definition))
}

func isNamed(card, definition *model.Node) *model.Node {
	return compare(model.Eq, instr(bc.DefinitionOf, card.Pos, definition.Type, card), definition)
}

func (x context) everything(at pos, kinds uint64) *model.Node {
	return node(model.All, at, model.Of(bc.Object, kinds).As(bc.Set))
}

const narrowingHint = "; select or test the kind first, with 'in' or 'is', or declare its zone with 'of KIND'"
