package types

import (
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var (
	arithmeticOps = map[string]typed.Op{"+": typed.Add, "-": typed.Sub, "*": typed.Mul, "/": typed.Div, "%": typed.Mod}
	setOps        = map[string]typed.Op{
		"+": typed.Union, "-": typed.Except, "or": typed.Union, "and": typed.Intersect, "except": typed.Except,
		"in": typed.Within, "not in": typed.Outside,
	}
	comparisons = map[string]typed.Op{
		"==": typed.Eq, "!=": typed.Ne, "<": typed.Lt, "<=": typed.Le, ">": typed.Gt, ">=": typed.Ge,
	}
)

func (x context) binary(e *syntax.Expr, hint typed.Type) typed.Expr {
	left, right := e.Args[0], e.Args[1]
	switch e.Text {
	case "+", "-", "*", "/", "%":
		return x.calculate(e.Text, e.OpPos, x.expr(left, hint), right)
	case "..":
		low, high := x.value(left, typed.IntType), x.value(right, typed.IntType)
		result := binary(e.Pos, intRange, typed.Through, low, high)
		if isSimple(low, high) {
			return folded(result, typed.Range{Low: ordinalOf(low), High: ordinalOf(high)})
		}
		return result
	case "and", "or", "except":
		return x.junction(e, hint)
	case "otherwise":
		return x.otherwise(e, hint)
	case "where":
		return x.membersCalled(syntax.Name{Text: "it"}, e, hint)
	case "in", "not in":
		return x.in(e, hint)
	case "is":
		return x.is(x.subject(left, right.Text), right)
	case "not is":
		return not(x.is(x.subject(left, right.Text), right))
	}
	return x.comparison(e)
}

// subject checks what a word after `is` or a dot is about. A card's name in quotes there is the one
// card of that name, unless the word is a def about names.
func (x context) subject(e *syntax.Expr, word string) typed.Expr {
	value := x.expr(e, typed.VoidType)
	if e.Kind != syntax.TextLit {
		return value
	}
	card := anObject(value.Type().Kinds)
	_, isProperty := properties[bc.Object][word]
	for entry := range x.scope.Meanings(word, spacesAfterDot(card)...) {
		if o := x.of(entry); o.follows(card) {
			break
		} else if o.follows(value.Type()) && !isProperty {
			return value
		}
	}
	return x.coerce(value, card)
}

// calculate is arithmetic, and for + and - also adding to and taking from a collection.
func (x context) calculate(operator string, at pos, left typed.Expr, right *syntax.Expr) typed.Expr {
	switch t := left.Type(); {
	case t.Shape == bc.Range && (operator == "+" || operator == "-"):
		return x.calculate(operator, at, x.asSet(left), right)
	case t.Shape == bc.Set && (operator == "+" || operator == "-"):
		if operator == "-" && t.IsObjects() {
			t.Kinds = x.core.Object.Mask
		}
		return x.combine(setOps[operator], left, x.value(right, t))
	case t == typed.TextType && operator == "+":
		more := x.value(right, t)
		if !isSimple(left, more) {
			return x.fail(at, "type", "'+' joins only fixed texts; to put a value in a text, write {value} inside it")
		}
		first, _ := valueOf(left).(typed.Text)
		second, _ := valueOf(more).(typed.Text)
		return folded(binary(left.Pos(), t, typed.Join, left, more), text(string(first+second)))
	case t.Shape == bc.List && operator == "+":
		return binary(at, t, typed.Join, left, x.value(right, t))
	}
	op, a, b := arithmeticOps[operator], x.coerce(left, typed.IntType), x.value(right, typed.IntType)
	switch {
	case isBad(a, b):
		return bad(at)
	case (op == typed.Div || op == typed.Mod) && isConst(b) && ordinalOf(b) == 0:
		return x.fail(at, "arithmetic", "this divides by zero")
	case !isSimple(a, b):
		return binary(at, typed.IntType, op, a, b)
	}
	n, ok := calculated(op, ordinalOf(a), ordinalOf(b))
	if !ok {
		return x.fail(at, "arithmetic", "this number is out of range: numbers run from -2147483648 to 2147483647")
	}
	return folded(binary(a.Pos(), typed.IntType, op, a, b), typed.Int(n))
}

// junction is `and` and `or`, of conditions or of selections, and `except`.
func (x context) junction(e *syntax.Expr, hint typed.Type) typed.Expr {
	a := x.expr(e.Args[0], hint)
	if (a.Type() == typed.BoolType || hint == typed.BoolType) && e.Text != "except" {
		a = movedTo(x.coerce(a, typed.BoolType), e.Pos)
		if e.Text == "and" {
			return logical(typed.And, a, x.assuming(a, true).condition(e.Args[1]))
		}
		return logical(typed.Or, a, x.assuming(a, false).condition(e.Args[1]))
	}
	if isBad(a) {
		x.expr(e.Args[1], hint)
		return a
	}
	b := x.expr(e.Args[1], firstKnown(collectionHint(a.Type()), hint))
	a, b = x.joined(a, b.Type(), hint), x.joined(b, a.Type(), hint)
	if isBad(a, b) {
		return bad(e.Pos)
	}
	if !sameMembers(a.Type(), b.Type()) || !formsSets(a.Type()) {
		return x.fail(e.OpPos, "type", "'%s' cannot join %s and %s", e.Text, x.describe(a.Type()), x.describe(b.Type()))
	}
	return x.combine(setOps[e.Text], x.asSet(a), x.asSet(b))
}

// collectionHint is the hint for what is joined to a value: after a zone or a card's name, that is cards.
func collectionHint(t typed.Type) typed.Type {
	if t.Is(bc.Zone) || t.Is(bc.Definition) {
		return objects(t.Kinds)
	}
	return t
}

// joined reads one side of a junction as a collection. A number, a card's name and none are a set
// of such values only where the other side or the hint says so.
func (x context) joined(e typed.Expr, other, hint typed.Type) typed.Expr {
	switch t := e.Type(); {
	case isVague(t) && other.Loose == typed.Exact && other.Shape != bc.One:
		return x.coerce(e, other.As(bc.Set))
	case isVague(t) && other.Is(bc.Zone):
		return x.coerce(e, objects(other.Kinds))
	case t.Is(bc.Int) && (other.Base == bc.Int && other.Shape != bc.One || hint.Base == bc.Int),
		t.Is(bc.Definition) && (other.Base == bc.Definition && other.Shape != bc.One || hint.Like(t.As(bc.Set))):
		return x.asSet(e)
	}
	return x.collection(e)
}

func (x context) otherwise(e *syntax.Expr, hint typed.Type) typed.Expr {
	a := x.expr(e.Args[0], hint)
	b := x.expr(e.Args[1], firstKnown(hint, a.Type()))
	if a.Type().Is(bc.Zone) && hint.Base != bc.Zone {
		a = x.contents(a)
	}
	a, b = x.unify(a, b, e.OpPos)
	if t := a.Type(); t.Base == bc.Bool || t.Is(bc.Int) {
		const message = "'otherwise' stands in for none or for an empty selection, but this is %s"
		return x.fail(e.OpPos, "type", message, x.describe(t))
	}
	return binary(e.Pos, a.Type(), typed.Otherwise, a, b)
}

func (x context) comparison(e *syntax.Expr) typed.Expr {
	op, a := comparisons[e.Text], x.expr(e.Args[0], typed.VoidType)
	b := x.expr(e.Args[1], a.Type())
	if isBad(a, b) {
		return bad(e.Pos)
	}
	if op == typed.Eq || op == typed.Ne {
		return x.equal(op, a, b, e.OpPos)
	}
	a, b = x.unify(a, b, e.OpPos)
	if t := a.Type(); !isBad(a, b) && !t.Is(bc.Int) && !t.Is(bc.Enum) {
		return x.fail(e.OpPos, "type", "'%s' compares numbers or enum values, but this is %s", e.Text, x.describe(t))
	}
	return compare(op, a, b)
}

// equal is Eq or Ne. It also compares a zone with a zone's bare name, and a card with a card's name.
func (x context) equal(op typed.Op, a, b typed.Expr, at pos) typed.Expr {
	if ownersZone(a) != nil || a.Type().Is(bc.Definition) && b.Type().Is(bc.Object) {
		a, b = b, a
	}
	var test typed.Expr
	switch bare := ownersZone(b); {
	case bare != nil && a.Type().Is(bc.Zone) && bare.Slot == nil:
		test = isZone(at, a, bare.Zone)
	case a.Type().Is(bc.Object) && b.Type().Is(bc.Definition):
		test = binary(a.Pos(), typed.BoolType, typed.Named, a, b)
	case a.Type().Is(bc.Int) && b.Type() == intRange, a.Type() == intRange && b.Type().Is(bc.Int):
		return x.fail(at, "type", "a number never equals a range; to test that it is in one, write 'in'")
	default:
		a, b = x.unify(a, b, at)
		if a.Type().Shape == bc.Range {
			return x.fail(at, "type", "ranges cannot be compared")
		}
		return compare(op, a, b)
	}
	if op == typed.Ne {
		return not(test)
	}
	return test
}
