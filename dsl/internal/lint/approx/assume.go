package approx

import (
	"math/bits"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// fact is what an expression is known to be, inside a branch.
type fact struct {
	node  *model.Node
	value Value
	depth int // of calls
}

// Assume takes a condition to hold, or not to, until Forget is given the result. Nothing may
// change in between.
func (j *Judge) Assume(test *model.Node, holds bool) (mark int) {
	mark, j.steps = len(j.facts), 0
	if test != nil {
		if j.assume(test, holds); j.steps > budget {
			j.Forget(mark)
		}
	}
	return mark
}

// Forget drops the assumptions since a mark.
func (j *Judge) Forget(mark int) { j.facts = j.facts[:mark] }

func (j *Judge) evalIf(test *model.Node, holds bool, n *model.Node) Value {
	defer j.Forget(len(j.facts))
	if j.watcher == nil { // effects could make the condition untrue
		j.assume(test, holds)
	}
	return j.eval(n)
}

func (j *Judge) assume(test *model.Node, holds bool) {
	switch {
	case test.Op == model.Not:
		j.assume(test.Args[0], !holds)
		return
	case test.Op == model.And && holds, test.Op == model.Or && !holds:
		j.assume(test.Args[0], holds)
		j.assume(test.Args[1], holds)
		return
	case test.Op == model.Eq || test.Op == model.Lt || test.Op == model.Le:
		j.assumeComparison(test, holds)
	case test.Op == model.IsKind && holds:
		j.know(test.Args[0], j.eval(test.Args[0]).among(Value{Hi: 1, Bits: all, Kinds: uint64(test.Int)}))
	case test.Op == model.Member && holds && !isNumber(test.Args[0].Type):
		j.know(test.Args[0], j.eval(test.Args[0]).among(j.size(test.Args[1])))
	}
	j.know(test, truth(holds, !holds))
}

func (j *Judge) assumeComparison(test *model.Node, holds bool) {
	left, right := test.Args[0], test.Args[1]
	a, b := j.eval(left), j.eval(right)
	switch t := left.Type; {
	case isNumber(t) && test.Op != model.Eq:
		if !holds {
			left, right, a, b = right, left, b, a
		}
		var gap int64
		if holds == (test.Op == model.Lt) {
			gap = 1
		}
		j.know(left, Value{Lo: a.Lo, Hi: max(a.Lo, min(a.Hi, b.Hi-gap))})
		j.know(right, Value{Lo: min(b.Hi, max(b.Lo, a.Lo+gap)), Hi: b.Hi})
	case isNumber(t):
		if both := (Value{Lo: max(a.Lo, b.Lo), Hi: min(a.Hi, b.Hi)}); holds && both.Lo <= both.Hi {
			j.know(left, both)
			j.know(right, both)
		}
	case test.Op != model.Eq || t.Shape != bc.One:
	case holds:
		both := a.among(b)
		both.Lo = min(max(a.Lo, b.Lo), both.Hi)
		j.know(left, both)
		j.know(right, both)
	case t.Base == bc.Enum && b.Lo > 0 && bits.OnesCount64(b.Bits) == 1:
		j.know(left, a.among(Value{Hi: 1, Bits: ^b.Bits, Kinds: all}))
	}
}

func (j *Judge) know(n *model.Node, v Value) {
	// Inside a function, a later statement can assign to a variable.
	unsteady := n.Has(func(n *model.Node) bool {
		return n.Op == model.LocalRef && n.Local.Mutable && (len(j.calls) > 0 || n.Local.Name == "")
	})
	if n.Op != model.Const && !unsteady {
		j.facts = append(j.facts, fact{n, v, len(j.calls)})
	}
}

// Same reports whether two expressions are written alike, but for the names that they declare,
// and change nothing.
func Same(a, b *model.Node) bool { return same(a, b, nil) }

func same(a, b *model.Node, renamed [][2]*model.Local) bool {
	if a.Op != b.Op || a.Code != b.Code || a.Int != b.Int || a.Field != b.Field || a.Func != b.Func || a.Zone != b.Zone || len(a.Args) != len(b.Args) {
		return false
	}
	switch a.Op {
	case model.Do, model.Choose, model.Pick, model.Ask, model.End, model.Spawn, model.Pool, model.Recall:
		return false
	case model.LocalRef, model.Instr:
		if a.Local != b.Local && !slices.Contains(renamed, [2]*model.Local{a.Local, b.Local}) {
			return false
		}
	case model.Filter, model.For:
		renamed = append(renamed, [2]*model.Local{a.Local, b.Local})
	}
	for i, arg := range a.Args {
		if !same(arg, b.Args[i], renamed) {
			return false
		}
		if arg.Op == model.Let {
			renamed = append(renamed, [2]*model.Local{arg.Local, b.Args[i].Local})
		}
	}
	return true
}

// Expand writes out the defs that an expression calls, as far as they are single expressions,
// and puts the given values in the place of locals.
func Expand(n *model.Node, values map[*model.Local]*model.Node) *model.Node {
	calls := 64 // defs can double an expression with each call
	var expand func(*model.Node, map[*model.Local]*model.Node) *model.Node
	expand = func(n *model.Node, values map[*model.Local]*model.Node) *model.Node {
		if n.Op == model.LocalRef && values[n.Local] != nil {
			return values[n.Local]
		}
		twin := *n
		twin.Args = make([]*model.Node, len(n.Args))
		for i, arg := range n.Args {
			twin.Args[i] = expand(arg, values)
		}
		if calls == 0 || n.Op != model.Call || n.Func.Body.Op == model.Inline || slices.ContainsFunc(twin.Args, isLarge) {
			return &twin
		}
		calls--
		args := map[*model.Local]*model.Node{}
		for i, param := range append(slices.Clip(n.Func.Params), n.Func.Self, n.Func.You) {
			args[param] = twin.Args[i]
		}
		return expand(n.Func.Body, args)
	}
	return expand(n, values)
}

func isLarge(n *model.Node) bool {
	const large = 100
	size := 0
	return n.Has(func(*model.Node) bool { size++; return size > large })
}
