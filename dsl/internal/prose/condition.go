package prose

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/reading"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// condition words a test as a clause, or if holds is false, its opposite.
func (w *Writer) condition(e typed.Expr, holds bool) (p piece) {
	e = w.bare(e)
	if r := w.referentOf(e); r != nil {
		return w.polar(r.fixed, holds)
	}
	if fixed, ok := w.fixed(e); ok {
		return w.polar(w.phrase("always", nil), holds == (fixed == typed.Bool(true)))
	}
	switch e := e.(type) {
	case *typed.Not:
		return w.condition(e.X, !holds)
	case *typed.Binary:
		return w.relation(e, holds)
	case *typed.Builtin:
		return w.quantity(e, holds)
	case *typed.Past:
		return w.past(e, holds)
	case *typed.IsKind:
		p = w.phrase("is", with{{"x", w.value(e.X)}, {"y", w.phrase("a_kind", with{{"thing", w.kind(e.Kind, false)}})}})
	case *typed.Is:
		p = w.predicate(e.Adjective, e.X)
	case *typed.Get:
		p = w.predicate(&typed.Adjective{Field: e.Field}, e.Of)
	case *typed.IsZone:
		p = w.phrase("is", with{{"x", w.value(e.X)}, {"y", w.anyZone(e.Zone)}})
		if zone, ok := w.bare(e.X).(*typed.Property); ok && zone.Name == typed.ZoneOf {
			p = w.phrase("is_placed", with{{"x", w.value(zone.Of)}, {"place", w.anyZone(e.Zone).in("in")}})
		}
	case *typed.During:
		p = w.phrase("during", with{{"phase", w.phase(e.Phase)}})
	case *typed.Call:
		return w.tested(e, holds)
	case *typed.Can:
		act := w.act(&e.Phrase)
		p = w.phrase("can", with{{"who", w.mention(act.doer)}, {"verb", *act.verb}})
	case *typed.Would:
		event := w.event(e.Pattern, e.If, nil)
		p = w.phrase("would_cause", with{{"item", w.value(e.Of)}, {"event", event.clause}, {"test", w.conjunction(event.rest)}})
	case *typed.Conditional:
		return w.phrase("conditional", with{
			{"test", w.condition(e.Test, true)}, {"then", w.condition(e.Then, holds)}, {"else", w.condition(e.Else, holds)},
		})
	case *typed.Do, *typed.May, *typed.Ask:
		p = w.phrase("succeeds_in", with{{"verb", w.statement(e, false)}})
	default:
		p = w.phrase("holds", with{{"name", w.flag(e)}})
	}
	return w.polar(p, holds)
}

// flag names a yes-or-no value that has no clause of its own.
func (w *Writer) flag(e typed.Expr) piece {
	switch e := e.(type) {
	case *typed.LocalRef:
		return w.words(bc.Spaced(e.Local.Name))
	case *typed.KeywordArg:
		return w.arguments[e.Param]
	case *typed.Item:
		return w.phrase("item", with{{"list", w.value(e.List)}, {"n", w.value(e.Index)}})
	}
	return w.phrase("original", nil)
}

func (w *Writer) polar(p piece, holds bool) piece {
	if say := p.say; !holds {
		p.say = func(form string) string { return w.inflected(say("not"), form) }
	}
	return p
}

func (w *Writer) conjunction(tests []typed.Expr) piece {
	var items []piece
	for _, test := range tests {
		items = append(items, w.side(test, true, len(tests) > 1))
	}
	return w.joined("both", "both", items)
}

// side is a condition, with its reach marked if it is a part of another.
func (w *Writer) side(e typed.Expr, holds, isPart bool) piece {
	p := w.condition(e, holds)
	if p.compound && isPart {
		return w.phrase("bracketed", with{{"text", p}})
	}
	return p
}

