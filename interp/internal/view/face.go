package view

import (
	"slices"

	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/seen"
)

// Few cards change in a step. So each slot keeps the face that its card last showed, with all that it was made from.
// One that names other objects is not kept, since those can change without it.

// face is the words of a known object.
type face struct {
	name, kind, kindLabel, text string
	stats                       []seen.Stat

	from []int64
}

// face gives a known object its name, kind and text, and adds its stats.
func (v *viewing) face(card *seen.Card, o *state.Object) {
	if !o.IsCard() || v.Program.Reference {
		v.wordFace(card, o.Ref())
		return
	}
	s, slot := v.style, state.SlotOf(o.Ref())
	if slot >= len(s.faces) {
		s.faces = append(s.faces, make([]*face, v.m.Slots()-len(s.faces))...)
	}
	s.from = v.appendSources(s.from[:0], o)
	f := s.faces[slot]
	if (f == nil || !slices.Equal(f.from, s.from)) && s.last != nil {
		f = s.last // copies are mostly neighbours
	}
	if f != nil && slices.Equal(f.from, s.from) {
		card.Name, card.Kind, card.KindLabel, card.Text = f.name, f.kind, f.kindLabel, f.text
		v.add(f.stats...)
	} else {
		v.namesOthers = false
		v.wordFace(card, o.Ref())
		if v.namesOthers {
			return
		}
		f = &face{card.Name, card.Kind, card.KindLabel, card.Text, slices.Clone(v.added), slices.Clone(s.from)}
		s.last = f
	}
	if s.faces[slot] != f {
		s.faces[slot] = f
	}
}

// appendSources lists what a card's face is made from.
func (v *viewing) appendSources(words []int64, o *state.Object) []int64 {
	words = append(words, int64(o.Definition()), int64(o.Place()))
	if o.Plain() {
		return words
	}
	slot := state.SlotOf(o.Ref())
	words = append(words, state.Truth(v.m.Has(v.m.Layout().Changed, slot)))
	for i := 1; i < len(v.Program.Flags); i++ {
		if v.m.Has(v.Program.Flags[i].Set, slot) {
			words = append(words, int64(i))
		}
	}
	return append(words, v.m.Row(o.Ref())...)
}
