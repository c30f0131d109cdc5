package state

import (
	"math/bits"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
)

// Facts are what can be read of an object, as it is or as it last was.
type Facts struct {
	ref        int64 // 0 in a free slot
	link       int64
	definition int32
	row        int32 // where its variables start in State.rows
	older      int32 // the snapshot of the slot's object before it, from 1
	origin     int32
	place      uint16
	known      uint16
	grants     uint16 // the first of its grants, from 1
	owner      uint8
	controller uint8
}

// Object is a card, an item or a lasting effect that exists.
type Object struct {
	Facts
	position int64 // greater is nearer the top; a free slot keeps its last generation here
	since    int32
	created  int32 // when it took the slot
	born     int32 // the generation at which it did
	original int32 // its own definition, while it is transformed
	kind     uint16
	base     uint8 // its controller, but for continuous effects
	isCard   bool
	marked   bool // some variable has been written
	plain    bool // it is a card just as printed, which no rule or effect has touched
	mingled  bool // it has been mixed with other players' cards, so nobody can tell whose it is
	held     bool // it has been shown since the last choice or chance
}

// Ref is the reference to it.
func (f *Facts) Ref() int64 { return f.ref }

// Link is an item's or effect's source, or the card that a card lies under.
func (f *Facts) Link() int64 { return f.link }

// Definition is what it is.
func (f *Facts) Definition() int32 { return f.definition }

// Place indexes Program.Places.
func (f *Facts) Place() uint16 { return f.place }

// Known is the players who know what it is.
func (f *Facts) Known() uint16 { return f.known }

// Owner is whose it is, or 0.
func (f *Facts) Owner() uint8 { return f.owner }

// Controller is as continuous effects last left it.
func (f *Facts) Controller() uint8 { return f.controller }

// Position orders the objects of a zone: greater is nearer the top, or newer.
func (o *Object) Position() int64 { return o.position }

// Since is when it became this object.
func (o *Object) Since() int64 { return int64(o.since) }

// Created is when it took its slot.
func (o *Object) Created() int64 { return int64(o.created) }

// Born is the generation at which it took its slot, which no other object of the slot shares.
func (o *Object) Born() int32 { return o.born }

// Kind is its definition's.
func (o *Object) Kind() int { return int(o.kind) }

// IsCard is false of items and effects.
func (o *Object) IsCard() bool { return o.isCard }

// Plain reports whether it is a card just as printed. None is in the reference mode.
func (o *Object) Plain() bool { return o.plain }

// LiesLike reports whether another object is a card of the same name and place, held and known by the same players.
func (o *Object) LiesLike(other *Object) bool {
	return o.definition == other.definition && o.place == other.place && o.known == other.known &&
		o.controller == other.controller && o.mingled == other.mingled && other.ref != 0 && o.isCard
}

// Transformed reports whether a card is another than it is printed as.
func (o *Object) Transformed() bool { return o.original != 0 }

// SlotOf is the slot that a reference names.
func SlotOf(ref int64) int { return int(ref & (1<<bc.SlotBits - 1)) }

// Next is the reference that a card gets by its next change of zone.
func Next(ref int64) int64 { return ref + 1<<bc.SlotBits }

// ghost is the bit that marks a target which is no longer legal: it can be read, not acted on.
const ghost = 1 << 38

// maxGeneration keeps a reference clear of the ghost bit.
const maxGeneration = ghost>>bc.SlotBits - 1

// Ghost is a reference that can be read but not acted on.
func Ghost(ref int64) int64 { return ref | ghost*Truth(ref != 0) }

func generation(ref int64) int64 { return ref &^ ghost >> bc.SlotBits }

// Slots is how many slots have been used.
func (s *State) Slots() int { return len(s.objects) }

// CardCount is how many cards there are.
func (s *State) CardCount() (cards int64) {
	for slot := range s.objects {
		cards += Truth(s.objects[slot].ref != 0 && s.objects[slot].isCard)
	}
	return cards
}

// OfDefinition fills a set with those of some objects that are of one definition.
func (s *State) OfDefinition(set, among []int64, definition int32) {
	for i, rest := range among {
		for set[i] = 0; rest != 0; rest &= rest - 1 {
			o := &s.objects[i<<6+bits.TrailingZeros64(uint64(rest))]
			set[i] |= rest & -rest & -Truth(o.definition == definition && o.ref != 0)
		}
	}
}

// At is the object in a slot. In a free one, its Ref is 0.
func (s *State) At(slot int) *Object { return &s.objects[slot] }

// Exists reports whether ref is the object that its slot now holds.
func (s *State) Exists(ref int64) bool { return ref != 0 && s.objects[SlotOf(ref)].ref == ref }

