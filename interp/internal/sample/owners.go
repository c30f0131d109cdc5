package sample

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A new deal gives each player the unseen cards that they own. Where the seat cannot know which those are,
// a witness notes why, and the deal guesses that too.

// ownership is what a player does not know of who owns which cards.
type ownership struct {
	rivals []*rival
	strays []stray
	// blended has the slots of the unseen cards that have been shuffled with other owners'.
	blended map[int]bool
	// porous has the players into or out of whose zones a card has gone unseen.
	porous uint16
}

// stray is a card that has changed its owner unseen, or has been deleted so.
type stray struct {
	slot     int // -1 once it is deleted
	card     pooled
	from, to uint8
}

// noteOwners comes after each step.
func (w *witness) noteOwners(picks []*pick) {
	l := w.now.Layout()
	for word := range bc.Addr(l.Width) {
		var changed int64
		for owner := range bc.Addr(w.now.Seats() + 1) {
			set := l.Owned + owner*bc.Addr(l.Width) + word
			changed |= w.before.Word(set) &^ w.now.Word(set)
		}
		for changed |= w.reborn[word]; changed != 0; changed &= changed - 1 {
			w.noteOwner(w.before.At(int(word)<<6 + bits.TrailingZeros64(uint64(changed))))
		}
	}
	// Names that are picked at random are guessed again with their step.
	for i := 0; i < len(w.shuffledNew) && !slices.ContainsFunc(picks, func(p *pick) bool { return p.ofName }); i++ {
		if was := &w.shuffledNew[i]; w.now.Follow(was.Ref()) == 0 || w.now.At(state.SlotOf(was.Ref())).Owner() != was.Owner() {
			w.noteOwner(was)
		}
	}
	w.strays = slices.DeleteFunc(w.strays, func(s stray) bool { return s.slot >= 0 && !w.staysUnseen(s.slot) })
	for slot := range w.blended {
		if !isUnseen(&w.now, w.now.At(slot).Ref(), w.player) {
			delete(w.blended, slot)
		}
	}
	w.noteCrossings()
	w.noteRivals()
}

func (w *witness) noteCrossings() {
	w.holders = resized(w.holders, w.now.Slots())
	for _, c := range slices.Backward(w.changes) { // so that the first of a card has the last word
		w.holders[c.slot] = c.holder
		if c.slot < w.before.Slots() && w.before.At(c.slot).Born() == c.born {
			w.holders[c.slot] = w.before.Place(int64(w.before.At(c.slot).Place())).Player
		}
	}
	for i, c := range w.changes {
		from := w.holders[c.slot]
		if w.holders[c.slot] = c.holder; from == c.holder || c.known {
			continue
		}
		// A card arrives before it is shown.
		if c.known = true; i+1 == len(w.changes) || w.changes[i+1] != c {
			w.porous |= 1<<from | 1<<c.holder
		}
	}
}

// keepers are the players of whom the seat knows which cards without an owner they have, as when all came from a market.
func (o *ownership) keepers() uint16 {
	if len(o.strays) > 0 {
		return 0
	}
	return ^o.porous &^ 1
}

func (w *witness) staysUnseen(slot int) bool {
	return isUnseen(&w.now, w.now.At(slot).Ref(), w.player) && !slices.Contains(w.sighted, slot)
}

// noteOwner is for an object that has since got another owner, or has been deleted.
func (w *witness) noteOwner(was *state.Object) {
	if was.Ref() == 0 || !was.IsCard() {
		return
	}
	slot, deleted, seen := state.SlotOf(was.Ref()), w.now.Follow(was.Ref()) == 0, was.Known()>>w.player&1 != 0
	for _, c := range w.changes {
		if c.slot == slot && c.born == was.Born() {
			seen = c.known || seen && !deleted // a card can be lost among others before it is deleted
		}
	}
	at := slices.IndexFunc(w.strays, func(s stray) bool { return s.slot == slot })
	switch {
	case seen && deleted:
		for _, r := range w.rivals {
			if r.owner == w.bringer(slot, was) {
				r.spent = append(r.spent, w.history.start.At(slot).Definition())
			}
		}
		return
	case seen || w.strangers[slot] != nil && w.strangers[slot].born == was.Born():
		return
	case at < 0:
		at, w.strays = len(w.strays), append(w.strays, stray{slot: slot, card: pooledOf(was), from: was.Owner(), to: was.Owner()})
	}
	if deleted {
		w.strays[at].slot = -1
	} else {
		w.strays[at].to = w.now.At(slot).Owner()
	}
}

