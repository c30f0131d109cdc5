package codegen

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// branch jumps if a condition is as wanted, and otherwise goes on.
func (f *function) branch(n *model.Node, wanted bool, to label) {
	defer f.backTo(f.at(n))
	defer f.release(f.top)
	switch n.Op {
	case model.Const:
		if n.Int != 0 == wanted {
			f.jump(to)
		}
	case model.Not:
		f.branch(n.Args[0], !wanted, to)
	case model.And, model.Or:
		decided, skip := to, f.newLabel()
		if decisive := n.Op == model.Or; decisive != wanted {
			decided = skip
		}
		f.branch(n.Args[0], n.Op == model.Or, decided)
		f.branch(n.Args[1], wanted, to)
		f.place(skip)
	case model.Cond:
		f.choose(n.Args[0], func() { f.branch(n.Args[1], wanted, to) }, func() { f.branch(n.Args[2], wanted, to) })
	case model.Seq:
		f.branch(f.leadUpTo(n), wanted, to)
	case model.Eq, model.Lt, model.Le:
		f.branchOnComparison(n, wanted, to)
	case model.During:
		f.branchOnBit(f.value(n.Args[0]), f.layout.Phases.Addr, phaseSet, wanted, to)
	case model.IsKind:
		f.jumpIf(wanted, bc.JumpKind, bc.JumpOtherKind, f.value(n.Args[0]), f.kindSet(n.Kinds), to)
	case model.Member:
		f.branchOnMembership(f.operands(n.Args[:1])[0], n.Args[0].Type, n.Args[1], wanted, to)
	case model.Any:
		f.branchOnAny(n.Args[0], wanted, to)
	case model.Can:
		f.branchOnRequirement(n, wanted, to)
	case model.Allowed:
		f.branchOnPermission(n, wanted, to)
	default:
		if f.isFormula(n) {
			defer f.bindArguments(n)()
			f.branch(n.Func.Body, wanted, to)
			return
		}
		f.jumpIf(wanted, bc.JumpNonZero, bc.JumpZero, f.value(n), 0, to)
	}
}

func (f *function) branchOnComparison(n *model.Node, wanted bool, to label) {
	args, t := f.operands(n.Args), n.Args[0].Type
	a, b := args[0], args[1]
	switch {
	case f.words(t) > 1:
		same, words := f.temp(model.Bool), int32(f.words(t))
		if t.Shape == bc.List {
			words = 0
		}
		f.emitK(bc.Same, same, a, b, words)
		f.jumpIf(wanted, bc.JumpNonZero, bc.JumpZero, same, 0, to)
	case n.Op == model.Eq:
		f.jumpIf(wanted, bc.JumpEq, bc.JumpNe, a, b, to)
	case wanted:
		f.jumpIf(n.Op == model.Lt, bc.JumpLt, bc.JumpLe, a, b, to)
	default:
		f.jumpIf(n.Op == model.Lt, bc.JumpLe, bc.JumpLt, b, a, to)
	}
}

// branchOnMembers tests whether a value has members, or is not none.
func (f *function) branchOnMembers(at bc.Addr, t model.Type, wanted bool, to label) {
	switch {
	case t.Shape == bc.Range && wanted:
		f.emitJump(bc.JumpLe, 0, at, at+1, to)
	case t.Shape == bc.Range:
		f.emitJump(bc.JumpLt, 0, at+1, at, to)
	case t.Wide() && f.layout.Width > 1:
		f.jumpIf(wanted, bc.JumpAny, bc.JumpEmpty, at, 0, to)
	case f.isLongSet(t):
		defer f.release(f.top)
		size := f.registers(1)
		f.emitK(bc.BitsCount, size, at, 0, int32(f.words(t)))
		f.jumpIf(wanted, bc.JumpNonZero, bc.JumpZero, size, 0, to)
	default:
		f.jumpIf(wanted, bc.JumpNonZero, bc.JumpZero, at, 0, to)
	}
}

// search loops until found jumps, and then jumps if finding something is as wanted.
func (f *function) search(collection *model.Node, wanted bool, to label, found func(member bc.Addr, hit label)) {
	hit, skip := to, f.newLabel()
	if !wanted {
		hit = skip
	}
	if f.each(collection, false, func(member bc.Addr) { found(member, hit) }); !wanted {
		f.jump(to)
	}
	f.place(skip)
}

func (f *function) branchOnAny(n *model.Node, wanted bool, to label) {
	switch {
	case n.Op == model.Filter && !n.Type.Wide():
		f.search(n.Args[0], wanted, to, func(member bc.Addr, hit label) {
			defer f.bind(n.Local, member)()
			f.branch(n.Args[1], true, hit)
		})
	case n.Op == model.Pool:
		f.branch(&model.Node{Op: model.Const, Int: int64(len(n.Table))}, wanted, to)
	default:
		f.branchOnMembers(f.value(n), n.Type, wanted, to)
	}
}

