package state

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// An object's variables are a row of State.rows, except those that are yes or no: each of these is a
// set of objects, a flag. Most cards never have a variable written, so they share the first row,
// which holds the defaults. That halves the state of a usual game.

// maxRowWords bounds the memory of a game whose many objects each keep long lists.
const maxRowWords = 1 << 24

func (s *State) rowAt(start int32) []int64 { return s.rows[start:][:s.layout.RowSize] }

// Row returns an object's variables, or their last known values, for reading.
func (s *State) Row(ref int64) []int64 { return s.rowAt(s.Facts(ref).row) }

// Variable is one word of an object's row.
func (s *State) Variable(o *Object, at int32) int64 { return s.rows[o.row+at] }

// ownRow is for writing. It may move all rows.
func (w Writer) ownRow(slot int) []int64 {
	o := &w.objects[slot]
	if o.row == 0 {
		w.giveRow(slot, w.layout.CardRow)
	}
	return w.rowAt(o.row)
}

func (w Writer) giveRow(slot int, values []int64) {
	w.objects[slot].row = w.newRow(values)
	w.Include(w.layout.Rowed, slot)
}

// NewRow is the row of an item or effect that has just been made, to be filled in.
func (w Writer) NewRow(slot int) []int64 { return w.rowAt(w.objects[slot].row) }

func (w Writer) newRow(values []int64) (start int32) {
	start = w.freeRow
	if start != 0 {
		w.freeRow = int32(w.rows[start])
		copy(w.rowAt(start), values)
		return start
	}
	if len(w.rows) > maxRowWords {
		Fail("the variables of objects take more than %d words; keep fewer lists on cards", maxRowWords)
	}
	w.rows = append(w.rows, values...)
	return int32(len(w.rows) - len(values))
}

// giveUpRow chains the free rows by their first words.
func (w Writer) giveUpRow(row int32) {
	if row != 0 {
		w.rows[row], w.freeRow = int64(w.freeRow), row
	}
}

// SetVariable is SetField for one word. It does nothing, and reports so, if the object shares its row.
func (w Writer) SetVariable(o *Object, at int32, value int64) bool {
	if o.row == 0 {
		return false
	}
	w.rows[o.row+at], o.marked = value, true
	w.mem[w.layout.Dirty] |= w.layout.RowReaders[at]
	return true
}

// SetField writes some words of an object's row, if it exists.
func (w Writer) SetField(ref int64, at int32, words []int64) {
	if o := w.Current(ref); o != nil {
		copy(w.ownRow(SlotOf(ref))[at:], words)
		o.marked, o.plain = true, false
		w.markReaders(w.layout.RowReaders[at])
	}
}

// ResetField writes one word of the rows of all cards, or of all other objects.
func (w Writer) ResetField(at int32, value int64, ofCards bool) {
	for slot := range Bits(w.Wide(w.layout.Rowed)) {
		if o := &w.objects[slot]; o.isCard == ofCards {
			w.rows[o.row+at] = value
		}
	}
	w.markReaders(w.layout.RowReaders[at])
}

// Flag returns a yes-or-no stat, or its last known value.
func (s *State) Flag(ref int64, flag int32) bool {
	info := &s.Program.Flags[flag]
	if s.Exists(ref &^ ghost) {
		return s.Has(info.Set, SlotOf(ref))
	}
	past := s.Facts(ref)
	if past.row == 0 {
		return s.initialFlag(info, past.definition)
	}
	return s.rowAt(past.row)[s.layout.FlagsAt+flag>>6]>>(flag&63)&1 != 0
}

func (s *State) initialFlag(flag *bc.FlagInfo, definition int32) bool {
	if flag.Derived {
		return s.Program.Definitions[definition].Printed[flag.Offset] != 0
	}
	return flag.Default
}

// SetFlag writes a yes-or-no variable of an object, if it exists.
func (w Writer) SetFlag(ref int64, flag int32, on bool) {
	if o := w.Current(ref); o != nil {
		info := &w.Program.Flags[flag]
		w.Assign(info.Set, SlotOf(ref), on)
		o.marked, o.plain = true, false
		w.markReaders(info.Readers)
	}
}

// ResetFlag gives all objects a flag's default.
func (w Writer) ResetFlag(flag int32) {
	info := &w.Program.Flags[flag]
	if info.Default {
		copy(w.Wide(info.Set), w.Wide(w.layout.Alive))
	} else {
		clear(w.Wide(info.Set))
	}
	if info.Keyword != 0 {
		w.resetUses(info)
	}
	w.markReaders(info.Readers)
}

