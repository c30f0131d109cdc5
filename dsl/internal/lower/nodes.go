package lower

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// The constructors in this file fold constants, such as the tests that a form has no need of.

func truth(b bool) int64 {
	if b {
		return 1
	}
	return 0
}

func node(op model.Op, at pos, t model.Type, args ...*model.Node) *model.Node {
	n := &model.Node{Op: op, Pos: at, Type: t, Args: args}
	if op.HasDetails() {
		n.Details = &model.Details{}
	}
	return n
}

func constant(at pos, t model.Type, value int64) *model.Node {
	return &model.Node{Op: model.Const, Pos: at, Type: t, Int: value}
}

func number(at pos, value int64) *model.Node { return constant(at, model.Int, value) }

func boolean(at pos, value bool) *model.Node { return constant(at, model.Bool, truth(value)) }

func none(at pos) *model.Node { return constant(at, model.Type{Loose: model.None}, 0) }

func orNone(n *model.Node, at pos) *model.Node {
	if n == nil {
		return none(at)
	}
	return n
}

func allConstant(nodes []*model.Node) bool {
	return !slices.ContainsFunc(nodes, func(n *model.Node) bool { return n.Op != model.Const })
}

func retype(n *model.Node, t model.Type) *model.Node {
	if n.Type == t {
		return n
	}
	retyped := *n
	retyped.Type = t
	return &retyped
}

// startingAt is a node, which may be shared, blamed on a place.
func startingAt(n *model.Node, at pos) *model.Node {
	if n.Pos == at {
		return n
	}
	moved := *n
	moved.Pos = at
	return &moved
}

func ref(at pos, local *model.Local) *model.Node {
	return &model.Node{Op: model.LocalRef, Pos: at, Type: local.Type, Local: local}
}

func get(at pos, field *model.Field, holder ...*model.Node) *model.Node {
	return &model.Node{Op: model.Get, Pos: at, Type: field.Type, Field: field, Args: holder}
}

// apply names its operation by its row in the table.
func apply(row string, at pos, t model.Type, args ...*model.Node) *model.Node {
	return &model.Node{Op: model.Apply, Row: bc.Named(row), Pos: at, Type: t, Args: args}
}

func applyWith(row string, k int64, at pos, t model.Type, args ...*model.Node) *model.Node {
	n := apply(row, at, t, args...)
	n.Int = k
	return n
}

func applyOn(row string, at pos, args ...*model.Node) *model.Node {
	return &model.Node{Op: model.ApplyOn, Row: bc.Named(row), Pos: at, Args: args}
}

func arithmetic(row string, at pos, a, b *model.Node) *model.Node {
	if a.Op == model.Const && b.Op == model.Const && (b.Int != 0 || row != "div" && row != "mod") {
		value := a.Int + b.Int
		switch row {
		case "sub":
			value = a.Int - b.Int
		case "mul":
			value = a.Int * b.Int
		case "div":
			value = bc.FloorDiv(a.Int, b.Int)
		case "mod":
			value = a.Int - bc.FloorDiv(a.Int, b.Int)*b.Int
		}
		if value == int64(int32(value)) {
			return number(a.Pos, value)
		}
	}
	return apply(row, at, model.Int, a, b)
}

func compare(op model.Op, a, b *model.Node) *model.Node {
	if a.Op == model.Const && b.Op == model.Const {
		return boolean(a.Pos, a.Int == b.Int && op != model.Lt || a.Int < b.Int && op != model.Eq)
	}
	return node(op, a.Pos, model.Bool, a, b)
}

func isSome(n *model.Node) *model.Node { return not(compare(model.Eq, n, none(n.Pos))) }

func not(n *model.Node) *model.Node {
	switch n.Op {
	case model.Const:
		return boolean(n.Pos, n.Int == 0)
	case model.Not:
		return n.Args[0]
	}
	return node(model.Not, n.Pos, model.Bool, n)
}

