package state

import (
	"math"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// IsHeap reports whether the cards of a place have no position by which an onlooker could follow them.
func IsHeap(place *bc.Place) bool { return !place.Ordered && !place.InPlay }

// isShownByName reports whether some players get a place's cards sorted by name, since it is a heap that they do not see.
func isShownByName(place *bc.Place, players uint16) bool {
	return IsHeap(place) && !place.Watched && !place.PerCard && players&^place.Audience != 0
}

// nameFor orders cards by what they are, with those that some of the players do not know last.
func (s *State) nameFor(ref int64, players uint16) int32 {
	if f := s.Facts(ref); f.known&players == players {
		return f.definition
	}
	return math.MaxInt32
}

// Mingled reports whether the players have lost track of whose a card is. The rules have not.
func (s *State) Mingled(ref int64) bool {
	o := s.Current(ref)
	return o != nil && o.mingled && o.controller == o.base
}

// AnyMingled is Mingled for a set.
func (s *State) AnyMingled(set []int64) bool {
	for slot := range Bits(set) {
		if s.objects[slot].mingled {
			return true
		}
	}
	return false
}

// SortByName puts cards in the order of their definitions, which tells nothing of whose they were.
func (s *State) SortByName(refs []int64) {
	slices.SortStableFunc(refs, func(a, b int64) int { return int(s.nameFor(a, 0) - s.nameFor(b, 0)) })
}

// Mingle loses track of whose the cards of a shared place are, unless they are all one player's.
func (w Writer) Mingle(place *bc.Place) {
	if place.Player != 0 || place.PerCard {
		return
	}
	var holders uint16
	mixed := false
	for slot := range Bits(w.Wide(place.Set)) {
		holders |= 1 << w.objects[slot].base
		mixed = mixed || w.objects[slot].mingled
	}
	if !mixed && holders&(holders-1) == 0 {
		return
	}
	for slot := range Bits(w.Wide(place.Set)) {
		w.objects[slot].mingled = true
	}
}

// Reassign gives a mingled card another owner and controller, of whom the players know as little.
func (w Writer) Reassign(slot int, owner, controller uint8) {
	w.SetOwner(slot, owner)
	w.SetController(slot, controller)
	w.objects[slot].mingled = true
}

// handOver is the latest passing of cards from one place to another, if nobody has chosen anything since.
type handOver struct {
	from, to uint16
	since    int32
}

// HandOver notes that a card is about to leave a heap. It matters if it goes to another that not all see.
// The way back is the second half of the same exchange.
func (w Writer) HandOver(from, to uint16) {
	place, last := &w.Program.Places[to], w.handed
	if !IsHeap(place) || w.Everyone()&^place.Audience == 0 {
		return
	}
	if (last.from != from || last.to != to) && (last.from != to || last.to != from) {
		w.handed = handOver{from, to, int32(w.Now())}
	}
}

// TakeUp ends a hand-over: a choice or chance could now pick the new cards as well as the old.
func (w Writer) TakeUp() { w.handed = handOver{} }

// PutBack comes when a player or chance picks something: the cards that were held out go back among the rest.
func (w Writer) PutBack() {
	if w.holding {
		w.putBack()
	}
}

func (w Writer) putBack() {
	w.holding = false
	for slot := range w.objects {
		w.objects[slot].held = false
	}
}

// Hold keeps a card that is shown apart from its copies, until PutBack.
func (w Writer) Hold(slot int) { w.objects[slot].held, w.holding = true, true }

// Held reports whether it is kept apart so.
func (o *Object) Held() bool { return o.held }

// JustHanded reports whether a card has only now come from a place, so that it is not yet among the others.
func (s *State) JustHanded(o *Object, from uint16) bool {
	return s.handed.from == from && s.handed.to == o.place && o.since > s.handed.since
}

// NextInSight picks the card of a set that a loop takes next. Slots follow what the cards are and who
// brought them, so while that is a secret of any, it goes by where they lie: a zone at a time, from the top.
func (s *State) NextInSight(set []int64) (next int) {
	first, secret := -1, false
	for slot := range Bits(set) {
		o := &s.objects[slot]
		secret = secret || s.isSecret(o)
		if first < 0 {
			first, next = slot, slot
		} else if s.liesBefore(o, &s.objects[next]) {
			next = slot
		}
	}
	if secret {
		return next
	}
	return first
}

// isSecret reports whether some player cannot tell what a card is, or whose.
func (s *State) isSecret(o *Object) bool {
	return o.isCard && (o.mingled || s.Everyone()&^o.known != 0)
}

// SortInSight moves two sorts of abilities to the end, each as they lie: those of lasting effects, whose slots
// can be those of deleted hidden cards, and then those of secret cards. The order of the rest tells nothing of these.
func (s *State) SortInSight(abilities []int64) {
	const ofEffect, ofSecret = 1, 2
	rank := func(ability int64) (int, *Object) {
		switch o := s.Current(s.Holder(ability)); {
		case o == nil || o.isCard && !s.isSecret(o) || s.Ability(ability).BySlot:
			return 0, nil
		case o.isCard:
			return ofSecret, o
		default:
			return ofEffect, o
		}
	}
	slices.SortStableFunc(abilities, func(a, b int64) int {
		first, x := rank(a)
		second, y := rank(b)
		if first != second || x == y {
			return first - second
		}
		return int(Truth(s.liesBefore(y, x)) - Truth(s.liesBefore(x, y)))
	})
}

func (s *State) liesBefore(a, b *Object) bool {
	switch {
	case a.place != b.place:
		return a.place < b.place
	case a.position == b.position: // both are shuffled
		return a.definition < b.definition
	case s.Program.Places[a.place].Ordered:
		return a.position > b.position
	}
	return a.position < b.position
}

// Undeclared returns the players from whom an item is kept: an optional trigger of a card that they do
// not know, which its controller may yet leave unused.
func (s *State) Undeclared(ref int64) (players uint16) {
	o := s.Current(ref)
	if o == nil || o.isCard || o.place != s.layout.Pending || !s.Exists(o.link) {
		return 0
	}
	abilities, known := s.Program.Definitions[o.definition].Abilities, s.Facts(o.link).known
	if len(abilities) == 0 || !s.Program.Abilities[abilities[0]].Declinable || known>>o.controller&1 == 0 {
		return 0
	}
	return s.Everyone() &^ known
}

// CanPointTo is false of a card that is neither in play nor known to all of some players, since its place could be a secret.
func (s *State) CanPointTo(ref int64, players uint16) bool {
	o := s.Current(ref)
	return o != nil && (o.known&players == players || s.Program.Places[o.place].InPlay)
}

// FirstAlike is the card to point to in place of another. Players who do not see a heap cannot tell which of its
// copies is meant, so there it is the first that they are shown, apart from some that have been pointed to.
func (s *State) FirstAlike(ref int64, players uint16, taken []int64) int64 {
	o := s.Current(ref)
	if o == nil || !o.isCard || o.known&players != players || !isShownByName(&s.Program.Places[o.place], players) {
		return ref
	}
	for _, other := range s.CardsFor(int(o.place), players) {
		if s.nameFor(other, players) == o.definition && s.Marks(other, players) == s.Marks(ref, players) && !slices.Contains(taken, other) {
			return other
		}
	}
	return ref
}

// Veiled reports whether some players must not learn that an item or effect exists: it is undeclared, or
// a lasting `gets` on no card that they can point to, which would tell that some card fits its words.
func (s *State) Veiled(ref int64, players uint16) bool {
	o := s.Current(ref)
	if o == nil || o.isCard {
		return false
	}
	stored := s.Subjects(ref)
	if stored == nil {
		return s.Undeclared(ref)&players != 0
	}
	for slot := range Bits(stored[:s.layout.Width]) {
		if card := s.objects[slot].ref; s.Affects(ref, card) && s.CanPointTo(card, players) {
			return false
		}
	}
	return true
}
