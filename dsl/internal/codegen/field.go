package codegen

import (
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (f *function) load(n *model.Node, wish bc.Addr) bc.Addr {
	s, t := f.storage[n.Field], n.Field.Type
	switch s.kind {
	case bc.InGame:
		return f.pruned(s.addr, t)
	case bc.InPlayer:
		if t.Wide() {
			wish = 0
		}
		return f.pruned(f.indexed(s.addr, f.value(n.Args[0]), f.storedWords(t), wish), t)
	}
	holder, op := f.value(n.Args[0]), f.loadOpcode(n)
	if op == bc.Field {
		return f.loadRow(holder, s.index, t)
	}
	result, k := f.target(wish, t), s.index
	if op == bc.DefinitionStat {
		k = s.printed
	} else if op == bc.Flag && n.Field.Printed {
		f.emit(bc.Refresh, 0, 0, 0)
	}
	f.emitK(op, result, holder, bc.Addr(f.words(t)), k)
	return result
}

// loadOpcode is for a stat of an object or a definition.
func (g *generator) loadOpcode(get *model.Node) bc.Op {
	switch kind := g.storage[get.Field].kind; {
	case get.Args[0].Type.Base == bc.Definition && kind == bc.InDerived:
		return bc.Formula
	case get.Args[0].Type.Base == bc.Definition:
		return bc.DefinitionStat
	case kind == bc.InRow:
		return bc.Field
	case kind == bc.InDefinition:
		return bc.Printed
	case kind == bc.InDerived:
		return bc.Derived
	}
	return bc.Flag
}

func (f *function) loadRow(holder bc.Addr, offset int32, t model.Type) bc.Addr {
	stored := f.registers(f.storedWords(t))
	f.emitK(bc.Field, stored, holder, bc.Addr(f.storedWords(t)), offset)
	return f.pruned(stored, t)
}

// pruned is a stored value as it is now. Pruning in place is safe: it only drops what every
// later read would drop.
func (f *function) pruned(stored bc.Addr, t model.Type) bc.Addr {
	if t.Wide() {
		f.emit(bc.Prune, stored, stored+bc.Addr(f.layout.Width), 0)
	}
	return stored
}

// stamped is a value in the form in which it is stored.
func (f *function) stamped(value bc.Addr, t model.Type) bc.Addr {
	if !t.Wide() {
		return value
	}
	stored := f.registers(f.storedWords(t))
	f.copyValue(stored, value, t)
	f.emit(bc.Copy, stored+bc.Addr(f.layout.Width), f.layout.Clock, 0)
	return stored
}

// forRow clears a list's unused words. Rows are compared whole, and what the registers happened to
// hold differs from one build to another.
func (f *function) forRow(value bc.Addr, t model.Type) bc.Addr {
	if t.Shape != bc.List {
		return value
	}
	clean := f.temp(t)
	f.copyWords(clean, 0, f.words(t))
	f.emitK(bc.CopyList, clean, value, 0, int32(f.words(t)))
	return clean
}

func (f *function) storeRow(holder bc.Addr, offset int32, value bc.Addr, t model.Type) {
	f.emitK(bc.SetField, f.forRow(f.stamped(value, t), t), holder, bc.Addr(f.storedWords(t)), offset)
}

// writesLast reports whether an expression reads all that it needs before it writes its result.
func writesLast(n *model.Node) bool {
	return n.Op == model.Apply && n.Type.Shape == bc.One || n.Op == model.Union || n.Op == model.Except || n.Op == model.Get
}

func (f *function) assign(target, value *model.Node) {
	direct := target.Op == model.LocalRef || target.Op == model.Get && len(target.Args) == 0 && !target.Type.Wide()
	if direct && value.Extends(target) && !f.out.Reference {
		list := f.value(target)
		defer f.bind(value.Args[0].Local, list)()
		f.statement(value.Args[1])
		f.store(target, list)
		return
	}
	wish := bc.Addr(0)
	if direct && writesLast(value) {
		wish = f.value(target)
	}
	f.store(target, f.eval(value, wish))
}

func (f *function) store(target *model.Node, value bc.Addr) {
	switch {
	case target.Op == model.LocalRef:
		f.copyValue(f.locals[target.Local], value, target.Local.Type)
		f.keepLocal(target.Local)
		if date, dated := f.dates[target.Local]; dated {
			f.emit(bc.Copy, date, f.layout.Clock, 0)
		}
	case target.Op == model.Get:
		f.storeField(target, value)
	case is(target, bc.Controller):
		f.emit(bc.SetController, 0, f.value(target.Args[0]), value)
	case is(target, bc.Owner):
		f.emit(bc.SetOwner, 0, f.value(target.Args[0]), value)
	case is(target, bc.RowArg):
		f.emitK(bc.SetRowArg, value, f.value(target.Args[0]), 0, int32(f.locals[target.Local]-f.row))
	default: // an item of a list
		args := f.operands(target.Args)
		f.emit(bc.SetItem, value, args[0], args[1])
		f.store(target.Args[0], args[0])
	}
}

// keepLocal writes a target or a captured variable back to the object that keeps it.
func (f *function) keepLocal(local *model.Local) {
	if offset, ok := f.kept[local]; ok {
		f.storeRow(f.holder, offset, f.locals[local], local.Type)
	}
}

func (f *function) storeField(target *model.Node, value bc.Addr) {
	switch s, t := f.storage[target.Field], target.Field.Type; s.kind {
	case bc.InGame:
		if t.Wide() {
			f.copyWords(s.addr, f.stamped(value, t), f.storedWords(t))
		} else {
			f.copyValue(s.addr, value, t)
		}
		f.markDirty(f.readers.fields[target.Field])
	case bc.InPlayer:
		f.sized(bc.Store, bc.StoreN, f.stamped(value, t), f.value(target.Args[0]), f.storedWords(t), s.addr)
		f.markDirty(f.readers.fields[target.Field])
	case bc.InRow:
		f.storeRow(f.value(target.Args[0]), s.index, value, t)
	case bc.InFlag:
		f.emitK(bc.SetFlag, value, f.value(target.Args[0]), 0, s.index)
	}
}

// change is one part of a continuous effect, for one card.
func (f *function) change(n *model.Node) {
	s := f.storage[n.Field]
	card, value := f.value(n.Args[0]), f.value(n.Args[1])
	switch {
	case n.Field == nil:
		f.emit(bc.TakeControl, 0, card, value)
	case s.kind == bc.InDerived:
		f.emitK(bc.Change, f.forRow(value, n.Field.Type), card, bc.Addr(f.words(n.Field.Type)), s.index)
	case f.out.Flags[s.index].Own == 0:
		f.emitK(bc.ChangeFlag, value, card, 0, s.index)
	default:
		f.choose(n.Args[1], func() {
			arguments := f.grantArguments(n.Args[2:], n.Field)
			f.emitK(bc.Grant, arguments, card, f.registers(0)-arguments, s.index)
		}, func() { f.emitK(bc.ChangeFlag, 0, card, 0, s.index) })
	}
}

// reset gives a variable its default again, for all who have it.
func (f *function) reset(field *model.Field) {
	s, words := f.storage[field], f.words(field.Type)
	if s.kind == bc.InFlag {
		f.emitK(bc.ResetFlag, 0, 0, 0, s.index)
		return
	}
	if field.Type.Shape == bc.List {
		words = max(1, len(field.Default))
	}
	for i, word := range padded(field.Default[:len(field.Default):len(field.Default)], words) {
		switch value := f.constant(word); s.kind {
		case bc.InGame:
			f.emit(bc.Copy, s.addr+bc.Addr(i), value, 0)
		case bc.InPlayer:
			for player := 1; player <= f.model.MaxPlayers; player++ {
				f.emit(bc.Copy, s.addr+bc.Addr(player*f.storedWords(field.Type)+i), value, 0)
			}
		case bc.InRow:
			if field.Kinds.Meets(f.model.Core.CardKinds) {
				f.emitK(bc.ResetField, 0, value, 0, s.index+int32(i))
			}
			if !field.Kinds.Within(f.model.Core.CardKinds) {
				f.emitK(bc.ResetField, 0, value, 1, s.index+int32(i))
			}
		}
	}
	if s.kind != bc.InRow {
		f.markDirty(f.readers.fields[field])
	}
}
