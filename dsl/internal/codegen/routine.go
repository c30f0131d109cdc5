package codegen

import (
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// routines compiles an ability's, and lists them by number.
func (c abilityCode) routines() (ids []bc.FuncID) {
	for _, r := range c.Routines {
		ids = append(ids, make([]bc.FuncID, r.Number+1-len(ids))...)
		body := func(f *function, result bc.Addr) { f.into(r.Body, result) }
		ids[r.Number] = c.part("routine", r.OfItem, r.Params, r.Body.Type, []*model.Node{r.Body}, body)
	}
	return ids
}

// callRoutine calls that of an item or an ability which is known only in play.
func (f *function) callRoutine(n *model.Node, wish bc.Addr) (result bc.Addr) {
	if n.Type != model.Void {
		result = f.target(wish, n.Type)
	}
	defer f.release(f.top)
	params := make([]*model.Local, len(n.Args))
	for i, arg := range n.Args {
		params[i] = &model.Local{Type: arg.Type}
	}
	args := f.contiguous(n.Args, params)
	f.emitK(n.Row.Opcode(), result, args, f.registers(0)-args, int32(n.Int))
	return result
}
