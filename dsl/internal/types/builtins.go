package types

import (
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// builtin is a function that works on values of many types. The rest are in the prelude.
type builtin struct {
	usage       string
	least, most int
	build       func(x context, e *syntax.Expr) typed.Expr
}

var builtins map[string]*builtin

// The table refers to the checker, which refers to the table.
func init() {
	builtins = map[string]*builtin{
		"count":        {"count(cards)", 1, 1, context.tally},
		"empty":        {"empty(cards)", 1, 1, context.tally},
		"any":          {"any(cards) or any(cards, condition)", 1, 2, context.tally},
		"all":          {"all(cards, condition)", 2, 2, context.tally},
		"sum":          {"sum(cards, it.stat)", 1, 2, context.sum},
		"min":          {"min(a, b) or min(cards, it.stat)", 1, 2, context.extreme},
		"max":          {"max(a, b) or max(cards, it.stat)", 1, 2, context.extreme},
		"highest":      {"highest(cards, it.stat)", 2, 2, context.extreme},
		"lowest":       {"lowest(cards, it.stat)", 2, 2, context.extreme},
		"sorted":       {"sorted(cards, it.stat)", 1, 2, context.sorted},
		"values":       {"values(cards, it.stat)", 1, 2, context.mapped},
		"distinct":     {"distinct(cards, it.stat)", 1, 2, context.mapped},
		"first":        {"first(list)", 1, 1, context.firstOrLast},
		"last":         {"last(list)", 1, 1, context.firstOrLast},
		"the":          {"the(cards)", 1, 1, context.only},
		"newest":       {"newest(cards)", 1, 1, context.byPosition},
		"oldest":       {"oldest(cards)", 1, 1, context.byPosition},
		"in_order":     {"in_order(cards)", 1, 1, context.byPosition},
		"now":          {"now(card)", 1, 1, context.now},
		"top":          {"top(zone) or top(zone, n)", 1, 2, context.topOrBottom},
		"bottom":       {"bottom(zone) or bottom(zone, n)", 1, 2, context.topOrBottom},
		"random":       {"random(cards) or random(1..6)", 1, 1, context.random},
		"number":       {"number(enum value or player)", 1, 1, context.number},
		"definitions":  {"definitions(kind)", 1, 1, context.pool},
		"combinations": {"for some in combinations(cards, n) { ... }", 0, -1, nil},
		"abilities":    {"abilities(cards, name)", 2, 2, context.abilities},
	}
}

func (b *builtin) check(x context, e *syntax.Expr) typed.Expr {
	if len(e.Args) < b.least || len(e.Args) > b.most {
		completer{x}.inside(e.Args)
		return x.fail(e.Pos, "arguments", "'%s' is written %s", e.Text, b.usage)
	}
	x.anywhere, x.anyonesZone = false, false
	if e.Args[0].Kind == syntax.Past {
		return x.past(e)
	}
	if row := bc.Named(e.Text); row != nil && row.Writes() != 0 && !x.mayAct(e.Pos, "'"+e.Text+"'") {
		return bad(e.Pos)
	}
	return b.build(x, e)
}

func builtinOf(at pos, t typed.Type, name typed.BuiltinName, x typed.Expr) *typed.Builtin {
	return &typed.Builtin{Head: typed.Typed(at, t), Name: name, X: x}
}

// applied is the call e, with its first argument.
func applied(e *syntax.Expr, t typed.Type, x typed.Expr) *typed.Builtin {
	return builtinOf(e.Pos, t, typed.BuiltinName(e.Text), x)
}

// walk checks a call that goes through a collection, and leaves its type to the caller. It also
// returns the value for each member: the second argument, or the member.
func (x context) walk(e *syntax.Expr, from typed.Expr, hint typed.Type) (call *typed.Builtin, value typed.Expr) {
	name := syntax.Name{Text: "it"}
	if e.Args[0].Kind == syntax.Named {
		name = nameIn(e.Args[0])
	}
	call = applied(e, typed.VoidType, from)
	call.Each = x.namedLocal(name, from.Type().Member())
	if len(e.Args) == 1 {
		return call, ref(e.Pos, call.Each)
	}
	call.Y = movedTo(x.bind(call.Each).purely("'"+e.Text+"'").expr(e.Args[1], hint), e.Args[1].Pos)
	return call, call.Y
}

func (x context) firstArgument(e *syntax.Expr) typed.Expr {
	return x.members(e.Args[0], typed.VoidType)
}

// tally is count, empty, any and all.
func (x context) tally(e *syntax.Expr) typed.Expr {
	call, value := x.walk(e, x.firstArgument(e), typed.BoolType)
	if call.Y != nil {
		x.coerce(value, typed.BoolType)
	}
	if call.Name == typed.Count {
		return retyped(call, typed.IntType)
	}
	return retyped(call, typed.BoolType)
}

func (x context) sum(e *syntax.Expr) typed.Expr {
	call, value := x.walk(e, x.firstArgument(e), typed.VoidType)
	x.coerce(value, typed.IntType)
	return retyped(call, typed.IntType)
}

// keyType is the type of something to order by.
func (x context) keyType(key typed.Expr) typed.Type {
	if key.Type().Is(bc.Enum) {
		return key.Type()
	}
	return x.coerce(key, typed.IntType).Type()
}

// extreme is min and max, which give a value, and lowest and highest, which give a member.
func (x context) extreme(e *syntax.Expr) typed.Expr {
	first, wantsValue := x.expr(e.Args[0], typed.VoidType), e.Text == "min" || e.Text == "max"
	if first.Type() == typed.IntType && wantsValue && len(e.Args) == 2 {
		call := applied(e, typed.IntType, first)
		call.Y = x.value(e.Args[1], typed.IntType)
		switch a, b := ordinalOf(call.X), ordinalOf(call.Y); {
		case !isSimple(call.X, call.Y):
			return call
		case call.Name == typed.Min:
			return folded(call, typed.Int(min(a, b)))
		default:
			return folded(call, typed.Int(max(a, b)))
		}
	}
	call, key := x.walk(e, x.collection(first), typed.VoidType)
	if t := x.keyType(key); wantsValue {
		return retyped(call, t)
	}
	return retyped(call, call.Each.Type)
}

func (x context) sorted(e *syntax.Expr) typed.Expr {
	call, key := x.walk(e, x.firstArgument(e), typed.VoidType)
	if isBad(call.X, key) {
		return bad(e.Pos)
	}
	x.keyType(key)
	return retyped(call, call.Each.Type.As(bc.List))
}

// mapped is values and distinct.
func (x context) mapped(e *syntax.Expr) typed.Expr {
	call, value := x.walk(e, x.firstArgument(e), typed.VoidType)
	t, shape := value.Type(), bc.List
	if call.Name == typed.Distinct {
		shape = bc.Set
	}
	switch {
	case isBad(call.X, value):
		return bad(e.Pos)
	case t.Shape != bc.One || t.Base == bc.Void || shape == bc.Set && !formsSets(t):
		return x.fail(value.Pos(), "type", "'%s' cannot collect %s", e.Text, x.describe(t))
	}
	return retyped(call, t.As(shape))
}

func (x context) firstOrLast(e *syntax.Expr) typed.Expr {
	call, _ := x.walk(e, x.firstArgument(e), typed.VoidType)
	return retyped(call, call.Each.Type)
}

func (x context) only(e *syntax.Expr) typed.Expr {
	from := x.firstArgument(e)
	return applied(e, from.Type().Member(), from)
}

func (x context) cardsIn(e *syntax.Expr) typed.Expr { return x.value(e, objects(x.core.Object.Mask)) }

// byPosition is newest, oldest and in_order. They may stand in a condition, where the machine gives
// them a steady value without chance.
func (x context) byPosition(e *syntax.Expr) typed.Expr {
	cards := x.cardsIn(e.Args[0])
	if e.Text == "in_order" && !isBad(cards) {
		return applied(e, cards.Type().As(bc.List), cards)
	}
	return applied(e, cards.Type().Member(), cards)
}

func (x context) now(e *syntax.Expr) typed.Expr {
	card := x.value(e.Args[0], anObject(x.core.Object.Mask))
	return applied(e, card.Type(), card)
}

// topOrBottom may need chance to fix a shuffled card, which only a hidden zone has.
func (x context) topOrBottom(e *syntax.Expr) typed.Expr {
	zone := x.value(e.Args[0], anyZone)
	call := applied(e, anObject(zone.Type().Kinds), zone)
	if len(e.Args) > 1 {
		call.Y = x.value(e.Args[1], typed.IntType)
		call.Retype(objects(zone.Type().Kinds))
	}
	place, known := decided(zone).(*typed.Place)
	byChance := bc.Named(e.Text).Chance && (!known || place.Zone.Visibility == bc.Hidden)
	switch {
	case isBad(zone) || ownersZone(zone) != nil && isBad(x.contents(zone)):
		return bad(e.Pos)
	case known && !place.Zone.Ordered:
		return x.fail(zone.Pos(), "type", "%s is not an ordered zone, so it has no %s", place.Zone.Name.Text, e.Text)
	case !byChance || x.entry.Space == resolve.Scenarios:
	case !x.mayAct(e.Pos, "the "+e.Text+" of a zone that may be shuffled"):
		return bad(e.Pos)
	}
	return call
}

func (x context) random(e *syntax.Expr) typed.Expr {
	from := x.firstArgument(e)
	if isBad(from) || !x.mayAct(e.Pos, "chance") {
		return bad(e.Pos)
	}
	call := applied(e, from.Type().Member(), from)
	call.Implicit = x.implicit
	return call
}

func (x context) number(e *syntax.Expr) typed.Expr {
	value := x.expr(e.Args[0], typed.VoidType)
	if t := value.Type(); !t.Is(bc.Enum) && !t.Is(bc.Player) && t != typed.BoolType && t != typed.BadType {
		const message = "'number' takes an enum value, a player or a condition, but this is %s"
		return x.fail(value.Pos(), "type", message, x.describe(t))
	}
	call := applied(e, typed.IntType, value)
	if isConst(value) {
		return folded(call, typed.Int(ordinalOf(value)))
	}
	return call
}

func (x context) pool(e *syntax.Expr) typed.Expr {
	if e.Args[0].Kind != syntax.Ident {
		return x.fail(e.Args[0].Pos, "type", "'definitions' takes the name of a kind")
	}
	kind := x.kind(x.scope, nameIn(e.Args[0]))
	if kind == nil {
		return bad(e.Pos)
	}
	t := typed.Of(bc.Definition, kind.Mask.Intersect(x.core.Card.Mask)).As(bc.List)
	x.program.Size.ListsCards = true
	return &typed.Pool{Head: typed.Typed(e.Pos, t), Kind: kind}
}

func (x context) abilities(e *syntax.Expr) typed.Expr {
	cards := x.cardsIn(e.Args[0])
	if e.Args[1].Kind != syntax.Ident {
		return x.fail(e.Args[1].Pos, "type", "this needs the name of an ability, such as play")
	}
	o := x.lookup(x.scope, nameIn(e.Args[1]), resolve.Hooks)
	if o == nil {
		return bad(e.Pos)
	}
	t := typed.Type{Base: bc.Ability, Shape: bc.List}
	return &typed.AbilityOf{Head: typed.Typed(e.Pos, t), Hook: o.hook, Of: cards, All: true}
}

// acts reports whether a node can change the game or stop for a decision by itself.
func acts(n typed.Node) bool {
	switch n := n.(type) {
	case *typed.Do, *typed.Original, *typed.May, *typed.Choose, *typed.Ask:
		return true
	case *typed.Builtin:
		return n.Name == typed.Top || n.Name == typed.Bottom || n.Name == typed.Random
	}
	return false
}
