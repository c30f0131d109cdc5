package check

import (
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// typed checks an expression that must be a want.
func (x context) typed(e *syntax.Expr, want model.Type) *model.Node {
	return x.coerce(startingAt(x.expr(e, want), e.Pos), want)
}

func (x context) condition(e *syntax.Expr) *model.Node { return x.typed(e, model.Bool) }

// test checks a condition that may not change the game; nil stays nil.
func (x context) test(e *syntax.Expr) *model.Node {
	if e == nil {
		return nil
	}
	return x.purely("a condition").condition(e)
}

// members checks an expression that must have members.
func (x context) members(e *syntax.Expr, hint model.Type) *model.Node {
	return x.collection(x.expr(e, hint))
}

const printedValue = "a printed value"

// constantWords evaluates a value that is fixed before play.
func (x context) constantWords(e *syntax.Expr, want model.Type) []int64 {
	n := x.purely(printedValue).typed(e, want)
	if n.Op == model.Const {
		return []int64{n.Int}
	}
	if n.Op != model.Collect || n.Type.Shape == bc.Set || !allConstant(n.Args) {
		x.errorf(e.Pos, "not-constant", "this must be fixed before play: a literal, a 'const', or arithmetic on those")
		return nil
	}
	var words []int64
	if n.Type.Shape == bc.List {
		words = append(words, int64(len(n.Args)))
	}
	for _, item := range n.Args {
		words = append(words, item.Int)
	}
	return words
}

// expr checks an expression. The hint only settles what a name or literal means: a zone or a
// kind, a card or a text, a value of which enum.
func (x context) expr(e *syntax.Expr, hint model.Type) *model.Node {
	x.grow(e.Pos, 1)
	switch e.Kind {
	case syntax.IntLit:
		return number(e.Pos, int64(e.Int))
	case syntax.TextLit:
		if hint.Base == bc.Text {
			return constant(e.Pos, model.Text, x.text(e.Text))
		}
		return x.cardNamed(syntax.Name{Pos: e.Pos, Text: e.Text})
	case syntax.Word:
		if e.Text == "none" {
			return none(e.Pos)
		}
		return boolean(e.Pos, e.Text == "true")
	case syntax.Ident:
		return x.ident(e, hint)
	case syntax.ListLit:
		return x.list(e, hint)
	case syntax.Unary:
		if e.Text == "not" {
			return not(x.condition(e.Args[0]))
		}
		return arithmetic(bc.Sub, e.Pos, number(e.Pos, 0), x.typed(e.Args[0], model.Int))
	case syntax.Binary:
		return x.binary(e, hint)
	case syntax.Select:
		return x.selected(e, nil)
	case syntax.Index:
		return x.indexed(e)
	case syntax.Call:
		return x.call(e)
	case syntax.Adjective:
		return x.qualified(e)
	case syntax.Named:
		return x.membersCalled(nameIn(e), e.Args[0], hint)
	case syntax.Cond:
		test := x.condition(e.Args[0])
		then := x.narrowed(test).expr(e.Args[1], hint)
		then, otherwise := x.unify(then, x.narrowed(not(test)).expr(e.Args[2], firstKnown(hint, then.Type)), e.Args[2].Pos)
		return cond(test, then, otherwise)
	case syntax.During:
		return x.during(e)
	case syntax.Quantified:
		return x.quantified(e, hint)
	case syntax.Choose:
		return x.choose(e, hint)
	case syntax.Ask:
		return x.ask(e)
	case syntax.Do:
		return x.valueOfPhrase(e.Phrase)
	case syntax.Can:
		return x.can(e.Phrase)
	case syntax.MayDo:
		return x.may(e.Pos, &syntax.May{Always: e.Text == "always", Body: syntax.Body{Phrase: e.Phrase}})
	case syntax.Past:
		return x.fail(e.Pos, "type", "past events go in count(...), any(...), empty(...) or sum(..., number)")
	case syntax.TagLit:
		x.suggestAll(nameIn(e), x.scope, nsTag)
		return x.fail(e.Pos, "type", "a tag describes something: write '#%s card', or 'x is #%s'", e.Text, e.Text)
	}
	return x.fail(e.Pos, "type", "'?%s' binds a name only as an argument of a pattern, after on, modify, replace, prevent or forbid", e.Text)
}

func firstKnown(a, b model.Type) model.Type {
	if a.Base == bc.Void {
		return b
	}
	return a
}

func nameIn(e *syntax.Expr) syntax.Name { return syntax.Name{Pos: e.OpPos, Text: e.Text} }

func (x context) during(e *syntax.Expr) *model.Node {
	name := nameIn(e)
	phase := x.phase(x.scope, &name)
	if phase == nil {
		return invalid(e.Pos)
	}
	return node(model.During, e.Pos, model.Bool, phaseValue(e.Pos, phase))
}

func phaseValue(at pos, phase *model.Phase) *model.Node {
	return constant(at, model.Scalar(bc.Phase), phase.ID)
}

func (x context) list(e *syntax.Expr, hint model.Type) *model.Node {
	if len(e.Args) == 0 {
		return constant(e.Pos, model.Type{Loose: model.Empty}, 0)
	}
	var items []*model.Node
	t := model.Type{Loose: model.None}
	for _, arg := range e.Args {
		item := x.expr(arg, firstKnown(hint.Member(), t))
		if hint.Base == bc.Object && item.Type.Is(bc.Definition) {
			item = x.coerce(item, model.Of(bc.Object, item.Type.Kinds))
		}
		joined, ok := common(t, item.Type)
		if !ok || item.Type.Shape != bc.One || item.Type == model.Void {
			return x.fail(arg.Pos, "type", "a list holds single values of one type, but this is %s", x.describe(item.Type))
		}
		items, t = append(items, item), joined
	}
	if t.Loose != model.Exact {
		if t != model.Bad {
			x.errorf(e.Pos, "type", "this list holds only none; write [] for an empty one")
		}
		return invalid(e.Pos)
	}
	return collect(e.Pos, t.As(bc.List), items...)
}

var arithmeticOps = map[string]bc.Op{"+": bc.Add, "-": bc.Sub, "*": bc.Mul, "/": bc.Div, "%": bc.Mod}

func (x context) binary(e *syntax.Expr, hint model.Type) *model.Node {
	left, right := e.Args[0], e.Args[1]
	switch e.Text {
	case "+", "-", "*", "/", "%":
		return x.calculate(e.Text, e.OpPos, x.expr(left, hint), right)
	case "..":
		return collect(e.Pos, model.Int.As(bc.Range), x.typed(left, model.Int), x.typed(right, model.Int))
	case "and", "or", "except":
		return x.junction(e, hint)
	case "otherwise":
		a := x.expr(left, hint)
		b := x.expr(right, firstKnown(hint, a.Type))
		if a.Type.Is(bc.Zone) && hint.Base != bc.Zone {
			a = x.contents(a)
		}
		if a, b = x.unify(a, b, e.OpPos); a.Type.Base == bc.Bool || a.Type.Is(bc.Int) {
			return x.fail(e.OpPos, "type", "'otherwise' stands in for none or for an empty selection, but this is %s", x.describe(a.Type))
		}
		return node(model.Otherwise, e.Pos, a.Type, a, b)
	case "where":
		return x.membersCalled(syntax.Name{Text: "it"}, e, hint)
	case "in", "not in":
		return x.in(e, hint)
	case "is":
		return x.is(x.subject(left), right)
	case "not is":
		return not(x.is(x.subject(left), right))
	}
	return x.comparison(e)
}

// subject checks what a test is about; a card name there is the one card of that name.
func (x context) subject(e *syntax.Expr) *model.Node {
	n := x.expr(e, model.Void)
	if e.Kind == syntax.TextLit {
		return x.coerce(n, model.Of(bc.Object, n.Type.Kinds))
	}
	return n
}

// calculate is arithmetic, and for += and -= also adding to and taking from a collection.
func (x context) calculate(operator string, at pos, left *model.Node, right *syntax.Expr) *model.Node {
	switch t := left.Type; {
	case t.Shape == bc.Set && (operator == "+" || operator == "-"):
		op, other := model.Union, t
		if operator == "-" {
			op, other.Kinds = model.Except, t.Kinds|x.kinds.object.Mask*uint64(truth(t.Wide()))
		}
		return combine(op, left, x.typed(right, other))
	case t == model.Text && operator == "+":
		if more := x.typed(right, t); left.Op == model.Const && more.Op == model.Const {
			return constant(left.Pos, t, x.text(x.program.Texts[left.Int]+x.program.Texts[more.Int]))
		}
		return x.fail(at, "type", "'+' joins only fixed texts; to put a value in a text, write {value} inside it")
	case t.Shape == bc.List && operator == "+":
		longer, each := x.variable(t), x.newLocal("", t.Member())
		extend := loop(each, x.typed(right, t), instrOn(bc.Append, at, ref(at, longer), ref(at, each)))
		return yielding(at, let(longer, left), extend, ref(at, longer))
	}
	a, b := x.coerce(left, model.Int), x.typed(right, model.Int)
	result := arithmetic(arithmeticOps[operator], at, a, b)
	switch divides := operator == "/" || operator == "%"; {
	case anyInvalid(a, b):
		return invalid(at)
	case divides && b.Op == model.Const && b.Int == 0:
		return x.fail(at, "arithmetic", "this divides by zero")
	case a.Op == model.Const && b.Op == model.Const && result.Op != model.Const:
		return x.fail(at, "arithmetic", "this number is out of range: numbers run from -2147483648 to 2147483647")
	}
	return result
}

// junction is `and` and `or`, of conditions or of selections, and `except`.
func (x context) junction(e *syntax.Expr, hint model.Type) *model.Node {
	a := x.expr(e.Args[0], hint)
	if (a.Type == model.Bool || hint == model.Bool) && e.Text != "except" {
		if a = x.coerce(a, model.Bool); e.Text == "and" {
			return and(a, x.narrowed(a).condition(e.Args[1]))
		}
		return or(a, x.narrowed(not(a)).condition(e.Args[1]))
	}
	if a.Type == model.Bad {
		x.expr(e.Args[1], hint)
		return a
	}
	a = x.collection(a)
	b := x.members(e.Args[1], a.Type)
	if anyInvalid(a, b) {
		return invalid(e.Pos)
	}
	if a.Type.Member().Type != b.Type.Member().Type || !formsSets(a.Type) {
		return x.fail(e.OpPos, "type", "'%s' cannot join %s and %s", e.Text, x.describe(a.Type), x.describe(b.Type))
	}
	op := map[string]model.Op{"and": model.Intersect, "or": model.Union, "except": model.Except}[e.Text]
	return combine(op, x.coerce(a, a.Type.As(bc.Set)), x.coerce(b, b.Type.As(bc.Set)))
}

func (x context) comparison(e *syntax.Expr) *model.Node {
	a := x.expr(e.Args[0], model.Void)
	b := x.expr(e.Args[1], a.Type)
	if anyInvalid(a, b) {
		return invalid(e.Pos)
	}
	if e.Text == "==" || e.Text == "!=" {
		equal := x.equal(a, b, e.OpPos)
		if e.Text == "!=" {
			return not(equal)
		}
		return equal
	}
	if a, b = x.unify(a, b, e.OpPos); !anyInvalid(a, b) && !a.Type.Is(bc.Int) && !a.Type.Is(bc.Enum) {
		return x.fail(e.OpPos, "type", "'%s' compares numbers or enum values, but this is %s", e.Text, x.describe(a.Type))
	}
	if e.Text[0] == '>' {
		return not(compare(map[string]model.Op{">": model.Le, ">=": model.Lt}[e.Text], a, b))
	}
	return compare(map[string]model.Op{"<": model.Lt, "<=": model.Le}[e.Text], a, b)
}

func (x context) equal(a, b *model.Node, at pos) *model.Node {
	if a.Op == model.Family || a.Type.Is(bc.Definition) && b.Type.Is(bc.Object) {
		a, b = b, a
	}
	switch {
	case b.Op == model.Family && a.Type.Is(bc.Zone) && b.Int == 0:
		return instrK(bc.ZoneIs, int64(b.Zone.ID), at, model.Bool, a)
	case a.Type.Is(bc.Object) && b.Type.Is(bc.Definition):
		return x.share(a, func(a *model.Node) *model.Node { return and(isSome(a), isNamed(a, b)) })
	}
	if a, b = x.unify(a, b, at); a.Type.Shape == bc.Range {
		return x.fail(at, "type", "ranges cannot be compared")
	}
	return compare(model.Eq, a, b)
}
