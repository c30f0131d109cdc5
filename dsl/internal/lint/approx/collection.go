package approx

import (
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (j *Judge) collection(e typed.Expr) Value {
	switch e := e.(type) {
	case *typed.Place, *typed.OwnersZone:
		return Value{Lo: 1, Hi: 1, Bits: Only(code.ZoneNamed(e).ID), Kinds: All}
	case *typed.Noun:
		if e.InPlay {
			return j.objects(e.Type(), j.world.InPlay)
		}
		return j.objects(e.Type(), All)
	case *typed.Everywhere:
		return j.objects(e.Type(), Only(e.Zone.ID))
	case *typed.AllSlots:
		v := j.objects(e.Type(), Only(e.Zone.ID))
		if e.Zone.Capacity > 0 && e.Zone.Index != nil {
			v.Hi = min(v.Hi, int64(e.Zone.Capacity*len(e.Zone.Index.Values)))
		}
		return v
	case *typed.Convert:
		return j.convert(e)
	case *typed.Qualified:
		return j.filter(j.eval(e.Of), e.Type(), func(member Value) Value { return j.describes(e.Adjective, member) })
	case *typed.Where:
		return j.where(e)
	case *typed.ListOf:
		var v Value
		for _, item := range e.Items {
			v = v.Join(j.eval(item))
		}
		if !isNumber(e.Type().Member()) && e.Type().Shape == bc.Set { // a list keeps none as a member
			v.Hi *= int64(len(e.Items))
			return v.some()
		}
	case *typed.Choose:
		return j.chosen(e.Options, e.Type())
	case *typed.Target:
		return j.chosen(e.Options, e.Type())
	}
	return Any(e.Type())
}

// chosen is one of some options, or several.
func (j *Judge) chosen(options typed.Expr, t typed.Type) Value {
	switch from := j.eval(options); {
	case isNumber(t.Member()):
		return Any(t)
	case t.Shape == bc.One:
		return from.member(t).some()
	default:
		return from.some()
	}
}

func (j *Judge) convert(e *typed.Convert) Value {
	switch e.How {
	case typed.Contents:
		return j.contents(e.X, e.Type())
	case typed.CardsNamed:
		name := j.eval(e.X)
		return j.objects(e.Type(), All).among(Value{Hi: most, Bits: All, Kinds: name.Kinds, Card: name.Card}).some()
	case typed.OnlyCard:
		return j.chosen(e.X, e.Type())
	}
	from, v := e.X.Type(), j.eval(e.X)
	if list, ok := e.X.(*typed.ListOf); ok && e.Type().Shape == bc.Set {
		set := *list
		set.Retype(e.Type())
		return j.collection(&set)
	}
	if isNumber(from.Member()) || from.Shape == bc.One && e.Type().Shape == bc.List {
		return Any(e.Type())
	}
	return v.some()
}

func (j *Judge) contents(zone typed.Expr, t typed.Type) Value {
	v := j.objects(t, j.eval(zone).Bits)
	if place, ok := zone.(*typed.Place); ok && place.Zone.Capacity > 0 {
		v.Hi = min(v.Hi, int64(place.Zone.Capacity))
	}
	return v
}

func (j *Judge) combination(e *typed.Binary) Value {
	switch e.Op {
	case typed.Union, typed.Otherwise:
		a, b := j.marked(j.eval(e.X)), j.marked(j.eval(e.Y))
		v := a.Join(b).some()
		if e.Op == typed.Union {
			v.Lo, v.Hi = max(a.Lo, b.Lo), min(a.Hi+b.Hi, most)
		}
		return v
	case typed.Intersect, typed.Within:
		return j.eval(e.X).among(j.eval(e.Y)).some()
	case typed.Except, typed.Outside:
		return j.eval(e.X).some()
	}
	return Any(e.Type())
}

// marked notes that a collection lacks the subject, before a union blurs the reason.
func (j *Judge) marked(v Value) Value {
	v.lacksSubject = v.lacksSubject || j.subject != nil && v.Hi > 0 && !j.holdsSubject(v)
	return v
}

func (j *Judge) objects(t typed.Type, zones Set) Value {
	there := Value{Hi: most, Bits: zones, Kinds: All}
	if j.scope == TheseCards {
		there.Kinds = j.world.kindsIn(zones)
	}
	all := Any(t.As(bc.Set))
	if t.Kinds != "" {
		all.Kinds = j.world.printedAs(t.Kinds)
	}
	return all.among(there)
}

// filter keeps the members of a collection for which a test can hold.
func (j *Judge) filter(from Value, t typed.Type, test func(member Value) Value) Value {
	if from.False() {
		return no
	}
	subject := j.subject
	asked := subject != nil && t.Base == bc.Object && j.holdsSubject(from)
	j.subject = nil
	defer func() { j.subject = subject }()
	if asked {
		from.lacksSubject = test(OneOf(subject).among(from)).False()
	}
	// A test that the subject can pass is one that some member can.
	if (!asked || from.lacksSubject) && test(from.member(t)).False() {
		return no
	}
	return from.some()
}

// about is a test of each member, under the name that it has there.
func (j *Judge) about(each *typed.Local, test typed.Expr) func(Value) Value {
	return func(member Value) Value {
		j.Bind(each, member)
		return j.eval(test)
	}
}

func (j *Judge) where(e *typed.Where) Value {
	v := j.filter(j.eval(e.Of), e.Type(), j.about(e.Each, e.Test))
	if named, ok := e.Test.(*typed.Binary); ok && named.Op == typed.Named && code.LocalIn(named.X) == e.Each {
		name := j.eval(named.Y)
		v = v.among(Value{Hi: most, Bits: All, Kinds: name.Kinds, Card: name.Card})
	}
	if e.Type().Base == bc.Object {
		v = v.among(Any(e.Type())) // its type has the kinds that the test leaves
	}
	return v
}

func (j *Judge) builtin(e *typed.Builtin) Value {
	switch t := e.Type(); e.Name {
	case typed.Count:
		v := j.size(e.X)
		return between(v.Lo, v.Hi)
	case typed.Any, typed.IsEmpty, typed.All:
		return j.quantify(e)
	case typed.Sum:
		from := j.size(e.X)
		if from.False() || e.Y != nil && j.about(e.Each, e.Y)(from.member(e.X.Type())) == no {
			return no
		}
	case typed.Min, typed.Max:
		if e.Each != nil {
			break
		}
		a, b := j.eval(e.X), j.eval(e.Y)
		if e.Name == typed.Min {
			return between(min(a.Lo, b.Lo), min(a.Hi, b.Hi))
		}
		return between(max(a.Lo, b.Lo), max(a.Hi, b.Hi))
	case typed.Distinct:
		if from := j.size(e.X); from.False() {
			return no
		} else if t.Base == bc.Enum && e.Y != nil {
			return Value{Hi: most, Bits: j.about(e.Each, e.Y)(from.member(e.X.Type())).Bits, Kinds: All}
		}
	case typed.Highest, typed.Lowest, typed.First, typed.Last, typed.The, typed.Newest, typed.Oldest, typed.Random:
		return j.chosen(e.X, t)
	case typed.Now:
		return j.eval(e.X).Anywhere(t)
	case typed.Top, typed.Bottom:
		if t.Shape == bc.One {
			return j.contents(e.X, t).member(t).some()
		}
		return j.contents(e.X, t)
	}
	return Any(e.Type())
}

// quantify is any, empty or all.
func (j *Judge) quantify(e *typed.Builtin) Value {
	found := j.size(e.X)
	if e.Y != nil {
		subject, test := j.subject, j.about(e.Each, e.Y)
		j.subject = nil
		found = j.filter(found, e.X.Type(), func(member Value) Value {
			if e.Name == typed.All {
				return test(member).not()
			}
			return test(member)
		})
		j.subject = subject
	}
	if e.Name == typed.Any {
		return truth(found.Lo > 0, found.False())
	}
	return truth(found.False(), found.Lo > 0)
}
