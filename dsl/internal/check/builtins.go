package check

import (
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// builtin is a function that works on values of many types. The rest are in the prelude.
type builtin struct {
	usage       string
	least, most int
	build       func(x context, e *syntax.Expr) *model.Node
}

var builtins map[string]*builtin

// The table refers to the checker, which refers to the table.
func init() {
	builtins = map[string]*builtin{
		"count":        {"count(cards)", 1, 1, func(x context, e *syntax.Expr) *model.Node { return countOf(x.walked(e).from) }},
		"empty":        {"empty(cards)", 1, 1, func(x context, e *syntax.Expr) *model.Node { return not(anyOf(x.walked(e).from)) }},
		"any":          {"any(cards) or any(cards, condition)", 1, 2, context.exists},
		"all":          {"all(cards, condition)", 2, 2, context.exists},
		"sum":          {"sum(cards, it.stat)", 1, 2, context.sum},
		"min":          {"min(a, b) or min(cards, it.stat)", 1, 2, context.extreme},
		"max":          {"max(a, b) or max(cards, it.stat)", 1, 2, context.extreme},
		"highest":      {"highest(cards, it.stat)", 2, 2, context.extreme},
		"lowest":       {"lowest(cards, it.stat)", 2, 2, context.extreme},
		"sorted":       {"sorted(cards, it.stat)", 1, 2, context.sorted},
		"values":       {"values(cards, it.stat)", 1, 2, context.mapped},
		"distinct":     {"distinct(cards, it.stat)", 1, 2, context.mapped},
		"first":        {"first(list)", 1, 1, context.endOf},
		"last":         {"last(list)", 1, 1, context.endOf},
		"the":          {"the(cards)", 1, 1, context.only},
		"newest":       {"newest(cards)", 1, 1, context.oneCard},
		"oldest":       {"oldest(cards)", 1, 1, context.oneCard},
		"in_order":     {"in_order(cards)", 1, 1, context.oneCard},
		"now":          {"now(card)", 1, 1, context.now},
		"top":          {"top(zone) or top(zone, n)", 1, 2, context.end},
		"bottom":       {"bottom(zone) or bottom(zone, n)", 1, 2, context.end},
		"random":       {"random(cards) or random(1..6)", 1, 1, context.random},
		"number":       {"number(enum value or player)", 1, 1, context.ordinal},
		"definitions":  {"definitions(kind)", 1, 1, context.pool},
		"combinations": {"for some in combinations(cards, n) { ... }", 0, -1, nil},
		"abilities":    {"abilities(cards, name)", 2, 2, context.abilities},
	}
}

func (b *builtin) check(x context, e *syntax.Expr) *model.Node {
	if len(e.Args) < b.least || len(e.Args) > b.most {
		x.suggestInside(e.Args)
		return x.fail(e.Pos, "arguments", "'%s' is written %s", e.Text, b.usage)
	}
	if x.anywhere, x.anyonesZone = false, false; e.Args[0].Kind == syntax.Past {
		return x.recall(e)
	}
	return b.build(x, e)
}

// walk is a collection, and a value for each member: the second argument, or the member.
type walk struct {
	from  *model.Node
	each  *model.Local
	value *model.Node
}

func (x context) walked(e *syntax.Expr) walk { return x.walkOver(e, x.members(e.Args[0], model.Void)) }

func (x context) walkOver(e *syntax.Expr, from *model.Node) walk {
	name := syntax.Name{Text: "it"}
	if e.Args[0].Kind == syntax.Named {
		name = nameIn(e.Args[0])
	}
	w := walk{from: from, each: x.namedLocal(name, from.Type.Member())}
	if w.value = ref(e.Pos, w.each); len(e.Args) > 1 {
		hint := model.Void
		if e.Text == "any" || e.Text == "all" {
			hint = model.Bool
		}
		w.value = usedAt(x.bind(w.each).purely("'"+e.Text+"'").expr(e.Args[1], hint), e.Args[1].Pos)
	}
	return w
}

func (x context) exists(e *syntax.Expr) *model.Node {
	switch w := x.walked(e); {
	case len(e.Args) == 1:
		return anyOf(w.from)
	case e.Text == "any":
		return anyOf(filter(w.from, w.each, x.coerce(w.value, model.Bool)))
	default:
		return not(anyOf(filter(w.from, w.each, not(x.coerce(w.value, model.Bool)))))
	}
}

func (x context) sum(e *syntax.Expr) *model.Node {
	w, total, at := x.walked(e), x.variable(model.Int), e.Pos
	add := assign(ref(at, total), arithmetic(bc.Add, at, ref(at, total), x.coerce(w.value, model.Int)))
	return yielding(at, let(total, number(at, 0)), loop(w.each, w.from, add), ref(at, total))
}

func (x context) ordered(n *model.Node) *model.Node {
	if n.Type.Is(bc.Enum) {
		return n
	}
	return x.coerce(n, model.Int)
}

// extreme is min and max, which give a value, and lowest and highest, which give a member.
func (x context) extreme(e *syntax.Expr) *model.Node {
	at, wantsValue := e.Pos, e.Text == "min" || e.Text == "max"
	worst := int64(1 << 32) // beyond every number of the language
	if e.Text == "max" || e.Text == "highest" {
		worst = -worst
	}
	better := func(a, b *model.Node) *model.Node {
		if worst < 0 {
			a, b = b, a
		}
		return compare(model.Lt, a, b)
	}
	first := x.expr(e.Args[0], model.Void)
	if first.Type == model.Int && wantsValue && len(e.Args) == 2 {
		return x.share(first, func(a *model.Node) *model.Node {
			return x.share(x.typed(e.Args[1], model.Int), func(b *model.Node) *model.Node { return cond(better(b, a), b, a) })
		})
	}
	w := x.walkOver(e, x.collection(first))
	w.value = x.ordered(w.value)
	key, best, winner := x.newLocal("", w.value.Type), x.variable(w.value.Type), x.variable(w.each.Type)
	take := seq(at, assign(ref(at, best), ref(at, key)), assign(ref(at, winner), ref(at, w.each)))
	stmts := []*model.Node{
		let(best, constant(at, best.Type, worst)), let(winner, constant(at, winner.Type, 0)),
		loop(w.each, w.from, seq(at, let(key, w.value), when(better(ref(at, key), ref(at, best)), take))),
	}
	if !wantsValue {
		return yielding(at, append(stmts, ref(at, winner))...)
	}
	fault := instrK(bc.Fault, x.text("'"+e.Text+"' has nothing to look at; test any(...) first"), at, model.Void)
	return yielding(at, append(stmts, when(compare(model.Eq, ref(at, best), constant(at, best.Type, worst)), fault), ref(at, best))...)
}

func (x context) sorted(e *syntax.Expr) *model.Node {
	w, at := x.walked(e), e.Pos
	if anyInvalid(w.from, w.value) {
		return invalid(at)
	}
	items, keys := x.variable(w.each.Type.As(bc.List)), x.variable(model.Int.As(bc.List))
	add := seq(at, instrOn(bc.Append, at, ref(at, items), ref(at, w.each)), instrOn(bc.Append, at, ref(at, keys), x.ordered(w.value)))
	return yielding(at, let(items, constant(at, items.Type, 0)), let(keys, constant(at, keys.Type, 0)),
		loop(w.each, w.from, add), instrOn(bc.SortBy, at, ref(at, items), ref(at, keys)), ref(at, items))
}

func (x context) mapped(e *syntax.Expr) *model.Node {
	w, shape := x.walked(e), bc.List
	if e.Text == "distinct" {
		shape = bc.Set
	}
	switch t := w.value.Type; {
	case anyInvalid(w.from, w.value):
		return invalid(e.Pos)
	case t.Shape != bc.One || t.Base == bc.Void || shape == bc.Set && !formsSets(t):
		return x.fail(w.value.Pos, "type", "'%s' cannot collect %s", e.Text, x.describe(t))
	}
	return x.gather(w.from, w.each, w.value, shape)
}

// endOf is the first or last member, or none.
func (x context) endOf(e *syntax.Expr) *model.Node {
	w, at := x.walked(e), e.Pos
	result := x.variable(w.each.Type)
	body := seq(at, assign(ref(at, result), ref(at, w.each)))
	if e.Text == "first" {
		body.Args = append(body.Args, node(model.Break, at, model.Void))
	}
	return yielding(at, let(result, constant(at, result.Type, 0)), loop(w.each, w.from, body), ref(at, result))
}

func (x context) only(e *syntax.Expr) *model.Node {
	from, at := x.members(e.Args[0], model.Void), e.Pos
	if from.Type.Wide() || from.Type == model.Bad {
		return instr(bc.Only, at, from.Type.Member(), from)
	}
	each, result := x.newLocal("", from.Type.Member()), x.variable(from.Type.Member())
	fault := instrK(bc.Fault, x.text("'the' needs exactly one, but there are none or several"), at, model.Void)
	return x.share(from, func(from *model.Node) *model.Node {
		return yielding(at, when(not(compare(model.Eq, countOf(from), number(at, 1))), fault),
			let(result, constant(at, result.Type, 0)), loop(each, from, assign(ref(at, result), ref(at, each))), ref(at, result))
	})
}

func (x context) cardsIn(e *syntax.Expr) *model.Node {
	return x.typed(e, model.Of(bc.Object, x.kinds.object.Mask).As(bc.Set))
}

func (x context) oneCard(e *syntax.Expr) *model.Node {
	cards := x.cardsIn(e.Args[0])
	t := cards.Type.Member()
	if e.Text == "in_order" && t != model.Bad {
		t = t.As(bc.List)
	}
	return instr(map[string]bc.Op{"newest": bc.Newest, "oldest": bc.Oldest, "in_order": bc.InOrder}[e.Text], e.Pos, t, cards)
}

func (x context) now(e *syntax.Expr) *model.Node {
	card := x.typed(e.Args[0], model.Of(bc.Object, x.kinds.object.Mask))
	return instr(bc.Follow, e.Pos, card.Type, card)
}

// end is top and bottom. In a hidden zone they may need chance to fix a shuffled card.
func (x context) end(e *syntax.Expr) *model.Node {
	zone, size := x.typed(e.Args[0], model.Of(bc.Zone, 0)), number(e.Pos, 1)
	if len(e.Args) > 1 {
		size = x.typed(e.Args[1], model.Int)
	}
	switch {
	case zone.Type == model.Bad || zone.Op == model.Family && x.contents(zone).Type == model.Bad:
		return invalid(e.Pos)
	case zone.Op == model.Place && !zone.Zone.Ordered:
		return x.fail(zone.Pos, "type", "%s is not an ordered zone, so it has no %s", zone.Zone.Name.Text, e.Text)
	case (zone.Op != model.Place || zone.Zone.Visibility == bc.Hidden) && x.entry.space != nsScenario && !x.mayAct(e.Pos, "the "+e.Text+" of a zone that may be shuffled"):
		return invalid(e.Pos)
	}
	cards := node(model.End, e.Pos, model.Of(bc.Object, zone.Type.Kinds).As(bc.Set), zone, size)
	if cards.Code = bc.Top; e.Text == "bottom" {
		cards.Code = bc.Bottom
	}
	if len(e.Args) > 1 {
		return cards
	}
	return instr(bc.Newest, e.Pos, cards.Type.Member(), cards)
}

func (x context) random(e *syntax.Expr) *model.Node {
	from := x.members(e.Args[0], model.Void)
	if from.Type == model.Bad || !x.mayAct(e.Pos, "chance") {
		return invalid(e.Pos)
	}
	return x.choice(e.Pos, none(e.Pos), from, nil, "")
}

func (x context) ordinal(e *syntax.Expr) *model.Node {
	n := x.expr(e.Args[0], model.Void)
	if t := n.Type; !t.Is(bc.Enum) && !t.Is(bc.Player) && t != model.Bool && t != model.Bad {
		return x.fail(n.Pos, "type", "'number' takes an enum value, a player or a condition, but this is %s", x.describe(t))
	}
	if n.Op == model.Const {
		return number(e.Pos, n.Int)
	}
	return instr(bc.Copy, e.Pos, model.Int, n)
}

func (x context) pool(e *syntax.Expr) *model.Node {
	if e.Args[0].Kind != syntax.Ident {
		return x.fail(e.Args[0].Pos, "type", "'definitions' takes the name of a kind")
	}
	kind := x.kind(x.scope, nameIn(e.Args[0]))
	if kind == nil {
		return invalid(e.Pos)
	}
	pool := node(model.Pool, e.Pos, model.Of(bc.Definition, kind.Mask&x.kinds.card.Mask).As(bc.List))
	if _, listed := x.pools[kind]; !listed {
		x.pools[kind] = nil
		for _, definition := range x.program.Definitions[1:] {
			if pool.Type.Kinds>>definition.Kind.ID&1 != 0 && !definition.Private {
				x.pools[kind] = append(x.pools[kind], definition.ID)
			}
		}
	}
	pool.Table = x.pools[kind]
	return pool
}

func (x context) abilities(e *syntax.Expr) *model.Node {
	cards := x.cardsIn(e.Args[0])
	if e.Args[1].Kind != syntax.Ident {
		return x.fail(e.Args[1].Pos, "type", "this needs the name of an ability, such as play")
	}
	hook := x.resolve(x.scope, nameIn(e.Args[1]), nsHook)
	if hook == nil {
		return invalid(e.Pos)
	}
	return instrK(bc.Abilities, int64(hook.index), e.Pos, model.Scalar(bc.Ability).As(bc.List), cards)
}
