package types

import (
	"iter"
	"slices"

	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// The constructors in this file fold constants. Code with an error counts as a constant, so that
// it gets no second error for not being one.

func bad(at pos) typed.Expr { return &typed.Bad{Head: typed.Typed(at, typed.BadType)} }

func isBad(exprs ...typed.Expr) bool {
	return slices.ContainsFunc(exprs, func(e typed.Expr) bool { return e.Type() == typed.BadType })
}

func literal(at pos, t typed.Type, value typed.Value) *typed.Const {
	return &typed.Const{Head: typed.Typed(at, t), Value: value}
}

func text(s string) typed.Value {
	if s == "" {
		return nil
	}
	return typed.Text(s)
}

func set(members bc.Bits) typed.Value {
	if members == "" {
		return nil
	}
	return typed.Set(members)
}

// folded is an expression with its value.
func folded(from typed.Expr, value typed.Value) typed.Expr {
	return &typed.Const{Head: typed.Typed(from.Pos(), from.Type()), Value: value, From: from}
}

func isConst(e typed.Expr) bool {
	switch e.(type) {
	case *typed.Const, *typed.Bad:
		return true
	}
	return false
}

// isSimple reports whether all are constants other than lists and ranges.
func isSimple(exprs ...typed.Expr) bool {
	for _, e := range exprs {
		switch valueOf(e).(type) {
		case typed.List, typed.Range:
			return false
		}
		if !isConst(e) {
			return false
		}
	}
	return true
}

// valueOf is nil unless the expression is a constant.
func valueOf(e typed.Expr) typed.Value {
	if fixed, ok := e.(*typed.Const); ok {
		return fixed.Value
	}
	return nil
}

func ordinalOf(e typed.Expr) int64 { return typed.Ordinal(valueOf(e)) }

func truthOf(e typed.Expr) (holds, known bool) { return ordinalOf(e) != 0, isConst(e) }

// membersOf yields those of a constant collection, in the order of a loop.
func membersOf(c *typed.Const) iter.Seq[typed.Value] {
	return func(yield func(typed.Value) bool) {
		switch value := c.Value.(type) {
		case typed.List:
			slices.Values(value)(yield)
		case typed.Range:
			for n := value.Low; n <= value.High && yield(typed.Int(n)); n++ {
			}
		case typed.Set:
			for n := range bc.Bits(value).All() {
				var member typed.Value = typed.Int(n)
				if enum := c.Type().Enum; enum != nil {
					member = enum.Values[n-1]
				}
				if !yield(member) {
					return
				}
			}
		}
	}
}

func movedTo(e typed.Expr, at pos) typed.Expr {
	e.MoveTo(at)
	return e
}

func retyped(e typed.Expr, t typed.Type) typed.Expr {
	if !isBad(e) {
		e.Retype(t)
	}
	return e
}

func binary(at pos, t typed.Type, op typed.Op, a, b typed.Expr) *typed.Binary {
	return &typed.Binary{Head: typed.Typed(at, t), Op: op, X: a, Y: b}
}

// calculated is the result of arithmetic, unless that is an error in play.
func calculated(op typed.Op, a, b int64) (n int64, ok bool) { return bc.Calculate(opcodes[op], a, b) }

var opcodes = map[typed.Op]bc.Op{typed.Add: bc.Add, typed.Sub: bc.Sub, typed.Mul: bc.Mul, typed.Div: bc.Div, typed.Mod: bc.Mod}

func negative(at pos, e typed.Expr) typed.Expr {
	result := &typed.Negative{Head: typed.Typed(at, typed.IntType), X: e}
	if n, ok := calculated(typed.Sub, 0, ordinalOf(e)); ok && isConst(e) {
		return folded(result, typed.Int(n))
	}
	return result
}

func compare(op typed.Op, a, b typed.Expr) typed.Expr {
	result := binary(a.Pos(), typed.BoolType, op, a, b)
	if !isSimple(a, b) {
		return result
	}
	m, n := ordinalOf(a), ordinalOf(b)
	holds := map[typed.Op]bool{
		typed.Eq: valueOf(a) == valueOf(b), typed.Ne: valueOf(a) != valueOf(b),
		typed.Lt: m < n, typed.Le: m <= n, typed.Gt: m > n, typed.Ge: m >= n,
	}
	return folded(result, typed.Bool(holds[op]))
}

func not(e typed.Expr) typed.Expr {
	result := &typed.Not{Head: typed.Typed(e.Pos(), typed.BoolType), X: e}
	if holds, ok := truthOf(e); ok {
		return folded(result, typed.Bool(!holds))
	}
	return result
}

// logical is And or Or, which stop early.
func logical(op typed.Op, a, b typed.Expr) typed.Expr {
	result := binary(a.Pos(), typed.BoolType, op, a, b)
	switch holds, known := truthOf(a); {
	case known && holds == (op == typed.Or):
		return folded(result, typed.Bool(holds))
	case known && isConst(b):
		return folded(result, typed.Bool(ordinalOf(b) != 0))
	}
	return result
}

func conditional(test, then, otherwise typed.Expr) typed.Expr {
	result := &typed.Conditional{Head: typed.Typed(test.Pos(), then.Type()), Test: test, Then: then, Else: otherwise}
	switch chosen := decided(result); {
	case isBad(chosen):
		return bad(chosen.Pos())
	case isConst(chosen):
		return folded(result, valueOf(chosen))
	}
	return result
}

func member(value, collection typed.Expr) typed.Expr {
	result := binary(value.Pos(), typed.BoolType, typed.In, value, collection)
	if isSimple(value, collection) && collection.Type().Shape == bc.Set {
		return folded(result, typed.Bool(typed.Members(valueOf(collection)).Has(int(ordinalOf(value)))))
	}
	return result
}

// combine is an operation on two sets.
func (g *game) combine(op typed.Op, a, b typed.Expr) typed.Expr {
	t, apply := a.Type(), bc.Bits.Except
	switch op {
	case typed.Union:
		t.Kinds, apply = t.Kinds.Union(b.Type().Kinds), bc.Bits.Union
	case typed.Intersect, typed.Within:
		t.Kinds, apply = g.overlap(t.Kinds, b.Type().Kinds), bc.Bits.Intersect
	}
	result := binary(a.Pos(), t, op, a, b)
	if isSimple(a, b) {
		return folded(result, set(apply(typed.Members(valueOf(a)), typed.Members(valueOf(b)))))
	}
	return result
}

// reshape makes a set or a list of one value, or of the members of a collection.
func reshape(e typed.Expr, shape bc.Shape) typed.Expr {
	t := e.Type().As(shape)
	result := converted(typed.Reshape, t, e)
	fixed, ok := e.(*typed.Const)
	if !ok {
		return result
	}
	items := typed.List{fixed.Value}
	if e.Type().Shape != bc.One {
		if r, ok := fixed.Value.(typed.Range); isSimple(e) || ok && r.High-r.Low > bc.MaxSmallSet {
			return result
		}
		items = slices.AppendSeq(typed.List{}, membersOf(fixed))
	}
	if shape == bc.List {
		return folded(result, items)
	}
	if t.Kinds != "" {
		return result // a constant set holds no cards, and no names of cards
	}
	var members []int
	for _, item := range items {
		n := typed.Ordinal(item)
		if t.Base == bc.Int && (n < 0 || n > bc.MaxSmallSet) {
			return result
		}
		if item != nil {
			members = append(members, int(n))
		}
	}
	return folded(result, set(bc.BitsOf(members...)))
}

func converted(how typed.Conversion, t typed.Type, e typed.Expr) typed.Expr {
	return &typed.Convert{Head: typed.Typed(e.Pos(), t), How: how, X: e}
}