// resetVariables is for an object that has no row.
func (w Writer) resetVariables(slot int) {
	o := &w.objects[slot]
	for i := 1; i < len(w.Program.Flags); i++ {
		flag := &w.Program.Flags[i]
		w.Assign(flag.Set, slot, w.initialFlag(flag, o.definition))
	}
	w.Exclude(w.layout.Changed, slot)
	o.marked, o.plain = false, o.isCard && !w.Program.Reference && !w.hasFormula(o.definition)
	if !o.isCard {
		w.giveRow(slot, w.layout.ItemRow)
	} else if w.Program.Reference {
		w.giveRow(slot, w.layout.CardRow)
	}
}

// CopyVariables gives a new item those of another.
func (w Writer) CopyVariables(to, from int) {
	copy(w.NewRow(to), w.rowAt(w.objects[from].row))
	for _, flag := range w.Program.Flags[1:] {
		w.Assign(flag.Set, to, w.Has(flag.Set, from))
	}
	w.objects[to].marked = w.objects[from].marked
}

// SameVariables reports whether two objects have equal variables, flags and derived stats.
func (s *State) SameVariables(a, b int64) bool {
	for _, flag := range s.Program.Flags[1:] {
		if s.Has(flag.Set, SlotOf(a)) != s.Has(flag.Set, SlotOf(b)) {
			return false
		}
	}
	if s.CountGrants(a) != s.CountGrants(b) {
		return false
	}
	x, y := s.Row(a), s.Row(b)
	if !s.objects[SlotOf(a)].isCard {
		return slices.Equal(x, y)
	}
	// A row keeps what effects last derived after they have ended, which depends on when stats were read.
	from := int32(0)
	for i := range s.Program.Derived {
		stat := &s.Program.Derived[i]
		if !slices.Equal(x[from:stat.Row], y[from:stat.Row]) || !slices.Equal(s.Derived(a, int32(i)), s.Derived(b, int32(i))) {
			return false
		}
		from = stat.Row + int32(stat.Words)
	}
	return slices.Equal(x[from:], y[from:])
}

// Stored is the words of a stat of an object, of a player or of the game. A set of objects is
// followed by the time at which it was stored. A flag has no words.
func (s *State) Stored(holder int64, stat *bc.Stat) []int64 {
	size := s.layout.StoredWords(stat.Type)
	switch stat.Storage {
	case bc.InDefinition:
		return s.Definition(holder).Printed[stat.Index:][:size]
	case bc.InRow:
		return s.Row(holder)[stat.Index:][:size]
	case bc.InDerived:
		return s.Derived(holder, stat.Index)
	case bc.InFlag:
		return nil
	}
	return s.mem[int(stat.Index)+int(holder)*size:][:size]
}

// StatOf is a copy of a stat of an object, of a player or of the game.
func (s *State) StatOf(holder int64, stat bc.Stat) []int64 {
	if stat.Storage == bc.InFlag {
		return []int64{Truth(s.Flag(holder, stat.Index))}
	}
	stored := s.Stored(holder, &stat)
	value := slices.Clone(stored[:s.layout.Words(stat.Type)])
	if stat.Type.Wide() {
		s.Prune(value, stored[len(value)], false)
	}
	return value
}

// PrintedStat is a stat as it is printed.
func (s *State) PrintedStat(ref int64, stat bc.Stat) []int64 {
	if stat.Storage == bc.InDerived {
		return s.Printed(s.Facts(ref).definition, stat.Index)
	}
	return s.Definition(ref).Printed[stat.Offset:][:s.layout.Words(stat.Type)]
}

// SameKept reports whether two effects of one definition have kept the same values.
func (s *State) SameKept(a, b int64) bool {
	for _, kept := range s.Program.Abilities[s.Definition(a).Abilities[0]].Kept {
		first, second, size := s.Row(a)[kept.At:], s.Row(b)[kept.At:], int64(kept.Words)
		if kept.Type.Shape == bc.List {
			size = 1 + first[0]
		}
		if !slices.Equal(first[:size], second[:size]) {
			return false
		}
	}
	return true
}

// Imitate gives a card the variables of a model, as they are or last were.
func (w Writer) Imitate(card, model int64) {
	if model == 0 || !w.Exists(card) {
		return
	}
	for i := range w.Program.State {
		switch stat := &w.Program.State[i]; {
		case !stat.Kinds.Has(int(w.Definition(model).Kind)):
		case stat.Storage == bc.InFlag:
			w.SetFlag(card, stat.Index, w.Flag(model, stat.Index))
		case stat.Storage == bc.InRow:
			w.SetField(card, stat.Index, slices.Clone(w.Stored(model, stat)))
		}
	}
}