// branchOnMembership asks a selector about one value, without building its set. A card that
// has moved on is so judged by its last known values.
func (f *function) branchOnMembership(value bc.Addr, t model.Type, n *model.Node, wanted bool, to label) {
	if mask := f.compoundMask(n); mask != 0 {
		f.jumpIf(wanted, bc.JumpMasked, bc.JumpUnmasked, value, mask, to)
		return
	}
	local := &model.Local{Type: t}
	defer f.bind(local, value)()
	ref := &model.Node{Op: model.LocalRef, Type: t, Local: local}
	test := func(op model.Op, args ...*model.Node) *model.Node {
		return &model.Node{Op: op, Type: model.Bool, Args: args}
	}
	in := func(collection *model.Node) *model.Node { return test(model.Member, ref, collection) }
	switch {
	case n.Op == model.All:
		f.jumpIf(wanted, bc.JumpNonZero, bc.JumpZero, value, 0, to)
	case n.Op == model.Filter:
		defer f.bind(n.Local, value)()
		f.branch(test(model.And, in(n.Args[0]), n.Args[1]), wanted, to)
	case n.Op == model.Union:
		f.branch(test(model.Or, in(n.Args[0]), in(n.Args[1])), wanted, to)
	case n.Op == model.Intersect:
		f.branch(test(model.And, in(n.Args[1]), in(n.Args[0])), wanted, to)
	case n.Op == model.Except:
		f.branch(test(model.And, in(n.Args[0]), test(model.Not, in(n.Args[1]))), wanted, to)
	case n.Op == model.Collect && len(n.Args) == 1:
		f.branch(test(model.Eq, ref, n.Args[0]), wanted, to)
	case f.isFormula(n):
		defer f.bindArguments(n)()
		f.branch(in(n.Func.Body), wanted, to)
	case n.Op == model.Call && n.Func.Body.Op != model.Inline && n.Type.Wide():
		f.branchOnQuestion(n, model.Member, ref, wanted, to)
	case n.Type.Shape == bc.List:
		f.search(n, wanted, to, func(member bc.Addr, hit label) { f.emitJump(bc.JumpEq, 0, member, value, hit) })
	case n.Type.Shape == bc.Range:
		bounds, outside, skip := f.value(n), to, f.newLabel()
		if wanted {
			outside = skip
		}
		f.emitJump(bc.JumpLt, 0, value, bounds, outside)
		if f.emitJump(bc.JumpLt, 0, bounds+1, value, outside); wanted {
			f.jump(to)
		}
		f.place(skip)
	case n.Type.Wide():
		f.jumpIf(wanted, bc.JumpHas, bc.JumpLacks, value, f.value(n), to)
	default:
		f.branchOnBit(value, f.value(n), n.Type, wanted, to)
	}
}

// branchOnBit tests whether a value is in a set that is not of objects.
func (f *function) branchOnBit(value, set bc.Addr, t model.Type, wanted bool, to label) {
	if f.words(t) == 1 {
		f.jumpIf(wanted, bc.JumpBit, bc.JumpNoBit, value, set, to)
		return
	}
	defer f.release(f.top)
	has := f.registers(1)
	f.emitK(bc.BitsHas, has, value, set, int32(f.words(t)))
	f.jumpIf(wanted, bc.JumpNonZero, bc.JumpZero, has, 0, to)
}

func (f *function) branchOnRequirement(n *model.Node, wanted bool, to label) {
	if n.Func.Require == nil {
		f.branch(&model.Node{Op: model.Const, Int: 1}, wanted, to)
		return
	}
	const longFunction = 2000 // instructions
	// Only a source that the first release has stored can have a requirement that depends on itself.
	if len(f.code) > longFunction && len(f.requiring) > 0 || f.out.Reference || f.requiring[n.Func] {
		f.branchOnQuestion(n, model.Can, nil, wanted, to)
		return
	}
	defer f.bindArguments(n)()
	f.requiring[n.Func] = true
	f.branch(n.Func.Require, wanted, to)
	delete(f.requiring, n.Func)
}

func (f *function) branchOnPermission(n *model.Node, wanted bool, to label) {
	id, allowed, skip := f.events[n.Func], to, f.newLabel()
	if !wanted {
		allowed = skip
	}
	if channel := f.out.Events[id].Forbid; channel == 0 && wanted {
		f.jump(to)
	} else if channel != 0 {
		f.jumpIfQuiet(channel, allowed)
		// The arguments are worked out only for a prohibition that works, so whether one fails cannot
		// depend on how sharp the quick test is.
		if slices.ContainsFunc(n.Args[:len(n.Func.Params)], func(arg *model.Node) bool { return arg.Has(mayFail) }) {
			f.emitJump(bc.JumpQuiet, bc.Addr(channel), 0, 1, allowed)
		}
		forbidden := f.temp(model.Bool)
		f.emitK(bc.Forbidden, forbidden, f.contiguous(n.Args[:len(n.Func.Params)], n.Func.Params), 0, id)
		f.jumpIf(wanted, bc.JumpZero, bc.JumpNonZero, forbidden, 0, to)
	}
	f.place(skip)
}