func (w *Writer) tested(e *typed.Call, holds bool) (p piece) {
	name := w.words(w.name(e.Def, e.Def.Name))
	switch r := w.reading(e.Def); {
	case len(e.Args) == 1:
		p = w.predicate(&typed.Adjective{Def: e.Def, Implicit: e.Implicit}, e.Args[0])
	case r[""] != nil:
		p = w.amended(r, "", w.callSlots(e.Def, w.values(e.Args), e.Implicit), w.agreed)
	case w.inline(e, func(body typed.Expr) { p = w.condition(body, holds) }):
		return p
	default:
		p = w.phrase("holds", with{{"name", name}, {"arguments", w.listed("and", w.values(e.Args))}})
	}
	return w.polar(p, holds)
}

// quantity words any, all and empty.
func (w *Writer) quantity(e *typed.Builtin, holds bool) piece {
	switch {
	case e.Name == typed.All && e.Y != nil:
		test := w.about(e.Each, func() piece { return w.condition(e.Y, true) })
		p := w.polar(w.phrase("for_all", with{{"thing", w.quantified("each", w.noun(e.X), piece{})}, {"test", test}}), holds)
		p.compound = true
		return p
	case e.Name != typed.Any && e.Name != typed.IsEmpty:
		p, _ := w.builtin(e)
		return w.polar(w.phrase("holds", with{{"name", p}}), holds)
	}
	exists := holds == (e.Name == typed.Any)
	if both, ok := w.bare(e.X).(*typed.Binary); ok && both.Op == typed.Intersect && both.Type().Base == bc.Enum {
		return w.polar(w.phrase("overlap", with{{"x", w.value(both.X)}, {"y", w.value(both.Y)}}), exists)
	}
	n := w.members(e, true)
	if n.definite {
		return w.polar(w.phrase("is_some", with{{"x", n.plural(w)}}), exists)
	} else if exists {
		return w.thereIs(n, func(n noun) piece { return w.quantified("some", n, piece{}) })
	}
	return w.polar(w.thereIs(n, func(n noun) piece { return w.quantified("any", n, piece{many: true}) }), false)
}

// thereIs says that there are so many, or if an adjective has words for it, "you control" so many.
func (w *Writer) thereIs(n noun, quantify func(noun) piece) piece {
	if i := slices.IndexFunc(n.adjectives, func(a adjective) bool { return a.exists != nil }); i >= 0 && n.places == nil {
		exists := n.adjectives[i].exists
		n.adjectives = slices.Clone(n.adjectives)
		n.adjectives[i].wrap = func(thing piece) piece { return thing }
		return exists(quantify(n))
	}
	return w.phrase("there_is", with{{"things", quantify(n)}})
}

var opposites = map[typed.Op]typed.Op{
	typed.Eq: typed.Ne, typed.Ne: typed.Eq, typed.Lt: typed.Ge, typed.Ge: typed.Lt, typed.Gt: typed.Le, typed.Le: typed.Gt,
}

func (w *Writer) relation(e *typed.Binary, holds bool) piece {
	op := e.Op
	if !holds && opposites[op] != 0 {
		op = opposites[op]
	}
	switch {
	case op == typed.And || op == typed.Or:
		var items []piece
		for _, operand := range w.operands(e, op) {
			items = append(items, w.side(operand, holds, true))
		}
		phrase := "one_or_other"
		if holds == (op == typed.And) {
			phrase = "both"
		}
		p := w.joined(phrase, phrase, items)
		p.compound = true
		return p
	case opposites[op] != 0 && (e.X.Type() == typed.IntType || op != typed.Eq && op != typed.Ne):
		return w.comparison(e.X, op, e.Y)
	case op == typed.Eq || op == typed.Ne:
		return w.equality(e.X, e.Y, op == typed.Eq)
	case op == typed.Named:
		return w.polar(w.phrase("is_called", with{{"x", w.value(e.X)}, {"name", w.value(e.Y)}}), holds)
	case op == typed.In:
		return w.polar(w.membership(e.X, e.Y), holds)
	}
	return w.polar(w.phrase("overlap", with{{"x", w.value(e.X)}, {"y", w.value(e.Y)}}), holds)
}

func (w *Writer) comparison(x typed.Expr, op typed.Op, y typed.Expr) piece {
	if count, ok := w.bare(x).(*typed.Builtin); ok && count.Name == typed.Count && w.isSimple(y) {
		if n := w.members(count, true); !n.definite {
			bound := w.phrase(bounds[op], with{{"n", w.value(y)}, {"thing", n.head(false)}})
			bound.many = op != typed.Eq || !w.value(y).is("1")
			return w.thereIs(n, func(n noun) piece { return w.quantified("so_many", n, bound) })
		}
	}
	return w.phrase("compares", with{{"x", w.value(x)}, {"bound", w.bound(op, y)}})
}

