package types

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// adjective is what a word says of a value of some type. If the word is an adjective of other
// values only, that is an error: it is found, and nil.
func (x context) adjective(word *syntax.Expr, t typed.Type) (adjective *typed.Adjective, found bool) {
	completer{x}.adjectives(word, t)
	spaces := []resolve.Space{resolve.Values, resolve.Stats, resolve.EnumValues}
	switch {
	case word.Kind == syntax.TagLit:
		spaces = []resolve.Space{resolve.Tags}
	case t.Is(bc.Player):
		spaces[1] = resolve.PlayerStats
	}
	for e := range x.scope.Meanings(word.Text, spaces...) {
		adjective, found = x.asAdjective(x.of(e), word.Pos, t)
		if !found {
			continue
		}
		e.Used = true
		if e.Space != resolve.EnumValues {
			x.index.NoteEntry(nameIn(word), e)
		} else if adjective != nil {
			x.index.Note(nameIn(word), adjective.Value.Pos, "")
		}
		break
	}
	return adjective, found
}

func (x context) asAdjective(o *object, at pos, t typed.Type) (_ *typed.Adjective, found bool) {
	a, isCard := &typed.Adjective{Site: typed.At(at), Field: o.field}, t.Is(bc.Object) || t.Is(bc.Definition)
	isFlag := o.field != nil && o.field.Type == typed.BoolType
	ok := true
	switch {
	case o.Space == resolve.Tags && t.Is(bc.Ability):
	case o.Space == resolve.Tags && !isCard:
		x.errorf(at, "type", "only cards and abilities have tags, but this is %s", x.describe(t))
		ok = false
	case o.fn != nil && len(o.fn.Params) == 1:
		ok = x.defAsAdjective(a, o, t)
	case isFlag && t.Is(bc.Definition) && o.field.Holder == typed.OfObject && !o.field.Printed():
		x.errorf(at, "no-stat", "a card name has only printed stats, but '%s' is a variable", o.Name)
		ok = false
	case isFlag && (o.field.Holder == typed.OfObject && isCard && t.Kinds != "" || o.field.Holder == typed.OfPlayer):
		ok = x.describes(a, o, o.field.Kinds, t)
	case o.Space == resolve.EnumValues && isCard:
		ok = x.valueAsAdjective(a, o, t) && x.describes(a, o, a.Field.Kinds, t)
	default:
		return nil, false
	}
	if !ok {
		return nil, true
	}
	return a, true
}

// describes limits an adjective to those of a value's kinds that it makes sense for, if there are any.
func (x context) describes(a *typed.Adjective, o *object, kinds bc.Bits, t typed.Type) bool {
	// A stat that is not printed on a card is false or none, so a name needs no limit.
	if t.Kinds.Within(kinds) || t.Base == bc.Definition && t.Kinds.Meets(kinds) {
		return true
	}
	if t.Base != bc.Object || x.overlap(t.Kinds, kinds) == "" {
		x.errorf(a.Pos(), "type", "'%s' describes %s, but this is %s", o.Name, x.aKind(kinds), x.describe(t))
		return false
	}
	a.Only = kinds
	return true
}

func (x context) defAsAdjective(a *typed.Adjective, def *object, t typed.Type) bool {
	at, param := a.Pos(), def.fn.Params[0].Type
	if param != typed.BadType && !param.Like(t) {
		x.errorf(at, "type", "'%s' describes %s, but this is %s", def.Name, x.describe(param), x.describe(t))
		return false
	}
	if t.Base != bc.Zone && !x.describes(a, def, param.Kinds, t) {
		return false
	}
	a.Def, a.Implicit = def.fn, x.implicit
	subject := ref(at, newLocal("", param))
	return !isBad(x.coerce(x.apply(def, at, []typed.Expr{subject}), typed.BoolType))
}

// valueAsAdjective finds the stat that `red card` is about.
func (x context) valueAsAdjective(a *typed.Adjective, o *object, t typed.Type) bool {
	for _, f := range x.program.Fields {
		i := slices.IndexFunc(o.values, func(v *typed.EnumValue) bool { return v.Enum == f.Type.Enum })
		if i < 0 || !f.Printed() || !f.Kinds.Meets(t.Kinds) || f.Type.Shape == bc.List {
			continue
		}
		if a.Field != nil {
			const message = "'%s' could be about %s or %s; name the stat, after 'where'"
			x.errorf(a.Pos(), "ambiguous", message, o.Name, a.Field.Name.Text, f.Name.Text)
			return false
		}
		a.Field, a.Value = f, o.values[i]
	}
	if a.Field == nil {
		x.errorf(a.Pos(), "type", "%s has no printed stat that can be '%s'", x.describe(t), o.Name)
	}
	return a.Field != nil
}

func (x context) unknownAdjective(word *syntax.Expr) {
	if word.Kind == syntax.TagLit {
		x.lookup(x.scope, nameIn(word), resolve.Tags)
		return
	}
	candidates := x.scope.Candidates(resolve.Stats, resolve.PlayerStats, resolve.Values, resolve.EnumValues)
	hint := "a word before a kind is a def with one parameter, a yes-or-no stat, a keyword or an enum value"
	if x.scope.Find(word.Text, resolve.Verbs) != nil {
		hint = "it is a verb: " + verbAsValue(word.Text)
	}
	x.names.Unknown(nameIn(word), "adjective", append(candidates, "target", "each"), hint)
}
