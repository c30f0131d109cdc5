package sample

import (
	"math/rand/v2"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A player knows the ruleset's decks and their own, and whether anyone has brought a deck list. Of another
// player's deck they know only its size and what they have seen. So they take it for the known deck that is
// most like that, with the cards that they have seen in place of others.

// names is cards' definitions, in order, as often as there are copies.
type names []int32

// without leaves out one copy for each in another list.
func (n names) without(other names) (rest names) {
	for _, name := range n {
		for len(other) > 0 && other[0] < name {
			other = other[1:]
		}
		if len(other) > 0 && other[0] == name {
			other = other[1:]
		} else {
			rest = append(rest, name)
		}
	}
	return rest
}

// take removes a copy, if there is one.
func (n *names) take(name int32) bool {
	at, found := slices.BinarySearch(*n, name)
	if found {
		*n = slices.Delete(*n, at, at+1)
	}
	return found
}

func sortedNames(lists ...names) names {
	all := slices.Concat(lists...)
	slices.Sort(all)
	return all
}

// rival is another player, whose deck the player is not sure of.
type rival struct {
	owner uint8
	decks []names // those that the player knows
	truth names
	// seen has as many copies as the player has seen at once, and spent those that have been deleted in sight.
	seen, spent names
	// unseen is the rest of the truth. No guess reads more of it than its length.
	unseen names
	likely []names // the decks that are most like what has been seen
}

func ownedBy(m *vm.Machine, owner uint8) (cards names) {
	for slot := range m.Slots() {
		if o := m.At(slot); o.Ref() != 0 && o.IsCard() && o.Owner() == owner {
			cards = append(cards, o.Definition())
		}
	}
	slices.Sort(cards)
	return cards
}

// meetRivals comes before the first step. A sample that is played on has no secret decks.
func (w *witness) meetRivals() {
	start := &w.history.start
	if len(start.Program.Decks) == 0 || start.Status() != vm.Idle {
		return
	}
	for owner := uint8(1); int(owner) <= start.Seats(); owner++ {
		if int(owner) != w.player {
			w.rivals = append(w.rivals, &rival{owner: owner, decks: w.knownDecks(owner), truth: ownedBy(start, owner)})
		}
	}
	w.noteRivals()
}

// knownDecks lists the decks that a player could have, as far as the witness's player knows of them.
func (w *witness) knownDecks(owner uint8) (decks []names) {
	start, m := &w.history.start, &w.other
	for _, deck := range start.Program.Decks {
		if deck.Brought {
			continue
		}
		m.CopyFrom(start)
		for slot := range m.Slots() {
			if m.At(slot).Ref() != 0 {
				m.Writer().Delete(slot)
			}
		}
		if m.Trace = nil; m.Run(deck.Func, int64(owner)) == nil {
			decks = append(decks, ownedBy(m, owner))
		}
	}
	decks = append(decks, ownedBy(start, uint8(w.player)))
	slices.SortFunc(decks, slices.Compare)
	return slices.CompactFunc(decks, slices.Equal)
}

// bringer is the player whose deck has had an object, or 0.
func (w *witness) bringer(slot int, o *state.Object) uint8 {
	if start := &w.history.start; slot < start.Slots() && start.At(slot).Born() == o.Born() {
		return start.At(slot).Owner()
	}
	return 0
}

// noteRivals comes after each step, and drops those of whose decks the player is now sure.
func (w *witness) noteRivals() {
	w.rivals = slices.DeleteFunc(w.rivals, func(r *rival) bool {
		news := w.inSight(r).without(r.seen)
		if len(news) == 0 && r.likely != nil {
			return false
		}
		r.seen = sortedNames(r.seen, news)
		r.unseen = r.truth.without(r.seen)
		r.rank()
		brought := slices.ContainsFunc(w.now.Program.Decks, func(deck bc.Deck) bool { return deck.Brought })
		return len(r.unseen) == 0 || !brought && len(r.likely) == 1 && slices.Equal(r.likely[0], r.truth)
	})
}

// inSight lists the cards that a rival's deck is now seen to have had. One that could be a copy which they
// have come by since does not count.
func (w *witness) inSight(r *rival) names {
	listed, gained := append(w.names[0][:0], r.spent...), w.names[1][:0]
	for slot := range w.now.Slots() {
		switch o := w.now.At(slot); {
		case o.Ref() == 0 || !o.IsCard():
		case w.bringer(slot, o) != r.owner:
			if o.Owner() == r.owner && o.Known()>>w.player&1 == 0 && w.strangers[slot] == nil {
				gained = append(gained, o.Original())
			}
		case o.Known()>>w.player&1 != 0 || slices.Contains(w.sighted, slot):
			listed = append(listed, w.history.start.At(slot).Definition())
		}
	}
	slices.Sort(listed)
	slices.Sort(gained)
	w.names = [2]names{listed, gained}
	if len(gained) == 0 {
		return listed
	}
	return listed.without(gained)
}

// rank keeps the decks that lack fewest of the cards seen and, of those, are nearest in size.
func (r *rival) rank() {
	var least [2]int
	r.likely = nil
	for _, deck := range r.decks {
		off := [2]int{len(r.seen.without(deck)), max(len(deck)-len(r.truth), len(r.truth)-len(deck))}
		if order := slices.Compare(off[:], least[:]); r.likely == nil || order < 0 {
			least, r.likely = off, []names{deck}
		} else if order == 0 {
			r.likely = append(r.likely, deck)
		}
	}
}

// guess returns as many cards as are unseen, or none if the player knows of no card at all. A wild one is of
// any cards that they know of.
func (r *rival) guess(program *bc.Program, wild bool, random *rand.PCG) names {
	below := func(n int) int { return vm.Below(random.Uint64(), n) }
	deck := r.likely[below(len(r.likely))]
	cards, more := deck.without(r.seen), sortedNames(deck, r.seen)
	// A card that the deck lacks has the place of one of its kind, as another leader has the leader's.
	for _, stranger := range r.seen.without(deck) {
		for i, first := 0, below(max(len(cards), 1)); i < len(cards); i++ {
			if at := (first + i) % len(cards); program.Definitions[cards[at]].Kind == program.Definitions[stranger].Kind {
				cards = slices.Delete(cards, at, at+1)
				break
			}
		}
	}
	if wild || len(more) == 0 {
		cards, more = nil, r.all()
	} else if len(cards) > 0 {
		more = cards
	}
	for len(cards) < len(r.unseen) && len(more) > 0 {
		cards = append(cards, more[below(len(more))])
	}
	for len(cards) > len(r.unseen) {
		at := below(len(cards))
		cards = slices.Delete(cards, at, at+1)
	}
	return cards
}

// all lists every card that the player knows a deck to have.
func (r *rival) all() names { return sortedNames(slices.Concat(r.decks...), r.seen) }

// guessLists gives guessed names to those of some unseen cards that are the rest of a rival's deck, but for any that
// the true game is about to show.
func (w *witness) guessLists(m *vm.Machine, cards, truth []unseenCard, random *rand.PCG) {
	for _, r := range w.rivals {
		rest, guessed := slices.Clone(r.unseen), r.guess(m.Program, false, random)
		for i := range min(len(cards), len(truth)) {
			o := m.At(int(cards[i].slot))
			if truth[i].shown || o.Owner() != r.owner || o.Transformed() || !rest.take(cards[i].definition) {
				continue
			}
			for n, first := 0, vm.Below(random.Uint64(), max(len(guessed), 1)); n < len(guessed); n++ {
				if at := (first + n) % len(guessed); fits(m, guessed[at], o) {
					cards[i].definition = guessed[at]
					guessed = slices.Delete(guessed, at, at+1)
					break
				}
			}
		}
	}
}