// Current is the object that ref names, or nil if it does not exist.
func (s *State) Current(ref int64) *Object {
	if slot := SlotOf(ref); slot < len(s.objects) && s.objects[slot].ref == ref && ref != 0 {
		return &s.objects[slot]
	}
	return nil
}

// Follow returns what a card has become, or none if it has ceased to be.
func (s *State) Follow(ref int64) int64 {
	if ref == 0 || generation(ref) < int64(s.objects[SlotOf(ref)].born) {
		return 0
	}
	return s.objects[SlotOf(ref)].ref
}

// Landed returns what a card became by its next move, or none unless it still is that.
func (s *State) Landed(ref int64) int64 {
	if now := s.Follow(ref); ref&ghost == 0 && generation(now) == generation(ref)+1 {
		return now
	}
	return 0
}

// Definition is what an object is, or last was.
func (s *State) Definition(ref int64) *bc.DefinitionInfo {
	return &s.Program.Definitions[s.Facts(ref).definition]
}

// Link is an item's or effect's source, or the card that a card lies under.
func (s *State) Link(ref int64) int64 { return s.Facts(ref).link }

// SetSource gives an item another card as its `self`. The item's code was checked for the kind of the first.
func (w Writer) SetSource(item, card int64) {
	o := w.Current(item)
	if o == nil || card == 0 {
		return
	}
	if o.link != 0 && !w.IsOf(card, bc.BitsOf(int(w.Definition(o.link).Kind))) {
		Fail("an item's new source must be of the same kind as its old one")
	}
	o.link = card
	w.mark(bc.StateZones)
}

// Spawn makes an object, which must then be given a place with Arrive. An item or effect has a
// source and a controller of its own, and origin is the entry of the trace that made it.
func (w Writer) Spawn(definition int32, source int64, controller uint8, origin int32) (slot int) {
	slot = w.freeSlot()
	info, o, now := &w.Program.Definitions[definition], &w.objects[slot], w.tick()
	last := o.position
	if info.IsCard && !w.copies {
		w.copies = slices.ContainsFunc(w.objects, func(o Object) bool { return o.ref != 0 && o.definition == definition })
	}
	*o = Object{
		Facts: Facts{ref: last<<bc.SlotBits | int64(slot), link: source, definition: definition, older: o.older, origin: origin},
		born:  int32(last) + 1, created: int32(now), kind: info.Kind, isCard: info.IsCard,
	}
	o.nextGeneration(now)
	w.Include(w.layout.Alive, slot)
	for _, mask := range info.Masks {
		w.Include(mask, slot)
	}
	w.resetVariables(slot)
	w.setController(slot, controller)
	return slot
}

func (w Writer) freeSlot() int {
	for i, word := range w.Wide(w.layout.Alive) {
		if word == -1 {
			continue
		}
		slot := i<<6 + bits.TrailingZeros64(^uint64(word))
		if slot == len(w.objects) {
			w.objects = append(w.objects, Object{})
		}
		return slot
	}
	if room := w.layout.Capacity; room.Objects < bc.MaxObjects {
		room.Objects = min(4*room.Objects, bc.MaxObjects)
		panic(&Failure{Message: "the game needs room for more objects", Needs: &room})
	}
	Fail("the game has more than %d cards, abilities and effects at once; it seems to make them without end", bc.MaxObjects)
	return 0
}

func (o *Object) nextGeneration(now int64) {
	if generation(o.ref) == maxGeneration {
		Fail("one card has changed zone %d times; this game seems never to end", maxGeneration)
	}
	o.ref, o.since = o.ref+1<<bc.SlotBits, int32(now)
}

// Renew makes a card a new object, as printed, which must then be given a place with Arrive.
func (w Writer) Renew(slot int) {
	o := &w.objects[slot]
	w.takeSnapshot(slot)
	if o.original != 0 {
		w.redefine(slot, o.original)
		o.original = 0
	}
	if !o.plain {
		w.resetVariables(slot)
		w.showController(slot, o.base)
	}
	o.nextGeneration(w.tick())
	o.link = 0
}

// Delete ends an object.
func (w Writer) Delete(slot int) {
	o := &w.objects[slot]
	w.takeSnapshot(slot)
	w.Depart(slot)
	for _, mask := range w.Program.Definitions[o.definition].Masks {
		w.Exclude(mask, slot)
	}
	for i := 1; i < len(w.Program.Flags); i++ {
		w.Exclude(w.Program.Flags[i].Set, slot)
	}
	w.Exclude(w.playerSet(w.layout.Controlled, o.controller), slot)
	w.Exclude(w.playerSet(w.layout.Owned, o.owner), slot)
	w.Exclude(w.layout.Changed, slot)
	w.Exclude(w.layout.Alive, slot)
	o.ref, o.position = 0, generation(o.ref)
	if o.isCard {
		w.forgetUsage(slot)
	}
}