// and joins conditions, of which any may be nil; it is nil if all are.
func and(conditions ...*model.Node) (all *model.Node) {
	for _, next := range conditions {
		switch {
		case next == nil, all != nil && next.Op == model.Const && next.Int != 0:
		case all == nil, all.Op == model.Const && all.Int != 0:
			all = next
		case all.Op != model.Const:
			all = node(model.And, all.Pos, model.Bool, all, next)
		}
	}
	return all
}

func or(a, b *model.Node) *model.Node {
	switch {
	case a.Op != model.Const:
		return node(model.Or, a.Pos, model.Bool, a, b)
	case a.Int != 0:
		return a
	}
	return b
}

func cond(test, then, otherwise *model.Node) *model.Node {
	switch {
	case test.Op != model.Const:
		return node(model.Cond, test.Pos, then.Type, test, then, otherwise)
	case test.Int != 0:
		return then
	}
	return otherwise
}

// when runs a statement if test, which may be nil, holds.
func when(test, then *model.Node) *model.Node {
	if test == nil {
		return then
	}
	return cond(test, retype(then, model.Void), seq(test.Pos))
}

// seq is a list of statements, of which any may be nil.
func seq(at pos, stmts ...*model.Node) *model.Node {
	stmts = slices.DeleteFunc(slices.Clone(stmts), func(n *model.Node) bool { return n == nil })
	return node(model.Seq, at, model.Void, stmts...)
}

// yielding is a list of statements with the value of the last.
func yielding(at pos, stmts ...*model.Node) *model.Node {
	n := seq(at, stmts...)
	n.Type = stmts[len(stmts)-1].Type
	return n
}

func let(local *model.Local, value *model.Node) *model.Node {
	return &model.Node{Op: model.Let, Pos: value.Pos, Local: local, Args: []*model.Node{value}}
}

func assign(target, value *model.Node) *model.Node {
	return node(model.Assign, target.Pos, model.Void, target, value)
}

func loop(member *model.Local, collection, body *model.Node) *model.Node {
	return &model.Node{Op: model.For, Pos: collection.Pos, Local: member, Args: []*model.Node{collection, body}}
}

func filter(collection *model.Node, member *model.Local, test *model.Node) *model.Node {
	if test == nil {
		return collection
	}
	shape := collection.Type.Shape
	if shape == bc.Range {
		shape = bc.List
	}
	n := node(model.Filter, collection.Pos, member.Type.As(shape), collection, test)
	n.Local = member
	return n
}

func anyOf(collection *model.Node) *model.Node {
	return node(model.Any, collection.Pos, model.Bool, collection)
}

func countOf(collection *model.Node) *model.Node {
	return node(model.Count, collection.Pos, model.Int, collection)
}

func member(value, collection *model.Node) *model.Node {
	if value.Op == model.Const && collection.Op == model.Const && collection.Type.Shape == bc.Set {
		return boolean(value.Pos, uint64(collection.Int)>>uint64(value.Int)&1 != 0)
	}
	return node(model.Member, value.Pos, model.Bool, value, collection)
}

func collect(at pos, t model.Type, members ...*model.Node) *model.Node {
	if t.Shape != bc.Set || t.Kinds != "" || !allConstant(members) {
		return node(model.Collect, at, t, members...)
	}
	var set int64
	for _, m := range members {
		if m.Int < 0 || m.Int > bc.MaxSmallSet {
			return node(model.Collect, at, t, members...)
		}
		if m.Int != 0 || t.Base == bc.Int {
			set |= 1 << m.Int
		}
	}
	return constant(at, t, set)
}

func combine(op model.Op, a, b *model.Node) *model.Node {
	t := a.Type
	switch op {
	case model.Union:
		t.Kinds = t.Kinds.Union(b.Type.Kinds)
	case model.Intersect:
		t.Kinds = t.Kinds.Intersect(b.Type.Kinds)
	}
	if a.Op == model.Const && b.Op == model.Const {
		results := map[model.Op]int64{
			model.Union: a.Int | b.Int, model.Intersect: a.Int & b.Int, model.Except: a.Int &^ b.Int,
		}
		return constant(a.Pos, t, results[op])
	}
	return node(op, a.Pos, t, a, b)
}
