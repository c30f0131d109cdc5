package codegen

import (
	"fmt"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

var objectSet = model.Scalar(bc.Object).As(bc.Set)

func (f *function) collection(n *model.Node, wish bc.Addr) bc.Addr {
	switch n.Op {
	case model.All:
		return f.layout.Alive
	case model.InPlay:
		return f.layout.InPlay
	case model.Everywhere:
		return f.union(n.Zone)
	case model.Contents:
		return f.contents(n.Args[0], wish)
	case model.Collect:
		return f.collect(n, wish)
	case model.Intersect, model.Union, model.Except:
		if n.Op == model.Intersect && n.Type.Wide() && !n.HasEffects() {
			return f.within(n.Args[0], f.value(n.Args[1]))
		}
		args := f.operands(n.Args)
		return f.setOp(n.Op, n.Type, wish, args[0], args[1])
	case model.Filter:
		if n.Type.Wide() {
			return f.narrowUnlessEmpty(f.value(n.Args[0]), n.Local, n.Args[1])
		}
		if above, ok := f.playersAbove(n, wish); ok {
			return above
		}
		return f.keep(n.Args[0], n.Local, n.Args[1], n.Type)
	case model.Pool:
		return f.keep(n, nil, nil, n.Type)
	}
	panic(fmt.Sprintf("codegen: operation %d has no value", n.Op))
}

func (f *function) setOp(op model.Op, t model.Type, wish, a, b bc.Addr) bc.Addr {
	switch {
	case op == model.Intersect && t.Wide() && a == f.layout.Alive, op == model.Union && a == 0:
		return b
	case op != model.Intersect && b == 0:
		return a
	}
	result := f.target(wish, t)
	switch codes := setOpcodes[op]; {
	case f.isLongSet(t):
		f.emitK(codes.long, result, a, b, int32(f.words(t)))
	case f.words(t) > 1:
		f.emit(codes.wide, result, a, b)
	default:
		f.emit(codes.word, result, a, b)
	}
	return result
}

var setOpcodes = map[model.Op]struct{ word, wide, long bc.Op }{
	model.Union:     {bc.Or, bc.WideOr, bc.BitsOr},
	model.Intersect: {bc.And, bc.WideAnd, bc.BitsAnd},
	model.Except:    {bc.AndNot, bc.WideAndNot, bc.BitsAndNot},
}

// isLongSet reports whether a set is not of objects, and yet takes several words.
func (g *generator) isLongSet(t model.Type) bool {
	return t.Shape == bc.Set && !t.Wide() && g.words(t) > 1
}

func (f *function) contents(zone *model.Node, wish bc.Addr) bc.Addr {
	if zone.Op == model.Place && zone.Zone.Per == bc.PerPlayer && zone.Args[1].Op == model.Const && zone.Args[0].Op != model.Const {
		first := f.out.Places[int64(zone.Zone.First)+max(zone.Args[1].Int-1, 0)].Set
		return f.indexed(first-bc.Addr(f.layout.Width), f.value(zone.Args[0]), f.layout.Width, wish)
	}
	place := f.value(zone)
	if id, known := f.constantAt[place]; known {
		return f.out.Places[id].Set
	}
	result := f.target(wish, objectSet)
	f.emit(bc.Contents, result, place, 0)
	return result
}

// indexed reads a player's element of an array.
func (f *function) indexed(array, player bc.Addr, words int, wish bc.Addr) bc.Addr {
	if known := f.constantAt[player]; known > 0 {
		return array + bc.Addr(int(known)*words)
	}
	if wish == 0 {
		wish = f.registers(words)
	}
	f.sized(bc.Load, bc.LoadN, wish, player, words, array)
	return wish
}

func (f *function) sized(one, many bc.Op, a, index bc.Addr, words int, array bc.Addr) {
	if words == 1 {
		f.emitK(one, a, index, 0, int32(array))
	} else {
		f.emitK(many, a, index, bc.Addr(words), int32(array))
	}
}

func (f *function) collect(n *model.Node, wish bc.Addr) bc.Addr {
	result := f.target(wish, n.Type)
	if n.Type.Shape == bc.Range {
		f.into(n.Args[0], result)
		f.into(n.Args[1], result+1)
		return result
	}
	if n.Type.Shape == bc.Set && len(n.Args) == 1 {
		f.singleton(result, f.value(n.Args[0]), n.Type)
		return result
	}
	f.clear(result, n.Type)
	for _, member := range n.Args {
		f.add(result, f.value(member), n.Type)
	}
	return result
}

func (f *function) singleton(set, member bc.Addr, t model.Type) {
	switch {
	case t.Wide():
		f.emit(bc.Single, set, member, 0)
	case f.isLongSet(t) || t.Base == bc.Definition:
		f.emitK(bc.BitsBit, set, member, 0, int32(f.words(t)))
	case t.Base == bc.Int:
		f.emit(bc.Bit, set, member, 0)
	default:
		f.emitK(bc.Bit, set, member, 0, 1)
	}
}

func (f *function) add(collection, member bc.Addr, t model.Type) {
	if t.Shape == bc.List {
		f.emit(bc.Append, collection, member, 0)
		return
	}
	if f.isLongSet(t) {
		f.emitK(bc.BitsAdd, collection, member, 0, int32(f.words(t)))
		return
	}
	defer f.release(f.top)
	one := f.temp(t)
	f.singleton(one, member, t)
	f.setOp(model.Union, t, collection, collection, one)
}

// keep filters member by member; with no test it keeps all.
func (f *function) keep(from *model.Node, each *model.Local, test *model.Node, t model.Type) bc.Addr {
	result := f.temp(t)
	f.clear(result, t)
	f.each(from, false, func(member bc.Addr) {
		skip := f.newLabel()
		if test != nil {
			defer f.bind(each, member)()
			f.branch(test, false, skip)
		}
		f.add(result, member, t)
		f.place(skip)
	})
	return result
}

func (f *function) count(n *model.Node, wish bc.Addr) bc.Addr {
	if n.Op == model.Pool {
		return f.constant(int64(len(n.Table)))
	}
	at, t := bc.Addr(0), n.Type
	if isFromPool(n) {
		at, t = f.poolSet(n)
	} else {
		at = f.value(n)
	}
	result := f.target(wish, model.Int)
	switch {
	case t.Shape == bc.List:
		return at
	case t.Shape == bc.Range:
		done := f.newLabel()
		f.clear(result, model.Int)
		f.emitJump(bc.JumpLt, 0, at+1, at, done)
		f.emit(bc.Sub, result, at+1, at)
		f.emit(bc.Add, result, result, f.constant(1))
		f.place(done)
	case f.isLongSet(t):
		f.emitK(bc.BitsCount, result, at, 0, int32(f.words(t)))
	case f.words(t) > 1:
		f.emit(bc.WideCount, result, at, 0)
	default:
		f.emit(bc.Count, result, at, 0)
	}
	return result
}

// each loops over the members that a collection has at the start. If the body acts, cards
// that it moves before their turn are passed over.
func (f *function) each(n *model.Node, acts bool, body func(member bc.Addr)) {
	defer f.release(f.top)
	if n.Op == model.Pool {
		f.out.Tables = append(f.out.Tables, n.Table)
		table, bounds, member := int32(len(f.out.Tables)-1), f.registers(2), f.registers(1)
		f.clear(bounds, model.Int)
		f.emitK(bc.Const, bounds+1, 0, 0, int32(len(n.Table)-1))
		f.eachIn(bounds, model.Int.As(bc.Range), false, func(index bc.Addr) {
			f.emitK(bc.Entry, member, index, 0, table)
			body(member)
		})
		return
	}
	rest := f.temp(n.Type)
	f.into(n, rest)
	f.eachIn(rest, n.Type, acts, body)
}

// eachIn uses up the collection in the registers at rest.
func (f *function) eachIn(rest bc.Addr, t model.Type, acts bool, body func(member bc.Addr)) {
	cursor := bc.Addr(0)
	if t.Shape == bc.List {
		cursor = f.registers(1)
		f.clear(cursor, model.Int)
	} else if t.Wide() && acts {
		cursor = f.registers(1)
		f.emit(bc.Copy, cursor, f.layout.Clock, 0)
	}
	f.rounds(rest, t, cursor, body)
}

// eachInSight is each for a body that acts on cards, in an order that gives no hidden one away.
func (f *function) eachInSight(n *model.Node, body func(member bc.Addr)) {
	rest, cursor := f.temp(n.Type), f.registers(1)
	f.into(n, rest)
	f.emit(bc.Sub, cursor, f.constant(0), f.layout.Clock)
	f.rounds(rest, n.Type, cursor, body)
}

func (f *function) rounds(rest bc.Addr, t model.Type, cursor bc.Addr, body func(member bc.Addr)) {
	member, next, done := f.registers(1), f.newLabel(), f.newLabel()
	// The test is made again at the end, which saves a jump in each round.
	again := bc.Loop
	start := f.here()
	switch {
	case t.Shape == bc.Range:
		f.emitJump(bc.JumpLt, 0, rest+1, rest, done)
		member, again = rest, bc.LoopRange
	case t.Shape == bc.List:
		f.emitJump(bc.NextItem, member, rest, cursor, done)
	case t.Wide():
		f.emitJump(bc.NextObject, member, rest, cursor, done)
		again = bc.LoopObject
	case f.isLongSet(t):
		f.emitK(bc.BitsNext, member, rest, 0, int32(f.words(t)))
		f.emitJump(bc.JumpZero, 0, member, 0, done)
	default:
		f.emitJump(bc.NextBit, member, rest, 0, done)
		again = bc.LoopBit
	}
	if again != bc.Loop {
		start = f.here()
	}
	f.loops = append(f.loops, loopLabels{next, done})
	body(member)
	f.loops = f.loops[:len(f.loops)-1]
	f.place(next)
	f.emitJump(again, member, rest, cursor, start)
	f.place(done)
}

func (f *function) subsets(n *model.Node) {
	from, some, state := f.temp(objectSet), f.temp(objectSet), f.temp(model.Int.As(bc.List))
	next, done := f.newLabel(), f.newLabel()
	f.into(n.Args[0], from)
	f.into(n.Args[1], state)
	f.emitJump(bc.JumpLt, 0, state, 0, done)
	f.emit(bc.Sub, state, f.constant(-1), state)
	start := f.here()
	f.emitJump(bc.NextCombination, some, from, state, done)
	defer f.bind(n.Local, some)()
	f.loops = append(f.loops, loopLabels{next, done})
	f.statement(n.Args[2])
	f.loops = f.loops[:len(f.loops)-1]
	f.place(next)
	f.repeat(start)
	f.place(done)
}