// change is a card just after a step has moved it, or changed who knows it.
type change struct {
	slot   int
	born   int32
	known  bool
	holder uint8 // whose zone it is in
}

func (w *witness) noteChange(slot int) {
	o := w.now.At(slot)
	if o.IsCard() {
		w.changes = append(w.changes, change{slot, o.Born(), o.Known()>>w.player&1 != 0, w.now.Place(int64(o.Place())).Player})
	}
	if slot < w.before.Slots() && w.before.At(slot).Ref() != 0 && w.before.At(slot).Born() != o.Born() {
		w.reborn[slot>>6] |= 1 << (slot & 63)
	}
}

func (w *witness) noteOwnersShuffled(slot int) {
	o := w.now.At(slot)
	if o.Owner() != 0 && w.now.Mingled(o.Ref()) {
		w.blended[slot] = true
	}
	same := func(earlier state.Object) bool { return w.now.Follow(earlier.Ref()) == o.Ref() }
	if w.isNew(slot) && !slices.ContainsFunc(w.shuffledNew, same) {
		w.shuffledNew = append(w.shuffledNew, *o)
	}
}

// blendedPlaces lists the places that have such cards, if those have several owners.
func (w *witness) blendedPlaces() (places []uint16) {
	var owners uint16
	for slot := range w.blended {
		owners, places = owners|1<<w.now.At(slot).Owner(), append(places, w.now.At(slot).Place())
	}
	if owners&(owners-1) == 0 {
		return nil
	}
	return places
}

// unmix takes out of the pool all that the player does not know of it. What is left is the stock.
func (s *Sampler) unmix() {
	s.stock, s.handed, s.wanted = append(s.stock[:0], s.pool...), s.handed[:0], s.wanted[:0]
	take := func(card pooled) bool {
		at := slices.Index(s.stock, card)
		if at >= 0 {
			s.stock = slices.Delete(s.stock, at, at+1)
		}
		return at >= 0
	}
	for _, stray := range s.doubts.strays {
		if stray.slot < 0 || take(stray.card.of(stray.to)) {
			s.stock, s.handed = append(s.stock, stray.card), append(s.handed, stray)
		}
	}
	for _, r := range s.doubts.rivals {
		wanted := 0
		for _, name := range r.unseen {
			wanted += int(state.Truth(take(s.pooledAs(r.owner, name))))
		}
		s.wanted = append(s.wanted, wanted)
	}
}

// restock fills the pool with the stock and guesses. A deleted card stays in it, so any one is left over.
func (s *Sampler) restock(wild bool, random *rand.PCG) bool {
	s.pool = append(s.pool[:0], s.stock...)
	for i, r := range s.doubts.rivals {
		guessed := r.guess(s.settled.Program, wild, random)
		if len(guessed) < s.wanted[i] {
			return false
		}
		for _, name := range guessed[:s.wanted[i]] {
			s.pool = append(s.pool, s.pooledAs(r.owner, name))
		}
	}
	s.share()
	for _, stray := range s.handed {
		if from := s.owners[stray.from]; stray.to != stray.from {
			card := &s.pool[from.start+vm.Below(random.Uint64(), from.end-from.start)]
			*card = card.of(stray.to)
			s.share()
		}
	}
	return true
}

// fitting guesses a card for a blank that none of a rival's guessed deck fits. It is 0 if the player knows of none.
func (s *Sampler) fitting(b *blank, random *rand.PCG) int32 {
	for _, r := range s.doubts.rivals {
		misfit := func(name int32) bool { return !b.takes(s.settled.Program.Definitions[name].Kind) }
		if cards := slices.DeleteFunc(r.all(), misfit); r.owner == b.owner && len(cards) > 0 {
			return cards[vm.Below(random.Uint64(), len(cards))]
		}
	}
	return 0
}

// blend deals the owners of the blended cards anew.
func (s *Sampler) blend(m *vm.Machine, random *rand.PCG) {
	s.dealtOwners = append(s.dealtOwners[:0], s.blendedOwners...)
	for i, left := 0, s.dealtOwners; len(left) > 0; i++ {
		b := &s.blanks[i]
		if !b.blended {
			continue
		}
		at := vm.Below(random.Uint64(), len(left))
		b.owner, left[at] = left[at], left[0]
		if left = left[1:]; m.Mingled(b.ref) {
			m.Writer().Reassign(state.SlotOf(b.ref), b.owner, b.owner)
		} else {
			m.Writer().SetOwner(state.SlotOf(b.ref), b.owner)
		}
	}
}
