package codegen

import (
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// A search or a filter over one variable of the players is one instruction. Besides the loop, that saves
// asking again: the optimiser can reuse an instruction's result, and not a loop's.

// playersArray is where the players have a number that n reads of one of them, or 0.
func (f *function) playersArray(n *model.Node, player *model.Local) bc.Addr {
	if f.out.Reference || n.Op != model.Get || f.storage[n.Field].kind != bc.InPlayer || !n.Type.Is(bc.Int) || !isLocal(n.Args[0], player) {
		return 0
	}
	return f.storage[n.Field].addr
}

// searchPlayers compiles the loop of `max` or `highest`, and reports whether it is such a one.
func (f *function) searchPlayers(loop *model.Node) bool {
	if loop.Int != model.SearchForGreatest || loop.Args[0].Type.Shape != bc.Set {
		return false
	}
	key, take := loop.Args[1].Args[0].Args[0], loop.Args[1].Args[1].Args[1]
	array := f.playersArray(key, loop.Local)
	if array == 0 {
		return false
	}
	found := f.registers(2)
	f.emitK(bc.Greatest, found, f.value(loop.Args[0]), 0, int32(array))
	for i, assignment := range take.Args {
		f.emit(bc.Copy, f.locals[assignment.Args[0].Local], found+bc.Addr(i), 0)
	}
	return true
}

// playersAbove compiles `players where it.number > constant`.
func (f *function) playersAbove(filter *model.Node, wish bc.Addr) (result bc.Addr, ok bool) {
	if filter.Args[0].Type.Shape != bc.Set || filter.Args[1].Op != model.Not {
		return 0, false
	}
	atMost := filter.Args[1].Args[0]
	if atMost.Op != model.Le || atMost.Args[1].Op != model.Const {
		return 0, false
	}
	array := f.playersArray(atMost.Args[0], filter.Local)
	if array == 0 {
		return 0, false
	}
	players, bound := f.value(filter.Args[0]), f.value(atMost.Args[1])
	result = f.target(wish, filter.Type)
	f.emitK(bc.Above, result, players, bound, int32(array))
	return result, true
}
