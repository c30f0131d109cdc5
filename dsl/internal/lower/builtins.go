package lower

import (
	"cmp"

	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (l code) builtin(e *typed.Builtin) *model.Node {
	at, x := e.Pos(), l.expr(e.X)
	switch e.Name {
	case typed.Count:
		return countOf(x)
	case typed.IsEmpty:
		return not(anyOf(x))
	case typed.The:
		return l.only(at, x)
	case typed.Newest, typed.Oldest, typed.InOrder, typed.Now:
		return apply(string(e.Name), at, l.typeOf(e.Type()), x)
	case typed.Top, typed.Bottom:
		return l.topOrBottom(e, x)
	case typed.Random:
		return l.question(at, none(at), l.askFor(at, e.X), e.Implicit).one(x, "")
	case typed.Number:
		return apply("copy", at, model.Int, x)
	}
	if e.Name == typed.Any && e.Y == nil {
		return anyOf(x)
	}
	if e.Each == nil {
		return l.betterOfTwo(e, x)
	}
	w := walk{tables: l.tables, at: at, from: x, each: l.declare(e.Each)}
	w.value = cmp.Or(l.expr(e.Y), ref(at, w.each))
	return w.lower(e.Name)
}

// walk is a collection, and a value for each member.
type walk struct {
	*tables
	at    pos
	from  *model.Node
	each  *model.Local
	value *model.Node
}

func (w walk) lower(name typed.BuiltinName) *model.Node {
	switch name {
	case typed.Any:
		return anyOf(filter(w.from, w.each, w.value))
	case typed.All:
		return not(anyOf(filter(w.from, w.each, not(w.value))))
	case typed.Sum:
		return w.sum()
	case typed.Sorted:
		return w.sorted()
	case typed.Values:
		return w.gather(w.from, w.each, w.value, bc.List)
	case typed.Distinct:
		return w.gather(w.from, w.each, w.value, bc.Set)
	case typed.First, typed.Last:
		return w.firstOrLast(name)
	}
	return w.extreme(name)
}

func (w walk) sum() *model.Node {
	at, total := w.at, w.variable(model.Int)
	return yielding(at, let(total, number(at, 0)), loop(w.each, w.from, addTo(at, total, w.value)), ref(at, total))
}

func addTo(at pos, total *model.Local, amount *model.Node) *model.Node {
	return assign(ref(at, total), arithmetic("add", at, ref(at, total), amount))
}

func wantsGreatest(name typed.BuiltinName) bool { return name == typed.Max || name == typed.Highest }

// beats is the condition that a is strictly better than b.
func beats(name typed.BuiltinName, a, b *model.Node) *model.Node {
	if wantsGreatest(name) {
		a, b = b, a
	}
	return compare(model.Lt, a, b)
}

func (l code) betterOfTwo(e *typed.Builtin, first *model.Node) *model.Node {
	return l.share(first, func(a *model.Node) *model.Node {
		return l.share(l.expr(e.Y), func(b *model.Node) *model.Node { return cond(beats(e.Name, b, a), b, a) })
	})
}

// extreme is min and max, which give a value, and lowest and highest, which give a member.
func (w walk) extreme(name typed.BuiltinName) *model.Node {
	at, worst, search := w.at, int64(-bc.Least), int64(0)
	if wantsGreatest(name) {
		worst, search = bc.Least, model.SearchForGreatest
	}
	key, best, winner := w.newLocal("", w.value.Type), w.variable(w.value.Type), w.variable(w.each.Type)
	take := seq(at, assign(ref(at, best), ref(at, key)), assign(ref(at, winner), ref(at, w.each)))
	stmts := []*model.Node{
		let(best, constant(at, best.Type, worst)), let(winner, constant(at, winner.Type, 0)),
		loop(w.each, w.from, seq(at, let(key, w.value), when(beats(name, ref(at, key), ref(at, best)), take))),
	}
	stmts[2].Int = search
	if name == typed.Highest || name == typed.Lowest {
		return yielding(at, append(stmts, ref(at, winner))...)
	}
	noneFound := compare(model.Eq, ref(at, best), constant(at, best.Type, worst))
	fault := w.fault(at, "'"+string(name)+"' has nothing to look at; test any(...) first")
	return yielding(at, append(stmts, when(noneFound, fault), ref(at, best))...)
}

func (t *tables) fault(at pos, message string) *model.Node {
	return applyWith("fault", t.text(message), at, model.Void)
}

func (w walk) sorted() *model.Node {
	at, items, keys := w.at, w.variable(w.each.Type.As(bc.List)), w.variable(model.Int.As(bc.List))
	add := seq(at, applyOn("append", at, ref(at, items), ref(at, w.each)), applyOn("append", at, ref(at, keys), w.value))
	return yielding(at, let(items, constant(at, items.Type, 0)), let(keys, constant(at, keys.Type, 0)),
		loop(w.each, w.from, add), applyOn("sort_by", at, ref(at, items), ref(at, keys)), ref(at, items))
}

func (w walk) firstOrLast(name typed.BuiltinName) *model.Node {
	at, result := w.at, w.variable(w.each.Type)
	body := seq(at, assign(ref(at, result), ref(at, w.each)))
	if name == typed.First {
		body.Args = append(body.Args, node(model.Break, at, model.Void))
	}
	return yielding(at, let(result, constant(at, result.Type, 0)), loop(w.each, w.from, body), ref(at, result))
}

func (t *tables) only(at pos, from *model.Node) *model.Node {
	if from.Type.Wide() {
		return apply("only", at, from.Type.Member(), from)
	}
	each, result := t.newLocal("", from.Type.Member()), t.variable(from.Type.Member())
	fault := t.fault(at, "'the' needs exactly one, but there are none or several")
	return t.share(from, func(from *model.Node) *model.Node {
		return yielding(at,
			when(not(compare(model.Eq, countOf(from), number(at, 1))), fault),
			let(result, constant(at, result.Type, 0)),
			loop(each, from, assign(ref(at, result), ref(at, each))),
			ref(at, result))
	})
}

func (l code) topOrBottom(e *typed.Builtin, zone *model.Node) *model.Node {
	at := e.Pos()
	cards := node(model.End, at, model.Of(bc.Object, zone.Type.Kinds).As(bc.Set), zone, cmp.Or(l.expr(e.Y), number(at, 1)))
	cards.Row = bc.Named(string(e.Name))
	if e.Y != nil {
		return cards
	}
	return apply("newest", at, cards.Type.Member(), cards)
}

func (l code) past(e *typed.Past) *model.Node {
	at, total := e.Pos(), l.variable(model.Int)
	bindings, match := l.pattern(e.Pattern)
	match = and(match, l.expr(e.If))
	each := node(model.Recall, at, model.Void, when(match, addTo(at, total, cmp.Or(l.expr(e.Amount), number(at, 1)))))
	each.Func, each.Int, each.Locals = l.function(e.Pattern.Event), int64(e.Period.ID), bindings
	sum := yielding(at, let(total, number(at, 0)), each, ref(at, total))
	switch e.Name {
	case typed.Any:
		return compare(model.Lt, number(at, 0), sum)
	case typed.IsEmpty:
		return compare(model.Eq, number(at, 0), sum)
	}
	return sum
}
