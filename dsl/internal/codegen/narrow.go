package codegen

import (
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// This file compiles a test on each card of a set into set algebra. What does not depend on
// the card is tested once; what has a mask is one AND; only the rest runs card by card.

// within is the part of a selector that lies in a set.
func (f *function) within(n *model.Node, set bc.Addr) bc.Addr {
	switch mask := f.compoundMask(n); {
	case mask != 0:
		return f.setOp(model.Intersect, objectSet, 0, set, mask)
	case n.Op == model.All:
		return set
	case n.Op == model.Filter:
		return f.narrowUnlessEmpty(f.within(n.Args[0], set), n.Local, n.Args[1])
	case n.Op == model.Union:
		return f.setOp(model.Union, objectSet, 0, f.within(n.Args[0], set), f.within(n.Args[1], set))
	case n.Op == model.Intersect:
		return f.within(n.Args[0], f.within(n.Args[1], set))
	case f.isFormula(n):
		defer f.bindArguments(n)()
		return f.within(n.Func.Body, set)
	}
	return f.setOp(model.Intersect, objectSet, 0, set, f.value(n))
}

// narrowUnlessEmpty is narrow, with a way round each long test: most sets in a menu are empty.
func (f *function) narrowUnlessEmpty(set bc.Addr, card *model.Local, test *model.Node) bc.Addr {
	if f.out.Reference {
		return f.gather(set, card, test)
	}
	if test.Op == model.And && test.Args[0].Mentions(card) {
		return f.narrowUnlessEmpty(f.narrowUnlessEmpty(set, card, test.Args[0]), card, test.Args[1])
	}
	const longTest = 6
	guard, empty, done := len(f.code), f.newLabel(), f.newLabel()
	f.branchOnMembers(set, objectSet, false, empty)
	fresh := f.top | register
	passed := f.narrow(set, card, test)
	if len(f.code)-guard > longTest && passed >= fresh && set != f.layout.Alive {
		f.jump(done)
		f.place(empty)
		f.clear(passed, objectSet)
	} else {
		f.labels[empty] = int32(guard + 1)
	}
	f.place(done)
	return passed
}

// narrow is the cards of a set that pass a test.
func (f *function) narrow(set bc.Addr, card *model.Local, test *model.Node) bc.Addr {
	defer f.backTo(f.at(test))
	yes, no := &model.Node{Op: model.Const, Int: 1}, &model.Node{Op: model.Const}
	general := func(n *model.Node) bool { return !n.Mentions(card) }
	switch args := test.Args; {
	case f.out.Reference:
		return f.gather(set, card, test)
	case test.Op == model.Const && test.Int == 0, test.Op == model.Eq && isLocal(args[0], card) && args[1].Op == model.Const:
		return 0
	case test.Op == model.Const, test.Op == model.Can && test.Func.Require == nil, test.Op == model.Allowed && f.out.Events[f.events[test.Func]].Forbid == 0:
		return set
	case general(test):
		return f.narrowEither(set, card, test, yes, no)
	case test.Op == model.And && general(args[0]):
		return f.narrowEither(set, card, args[0], args[1], no)
	case test.Op == model.Or && general(args[0]):
		return f.narrowEither(set, card, args[0], yes, args[1])
	case test.Op == model.Cond && general(args[0]):
		return f.narrowEither(set, card, args[0], args[1], args[2])
	case test.Op == model.And:
		return f.narrow(f.narrow(set, card, args[0]), card, args[1])
	case test.Op == model.Or:
		first := f.narrow(set, card, args[0])
		return f.setOp(model.Union, objectSet, 0, first, f.narrow(f.setOp(model.Except, objectSet, 0, set, first), card, args[1]))
	case test.Op == model.Cond:
		chosen := f.narrow(set, card, args[0])
		others := f.setOp(model.Except, objectSet, 0, set, chosen)
		return f.setOp(model.Union, objectSet, 0, f.narrow(chosen, card, args[1]), f.narrow(others, card, args[2]))
	case f.lacksMask(card, test):
		return f.gather(set, card, test)
	case test.Op == model.Not:
		return f.setOp(model.Except, objectSet, 0, set, f.narrow(set, card, args[0]))
	case test.Op == model.Member && isLocal(args[0], card) && general(args[1]):
		return f.unlessEmpty(set, args[1:], func() bc.Addr { return f.within(args[1], set) })
	case f.isFormula(test):
		if result, ok := f.narrowByFormula(set, card, test, test.Func.Body); ok {
			return result
		}
	case test.Op == model.Can && hasPlainRequirement(test.Func):
		if result, ok := f.narrowByFormula(set, card, test, test.Func.Require); ok {
			return result
		}
	case is(test, bc.Exists) && isLocal(args[0], card):
		return f.setOp(model.Intersect, objectSet, 0, set, f.layout.Alive)
	}
	if name := nameSought(card, test); name != nil {
		return f.unlessEmpty(set, []*model.Node{name}, func() bc.Addr {
			definition, namesakes := f.value(name), f.temp(objectSet)
			f.emit(bc.OfName, namesakes, definition, set)
			return namesakes
		})
	}
	if operands, mask := f.maskFor(card, test); mask != nil {
		return f.unlessEmpty(set, operands, func() bc.Addr { return f.setOp(model.Intersect, objectSet, 0, set, mask()) })
	}
	return f.narrowOneByOne(set, card, test)
}

// nameSought is what a test compares a card's definition with, unless that is a constant, which has a mask.
func nameSought(card *model.Local, test *model.Node) *model.Node {
	for i := 0; test.Op == model.Eq && i < 2; i++ {
		own, other := test.Args[i], test.Args[1-i]
		if is(own, bc.DefinitionOf) && isLocal(own.Args[0], card) && other.Op != model.Const && !other.Mentions(card) {
			return other
		}
	}
	return nil
}

// hasPlainRequirement reports whether a verb's requirement can be read as a def of its parameters.
func hasPlainRequirement(verb *model.Func) bool {
	return !verb.Require.Has(func(n *model.Node) bool {
		return n.Op == model.Can || verb.Together != nil && isLocal(n, verb.Together)
	})
}

// lacksMask reports whether a test is a comparison that must be made card by card.
func (f *function) lacksMask(card *model.Local, test *model.Node) bool {
	if test.Op == model.Not {
		test = test.Args[0]
	}
	if test.Op != model.Lt && test.Op != model.Le {
		return false
	}
	_, mask := f.maskFor(card, test)
	return mask == nil
}

func isLocal(n *model.Node, local *model.Local) bool {
	return n.Op == model.LocalRef && n.Local == local
}

// unlessEmpty skips code for an empty set if its operands could fail, or cost much: card by
// card, they would never have been evaluated.
func (f *function) unlessEmpty(set bc.Addr, operands []*model.Node, compute func() bc.Addr) bc.Addr {
	if !slices.ContainsFunc(operands, func(n *model.Node) bool { return n.Has(mayFail) }) {
		return compute()
	}
	result, done := f.temp(objectSet), f.newLabel()
	defer f.release(f.top)
	f.clear(result, objectSet)
	f.branchOnMembers(set, objectSet, false, done)
	f.deliver(result, objectSet, compute)
	f.place(done)
	return result
}

func (f *function) narrowEither(set bc.Addr, card *model.Local, test, then, otherwise *model.Node) bc.Addr {
	result, done := f.temp(objectSet), f.newLabel()
	defer f.release(f.top)
	if test.Has(mayFail) {
		f.clear(result, objectSet)
		f.branchOnMembers(set, objectSet, false, done)
	}
	side := func(n *model.Node) func() {
		return func() { f.deliver(result, objectSet, func() bc.Addr { return f.narrow(set, card, n) }) }
	}
	f.choose(test, side(then), side(otherwise))
	f.place(done)
	return result
}

// narrowByFormula looks into a def, or a verb's requirement, that is given the card itself, once.
func (f *function) narrowByFormula(set bc.Addr, card *model.Local, call, formula *model.Node) (bc.Addr, bool) {
	at := slices.IndexFunc(call.Args, func(n *model.Node) bool { return isLocal(n, card) })
	if at < 0 || at >= len(call.Func.Params) {
		return 0, false
	}
	others := slices.Delete(slices.Clone(call.Args), at, at+1)
	if slices.ContainsFunc(others, func(n *model.Node) bool { return n.Mentions(card) }) {
		return 0, false
	}
	return f.unlessEmpty(set, others, func() bc.Addr {
		defer f.bind(card, 0)()
		defer f.bindArguments(call)()
		return f.narrow(set, call.Func.Params[at], formula)
	}), true
}

func (f *function) narrowOneByOne(set bc.Addr, card *model.Local, test *model.Node) bc.Addr {
	result, done := f.temp(objectSet), f.newLabel()
	defer f.release(f.top)
	f.copyValue(result, set, objectSet)
	if test.Op == model.Allowed {
		f.jumpIfQuiet(f.out.Events[f.events[test.Func]].Forbid, done)
	}
	rest := f.temp(objectSet)
	f.copyValue(rest, set, objectSet)
	f.eachIn(rest, objectSet, false, func(member bc.Addr) {
		defer f.bind(card, member)()
		f.branch(test, true, f.loops[len(f.loops)-1].next)
		f.emit(bc.Drop, result, member, 0)
	})
	f.place(done)
	return result
}

// gather is narrowOneByOne for a test that most cards fail.
func (f *function) gather(set bc.Addr, card *model.Local, test *model.Node) bc.Addr {
	result := f.temp(objectSet)
	defer f.release(f.top)
	rest := f.temp(objectSet)
	f.copyValue(rest, set, objectSet)
	f.clear(result, objectSet)
	f.eachIn(rest, objectSet, false, func(member bc.Addr) {
		defer f.bind(card, member)()
		f.branch(test, false, f.loops[len(f.loops)-1].next)
		f.emit(bc.Keep, result, member, 0)
	})
	return result
}

// maskFor returns the code that finds all objects which pass a test, if the game keeps such a
// set, and what that code evaluates.
func (f *function) maskFor(card *model.Local, test *model.Node) (operands []*model.Node, mask func() bc.Addr) {
	about := func(n *model.Node) bool {
		return (n.Op == model.Get || n.Op == model.Apply) && len(n.Args) == 1 && isLocal(n.Args[0], card)
	}
	switch {
	case test.Op == model.IsKind && isLocal(test.Args[0], card):
		return nil, func() bc.Addr { return f.kindMask(test.Kinds) }
	case test.Op == model.Get && about(test) && (f.storage[test.Field].kind == bc.InFlag || f.roomForMasks()):
		return nil, func() bc.Addr {
			if f.live.Derived[test.Field] {
				f.emit(bc.Refresh, 0, 0, 0)
			}
			return f.flagSet(test.Field)
		}
	case test.Op == model.Any && about(test.Args[0]) && f.isPrintedList(test.Args[0]) && f.roomForMasks():
		return nil, func() bc.Addr { return f.printedMask(test.Args[0].Field, model.Lt, 0) } // its length comes first
	case test.Op != model.Eq && test.Op != model.Lt && test.Op != model.Le && test.Op != model.Member:
		return nil, nil
	}
	property, other, flipped := test.Args[1], test.Args[0], false
	if other.Mentions(card) && test.Op != model.Member {
		property, other, flipped = other, property, true
	}
	operands = []*model.Node{other}
	switch {
	case other.Mentions(card):
	case test.Op == model.Eq && isLocal(property, card):
		return operands, func() bc.Addr {
			set := f.temp(objectSet)
			f.emit(bc.Single, set, f.value(other), 0)
			return set
		}
	case test.Op == model.Eq && is(property, bc.ZoneSlot) && is(property.Args[0], bc.ZoneOf) && about(property.Args[0]) && other.Op == model.Const && other.Int != 0:
		return nil, f.slotMask(int32(property.Int), int(other.Int))
	case about(property):
		return operands, f.propertyMask(test.Op, property, other, flipped)
	}
	return nil, nil
}

func (g *generator) isPrintedList(n *model.Node) bool {
	return n.Op == model.Get && n.Type.Shape == bc.List && g.storage[n.Field].kind == bc.InDefinition
}

// propertyMask is for `other op property`, or if flipped for `property op other`.
func (f *function) propertyMask(op model.Op, property, other *model.Node, flipped bool) func() bc.Addr {
	lookup := func(array func() bc.Addr) func() bc.Addr {
		return func() bc.Addr {
			masks, index := array(), f.value(other)
			if known, ok := f.constantAt[index]; ok {
				return masks + bc.Addr(int(known)*f.layout.Width)
			}
			set := f.temp(objectSet)
			f.sized(bc.Lookup, bc.LookupN, set, index, f.layout.Width, masks)
			return set
		}
	}
	field := property.Field
	switch equal := op == model.Eq; {
	case equal && is(property, bc.Controller):
		return lookup(func() bc.Addr {
			if f.live.ControlDerived {
				f.emit(bc.Refresh, 0, 0, 0)
			}
			return f.layout.Controlled
		})
	case equal && is(property, bc.ZoneOf):
		return func() bc.Addr { return f.contents(other, 0) }
	case equal && is(property, bc.Owner):
		return lookup(func() bc.Addr { return f.layout.Owned })
	case !f.roomForMasks():
	case equal && is(property, bc.DefinitionOf) && other.Op == model.Const:
		return func() bc.Addr {
			return f.mask(maskKey{name: "card", value: other.Int}, func(d *model.Definition) bool { return d.ID == other.Int })
		}
	case field == nil || f.storage[field].kind != bc.InDefinition:
	case field.Type.Base == bc.Enum && (equal && field.Type.Shape == bc.One || op == model.Member && field.Type.Shape == bc.Set):
		return lookup(func() bc.Addr { return f.enumMasks(field) })
	case other.Op == model.Const && op != model.Member && field.Type.Shape == bc.One && (equal || !flipped):
		return func() bc.Addr { return f.printedMask(field, op, other.Int) }
	case other.Op == model.Const && op != model.Member && field.Type.Shape == bc.One:
		opposite := map[model.Op]model.Op{model.Lt: model.Le, model.Le: model.Lt}[op]
		return func() bc.Addr {
			return f.setOp(model.Except, objectSet, 0, f.layout.Alive, f.printedMask(field, opposite, other.Int))
		}
	}
	return nil
}

// slotMask is for the cards in one slot of any zone that an enum indexes, if those places are few.
func (f *function) slotMask(enum int32, slot int) func() bc.Addr {
	const few = 6
	var sets []bc.Addr
	for _, place := range f.out.Places[1:] {
		if int(place.Slot) == slot && !place.Family && f.model.Zones[place.Zone].Index == enum {
			sets = append(sets, place.Set)
		}
	}
	if len(sets) == 0 || len(sets) > few {
		return nil
	}
	return func() bc.Addr {
		all := sets[0]
		for _, set := range sets[1:] {
			all = f.setOp(model.Union, objectSet, 0, all, set)
		}
		return all
	}
}
