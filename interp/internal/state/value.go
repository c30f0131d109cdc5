package state

import (
	"math/bits"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// What this file gives is for readers outside the game, and stays true when the game goes on.

// Sight is an object as it can be described at one moment.
type Sight struct {
	Ref               int64
	Definition        int32
	Origin            int32 // the ID of the trace entry that made an item or effect
	Controller, Owner uint8
	Known             uint16
	// Source is the card behind an item or effect; its Definition is 0 if there is none.
	Source struct {
		Ref        int64
		Definition int32
		Known      uint16
	}
}

// Look describes an object.
func (s *State) Look(ref int64) Sight {
	if ref == 0 {
		return Sight{}
	}
	f := s.Facts(ref)
	sight := Sight{Ref: ref &^ ghost, Definition: f.definition, Controller: f.controller, Owner: f.owner, Origin: f.origin, Known: f.known}
	if !s.Program.Definitions[f.definition].IsCard && f.link != 0 {
		source := s.Facts(f.link)
		sight.Source.Ref, sight.Source.Definition, sight.Source.Known = f.link, source.definition, source.known
	}
	return sight
}

// Value is a value as it was at some moment.
type Value struct {
	Type bc.Type
	// Members holds the one value, or those of a collection.
	Members []int64
	// Sights describes each member that is an object, an ability or a card's zone.
	Sights []Sight
}

// Capture describes the words of a value. An ability is given as its object's, granted or not.
func (s *State) Capture(t bc.Type, words []int64) Value {
	value := Value{Type: t}
	switch {
	case t.Wide():
		value.Members = s.Members(words)
		if slices.ContainsFunc(value.Members, s.Mingled) {
			s.SortByName(value.Members)
		}
	case t.Shape == bc.Set:
		for member := range Bits(words) {
			value.Members = append(value.Members, int64(member))
		}
	case t.Shape == bc.List:
		value.Members = slices.Clone(words[1:][:words[0]])
	default:
		value.Members = slices.Clone(words)
	}
	for i, member := range value.Members {
		switch t.Base {
		case bc.Object:
			value.Sights = append(value.Sights, s.Look(member))
		case bc.Ability:
			value.Members[i] = AbilityValue(s.Holder(member), AbilityID(member))
			value.Sights = append(value.Sights, s.Look(s.Holder(member)))
		case bc.Zone:
			value.Sights = append(value.Sights, s.Look(HostOf(member)))
		}
	}
	return value
}

// CaptureAll describes the values in memory that operands name.
func (s *State) CaptureAll(operands []bc.Operand) (values []Value) {
	for _, operand := range operands {
		values = append(values, s.Capture(operand.Type, s.Words(operand)))
	}
	return values
}

// Items counts the abilities that wait to resolve.
func (s *State) Items() (n int) {
	for i := range s.objects {
		o := &s.objects[i]
		n += int(Truth(o.ref != 0 && !o.isCard && o.place != s.layout.Lasting))
	}
	return n
}

// IsSecretItem reports whether an object is a waiting ability of a card that a player does not know.
func (s *State) IsSecretItem(o *Object, player int) bool {
	if o.isCard || o.place == s.layout.Lasting || o.ref == s.mem[s.layout.Resolving] || o.link == 0 {
		return false
	}
	source := s.Facts(o.link)
	return source.definition != 0 && source.known>>player&1 == 0
}

// Interchangeable reports whether choosing one object must have the same result as choosing
// the other: copies with equal state in one pile, or equal triggers that do not use their source.
// Cards in play never are, since other cards can tell them apart.
func (s *State) Interchangeable(a, b int64) bool { return s.interchangeable(a, b, s.isReferredTo) }

// Interchanger is Interchangeable for many pairs in one position. It goes through the objects only once.
func (s *State) Interchanger() func(a, b int64) bool {
	const few = 16
	if CountBits(s.Wide(s.layout.Rowed)) <= few && len(s.Program.CardPlaces) == 0 {
		return s.Interchangeable
	}
	var referred map[int64]bool
	isReferredTo := func(card int64) bool {
		if referred == nil {
			referred = s.referredTo()
		}
		return referred[card]
	}
	return func(a, b int64) bool { return s.interchangeable(a, b, isReferredTo) }
}

func (s *State) referredTo() map[int64]bool {
	referred := map[int64]bool{}
	for i := range s.objects {
		if o := &s.objects[i]; o.ref != 0 {
			referred[o.link] = true
			for _, word := range s.rowAt(o.row) {
				if word >= 1<<bc.SlotBits {
					referred[word] = true
				}
			}
		}
	}
	return referred
}

func (s *State) interchangeable(a, b int64, isReferredTo func(card int64) bool) bool {
	x, y := s.Current(a), s.Current(b)
	if x == nil || y == nil || x.definition != y.definition || x.place != y.place || x.controller != y.controller || x.known != y.known {
		return false
	} else if x.mingled || y.mingled {
		return false // to say that they are would tell that one player has both
	}
	place := &s.Program.Places[x.place]
	switch {
	case x.isCard && (place.InPlay || place.Ordered || x.link != y.link || isReferredTo(a) || isReferredTo(b)):
		return false
	case !x.isCard && x.place != s.layout.Pending:
		return false
	case !x.isCard && x.link != y.link && s.Program.Abilities[s.Definition(a).Abilities[0]].ReadsSelf:
		return false
	}
	return s.SameVariables(a, b)
}

// isReferredTo reports whether some item, effect or card has a card as its source or in its row.
func (s *State) isReferredTo(card int64) bool {
	for slot := range Bits(s.Wide(s.layout.Rowed)) {
		if o := &s.objects[slot]; o.link == card || slices.Contains(s.rowAt(o.row), card) {
			return true
		}
	}
	for _, place := range s.Program.CardPlaces {
		for slot := range Bits(s.Wide(s.Program.Places[place].Set)) {
			if s.objects[slot].link == card {
				return true
			}
		}
	}
	return false
}

// RepeatsIn reports whether a set has an earlier card that all who know this one would take for its copy.
func (s *State) RepeatsIn(set []int64, slot int, player int) bool {
	o := &s.objects[slot]
	if place := &s.Program.Places[o.place]; !o.isCard || place.InPlay || place.Ordered || o.known>>player&1 == 0 {
		return false
	}
	// Downwards, since copies are mostly neighbours.
	for i, word := slot>>6, uint64(set[slot>>6])&(1<<(slot&63)-1); ; word = uint64(set[i]) {
		for word != 0 {
			top := bits.Len64(word) - 1
			if other := &s.objects[i<<6+top]; other.definition == o.definition && s.Interchangeable(o.ref, other.ref) {
				return true
			}
			word &^= 1 << top
		}
		if i--; i < 0 {
			return false
		}
	}
}

// HasCopies is false only if no two cards are of one definition.
func (s *State) HasCopies() bool { return s.copies }
