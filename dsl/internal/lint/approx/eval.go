package approx

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (j *Judge) eval(e typed.Expr) Value {
	if j.steps++; j.steps > budget {
		return Any(e.Type())
	}
	if v, ok := j.known(e); ok {
		return v
	}
	switch e := e.(type) {
	case *typed.Const:
		return constant(e.Type(), e.Value)
	case *typed.LocalRef:
		return j.local(e.Local, e.Type())
	case *typed.KeywordArg:
		return j.field(e.Param, j.local(e.Self, e.Self.Type))
	case *typed.Get:
		if e.Field.Holder != typed.OfObject {
			return j.world.ofAnyone(e.Field)
		}
		return j.field(e.Field, j.eval(e.Of))
	case *typed.Property:
		if e.Name == typed.DefinitionOf {
			return j.eval(e.Of).Anywhere(e.Of.Type())
		}
	case *typed.AbilityOf:
		if !e.All {
			return j.abilityOf(e)
		}
	case *typed.Item:
		list, index := j.eval(e.List), j.eval(e.Index)
		if list.items != nil && index.Lo == index.Hi && index.Lo >= 1 && index.Lo <= list.Hi {
			return constant(e.Type(), (*list.items)[index.Lo-1])
		}
	case *typed.IsKind:
		v, kinds := j.eval(e.X), SetOf(e.Kind.Mask)
		isSure := v.Lo > 0 && v.Kinds.Within(kinds) && !j.world.game.Changing.Has(e.Kind.ID)
		return truth(isSure, !v.Kinds.Meets(j.world.printedAs(e.Kind.Mask)))
	case *typed.Is:
		return j.is(e)
	case *typed.IsZone:
		return truth(false, !j.eval(e.X).Bits.Has(e.Zone.ID))
	case *typed.Not:
		return j.eval(e.X).not()
	case *typed.Negative:
		return arithmetic(typed.Sub, no, j.eval(e.X))
	case *typed.Binary:
		return j.binary(e)
	case *typed.Conditional:
		return j.branch(e.Test, e.Then, e.Else)
	case *typed.Call:
		return j.call(e)
	case *typed.Builtin:
		return j.builtin(e)
	case *typed.Can:
		return j.can(&e.Phrase)
	case *typed.Do, *typed.Original, *typed.May:
		return j.effect(e)
	default:
		return j.collection(e)
	}
	return Any(e.Type())
}

func (j *Judge) local(local *typed.Local, t typed.Type) Value {
	if b := j.find(local); b != nil {
		return b.value
	}
	return Any(t)
}

// size evaluates a collection of which it does not matter whether it holds the subject.
func (j *Judge) size(e typed.Expr) Value {
	subject := j.subject
	j.subject = nil
	v := j.eval(e)
	j.subject = subject
	return v
}

func (j *Judge) field(field *typed.Field, holder Value) Value {
	switch {
	case field.Holder != typed.OfObject:
	case holder.Card != nil && holder.Card.Kind != nil:
		return j.world.ofCard(field, holder.Card)
	case j.scope == TheseCards:
		return j.world.ofKinds(field, holder.Kinds)
	case field.Printed():
		return Any(field.Type)
	}
	return j.world.ofAnyone(field)
}

func (j *Judge) abilityOf(e *typed.AbilityOf) Value {
	holder := j.eval(e.Of)
	if holder.Card == nil || holder.Card.Kind == nil {
		return Any(e.Type())
	}
	if !slices.ContainsFunc(j.world.Hooks(holder.Card), func(a *typed.Ability) bool { return a.Hook == e.Hook }) {
		return no
	}
	holder.hook = e.Hook
	return holder.some()
}

func (j *Judge) is(e *typed.Is) Value {
	subject := j.eval(e.X)
	v := j.describes(e.Adjective, subject)
	if len(j.facts) > 0 && e.Adjective.Field != nil {
		if known, ok := j.known(fieldOf(e)); ok {
			v = has(e.Adjective, known)
		}
	}
	if isNumber(e.X.Type()) {
		return v
	}
	return truth(v.True() && subject.Lo > 0 && e.Adjective.Only == "", v.False() || subject.False())
}