// Transform makes a card another until it changes zone. That is newer than its copy effects, which so end.
func (w Writer) Transform(slot int, definition int32) {
	w.endCopies(slot)
	w.become(slot, definition)
}

// Imprint makes what a card has been transformed into its own definition. Its copy effects stay on top.
func (w Writer) Imprint(slot int) {
	o := &w.objects[slot]
	o.original = 0
	if beneath := w.layout.Beneath; beneath >= 0 {
		o.original = int32(w.rows[o.row+beneath])
	}
	w.mark(bc.StateDefinition)
}

func (w Writer) become(slot int, definition int32) {
	o := &w.objects[slot]
	if o.original == 0 {
		o.original = o.definition
	}
	o.marked, o.plain = true, false
	w.redefine(slot, definition)
	w.mark(bc.StateDefinition)
}

// Substitute makes an unseen card another, as if it always had been. It is for samples.
func (w Writer) Substitute(slot int, definition int32) {
	o := &w.objects[slot]
	for at := o.older; at != 0 && generation(w.snapshots[at-1].ref) >= int64(o.born); at = w.snapshots[at-1].older {
		if past := &w.snapshots[at-1]; !w.Program.Places[past.place].InPlay {
			past.definition = definition
		}
	}
	o.original = 0
	w.redefine(slot, definition)
	w.markReaders(-1)
}

func (w Writer) redefine(slot int, definition int32) {
	w.copies = true
	o := &w.objects[slot]
	for _, mask := range w.Program.Definitions[o.definition].Masks {
		w.Exclude(mask, slot)
	}
	for _, mask := range w.Program.Definitions[definition].Masks {
		w.Include(mask, slot)
	}
	o.definition, o.kind = definition, w.Program.Definitions[definition].Kind
}

// Original is what a card is, or was before it was transformed.
func (o *Object) Original() int32 {
	if o.original != 0 {
		return o.original
	}
	return o.definition
}

func (s *State) playerSet(sets bc.Addr, player uint8) bc.Addr {
	return sets + bc.Addr(int(player)*s.layout.Width)
}

// SetController gives an object to a player.
func (w Writer) SetController(slot int, player uint8) {
	w.setController(slot, player)
	w.mark(bc.StateControl)
}

func (w Writer) setController(slot int, player uint8) {
	w.objects[slot].base, w.objects[slot].mingled = player, false
	w.showController(slot, player)
}

func (w Writer) showController(slot int, player uint8) {
	o := &w.objects[slot]
	w.Exclude(w.playerSet(w.layout.Controlled, o.controller), slot)
	w.Include(w.playerSet(w.layout.Controlled, player), slot)
	o.controller = player
}

// Lend shows an object as a player's for the length of a question. It is no change, so nothing is marked.
func (w Writer) Lend(ref int64, player uint8, ask func()) {
	if o := w.Current(ref); o != nil {
		defer w.showController(SlotOf(ref), o.controller)
		w.showController(SlotOf(ref), player)
	}
	ask()
}

// Own gives a new object its owner, who also controls it.
func (w Writer) Own(slot int, player uint8) {
	w.setOwner(slot, player)
	w.setController(slot, player)
}

// SetOwner makes an object a player's, also after it changes zone.
func (w Writer) SetOwner(slot int, player uint8) {
	w.setOwner(slot, player)
	w.mark(bc.StateControl)
}

func (w Writer) setOwner(slot int, player uint8) {
	o := &w.objects[slot]
	w.Exclude(w.playerSet(w.layout.Owned, o.owner), slot)
	w.Include(w.playerSet(w.layout.Owned, player), slot)
	o.owner = player
}

// SetKnown says which players know what an object is.
func (w Writer) SetKnown(slot int, players uint16) {
	if o := &w.objects[slot]; o.known != players {
		o.known = players
		w.glimpsed |= players &^ w.Program.Places[o.place].Audience
		w.mark(bc.StateKnowledge)
		w.sighted(slot)
	}
}

// SetOrigin says which entry of the trace made an item.
func (w Writer) SetOrigin(slot int, entry int) { w.objects[slot].origin = int32(entry) }

// ForgetOrigins is for a game whose trace starts anew.
func (w Writer) ForgetOrigins() {
	for i := range w.objects {
		w.objects[i].origin = 0
	}
	for i := range w.snapshots {
		w.snapshots[i].origin = 0
	}
}
