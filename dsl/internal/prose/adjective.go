package prose

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/reading"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (w *Writer) adjective(a *typed.Adjective) adjective {
	if a.Def != nil {
		return w.defAdjective(a)
	}
	name, phrase := w.term(a.Field, a.Field.Name), "adjective"
	switch {
	case a.Value != nil:
		name, phrase = w.constant(a.Value.Enum.Type(), a.Value), "valued"
	case a.Field.Sort == typed.Keyword || a.Field.Sort == typed.Tag:
		name, phrase = w.markName(a.Field), "with_keyword"
	case w.reading(a.Field)["adjective"] != nil:
		return adjective{wrap: func(it piece) piece { return w.worded(w.reading(a.Field), "adjective", with{{"it", it}}) }}
	}
	follows := startsWith(w.template(w.source(phrase)), "thing")
	return adjective{wrap: w.wrapping(phrase, with{{"name", name}}), follows: follows, isValue: a.Value != nil}
}

func startsWith(t *reading.Template, slot string) bool {
	return len(t.Parts) > 0 && t.Parts[0].Slot == slot
}

func (w *Writer) defAdjective(a *typed.Adjective) (result adjective) {
	r, slots := w.reading(a.Def), w.implied(with{}, a.Implicit)
	plain := ""
	if r["close"] != nil {
		plain, result.isClose = "close", true
	} else if r[""] == nil {
		return adjective{wrap: w.wrapping("adjective", with{{"name", w.words(w.name(a.Def, a.Def.Name))}})}
	}
	form := func(name string) func(piece) piece {
		return func(thing piece) piece {
			all := w.callSlots(a.Def, []piece{thing}, nil)
			all.set("you", slots.get("you"))
			all.set("self", slots.get("self"))
			if name == plain {
				return w.worded(r, name, all)
			}
			return w.amended(r, name, all, w.agreed)
		}
	}
	result.wrap = form(plain)
	if r["exists"] != nil {
		result.exists = form("exists")
	}
	result.follows = startsWith(r[plain][0], a.Def.Params[0].Name)
	return result
}

// predicate says that an adjective holds of a value, which is nil for a variable of the game.
func (w *Writer) predicate(a *typed.Adjective, of typed.Expr) piece {
	x := w.value(of)
	if a.Def != nil {
		switch r := w.reading(a.Def); {
		case r["is"] != nil:
			return w.amended(r, "is", w.callSlots(a.Def, []piece{x}, a.Implicit), w.agreed)
		case r[""] != nil || r["close"] != nil:
			n := w.anyOf(of.Type())
			n.adjectives = []adjective{w.adjective(a)}
			return w.phrase("is", with{{"x", x}, {"y", w.quantified("a_kind", n, piece{})}})
		}
		return w.described(x, w.name(a.Def, a.Def.Name))
	}
	switch r := w.reading(a.Field); {
	case a.Value != nil:
		return w.phrase("is_described", with{{"x", x}, {"name", w.constant(a.Value.Enum.Type(), a.Value)}})
	case r["is"] != nil:
		return w.amended(r, "is", with{{"it", x}}, w.agreed)
	case of == nil:
		return w.phrase("holds", with{{"name", w.term(a.Field, a.Field.Name)}})
	case a.Field.Sort == typed.Keyword || a.Field.Sort == typed.Tag:
		return w.phrase("has_keyword", with{{"x", x}, {"name", w.markName(a.Field)}})
	}
	return w.described(x, w.term(a.Field, a.Field.Name).say(""))
}

// described makes a clause of a name, which may hold its own verb, as has_attacked does.
func (w *Writer) described(x piece, name string) piece {
	if source, ok := w.rules("predicate").First(escaper.Replace(name)); ok {
		return w.sourced(source, with{{"x", x}})
	}
	return w.phrase("is_described", with{{"x", x}, {"name", w.words(name)}})
}

// narrowed adds the parts of a test to a noun.
func (w *Writer) narrowed(n noun, each *typed.Local, test typed.Expr) noun {
	if n.definite && !isCollection(n.t) {
		n.clauses = append(n.clauses, w.wrapping("provided", with{
			{"test", w.about(each, func() piece { return w.condition(test, true) })},
		}))
		return n
	}
	n = w.opened(n)
	var rest []typed.Expr
	for _, part := range w.operands(test, typed.And) {
		if !w.modify(&n, each, part) {
			rest = append(rest, part)
		}
	}
	if rest != nil {
		n.clauses = append(n.clauses, w.wrapping("such_that", with{
			{"test", w.about(each, func() piece { return w.conjunction(rest) })},
		}))
	}
	return n
}

