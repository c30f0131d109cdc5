package check

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// A selector is a chain of pure filters, so the compiler can turn it into set algebra, or
// into a test of one card.

// noun is the objects of a kind: those in play, unless the context says otherwise.
func (x context) noun(at pos, kind *model.Kind) *model.Node {
	each := x.newLocal("it", model.Of(bc.Object, kind.Mask))
	from := x.everything(at, x.kinds.object.Mask)
	if !x.anywhere && x.playZones != 0 && kind.Mask&^x.kinds.card.Mask == 0 {
		from.Op = model.InPlay
	}
	return filter(from, each, isKind(ref(at, each), kind.Mask))
}

func isKind(object *model.Node, kinds uint64) *model.Node {
	return &model.Node{Op: model.IsKind, Pos: object.Pos, Type: model.Bool, Args: []*model.Node{object}, Int: int64(kinds)}
}

// qualified checks `adjective noun`.
func (x context) qualified(e *syntax.Expr) *model.Node {
	word, noun := e.Args[0], e.Args[1]
	x.suggestNouns(word, noun)
	var from *model.Node
	if kind := x.scope.find(noun.Text, nsType); noun.Kind == syntax.Ident && x.local(noun.Text) == nil && kind != nil && kind.kind != nil {
		x.noteUse(nameIn(noun), kind)
		from, kind.used = x.noun(noun.Pos, kind.kind), true
	} else if from = x.expr(noun, model.Void); from.Op == model.Family && word.Text == "your" {
		return x.fail(e.Pos, "type", "write you.%s for your %s", noun.Text, noun.Text)
	}
	if from = x.collection(from); from.Type == model.Bad {
		return from
	}
	each := x.newLocal("it", from.Type.Member())
	test := x.adjective(word, ref(word.Pos, each))
	if test == nil {
		x.unknownAdjective(word)
		return invalid(e.Pos)
	}
	return startingAt(x.narrowFilter(from, each, test), e.Pos)
}

// narrowFilter is a filter whose members have the kind that its test shows them to have.
func (x context) narrowFilter(from *model.Node, each *model.Local, test *model.Node) *model.Node {
	if test.Type == model.Bad {
		return test
	}
	result := filter(from, each, test)
	result.Type.Kinds = x.with("it", ref(from.Pos, each)).narrowed(test).local("it").value.Type.Kinds
	return result
}

func (x context) unknownAdjective(word *syntax.Expr) {
	if word.Kind == syntax.TagLit {
		x.resolve(x.scope, nameIn(word), nsTag)
		return
	}
	candidates := append(x.scope.list(nsStat, nsPlayerStat, nsValue, nsEnumValue), "target", "each")
	hint := "a word before a kind is a def with one parameter, a yes-or-no stat, a keyword or an enum value"
	if x.scope.find(word.Text, nsVerb) != nil {
		hint = "it is a verb: write 'do " + word.Text + " ...' for its result, or 'can " + word.Text + " ...' to test it"
	}
	x.unknown(nameIn(word), "adjective", candidates, hint)
}

// adjective is the test that a word stands for, or nil if the word is no adjective.
func (x context) adjective(word *syntax.Expr, subject *model.Node) *model.Node {
	x.suggestAdjectives(word, subject.Type)
	t, spaces := subject.Type, []namespace{nsValue, nsStat, nsEnumValue}
	switch {
	case word.Kind == syntax.TagLit:
		spaces = []namespace{nsTag}
	case t.Is(bc.Player):
		spaces[1] = nsPlayerStat
	}
	for s := x.scope; s != nil; s = s.parent {
		for _, space := range spaces {
			found := s.names[key{space, word.Text}]
			if found == nil || found.removed {
				continue
			}
			if test := x.adjectiveOf(found, word.Pos, subject); test != nil {
				found.used = true
				x.noteAdjective(nameIn(word), found, t)
				return test
			}
		}
	}
	return nil
}

