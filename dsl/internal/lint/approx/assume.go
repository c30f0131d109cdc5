package approx

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// fact is what an expression is known to be, inside a branch.
type fact struct {
	expr  typed.Expr
	value Value
	depth int // of calls
}

// Assume takes a condition to hold, or not to, until Forget is given the result. Nothing may
// change in between.
func (j *Judge) Assume(test typed.Expr, holds bool) (mark int) {
	mark, j.steps = len(j.facts), 0
	j.assume(test, holds)
	if j.steps > budget {
		j.Forget(mark)
	}
	return mark
}

// Forget drops the assumptions since a mark.
func (j *Judge) Forget(mark int) { j.facts = j.facts[:mark] }

func (j *Judge) known(e typed.Expr) (Value, bool) {
	if len(j.facts) == 0 || j.facts[len(j.facts)-1].depth != len(j.calls) {
		return no, false
	}
	wanted := formOf(e)
	for _, f := range slices.Backward(j.facts) {
		if f.depth != len(j.calls) {
			break
		}
		switch have := formOf(f.expr); {
		case have.head != wanted.head || !sameOperands(have, wanted, nil):
		case have.negated != wanted.negated:
			return f.value.not(), true
		default:
			return f.value, true
		}
	}
	return no, false
}

// runIf runs a branch, or evaluates an operand, that a condition leads to.
func (j *Judge) runIf(test typed.Expr, holds bool, n typed.Node) Value {
	defer j.Forget(len(j.facts))
	if j.watcher == nil { // effects could make the condition untrue
		j.assume(test, holds)
	}
	return j.statement(n)
}

func (j *Judge) assume(test typed.Expr, holds bool) {
	switch test := test.(type) {
	case *typed.Not:
		j.assume(test.X, !holds)
		return
	case *typed.IsKind:
		if holds {
			j.know(test.X, j.eval(test.X).among(Value{Hi: 1, Bits: All, Kinds: j.world.printedAs(test.Kind.Mask)}))
		}
	case *typed.Is:
		j.assumeAdjective(test, holds)
	case *typed.Binary:
		switch op, negated := positive(test.Op); {
		case op == typed.And && holds, op == typed.Or && !holds:
			j.assume(test.X, holds)
			j.assume(test.Y, holds)
			return
		case op == typed.Or && len(j.calls) > 0 && j.size(test.Y).False():
			j.assume(test.X, true)
		case op == typed.Eq || op == typed.Lt || op == typed.Le:
			j.assumeComparison(op, test.X, test.Y, holds != negated)
		case (op == typed.In || op == typed.Named) && holds && !isNumber(test.X.Type()):
			j.know(test.X, j.eval(test.X).among(j.size(test.Y)))
		}
	}
	j.know(test, truth(holds, !holds))
}

func (j *Judge) assumeAdjective(test *typed.Is, holds bool) {
	switch a := test.Adjective; {
	case !holds || a.Field == nil:
	case a.Value == nil:
		j.know(fieldOf(test), yes)
	case a.Field.Type.Shape == bc.One:
		j.know(fieldOf(test), constant(a.Field.Type, a.Value))
	}
}

func (j *Judge) assumeComparison(op typed.Op, left, right typed.Expr, holds bool) {
	a, b := j.eval(left), j.eval(right)
	switch t := left.Type(); {
	case isNumber(t) && op != typed.Eq:
		if !holds {
			left, right, a, b = right, left, b, a
		}
		var gap int64
		if holds == (op == typed.Lt) {
			gap = 1
		}
		j.know(left, Value{Lo: a.Lo, Hi: max(a.Lo, min(a.Hi, b.Hi-gap))})
		j.know(right, Value{Lo: min(b.Hi, max(b.Lo, a.Lo+gap)), Hi: b.Hi})
	case isNumber(t):
		if both := (Value{Lo: max(a.Lo, b.Lo), Hi: min(a.Hi, b.Hi)}); holds && both.Lo <= both.Hi {
			j.know(left, both)
			j.know(right, both)
		}
	case op != typed.Eq || t.Shape != bc.One:
	case holds:
		both := a.among(b)
		both.Lo = min(max(a.Lo, b.Lo), both.Hi)
		j.know(left, both)
		j.know(right, both)
	case t.Base == bc.Enum && b.Lo > 0 && b.Bits.isSingle():
		j.know(left, a.among(Value{Hi: 1, Bits: b.Bits.complement(), Kinds: All}))
	}
}

func (j *Judge) know(e typed.Expr, v Value) {
	if _, ok := e.(*typed.Const); ok {
		return
	}
	// Inside a function, a later statement can assign to a variable.
	unsteady := len(j.calls) > 0 && code.Has(e, func(n typed.Node) bool {
		ref, ok := n.(*typed.LocalRef)
		return ok && ref.Local.Mutable
	})
	if !unsteady {
		j.facts = append(j.facts, fact{e, v, len(j.calls)})
	}
}