// fieldOf is the read that `x is adjective` makes.
func fieldOf(e *typed.Is) *typed.Get {
	return &typed.Get{Head: typed.Typed(e.Pos(), e.Adjective.Field.Type), Field: e.Adjective.Field, Of: e.X}
}

// describes is whether an adjective is true of one value.
func (j *Judge) describes(a *typed.Adjective, subject Value) Value {
	if a.Only != "" {
		if subject = subject.among(Value{Hi: 1, Bits: All, Kinds: j.world.printedAs(a.Only)}); subject.False() {
			return no
		}
	}
	switch {
	case a.Def != nil:
		return j.apply(a.Def, []Value{subject}, a.Implicit, typed.BoolType)
	case a.Field.Sort == typed.Tag && subject.hook != nil:
		return unsure // it is the ability's, not its card's
	}
	return has(a, j.field(a.Field, subject))
}

// has is whether the value of an adjective's field makes it true.
func has(a *typed.Adjective, field Value) Value {
	if a.Value == nil {
		return field
	}
	wanted := Only(a.Value.Number)
	return truth(field.Lo > 0 && field.Bits == wanted, field.False() || !field.Bits.Meets(wanted))
}

func (j *Judge) binary(e *typed.Binary) Value {
	switch e.Op {
	case typed.Add, typed.Sub, typed.Mul, typed.Div, typed.Mod:
		return arithmetic(e.Op, j.eval(e.X), j.eval(e.Y))
	case typed.Eq, typed.Ne, typed.Lt, typed.Le, typed.Gt, typed.Ge:
		op, negated := positive(e.Op)
		if negated {
			return j.compare(op, e.X, e.Y).not()
		}
		return j.compare(op, e.X, e.Y)
	case typed.And, typed.Or:
		return j.junction(e)
	case typed.In:
		v, from := j.eval(e.X), j.size(e.Y)
		apart := !isNumber(e.X.Type()) && (v.Lo > 0 || e.Y.Type().Shape == bc.Set) && v.among(from).False()
		return truth(false, from.False() || apart)
	case typed.Overlaps, typed.Named:
		return truth(false, !isNumber(e.X.Type().Member()) && j.size(e.X).among(j.size(e.Y)).False())
	}
	return j.combination(e)
}

// positive turns !=, > and >= into the comparisons that they deny.
func positive(op typed.Op) (plain typed.Op, negated bool) {
	switch op {
	case typed.Ne:
		return typed.Eq, true
	case typed.Gt:
		return typed.Le, true
	case typed.Ge:
		return typed.Lt, true
	}
	return op, false
}

func (j *Judge) compare(op typed.Op, x, y typed.Expr) Value {
	a, b, t := j.eval(x), j.eval(y), x.Type()
	switch {
	case j.watcher == nil && Same(x, y):
		return truth(op != typed.Lt, op == typed.Lt)
	case isNumber(t) && op == typed.Lt:
		return truth(a.Hi < b.Lo, a.Lo >= b.Hi)
	case isNumber(t) && op == typed.Le:
		return truth(a.Hi <= b.Lo, a.Lo > b.Hi)
	case isNumber(t):
		return truth(a.Lo == a.Hi && a == b, a.Hi < b.Lo || b.Hi < a.Lo)
	case op != typed.Eq || t.Shape != bc.One || y.Type().Shape != bc.One:
		return unsure
	}
	oneValue := (t.Base == bc.Enum || t.Base == bc.Phase) && a.Lo > 0 && a == b && a.Bits.isSingle()
	return truth(oneValue || a.False() && b.False(), (a.Lo > 0 || b.Lo > 0) && a.among(b).False())
}

func (j *Judge) junction(e *typed.Binary) Value {
	a, isAnd := j.eval(e.X), e.Op == typed.And
	if isAnd && a.False() || !isAnd && a.True() {
		return a
	}
	b := j.runIf(e.X, isAnd, e.Y)
	if isAnd {
		return truth(a.True() && b.True(), b.False())
	}
	return truth(b.True(), a.False() && b.False())
}