func (x context) adjectiveOf(found *entry, at pos, subject *model.Node) *model.Node {
	t := subject.Type
	// about applies a test to those of the subject's kinds that it makes sense for.
	about := func(kinds uint64, test func(*model.Node) *model.Node) *model.Node {
		if t.Kinds&^kinds == 0 {
			return test(subject)
		}
		if t.Kinds&kinds == 0 || t.Base != bc.Object {
			return x.fail(at, "type", "'%s' describes %s, but this is %s", found.name, article(x.kindNames(kinds)), x.describe(t))
		}
		return and(isKind(subject, kinds), test(retype(subject, model.Of(t.Base, t.Kinds&kinds))))
	}
	switch field := found.field; {
	case found.space == nsTag && t.Is(bc.Ability):
		return get(at, field, instr(bc.AbilityItem, at, model.Of(bc.Definition, x.kinds.item.Mask), subject))
	case found.space == nsTag && !t.Is(bc.Object) && !t.Is(bc.Definition):
		return x.fail(at, "type", "only cards and abilities have tags, but this is %s", x.describe(t))
	case found.fn != nil && len(found.fn.Params) == 1:
		param := found.fn.Params[0].Type
		if param.Type != t.Type && param != model.Bad {
			return x.fail(at, "type", "'%s' describes %s, but this is %s", found.name, x.describe(param), x.describe(t))
		}
		return about(param.Kinds|t.Kinds*uint64(truth(t.Base == bc.Zone)), func(s *model.Node) *model.Node {
			return x.coerce(x.apply(found, at, []*model.Node{s}), model.Bool)
		})
	case field != nil && field.Type == model.Bool && field.Holder != model.OfGame && (t.Kinds != 0 && t.Base != bc.Zone || field.Holder == model.OfPlayer):
		return about(field.Kinds, func(s *model.Node) *model.Node { return get(at, field, s) })
	case found.space == nsEnumValue && (t.Is(bc.Object) || t.Is(bc.Definition)):
		field, value := x.statWithValue(found, t, at)
		if field == nil {
			return value
		}
		return about(field.Kinds, func(s *model.Node) *model.Node {
			if field.Type.Shape == bc.One {
				return compare(model.Eq, get(at, field, s), value)
			}
			return member(value, get(at, field, s))
		})
	}
	return nil
}

// statWithValue finds the stat that `red card` is about.
func (x context) statWithValue(found *entry, t model.Type, at pos) (field *model.Field, value *model.Node) {
	for _, f := range x.program.Fields {
		i := slices.IndexFunc(found.values, func(v *model.Node) bool { return v.Type == f.Type.Member() })
		if i < 0 || f.Holder != model.OfObject || f.Kinds&t.Kinds == 0 || f.Type.Shape == bc.List || !f.Printed {
			continue
		}
		if field != nil {
			return nil, x.fail(at, "ambiguous", "'%s' could be about %s or %s; name the stat, after 'where'", found.name, field.Name.Text, f.Name.Text)
		}
		field, value = f, found.values[i]
	}
	if field == nil {
		return nil, x.fail(at, "type", "%s has no printed stat that can be '%s'", x.describe(t), found.name)
	}
	return field, value
}

// membersCalled checks a collection in which a closing `where` calls the member by a name.
// `it` works there too, unless an outer `where` has taken it.
func (x context) membersCalled(name syntax.Name, e *syntax.Expr, hint model.Type) *model.Node {
	if e.Kind != syntax.Binary || e.Text != "where" {
		return x.members(e, hint)
	}
	from := x.membersCalled(name, e.Args[0], hint)
	each := x.namedLocal(name, from.Type.Member())
	x.anywhere, x.anyonesZone = false, false
	inner := x.bind(each)
	if x.local("it") == nil {
		inner = inner.with("it", ref(e.Pos, each))
	}
	if test := inner.test(e.Args[1]); from.Type != model.Bad {
		return x.narrowFilter(from, each, test)
	}
	return from
}

