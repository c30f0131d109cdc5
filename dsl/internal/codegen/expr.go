package codegen

import (
	"fmt"
	"slices"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// value returns where an expression's value is. That may be a variable itself, so it is good
// only until something changes.
func (f *function) value(n *model.Node) bc.Addr { return f.eval(n, 0) }

// into puts a value in registers that the expression does not read.
func (f *function) into(n *model.Node, at bc.Addr) {
	if n.Type == model.Void {
		f.statement(n)
		return
	}
	defer f.release(f.top)
	f.deliver(at, n.Type, func() bc.Addr { return f.eval(n, at) })
}

// deliver computes a value into given registers. If the last instruction makes it in a
// temporary, that instruction writes there instead, and no copy is needed.
func (f *function) deliver(at bc.Addr, t model.Type, compute func() bc.Addr) {
	fresh, start := f.top|register, len(f.code)
	from, end := compute(), len(f.code)
	if end > start && from >= fresh && f.code[end-1].a == from && f.lastLabel != end {
		switch last := &f.code[end-1]; last.op {
		case bc.And, bc.Or, bc.AndNot, bc.WideAnd, bc.WideOr, bc.WideAndNot, bc.Load, bc.Lookup, bc.LookupN:
			last.a = at
			return
		}
	}
	f.copyValue(at, from, t)
}

// stable returns a value that later changes leave alone.
func (f *function) stable(n *model.Node) bc.Addr {
	if n.Op == model.Const || n.Op == model.LocalRef && !n.Local.Mutable || n.Op == model.Place || n.Op == model.Family {
		return f.value(n)
	}
	at := f.temp(n.Type)
	f.into(n, at)
	return at
}

// operands evaluates from left to right.
func (f *function) operands(nodes []*model.Node) []bc.Addr {
	addrs := make([]bc.Addr, len(nodes), len(nodes)+3)
	for i, n := range nodes {
		if slices.ContainsFunc(nodes[i+1:], (*model.Node).HasEffects) {
			addrs[i] = f.stable(n)
		} else {
			addrs[i] = f.value(n)
		}
	}
	return addrs[:cap(addrs)] // missing operands are 0
}

// at blames the instructions that follow on a node, and returns the position to go back to.
// Library code that is written out in an author's code is blamed on the author's line.
func (f *function) at(n *model.Node) diag.Pos {
	outer := f.pos
	if n.Pos.Line != 0 && (bc.InLibrary(outer.Filename) || !bc.InLibrary(n.Pos.Filename)) {
		f.pos = n.Pos
	}
	return outer
}

func (f *function) backTo(pos diag.Pos) { f.pos = pos }

// eval compiles an expression, into wish if that is given and convenient.
func (f *function) eval(n *model.Node, wish bc.Addr) bc.Addr {
	defer f.backTo(f.at(n))
	switch n.Op {
	case model.Const:
		if n.Int != 0 && f.isLongSet(n.Type) {
			return f.constantWords(padded([]int64{n.Int}, f.words(n.Type)))
		}
		return f.constant(n.Int)
	case model.LongSet:
		return f.constantWords(padded(slices.Clip(n.Table), f.words(n.Type)))
	case model.LocalRef:
		return f.local(n, wish)
	case model.Get:
		return f.load(n, wish)
	case model.Apply:
		return f.opcode(n, wish)
	case model.Call, model.Do:
		return f.call(n, wish)
	case model.Eq, model.Lt, model.Le, model.Not, model.And, model.Or, model.Member, model.Any, model.During, model.IsKind, model.Can, model.Allowed:
		result, done := f.target(wish, model.Bool), f.newLabel()
		f.clear(result, model.Bool)
		f.branch(n, false, done)
		f.emitK(bc.Const, result, 0, 0, 1)
		f.place(done)
		return result
	case model.Cond:
		result := f.target(wish, n.Type)
		f.choose(n.Args[0], func() { f.into(n.Args[1], result) }, func() { f.into(n.Args[2], result) })
		return result
	case model.Seq:
		return f.eval(f.leadUpTo(n), wish)
	case model.Inline:
		result := f.target(wish, n.Type)
		f.inline(n, result)
		return result
	case model.Otherwise:
		return f.otherwise(n, wish)
	case model.Count:
		return f.count(n.Args[0], wish)
	case model.Place:
		return f.zone(n, wish)
	case model.Family:
		return f.constant(f.familyPlace(n.Zone, n.Int))
	case model.Choose:
		return f.chooseValue(n)
	case model.Pick:
		return f.pick(n)
	case model.Ask:
		return f.menu(n, f.target(wish, model.Bool))
	case model.End:
		return f.end(n)
	}
	return f.collection(n, wish)
}

func (f *function) local(n *model.Node, wish bc.Addr) bc.Addr {
	at, bound := f.locals[n.Local]
	if !bound {
		panic(fmt.Sprintf("codegen: %s: local %q is not bound", diag.Where(f.pos), n.Local.Name))
	}
	if date, dated := f.dates[n.Local]; dated {
		f.emitK(bc.Prune, at, date, 0, 1)
	}
	if !f.singles[n.Local] {
		return at
	}
	set := f.target(wish, n.Type)
	card, _ := f.single(n)
	f.emit(bc.Single, set, f.value(card), 0)
	return set
}

func (f *function) opcode(n *model.Node, wish bc.Addr) bc.Addr {
	if is(n, bc.Consult) || is(n, bc.ConsultAbility) || is(n, bc.Amend) {
		return f.callRoutine(n, wish)
	}
	args, k := f.operands(n.Args), int32(n.Int)
	if is(n, bc.RowArg) {
		k = int32(f.locals[n.Local] - f.row)
	}
	result := f.target(wish, n.Type)
	if n.Type == model.Void {
		result = 0
	}
	f.emitK(n.Row.Opcode(), result, args[0], args[1], k)
	return result
}

// choose runs one of two pieces of code.
func (f *function) choose(test *model.Node, then, otherwise func()) {
	no, done := f.newLabel(), f.newLabel()
	f.branch(test, false, no)
	then()
	f.jump(done)
	f.place(no)
	start := len(f.code)
	if otherwise(); len(f.code) == start { // nothing to jump over
		f.dropLast()
	}
	f.place(done)
}

func (f *function) otherwise(n *model.Node, wish bc.Addr) bc.Addr {
	first, second, result := n.Args[0], n.Args[1], f.target(wish, n.Type)
	if f.words(n.Type) == 1 && !second.Has(mayFail) {
		// Both sides are cheap, and a branch here would be hard to predict.
		args := f.operands(n.Args)
		f.emit(bc.OrElse, result, args[0], args[1])
		return result
	}
	done := f.newLabel()
	f.into(first, result)
	f.branchOnMembers(result, n.Type, true, done)
	f.into(second, result)
	f.place(done)
	return result
}

// mayFail reports whether evaluating a node needlessly could cost much, or stop the game.
func mayFail(n *model.Node) bool {
	switch n.Op {
	case model.Const, model.LocalRef, model.Union, model.Intersect, model.Except, model.All, model.InPlay, model.Everywhere:
		return false
	case model.Get:
		return len(n.Args) > 0
	}
	return true
}

func (f *function) zone(n *model.Node, wish bc.Addr) bc.Addr {
	args := f.operands(n.Args)
	holder, knownHolder := f.constantAt[args[0]]
	slot, knownSlot := f.constantAt[args[1]]
	if zone := n.Zone; knownSlot && (slot > 0 || zone.Index == 0) && (zone.Per == bc.Shared || zone.Per == bc.PerPlayer && knownHolder && holder > 0) {
		return f.constant(int64(zone.First) + max(holder-1, 0)*int64(zone.Slots) + max(slot-1, 0))
	}
	result := f.target(wish, n.Type)
	f.emitK(bc.PlaceOf, result, args[0], args[1], int32(n.Zone.ID))
	return result
}
