package sample

import (
	"cmp"
	"iter"
	"slices"

	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A replay of a large game guesses only what the rules remember, and not what the unseen cards are, since
// those are dealt anew at its end. So after each step it is given the true ones, and no later step can fail
// for want of a card. A card that is made unseen is not among those that the player knows to be somewhere:
// the replay's own is noted, and takes its place in the deal.

// unseenCard is one that the player does not know, in some position.
type unseenCard struct {
	slot       int32
	definition int32
	place      uint16
	// isNew says that the last step has made it, and shown that the next stretch shows it.
	isNew, shown bool
}

// listUnseen appends them in an order in which those of two games that look the same go together.
func listUnseen(cards []unseenCard, m *vm.Machine, player int) []unseenCard {
	for id := 1; id < len(m.Program.Places); id++ {
		start, mixed := len(cards), false
		var last *state.Object
		for slot := range slotsIn(m, id) {
			if o := m.At(slot); o.Known()>>player&1 == 0 && o.IsCard() {
				mixed = mixed || last != nil && (o.Owner() != last.Owner() || o.Position() < last.Position())
				cards, last = append(cards, unseenCard{slot: int32(slot), definition: o.Definition(), place: uint16(id)}), o
			}
		}
		if mixed { // most are in a shuffled deck, and in order already
			slices.SortFunc(cards[start:], func(a, b unseenCard) int {
				x, y := m.At(int(a.slot)), m.At(int(b.slot))
				return cmp.Or(cmp.Compare(x.Owner(), y.Owner()), cmp.Compare(x.Position(), y.Position()), int(a.slot-b.slot))
			})
		}
	}
	return cards
}

// slotsIn yields those of a place's objects.
func slotsIn(m *vm.Machine, id int) iter.Seq[int] {
	var set []int64
	if place := &m.Program.Places[id]; !place.Family {
		set = m.Wide(place.Set)
	}
	return state.Bits(set)
}

// pool hashes which unseen cards each player owns, and so is the same for all deals of them.
func pool(m *vm.Machine, player int) (hash uint64) {
	for slot := range m.Slots() {
		if o := m.At(slot); o.Known()>>player&1 == 0 && o.Ref() != 0 && o.IsCard() {
			hash += state.Mix(uint64(o.Owner()), int64(o.Definition()))
		}
	}
	return hash
}

// stranger is a card that the player has not seen since a step made it.
type stranger struct {
	step  int
	born  int32
	names []int32 // what it was in the replays that have since been dropped
}

// noteUnseen lists a step's unseen cards in its record, and watches the new ones.
func (w *witness) noteUnseen(at int, r *record) {
	r.unseen = listUnseen(nil, &w.now, w.player)
	for i, card := range r.unseen {
		if slot := int(card.slot); w.isNew(slot) && !slices.Contains(w.sighted, slot) {
			r.unseen[i].isNew, w.strangers[slot] = true, &stranger{step: at, born: w.now.At(slot).Born()}
		}
	}
}

// isNew reports whether the last step has made the object in a slot.
func (w *witness) isNew(slot int) bool {
	return slot >= w.before.Slots() || w.before.At(slot).Ref() == 0 || w.before.At(slot).Born() != w.now.At(slot).Born()
}

// sight is told of each object of the true game that changes its place or its knowers.
func (w *witness) sight(slot int) {
	if w.small {
		w.notePassage(slot)
	}
	w.noteChange(slot)
	if w.now.At(slot).Known()>>w.player&1 != 0 {
		w.sighted, w.lastSeen[slot] = append(w.sighted, slot), len(w.records)
		delete(w.strangers, slot)
	}
}

// shuffled is told of each card of the true game that is.
func (w *witness) shuffled(slot int) {
	if w.small {
		w.noteShuffled(slot)
	}
	w.noteOwnersShuffled(slot)
}

func (w *witness) sightSoon(slot int) {
	if w.truth.At(slot).Known()>>w.player&1 != 0 {
		w.sightedSoon = append(w.sightedSoon, slot)
	}
}

// align makes a game's unseen cards those of a list, and returns what they were.
func (r *runner) align(m *vm.Machine, to []unseenCard) (were []unseenCard, sound bool) {
	if !slices.ContainsFunc(to, func(card unseenCard) bool {
		if int(card.slot) >= m.Slots() {
			return true
		}
		o := m.At(int(card.slot))
		return o.Definition() != card.definition || o.Place() != card.place || !isUnseen(m, o.Ref(), r.player)
	}) {
		return to, true
	}
	r.unseen = listUnseen(r.unseen[:0], m, r.player)
	if len(r.unseen) != len(to) {
		return nil, false
	}
	for i, card := range r.unseen {
		if card.definition != to[i].definition {
			m.Writer().Substitute(int(card.slot), to[i].definition)
		}
	}
	m.Trace = nil
	return r.unseen, m.Decision().Player == r.player || r.cramp.Sound(m.Reoffer())
}

// made returns what a replay made in place of a stranger, or 0 if it began later.
func (r *replay) made(slot int, card *stranger) int32 {
	if card.step < r.from || card.step >= r.end {
		return 0
	}
	for _, made := range r.news[card.step-r.from] {
		if int(made.slot) == slot {
			return made.definition
		}
	}
	return 0
}

// disguise gives the strangers of a game the names from the replay that led to it, which may be nil, or
// else from the earlier one of that number.
func (w *witness) disguise(m *vm.Machine, from *replay, number uint64) {
	if len(w.strangers) == 0 {
		return
	}
	truth, ours := listUnseen(nil, &w.now, w.player), listUnseen(nil, m, w.player)
	for i := range min(len(truth), len(ours)) {
		slot := int(truth[i].slot)
		card, name := w.strangers[slot], int32(0)
		if card == nil || card.born != w.now.At(slot).Born() {
			continue
		}
		if from != nil {
			name = from.made(slot, card)
		}
		if name == 0 && len(card.names) > 0 {
			name = card.names[number%uint64(len(card.names))]
		}
		if name != 0 && name != ours[i].definition {
			m.Writer().Substitute(int(ours[i].slot), name)
		}
	}
}

// hasDisguises reports whether any stranger can have several names without a replay.
func (w *witness) hasDisguises() bool {
	for _, card := range w.strangers {
		if slices.ContainsFunc(card.names, func(name int32) bool { return name != card.names[0] }) {
			return true
		}
	}
	return false
}
