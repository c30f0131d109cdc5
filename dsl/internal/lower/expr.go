package lower

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// expr lowers an expression; nil stays nil.
func (l code) expr(e typed.Expr) *model.Node {
	if e == nil {
		return nil
	}
	unplaced := l.unplaced(e)
	n := startingAt(unplaced, e.Pos())
	if l.telling {
		l.noteFact(e, n, unplaced)
	}
	return n
}

// test is expr for what `why not` may put into words.
func (l code) test(e typed.Expr) *model.Node {
	l.telling = e.Type().Is(bc.Bool)
	return l.expr(e)
}

// noteFact keeps what a node was written as. It may be a copy of one that is known.
func (l code) noteFact(e typed.Expr, n, original *model.Node) {
	if typed.IsTest(e) {
		fact := bc.Fact{Site: diag.Site(e.Pos()), Holds: n.Op != model.Not}
		if n.Op == model.Not { // `not` of it would drop this node
			n = n.Args[0]
		}
		l.out.Facts[n] = fact
	} else if fact, ok := l.out.Facts[original]; ok {
		l.out.Facts[n] = fact
	}
}

func (l code) exprs(exprs []typed.Expr) []*model.Node {
	nodes := make([]*model.Node, len(exprs))
	for i, e := range exprs {
		nodes[i] = l.expr(e)
	}
	return nodes
}

// all joins conditions; it is nil if there are none.
func (l code) all(tests []typed.Expr) *model.Node { return and(l.exprs(tests)...) }

// unplaced is expr, with the position of whatever comes first in the result.
func (l code) unplaced(e typed.Expr) *model.Node {
	t := l.typeOf(e.Type())
	return retype(l.form(e, e.Pos(), t), t)
}

func (l code) form(e typed.Expr, at pos, t model.Type) *model.Node {
	switch e := e.(type) {
	case *typed.Const:
		return l.value(at, t, e.Value)
	case *typed.LocalRef:
		return &model.Node{Op: model.LocalRef, Pos: at, Type: t, Local: l.local(e.Local)}
	case *typed.KeywordArg:
		return ref(at, l.arguments[slices.Index(e.Param.Keyword.Params, e.Param)])
	case *typed.Label:
		return apply("now", at, t, get(at, l.label(e)))
	case *typed.Get:
		if e.Of == nil {
			return get(at, l.fields[e.Field])
		}
		read := func(holder *model.Node) *model.Node { return get(at, l.fields[e.Field], holder) }
		if e.Field.Printed() {
			return l.readPrinted(e.Of, read)
		}
		return read(l.expr(e.Of))
	case *typed.Property:
		return l.property(e, t)
	case *typed.AbilityOf:
		if e.All {
			return applyWith("abilities", int64(l.hooks[e.Hook]), at, t, l.expr(e.Of))
		}
		return applyWith("ability_of", int64(l.hooks[e.Hook]), at, t, l.expr(e.Of))
	case *typed.Item:
		return apply("item", at, t, l.expr(e.List), l.expr(e.Index))
	case *typed.Cell:
		cell := apply("row_arg", at, t, l.expr(e.Card))
		cell.Local = l.local(e.Binding)
		return cell
	case *typed.ListOf:
		return collect(at, t, l.exprs(e.Items)...)
	case *typed.During:
		return node(model.During, at, t, phaseValue(at, e.Phase))
	case *typed.Not:
		return not(l.expr(e.X))
	case *typed.Negative:
		return arithmetic("sub", at, number(at, 0), l.expr(e.X))
	case *typed.Binary:
		return l.binary(e.Op, at, l.expr(e.X), l.expr(e.Y))
	case *typed.Conditional:
		return cond(l.expr(e.Test), l.expr(e.Then), l.expr(e.Else))
	case *typed.Convert:
		return l.convert(e)
	case *typed.Call:
		return l.invocation(model.Call, at, e.Def, l.exprs(e.Args), e.Implicit)
	case *typed.Builtin:
		return l.builtin(e)
	case *typed.Past:
		return l.past(e)
	case *typed.Do:
		return l.perform(l.callOf(e), false)
	case *typed.Can:
		return l.possible(l.call(at, &e.Phrase))
	case *typed.Original:
		return l.original(e, t)
	case *typed.May:
		return l.may(e)
	case *typed.Choose:
		return l.choose(e)
	case *typed.Target:
		return l.target(e)
	case *typed.Would:
		return l.would(e)
	case *typed.Ask:
		return l.ask(e)
	}
	return l.selector(e, at, t)
}

