package codegen

import (
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// All of a game's lists have the room of its longest, so a pool that is only counted or drawn
// from is never made into one.

// drawFromPool picks an index, since a pool can be far longer than a list.
func (f *function) drawFromPool(prompt *bc.Prompt, pool *model.Node) bc.Addr {
	bounds := f.registers(2)
	key := pool.TableID()
	if f.poolTables[key] == nil {
		f.poolTables[key] = append([]int64{0}, pool.Table...)
	}
	f.out.Tables = append(f.out.Tables, f.poolTables[key])
	prompt.Pool = pool.Table
	f.emitK(bc.Const, bounds, 0, 0, 1)
	f.emitK(bc.Const, bounds+1, 0, 0, int32(len(pool.Table)))
	prompt.Groups = []bc.OptionGroup{{Domain: bc.Values, Options: bc.Operand{Addr: bounds, Type: model.Int.As(bc.Range).Type}}}
	f.emitK(bc.Ask, 0, 0, 0, f.addPrompt(prompt))
	f.emitK(bc.Entry, prompt.Value, prompt.Value, 0, int32(len(f.out.Tables)-1))
	return prompt.Value
}

// isFromPool reports whether a list is a pool, or the members of one that pass some tests.
func isFromPool(n *model.Node) bool {
	return n.Op == model.Pool || n.Op == model.Filter && isFromPool(n.Args[0])
}

// poolSet gives such a list as a set of names, which has the same order and takes a bit for each.
func (f *function) poolSet(n *model.Node) (bc.Addr, model.Type) {
	t := n.Type.As(bc.Set)
	set := f.temp(t)
	f.clear(set, t)
	f.sift(n, func(member bc.Addr) { f.add(set, member, t) })
	return set, t
}

func (f *function) sift(n *model.Node, body func(member bc.Addr)) {
	if n.Op == model.Pool {
		f.each(n, false, body)
		return
	}
	f.sift(n.Args[0], func(member bc.Addr) {
		defer f.bind(n.Local, member)()
		f.branch(n.Args[1], false, f.loops[len(f.loops)-1].next)
		body(member)
	})
}
