package state

import (
	bc "github.com/fuda/fuda/internal/bytecode"
)

// What continuous effects derive is kept beside the printed values. Only the objects that an effect
// has changed keep derived stats in their rows. Whatever reads such a stat is marked by the writes
// that the effects depend on, so the setters here mark nothing in a usual game.

// Stale reports whether stats must be derived before they are read.
func (s *State) Stale() bool { return s.mem[s.layout.Dirty]&bc.DirtyStats != 0 && !s.deriving }

// Deriving reports whether continuous effects are applying.
func (s *State) Deriving() bool { return s.deriving }

// Invalidate makes the derived stats stale.
func (w Writer) Invalidate() { w.markReaders(bc.DirtyStats) }

// StartDeriving takes back all that continuous effects have done.
func (w Writer) StartDeriving() {
	w.deriving = true
	for slot := range Bits(w.Wide(w.layout.Changed)) {
		o := &w.objects[slot]
		if o.controller != o.base {
			w.showController(slot, o.base)
		}
		w.suspendGrants(o, 0)
	}
	if w.Program.Reference {
		w.reprintFlags()
	} else {
		for i := range w.Program.Flags {
			if flag := &w.Program.Flags[i]; flag.Derived {
				copy(w.Wide(flag.Set), w.Wide(flag.Mask))
			}
		}
	}
	clear(w.Wide(w.layout.Changed))
}

// reprintFlags does without masks. An object that is as printed has its flags already.
func (w Writer) reprintFlags() {
	for slot := range Bits(w.Wide(w.layout.Alive)) {
		o := &w.objects[slot]
		if w.AsPrinted(o) {
			continue
		}
		for i := range w.Program.Flags {
			if flag := &w.Program.Flags[i]; flag.Derived {
				w.Assign(flag.Set, slot, w.initialFlag(flag, o.definition))
			}
		}
	}
}

// AsPrinted reports whether an object is a card that no rule has written to, and no effect changes.
func (s *State) AsPrinted(o *Object) bool {
	return o.isCard && !o.marked && !s.Has(s.layout.Changed, SlotOf(o.ref))
}

// GoOnDeriving is for a copy that was made in the middle.
func (w Writer) GoOnDeriving() { w.deriving = true }

// EndDeriving makes the stats current.
func (w Writer) EndDeriving() {
	w.mem[w.layout.Dirty] &^= bc.DirtyStats
	w.deriving = false
}

// Printed is a derived stat as a definition has it.
func (s *State) Printed(definition, stat int32) []int64 {
	info := &s.Program.Derived[stat]
	words := s.Program.Definitions[definition].Printed[info.Printed:][:info.Words]
	if info.Formulas && words[0] >= bc.FormulaBase {
		return s.mem[words[0]-bc.FormulaBase:][:1]
	}
	return words
}

// hasFormula reports whether a parameter sets a card's stat. Its snapshots must then keep the value.
func (s *State) hasFormula(definition int32) bool {
	for i := 0; s.Program.Reprint != 0 && i < len(s.Program.Derived); i++ {
		info := &s.Program.Derived[i]
		if info.Formulas && s.Program.Definitions[definition].Printed[info.Printed] >= bc.FormulaBase {
			return true
		}
	}
	return false
}

// Derived returns the current or last known value of a stat that effects change.
func (s *State) Derived(ref int64, stat int32) []int64 {
	info, facts := &s.Program.Derived[stat], s.Facts(ref)
	inRow := facts.row != 0
	if s.Exists(ref &^ ghost) {
		inRow = s.Has(s.layout.Changed, SlotOf(ref))
	}
	if inRow {
		return s.rowAt(facts.row)[info.Row:][:info.Words]
	}
	return s.Printed(facts.definition, stat)
}

// Change sets a derived stat.
func (w Writer) Change(slot int, stat int32, value []int64) {
	w.markChanged(slot)
	copy(w.ownRow(slot)[w.Program.Derived[stat].Row:], value)
}

// ChangeFlag sets a derived flag. To lose a keyword is to lose all its instances.
func (w Writer) ChangeFlag(slot int, flag int32, on bool) {
	info := &w.Program.Flags[flag]
	w.markChanged(slot)
	w.Assign(info.Set, slot, on)
	if info.Own != 0 && !on {
		w.Exclude(w.Program.Flags[info.Own].Set, slot)
		w.suspendGrants(&w.objects[slot], flag)
	}
	if flag == w.layout.Blank && on {
		w.suspendInPlace(&w.objects[slot])
	}
}

// ChangeController is SetController for as long as a continuous effect says.
func (w Writer) ChangeController(slot int, player uint8) {
	w.markChanged(slot)
	w.showController(slot, player)
}

func (w Writer) markChanged(slot int) {
	w.mark(bc.StateStats)
	if !w.Has(w.layout.Changed, slot) {
		w.Include(w.layout.Changed, slot)
		w.objects[slot].plain = false
		w.copyPrinted(slot)
	}
}

func (w Writer) copyPrinted(slot int) {
	for i := range w.Program.Derived {
		copy(w.ownRow(slot)[w.Program.Derived[i].Row:], w.Printed(w.objects[slot].definition, int32(i)))
	}
}
