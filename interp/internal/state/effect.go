package state

import (
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// A lasting `gets` keeps its cards, its subjects, as a stored set in its row.
//
// A copy effect lies under all layers, and its cards and what they copy are fixed. So it is not derived:
// it changes their definitions when it begins and ends, and the masks stay true. Meanwhile a word of
// each card's row has what the card is beneath.

// Lasting is the set of lasting effects.
func (s *State) Lasting() []int64 { return s.Wide(s.Program.Places[s.layout.Lasting].Set) }

// Subjects is where an object that is a lasting `gets` stores its cards, or nil.
func (s *State) Subjects(effect int64) []int64 {
	if at := s.Definition(effect).Subjects; at != 0 {
		return s.Row(effect)[at:][:s.layout.Width+1]
	}
	return nil
}

// Affected returns the cards that a lasting `gets` still applies to.
func (s *State) Affected(effect int64) (cards Value, ok bool) {
	stored := s.Subjects(effect)
	if stored == nil {
		return Value{}, false
	}
	set := slices.Clone(stored[:s.layout.Width])
	s.Prune(set, stored[len(set)], false)
	return s.Capture(bc.Type{Base: bc.Object, Shape: bc.Set}, set), true
}

// Affects reports whether a lasting `gets` is on a card, and both exist.
func (s *State) Affects(effect, card int64) bool {
	if !s.Exists(effect) || !s.Exists(card) {
		return false
	}
	stored, slot := s.Subjects(effect), SlotOf(card)
	return stored != nil && stored[slot>>6]>>(slot&63)&1 != 0 && s.objects[slot].Stayed(stored[s.layout.Width], false)
}

// SinglesOut reports whether the pattern of a lasting replacement or prohibition has a card, and both exist.
func (s *State) SinglesOut(effect, card int64) bool {
	if !s.Exists(effect) || !s.Exists(card) {
		return false
	}
	info := s.Definition(effect)
	return info.Single != 0 && s.Row(effect)[info.Single] == card || info.SingleSource && s.Current(effect).link == card
}

// Affix puts a lasting `gets` on one more card, if both exist.
func (w Writer) Affix(effect, card int64) {
	if !w.Exists(effect) || !w.Exists(card) || w.Subjects(effect) == nil {
		return
	}
	stored, slot, width := w.Subjects(effect), SlotOf(card), w.layout.Width
	w.Prune(stored[:width], stored[width], false)
	stored[slot>>6] |= 1 << (slot & 63)
	stored[width] = w.Now()
	w.catchUp(effect, card)
	w.subjectsChanged()
}

// catchUp makes an effect's names for what a card was before it moved mean the card as it is. Otherwise
// an effect that has followed its card would wait for the old one in its `until`, and read it in its `while`.
func (w Writer) catchUp(effect, card int64) {
	row := w.Row(effect)
	for _, kept := range w.Program.Abilities[w.Definition(effect).Abilities[0]].Kept {
		if kept.Type.Base == bc.Object && kept.Type.Shape == bc.One && w.Follow(row[kept.At]) == card {
			row[kept.At] = card
		}
	}
	if o := &w.objects[SlotOf(effect)]; w.Follow(o.link) == card {
		o.link = card
		w.mark(bc.StateZones)
	}
}

// Strip takes every lasting `gets` off a card.
func (w Writer) Strip(card int64) {
	if !w.Exists(card) {
		return
	}
	for slot := range Bits(w.Lasting()) {
		w.lift(w.objects[slot].ref, SlotOf(card))
	}
	w.subjectsChanged()
}

func (w Writer) lift(effect int64, card int) {
	if stored := w.Subjects(effect); stored != nil {
		stored[card>>6] &^= 1 << (card & 63)
	}
}

// subjectsChanged marks what a card is, which all continuous effects read.
func (w Writer) subjectsChanged() {
	w.mark(bc.StateDefinition)
	w.ApplyCopies()
}

// ApplyCopies makes each card what its newest copy effect says, or else what it is beneath them.
func (w Writer) ApplyCopies() {
	beneath := w.layout.Beneath
	if beneath < 0 {
		return
	}
	var copies []int64
	for slot := range w.objects {
		switch o := &w.objects[slot]; {
		case o.ref == 0:
		case w.Program.Definitions[o.definition].Copy != 0:
			copies = append(copies, o.ref)
		case o.isCard && w.rows[o.row+beneath] != 0:
			w.become(slot, int32(w.rows[o.row+beneath]))
			w.rows[o.row+beneath] = 0
			if o.definition == o.original {
				o.original = 0
			}
		}
	}
	w.SortByPosition(copies)
	for _, effect := range copies {
		definition := int32(w.Row(effect)[w.Definition(effect).Copy])
		cards, _ := w.Affected(effect)
		for i := 0; definition != 0 && i < len(cards.Members); i++ {
			slot := SlotOf(cards.Members[i])
			if row := w.ownRow(slot); row[beneath] == 0 {
				row[beneath] = int64(w.objects[slot].definition)
			}
			w.become(slot, definition)
		}
	}
}

// endCopies takes a card out of its copy effects, and leaves it as it is.
func (w Writer) endCopies(card int) {
	row, beneath := w.objects[card].row, w.layout.Beneath
	if beneath < 0 || w.rows[row+beneath] == 0 {
		return
	}
	w.rows[row+beneath] = 0
	for slot := range Bits(w.Lasting()) {
		if effect := w.objects[slot].ref; w.Definition(effect).Copy != 0 {
			w.lift(effect, card)
		}
	}
}

// IsOf reports whether an object is printed as one of some kinds, or has gained one. The stats must be current.
func (s *State) IsOf(ref int64, kinds bc.Bits) bool {
	gained := func(k bc.KindFlag) bool { return kinds.Has(k.Kind) && s.Flag(ref, k.Flag) }
	return kinds.Has(int(s.Definition(ref).Kind)) || slices.ContainsFunc(s.Program.KindFlags, gained)
}

// MayHave reports whether objects of a definition have a variable, or can gain a kind that has it.
func (s *State) MayHave(info *bc.DefinitionInfo, stat *bc.Stat) bool {
	gainable := func(k bc.KindFlag) bool { return stat.Kinds.Has(k.Kind) }
	return stat.Kinds.Has(int(info.Kind)) || info.IsCard && slices.ContainsFunc(s.Program.KindFlags, gainable)
}