// in tests one value, or narrows a selection to a zone.
func (x context) in(e *syntax.Expr, wanted model.Type) *model.Node {
	everywhere := x
	everywhere.anywhere = true
	left := everywhere.expr(e.Args[0], model.Void)
	hint := left.Type.Member()
	if left.Type.Kinds != 0 && left.Type.Base != bc.Zone {
		hint = model.Of(bc.Zone, 0)
	}
	x.anyonesZone = true
	right := x.members(e.Args[1], hint)
	if left.Type.Is(bc.Definition) && right.Type.Base == bc.Object {
		left = x.named(left)
	}
	switch {
	case anyInvalid(left, right):
		return invalid(e.Pos)
	case wanted == model.Bool && e.Args[0].Kind == syntax.TextLit && right.Type.Wide():
		// As a condition, `"Name" in zone` asks whether there is such a card.
		if e.Text == "in" {
			return anyOf(combine(model.Intersect, left, right))
		}
		return not(anyOf(combine(model.Intersect, left, right)))
	case left.Type.Member().Type != right.Type.Member().Type:
		return x.fail(e.OpPos, "type", "%s cannot be in %s", x.describe(left.Type), x.describe(right.Type))
	case left.Type.Shape == bc.One && e.Text == "in":
		return member(left, right)
	case left.Type.Shape == bc.One:
		return not(member(left, right))
	case !formsSets(left.Type):
		return x.fail(e.OpPos, "type", "this needs one value before 'in', but it is %s", x.describe(left.Type))
	}
	op := model.Intersect
	if e.Text != "in" {
		op = model.Except
	}
	return combine(op, x.coerce(left, left.Type.As(bc.Set)), x.coerce(right, right.Type.As(bc.Set)))
}

// is tests a value against an adjective, a card name or a selector.
func (x context) is(subject *model.Node, e *syntax.Expr) *model.Node {
	if subject.Type == model.Bad {
		return subject
	}
	if subject.Type.Shape != bc.One {
		return x.fail(subject.Pos, "type", "'is' tests one card or player, but this is %s", x.describe(subject.Type))
	}
	word := e.Kind == syntax.Ident && x.local(e.Text) == nil
	if kind := x.scope.find(e.Text, nsType); word && kind != nil && kind.kind != nil && subject.Type.Is(bc.Object) {
		kind.used = true
		x.noteUse(nameIn(e), kind)
		return isKind(subject, kind.kind.Mask)
	}
	if word || e.Kind == syntax.TagLit {
		once := x.newLocal("", subject.Type)
		if subject.Op == model.LocalRef {
			once = subject.Local
		}
		value := retype(ref(subject.Pos, once), subject.Type)
		if test := x.adjective(e, value); test != nil {
			if !subject.Type.Is(bc.Int) && subject.Type != model.Bool {
				test = and(isSome(value), test) // none is nothing
			}
			if subject.Op == model.LocalRef {
				return test
			}
			return yielding(subject.Pos, let(once, subject), test)
		}
		if e.Kind == syntax.TagLit || x.scope.find(e.Text, nsValue, nsEnumValue, nsZone) == nil {
			x.unknownAdjective(e)
			return invalid(e.Pos)
		}
	}
	return x.matches(subject, e)
}

// matches tests a value against one value or many, in whatever zone it is.
func (x context) matches(subject *model.Node, e *syntax.Expr) *model.Node {
	if e.Kind == syntax.Quantified && e.Text == "a" {
		e = e.Choice.Options
	}
	x.anywhere, x.anyonesZone = true, true
	value := x.purely("a pattern").expr(e, subject.Type)
	if value.Type.Is(bc.Zone) && subject.Type.Base == bc.Object {
		value = x.contents(value)
	}
	switch s, v := subject.Type, value.Type; {
	case anyInvalid(subject, value):
		return invalid(e.Pos)
	case s.Is(bc.Zone) && value.Op == model.Everywhere:
		return instrK(bc.ZoneIs, int64(value.Zone.ID), e.Pos, model.Bool, subject)
	case s.Base == bc.Object && v.Kinds != 0 && s.Kinds&v.Kinds == 0:
		return x.fail(e.Pos, "type", "this can never match: it is %s, but there is always %s here", article(x.kindNames(v.Kinds)), x.describe(s.Member()))
	case s.Shape == bc.One && v.Shape == bc.One:
		return x.equal(subject, value, e.Pos)
	case s.Member().Type != v.Member().Type:
		return x.fail(e.Pos, "type", "this needs %s, but it is %s", x.describe(s.Member()), x.describe(v))
	case s.Shape == bc.One:
		return member(subject, value)
	case v.Shape == bc.One:
		return member(value, subject)
	}
	each := x.newLocal("", subject.Type.Member())
	return anyOf(filter(subject, each, member(ref(e.Pos, each), value)))
}
