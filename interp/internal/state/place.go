package state

import (
	"cmp"
	"math/bits"
	"math/rand/v2"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// A shuffle only forgets the order of a zone: its cards are then loose, until chance fixes them.
//
// Positions, from the top: cards put there (placed + time), cards that chance has fixed at
// the top (placed - time), loose cards (0), and the same two groups, negated, at the bottom.
const placed = 1 << 40

// End is the top or the bottom of a zone. A position times an End is greater towards it.
type End int64

// The ends.
const (
	Top    End = 1
	Bottom End = -1
)

// Place describes a zone, given as a value.
func (s *State) Place(zone int64) *bc.Place { return &s.Program.Places[uint16(zone)] }

// HostOf is the card whose zone it is, or none.
func HostOf(zone int64) int64 { return zone >> bc.SlotBits }

// ZoneOf is the zone where an object is, or last was.
func (s *State) ZoneOf(ref int64) int64 {
	facts := s.Facts(ref)
	if s.Program.Places[facts.place].PerCard {
		return facts.link<<bc.SlotBits | int64(facts.place)
	}
	return int64(facts.place)
}

// Position orders the objects of a zone: greater is nearer the top, or newer.
func (s *State) Position(ref int64) int64 { return s.objects[SlotOf(ref)].position }

// Depart takes an object out of its zone.
func (w Writer) Depart(slot int) {
	w.leave(slot>>6, 1<<(slot&63), &w.Program.Places[w.objects[slot].place])
}

// leave and enter keep one word of the sets that say where objects are.
func (w Writer) leave(word int, members int64, from *bc.Place) {
	sets, l := w.mem[word:], w.layout
	sets[from.Set] &^= members
	sets[from.Union] &^= members
	sets[l.InPlay] &^= members
	sets[l.Loose] &^= members
	w.markReaders(from.Readers)
}

func (w Writer) enter(word int, members int64, to *bc.Place) {
	sets := w.mem[word:]
	sets[to.Set] |= members
	sets[to.Union] |= members
	if to.InPlay {
		sets[w.layout.InPlay] |= members
	}
	w.markReaders(to.Readers)
}

// Arrive puts an object on top of a zone, under a player's control unless that is 0. For one that
// is not new there, its controller and its place in the order are changes that rules can notice.
func (w Writer) Arrive(slot int, zone int64, player uint8, isNew bool) {
	o, to := &w.objects[slot], w.Place(zone)
	o.place, o.position = uint16(zone), placed+w.tick()
	w.enter(slot>>6, 1<<(slot&63), to)
	if to.PerCard {
		o.link = HostOf(zone)
	}
	if player != 0 && (player != o.controller || player != o.base) {
		w.setController(slot, player)
		if !isNew {
			w.mark(bc.StateControl)
		}
	}
	o.mingled = o.mingled && player == 0
	if !isNew {
		w.mark(bc.StateOrder)
	}
	w.sighted(slot)
}

// Show lets players see a new object arrive, and so also know what it was before.
func (w Writer) Show(slot int, players uint16) {
	o := &w.objects[slot]
	if players&^o.known != 0 {
		o.known |= players
		w.sighted(slot)
	}
	w.glimpsed |= o.known &^ w.Program.Places[o.place].Audience
	if o.older != 0 && generation(o.ref) > int64(o.born) {
		w.snapshots[o.older-1].known |= players
		w.mark(bc.StateKnowledge)
	}
}

// Loosen forgets the order of a place's cards, and what and whose they are.
func (w Writer) Loosen(place *bc.Place) {
	w.Mingle(place)
	for slot := range Bits(w.Wide(place.Set)) {
		w.Include(w.layout.Loose, slot)
		o := &w.objects[slot]
		o.position = 0
		if o.known != 0 {
			o.known = 0
			w.sighted(slot)
		}
		if w.watchShuffles != nil {
			w.watchShuffles(slot)
		}
	}
	w.mark(bc.StateOrder)
	w.mark(bc.StateKnowledge)
}

// Fix puts a loose card before all other loose ones, as seen from one end.
func (w Writer) Fix(slot int, end End) {
	w.Exclude(w.layout.Loose, slot)
	w.objects[slot].position = int64(end) * (placed - w.tick())
}

// Deal is Fix for so many cards, drawn from a game's one word of them. It returns those.
func (w Writer) Deal(cards uint64, wanted int, end End, random *rand.PCG) (dealt int64) {
	now, left := w.Now(), bits.OnesCount64(cards)
	for range min(wanted, left) {
		slot := NthBitOfWord(cards, uint64(Below(random.Uint64(), left))) & 63
		cards, dealt, now, left = cards&^(1<<slot), dealt|1<<slot, now+1, left-1
		w.objects[slot].position = int64(end) * (placed - now)
	}
	w.mem[w.layout.Clock] = now
	w.mem[w.layout.Loose] &^= dealt
	return dealt
}

// Below scales 64 random bits to a number under n. Its bias is at most n in 2^64.
func Below(random uint64, n int) int {
	scaled, _ := bits.Mul64(random, uint64(n))
	return int(scaled)
}

// PlacedByChance reports whether an object lies where a shuffle has put it.
func (o *Object) PlacedByChance() bool { return max(o.position, -o.position) < placed }

// Sink puts an object at the bottom of its zone.
func (w Writer) Sink(slot int) {
	w.Exclude(w.layout.Loose, slot)
	w.objects[slot].position = -placed - w.tick()
	w.mark(bc.StateOrder)
}

// SortByPosition puts the lowest first, and keeps the order of equals.
func (s *State) SortByPosition(refs []int64) {
	const few = 16
	if len(refs) > few {
		slices.SortStableFunc(refs, func(a, b int64) int { return cmp.Compare(s.Position(a), s.Position(b)) })
		return
	}
	// Counting each card's rank takes no branches, which a random order would defeat.
	var keys, unsorted [few]int64
	for i, ref := range refs {
		keys[i], unsorted[i] = s.Position(ref)*few+int64(i), ref
	}
	for i, key := range keys[:len(refs)] {
		var rank uint64
		for _, other := range keys[:len(refs)] {
			rank += uint64(other-key) >> 63
		}
		refs[rank] = unsorted[i]
	}
}

// Cards returns the objects in a place: top first if it is ordered, else as they came. Cards
// in no fixed order come between those at the top and those at the bottom.
func (s *State) Cards(place int) []int64 { return s.cardsIn(nil, place) }

func (s *State) cardsIn(storage []int64, place int) []int64 {
	refs := s.membersIn(storage, s.Wide(s.Program.Places[place].Set))
	for i := 1; i < len(refs); i++ {
		if s.Position(refs[i-1]) > s.Position(refs[i]) { // a shuffled pile is mostly in order already
			s.SortByPosition(refs)
			break
		}
	}
	if s.Program.Places[place].Ordered {
		slices.Reverse(refs)
	}
	return refs
}

// CardsFor is Cards as some players see them. Among shuffled cards, those that they know come
// first: the order of slots is that of the deck list, and would tell which others are left. So they do in
// a heap that the players do not see, where the order would tell when each card came.
func (s *State) CardsFor(place int, players uint16) []int64 { return s.CardsForIn(nil, place, players) }

// CardsForIn is CardsFor in some storage.
func (s *State) CardsForIn(storage []int64, place int, players uint16) []int64 {
	refs := s.cardsIn(storage, place)
	if len(refs) < 2 {
		return refs
	}
	if isShownByName(&s.Program.Places[place], players) {
		slices.SortStableFunc(refs, func(a, b int64) int {
			return cmp.Or(cmp.Compare(s.nameFor(a, players), s.nameFor(b, players)),
				cmp.Compare(s.Marks(a, players), s.Marks(b, players)))
		})
		return refs
	}
	isLoose := func(ref int64) bool { return s.Has(s.layout.Loose, SlotOf(ref)) }
	unknown := func(ref int64) int { return int(Truth(s.objects[SlotOf(ref)].known&players != players)) }
	if start := slices.IndexFunc(refs, isLoose); start >= 0 {
		end, unknowns := start, 0
		for ; end < len(refs) && isLoose(refs[end]); end++ {
			unknowns += unknown(refs[end])
		}
		if unknowns < end-start {
			slices.SortStableFunc(refs[start:end], func(a, b int64) int { return unknown(a) - unknown(b) })
		}
	}
	return refs
}