func (l code) value(at pos, t model.Type, value typed.Value) *model.Node {
	switch value := value.(type) {
	case typed.Range:
		return collect(at, t, number(at, value.Low), number(at, value.High))
	case typed.List:
		items := make([]*model.Node, len(value))
		for i, item := range value {
			items[i] = constant(at, t.Member(), l.encode(item))
		}
		return collect(at, t, items...)
	case typed.Set:
		words := l.words(value)
		if len(words) == 1 {
			return constant(at, t, words[0])
		}
		set := node(model.LongSet, at, t)
		set.Table = words
		return set
	}
	return constant(at, t, l.encode(value))
}

func phaseValue(at pos, phase *typed.Phase) *model.Node {
	return constant(at, model.Scalar(bc.Phase), int64(phase.ID))
}

var propertyRows = map[typed.PropertyName]string{
	typed.Controller: "controller", typed.Owner: "owner", typed.ZoneOf: "zone_of", typed.DefinitionOf: "definition_of",
	typed.Source: "link", typed.Host: "link", typed.PlayerOf: "zone_holder", typed.SlotOf: "zone_slot",
}

func (l code) property(e *typed.Property, t model.Type) *model.Node {
	row := propertyRows[e.Name]
	if e.Of.Type().Is(bc.Ability) {
		row = "ability_source"
	}
	return applyWith(row, int64(t.Enum), e.Pos(), t, l.expr(e.Of))
}

var (
	arithmeticRows = map[typed.Op]string{
		typed.Add: "add", typed.Sub: "sub", typed.Mul: "mul", typed.Div: "div", typed.Mod: "mod",
	}
	setOps = map[typed.Op]model.Op{
		typed.Union: model.Union, typed.Intersect: model.Intersect, typed.Within: model.Intersect,
		typed.Except: model.Except, typed.Outside: model.Except,
	}
)

// binary also gives the new value of an assignment, from the old one.
func (t *tables) binary(op typed.Op, at pos, a, b *model.Node) *model.Node {
	switch op {
	case typed.Becomes:
		return b
	case typed.Add, typed.Sub, typed.Mul, typed.Div, typed.Mod:
		return arithmetic(arithmeticRows[op], at, a, b)
	case typed.Join:
		longer, each := t.variable(a.Type), t.newLocal("", a.Type.Member())
		extend := loop(each, b, applyOn("append", at, ref(at, longer), ref(at, each)))
		return yielding(at, let(longer, a), extend, ref(at, longer))
	case typed.Through:
		return collect(at, model.Int.As(bc.Range), a, b)
	case typed.Eq:
		return compare(model.Eq, a, b)
	case typed.Ne:
		return not(compare(model.Eq, a, b))
	case typed.Lt:
		return compare(model.Lt, a, b)
	case typed.Le:
		return compare(model.Le, a, b)
	case typed.Gt:
		return not(compare(model.Le, a, b))
	case typed.Ge:
		return not(compare(model.Lt, a, b))
	case typed.In:
		return member(a, b)
	case typed.Overlaps:
		each := t.newLocal("", a.Type.Member())
		return anyOf(filter(a, each, member(ref(b.Pos, each), b)))
	case typed.Named:
		return t.share(a, func(a *model.Node) *model.Node { return and(isSome(a), isNamed(a, b)) })
	case typed.And:
		return and(a, b)
	case typed.Or:
		return or(a, b)
	case typed.Otherwise:
		return node(model.Otherwise, at, a.Type, a, b)
	}
	return combine(setOps[op], a, b)
}

func isNamed(card, name *model.Node) *model.Node {
	return compare(model.Eq, apply("definition_of", card.Pos, name.Type, card), name)
}

func (l code) convert(e *typed.Convert) *model.Node {
	n := l.expr(e.X)
	at, cards := n.Pos, model.Of(bc.Object, n.Type.Kinds)
	switch e.How {
	case typed.Contents:
		return node(model.Contents, at, cards.As(bc.Set), n)
	case typed.CardsNamed:
		return l.cardsNamed(n)
	case typed.OnlyCard:
		return apply("only", at, cards, n)
	}
	return l.reshape(n, e.Type().Shape)
}

// template keeps nil.
func (l code) template(text *typed.Template) *model.Node {
	if text == nil {
		return nil
	}
	say := node(model.Say, text.Pos(), model.Void, l.exprs(text.Values)...)
	say.Labels, say.Source = text.Words, text.Source
	return say
}