var bounds = map[typed.Op]string{
	typed.Eq: "exactly", typed.Ne: "not_exactly", typed.Lt: "less_than", typed.Le: "at_most", typed.Gt: "more_than",
	typed.Ge: "at_least",
}

// bound is "3 or less". Its form "count" is for things that are counted.
func (w *Writer) bound(op typed.Op, e typed.Expr) piece {
	return w.phrase(bounds[op], with{{"n", w.value(e)}})
}

func (w *Writer) equality(x, y typed.Expr, holds bool) piece {
	if fixed, ok := w.fixed(w.bare(y)); ok && fixed == nil {
		if r := w.referentOf(x); r != nil && r == w.chosen {
			return w.polar(w.phrase("was_chosen", nil), !holds)
		}
		if r, slots := w.readingOf(x); r["exists"] != nil {
			return w.polar(w.amended(r, "exists", slots(), w.agreed), !holds)
		}
		return w.polar(w.phrase("is_some", with{{"x", w.value(x)}}), !holds)
	}
	for _, pair := range [][2]typed.Expr{{x, y}, {y, x}} {
		if r, slotsOf := w.readingOf(pair[0]); r["equals"] != nil {
			slots := slotsOf()
			slots.set("value", w.value(pair[1]))
			return w.polar(w.amended(r, "equals", slots, w.agreed), holds)
		}
	}
	phrase := "is"
	if x.Type().Is(bc.Definition) {
		phrase = "same_name"
	}
	return w.polar(w.phrase(phrase, with{{"x", w.value(x)}, {"y", w.value(y)}}), holds)
}

// readingOf is that of the stat or the def that an expression reads, or nil.
func (w *Writer) readingOf(e typed.Expr) (r reading.Reading, slots func() with) {
	switch e := w.bare(e).(type) {
	case *typed.Get:
		return w.reading(e.Field), func() with { return with{{"it", w.value(e.Of)}} }
	case *typed.Call:
		return w.reading(e.Def), func() with { return w.callSlots(e.Def, w.values(e.Args), e.Implicit) }
	}
	return nil, nil
}

func (w *Writer) membership(x, in typed.Expr) piece {
	if zone, ok := w.zone(in); ok {
		return w.phrase("is_placed", with{{"x", w.value(x)}, {"place", zone.in("in")}})
	}
	if of, ok := w.describedBy(x, in); ok {
		return w.phrase("is_described", with{{"x", w.value(of)}, {"name", w.value(x)}})
	}
	n := w.noun(in)
	switch options := n.plural(w); {
	case n.definite && (options.is(keyFixed) || isList(w.bare(in))):
		return w.phrase("is_one_of", with{{"x", w.value(x)}, {"y", options}})
	case n.definite:
		return w.phrase("is_among", with{{"x", w.value(x)}, {"things", options}})
	}
	return w.phrase("is", with{{"x", w.value(x)}, {"y", w.quantified("a_kind", n, piece{})}})
}

func isList(e typed.Expr) bool {
	_, ok := e.(*typed.ListOf)
	return ok
}

// describedBy reports whether a fixed value of a stat can stand as an adjective of its card, as in "red unit".
// That takes a stat that is named after its enum: `red in it.produces` does not make a card red.
func (w *Writer) describedBy(value, stat typed.Expr) (of typed.Expr, ok bool) {
	fixed, _ := w.fixed(w.bare(value))
	named, isEnum := fixed.(*typed.EnumValue)
	name := ""
	switch stat := w.bare(stat).(type) {
	case *typed.Get:
		of, name = stat.Of, stat.Field.Name.Text
	case *typed.Call:
		if len(stat.Args) == 1 {
			of, name = stat.Args[0], stat.Def.Name
		}
	}
	return of, isEnum && of != nil && strings.TrimSuffix(name, "s") == named.Enum.Name
}