// modify adds a test to a noun if it can be said without a clause of its own, and reports whether it could.
func (w *Writer) modify(n *noun, each *typed.Local, test typed.Expr) bool {
	if uses(test, each) != 1 {
		return false
	}
	if not, ok := w.bare(test).(*typed.Not); ok {
		if a := w.adjectiveIn(not.X, each); a != nil && a.Field != nil && a.Value == nil && a.Field.Sort <= typed.Stat {
			w.addAdjective(n, "not_adjective", w.term(a.Field, a.Field.Name))
			return true
		}
		if in, ok := w.bare(not.X).(*typed.Binary); ok && in.Op == typed.In {
			if of, ok := w.describedBy(in.X, in.Y); ok && w.isLocal(of, each) {
				w.addAdjective(n, "not_adjective", w.value(in.X))
				return true
			}
		}
		unwanted := w.anyOf(n.t)
		if !w.modify(&unwanted, each, not.X) {
			return false
		}
		other := w.quantified("a_kind", unwanted, piece{})
		n.clauses = append(n.clauses, w.wrapping("that_is_not", with{{"other", other}}))
		return true
	}
	if a := w.adjectiveIn(test, each); a != nil {
		n.adjectives = slices.Insert(slices.Clone(n.adjectives), 0, w.adjective(a))
		return true
	}
	switch e := w.bare(test).(type) {
	case *typed.IsKind:
		if !w.isLocal(e.X, each) {
			return false
		} else if e.Kind.Mask.Within(w.covering(n.t.Kinds).Mask) && n.t.Kinds == w.covering(n.t.Kinds).Mask && !n.named {
			n.head, n.t.Kinds = func(many bool) piece { return w.kind(e.Kind, many) }, e.Kind.Mask
			return true
		}
		other := w.phrase("a_kind", with{{"thing", w.kind(e.Kind, false)}})
		n.clauses = append(n.clauses, w.wrapping("that_is", with{{"other", other}}))
		return true
	case *typed.Binary:
		return w.relate(n, each, e)
	}
	return false
}

func (w *Writer) addAdjective(n *noun, phrase string, name piece) {
	a := adjective{wrap: w.wrapping(phrase, with{{"name", name}}), isValue: phrase == "valued"}
	n.adjectives = slices.Insert(slices.Clone(n.adjectives), 0, a)
}

// adjectiveIn is nil unless a test is one adjective of a local.
func (w *Writer) adjectiveIn(test typed.Expr, each *typed.Local) *typed.Adjective {
	switch e := w.bare(test).(type) {
	case *typed.Is:
		if w.isLocal(e.X, each) {
			return e.Adjective
		}
	case *typed.Get:
		if e.Of != nil && w.isLocal(e.Of, each) {
			return &typed.Adjective{Field: e.Field}
		}
	case *typed.Call:
		if len(e.Args) == 1 && w.isLocal(e.Args[0], each) {
			return &typed.Adjective{Def: e.Def, Implicit: e.Implicit}
		}
	}
	return nil
}

func (w *Writer) relate(n *noun, each *typed.Local, e *typed.Binary) bool {
	add := func(phrase string, slots with) bool {
		n.clauses = append(n.clauses, w.wrapping(phrase, slots))
		return true
	}
	value, stat := e.X, e.Y
	if e.Op == typed.Eq {
		value, stat = e.Y, e.X
	}
	if of, ok := w.describedBy(value, stat); ok && (e.Op == typed.In || e.Op == typed.Eq) && w.isLocal(of, each) {
		w.addAdjective(n, "valued", w.value(value))
		return true
	}
	property, _ := w.bare(e.X).(*typed.Property)
	isAbout := func(name typed.PropertyName) bool {
		return property != nil && property.Name == name && w.isLocal(property.Of, each)
	}
	if count, ok := w.bare(e.X).(*typed.Builtin); ok && count.Name == typed.Count && count.Y == nil && bounds[e.Op] != "" {
		if name, ok := w.statOf(count.X, each); ok && count.X.Type().Base == bc.Enum && w.isSimple(e.Y) {
			return add("with_so_many", with{{"stat", name}, {"bound", w.bound(e.Op, e.Y)}})
		}
	}
	name, isStat := w.statOf(e.X, each)
	switch {
	case e.Op == typed.Ne && w.isLocal(e.X, each):
		return add("other_than", with{{"other", w.value(e.Y)}})
	case e.Op == typed.Named && w.isLocal(e.X, each), e.Op == typed.Eq && isAbout(typed.DefinitionOf):
		return add("called", with{{"name", w.value(e.Y)}})
	case e.Op == typed.Eq && isAbout(typed.Controller):
		return add("controlled_by", with{{"who", w.value(e.Y)}})
	case e.Op == typed.In && w.isLocal(e.X, each):
		n.places = append(n.places, w.within(e.Y))
		return true
	case isStat && bounds[e.Op] != "" && e.X.Type() == typed.IntType:
		bound := w.bound(e.Op, e.Y)
		if r, _ := w.readingOf(e.X); r["with"] != nil {
			n.clauses = append(n.clauses, func(it piece) piece { return w.worded(r, "with", with{{"it", it}, {"value", bound}}) })
			return true
		}
		return add("with_stat", with{{"stat", name}, {"bound", bound}})
	case isStat && e.Op == typed.Eq:
		return add("whose", with{{"stat", name}, {"value", w.value(e.Y)}})
	case isStat && e.Op == typed.Ne && !w.value(e.Y).is(keyNone):
		return add("whose_not", with{{"stat", name}, {"value", w.value(e.Y)}})
	}
	return false
}
