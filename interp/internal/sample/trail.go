package sample

import (
	"cmp"
	"slices"

	"github.com/fuda/fuda/interp/internal/state"
)

// A replay is found far sooner if it draws the cards that the player has since seen. But when a card comes out
// of a hand that they cannot see, they do not know which draw put it there, and a sample must not know either.
// So the witness notes only the trail that the player could follow, with a fork wherever it could have been one
// of several cards. A search guesses the way at each fork, and so comes to the draw of each card.

// trail is what has happened to the cards of a small game.
type trail struct {
	passages []passage
	lying    []lying // by slot
}

// passage is something that has happened to the card in a slot.
type passage struct {
	step, slot int
	// fork has the slots of all the cards that it could have been, oldest first, if there are several.
	fork []int
	name int32 // what the player has seen it to be, or 0
	// lost says that it is a new card, or has been shuffled, so that nothing before this is about it.
	lost bool
	// pick is the one by which chance took it, and choice the step at which another seat did, or 0.
	pick   *pick
	choice int
}

// lying is a card as the trail has left it.
type lying struct {
	position int64
	born     int32 // 0 if there is none
	place    uint16
	known    bool
	arrived  int // the step

	pick   *pick
	choice int   // a step, or 0
	rivals []int // the slots of that choice's unseen options in the card's zone
}

// drawing is one card, on one way through the trail.
type drawing struct {
	last     *pick // of those that took it
	name     int32
	lastSeen int // the step
}

func (w *witness) lyingIn(slot int) *lying {
	w.lying = append(w.lying, make([]lying, max(slot+1-len(w.lying), 0))...)
	return &w.lying[slot]
}

// beginTrail notes the cards that a game starts with.
func (w *witness) beginTrail() {
	for slot := range w.now.Slots() {
		w.notePassage(slot)
	}
}

// notePassage is told of each object that changes its place or its knowers.
func (w *witness) notePassage(slot int) {
	o, was := w.now.At(slot), w.lyingIn(slot)
	if was.born != 0 && (o.Ref() == 0 || o.Born() != was.born) {
		w.pass(slot, 0, false)
		*was = lying{}
	}
	if o.Ref() == 0 || !o.IsCard() {
		return
	}
	known, at := o.Known()>>w.player&1 != 0, len(w.records)
	name, last := o.Definition()*int32(state.Truth(known)), len(w.passages)-1
	switch {
	case was.born == 0:
		w.passages = append(w.passages, passage{step: at, slot: slot, name: name, lost: true})
	case was.place != o.Place():
		w.pass(slot, name, false)
	case !known || was.known:
	case w.passages[last].slot == slot && w.passages[last].step == at && was.arrived == at && !w.isBlindHeap(was.place):
		w.passages[last].name = name // a card arrives first, and is then seen
	default:
		w.pass(slot, name, true)
	}
	if was.born == 0 || was.place != o.Place() {
		was.arrived = at
	}
	was.born, was.place, was.position, was.known = o.Born(), o.Place(), o.Position(), known
}

// noteDeleted comes after a step, since nobody is told of a deletion.
func (w *witness) noteDeleted() {
	for slot := range w.lying {
		if w.lying[slot].born != 0 && w.now.At(slot).Ref() == 0 {
			w.notePassage(slot)
		}
	}
}

func (w *witness) noteShuffled(slot int) {
	w.passages = append(w.passages, passage{step: len(w.records), slot: slot, lost: true})
}

// noteDraw comes before chance takes a card.
func (w *witness) noteDraw(p *pick) {
	if slot := state.SlotOf(p.ref); p.shuffled {
		w.passages = append(w.passages, passage{step: p.step, slot: slot, pick: p})
	} else {
		w.lyingIn(slot).pick = p
	}
}

// noteChoice comes before a seat picks a card.
func (w *witness) noteChoice(r *record) {
	m := &w.now
	if !m.Exists(r.choice.ref) {
		return
	}
	chosen := w.lyingIn(state.SlotOf(r.choice.ref))
	chosen.choice, chosen.rivals = len(w.records), nil
	for n := 0; n < r.options && isUnseen(m, r.choice.ref, w.player) && !w.isBlindHeap(r.choice.place); n++ {
		if o := describe(m, n); o.group == r.choice.group && o.place == r.choice.place && isUnseen(m, o.ref, w.player) {
			chosen.rivals = append(chosen.rivals, state.SlotOf(o.ref))
		}
	}
}

func (w *witness) isBlindHeap(place uint16) bool {
	p := &w.now.Program.Places[place]
	return state.IsHeap(p) && p.Audience>>w.player&1 == 0
}

// pass notes that a card has left its place, or is shown there.
func (w *witness) pass(slot int, name int32, stays bool) {
	was, at := &w.lying[slot], len(w.records)
	p, own := passage{step: at, slot: slot, name: name}, false
	if was.pick != nil && was.pick.step == at {
		p.pick = was.pick
	}
	if was.choice != 0 && at-was.choice <= maxStretch {
		own = w.steps[was.choice].Seat == w.player
		p.choice = was.choice * int(state.Truth(!own))
	}
	heap := w.isBlindHeap(was.place)
	for other := 0; other < len(w.lying) && !own; other++ {
		if other == slot || (heap || p.choice != 0 && slices.Contains(was.rivals, other)) && w.couldBe(other, slot, stays, p.choice) {
			p.fork = append(p.fork, other)
		}
	}
	if len(p.fork) < 2 {
		p.fork = nil
	}
	slices.SortStableFunc(p.fork, func(a, b int) int { return cmp.Compare(w.lying[a].position, w.lying[b].position) })
	w.passages, was.pick, was.choice = append(w.passages, p), nil, 0
}

// couldBe reports whether the player could take one card for another that leaves its place, or is shown there.
// If a seat has chosen that one, it was at some step.
func (w *witness) couldBe(other, slot int, shown bool, chosen int) bool {
	ours, theirs, o := &w.lying[slot], &w.lying[other], w.now.At(other)
	switch {
	case theirs.born == 0 || theirs.place != ours.place || o.Ref() == 0:
		return false
	case theirs.known && (!shown || o.Held() || o.Definition() != w.now.At(slot).Definition()):
		return false
	case chosen != 0 && theirs.arrived >= chosen && ours.arrived < chosen:
		return false // it has come since, as in an exchange
	case max(slot, other) >= w.before.Slots():
		return true
	}
	a, b := w.before.At(slot), w.before.At(other)
	return a.Link() == b.Link() && w.marksOn(a) == w.marksOn(b)
}

// marksOn hashes the variables that all saw on a card before the step.
func (w *witness) marksOn(o *state.Object) uint64 {
	const nobody = 1 // no card is known to player 0
	return w.before.Marks(o.Ref(), nobody)
}

// route is one way through a trail.
type route struct {
	// since is the step from which the ways are guessed. Before that they are the true ones.
	since int
	ways  []uint32 // for each passage
	// telling has the forks at which the way can make a difference, and earliest the first draw that each has met.
	telling  []int
	earliest []int

	drawings []drawing
	lying    []*drawing // by slot
}

// take follows the route. It gives each pick the name of the card that it has taken, if that has been seen, and each
// choice of an unseen card the drawings that it was made from.
func (t *route) take(w *witness) {
	for at := range w.records {
		r := &w.records[at]
		r.chosen, r.among = nil, r.among[:0]
		for _, p := range r.picks {
			p.name = 0
		}
	}
	t.drawings = slices.Grow(t.drawings[:0], len(w.passages)) // so that none moves
	t.lying, t.earliest, t.telling = resized(t.lying, len(w.lying)), resized(t.earliest, len(w.passages)), t.telling[:0]
	for i := range w.passages {
		p := &w.passages[i]
		if t.earliest[i] = p.step; p.lost {
			t.drawings = append(t.drawings, drawing{})
			t.lying[p.slot] = &t.drawings[len(t.drawings)-1]
		} else if p.fork != nil {
			t.turn(i, p)
		}
		card := t.lying[p.slot]
		if p.pick != nil {
			p.pick.previous, card.last = card.last, p.pick
		}
		if p.name != 0 {
			for ; card.last != nil; card.last = card.last.previous {
				card.last.name = p.name
			}
			card.name, card.lastSeen = p.name, p.step
		} else if p.choice != 0 && p.fork != nil {
			r := &w.records[p.choice]
			r.chosen = card
			for _, slot := range p.fork {
				if slot != p.slot {
					r.among = append(r.among, t.lying[slot])
				}
			}
		}
	}
}

// turn brings the card that a fork's way says into the passage's slot. The others keep their order.
func (t *route) turn(i int, p *passage) {
	var few [16]*drawing
	cards, blanks, telling := few[:0], 0, p.name == 0
	for _, slot := range p.fork {
		card := t.lying[slot]
		cards, blanks = append(cards, card), blanks+int(state.Truth(card.name == 0))
		if card.last != nil {
			t.earliest[i] = min(t.earliest[i], card.last.step)
			telling = telling || cards[0].last == nil || cards[0].last.step != card.last.step
		}
	}
	if p.step < t.since {
		return
	}
	// A card that is seen is taken for one that was seen before, which leaves the other draws free.
	way := slices.IndexFunc(cards, func(card *drawing) bool { return p.name != 0 && card.name == p.name })
	switch {
	case way >= 0:
		telling = false
	case p.name == 0 || blanks == 0:
		way = int(t.ways[i] % uint32(len(cards)))
	default:
		for skip := int(t.ways[i] % uint32(blanks)); skip >= 0; skip -= int(state.Truth(cards[way].name == 0)) {
			way++
		}
	}
	if telling {
		t.telling = append(t.telling, i)
	}
	taken := cards[way]
	cards = slices.Insert(slices.Delete(cards, way, way+1), slices.Index(p.fork, p.slot), taken)
	for n, slot := range p.fork {
		t.lying[slot] = cards[n]
	}
}

// doubt returns the first step that the player cannot work out, or -1 if there is none.
func (w *witness) doubt() int {
	w.truePath.since = len(w.records)
	w.truePath.take(w)
	first := -1
	for at := len(w.records) - 1; at >= 0; at-- {
		r := &w.records[at]
		unseenDraw := slices.ContainsFunc(r.picks, func(p *pick) bool { return p.ref != 0 && (p.name == 0 || p.mingled) })
		unseenChoice := r.choice.ref != 0 && r.definition == 0 && r.options > 1 && w.steps[at].Seat != w.player
		if r.secretChoice || r.secretDice || r.secretOrder != nil || unseenDraw || unseenChoice {
			first = at
		}
	}
	// A card that has been seen could have been any draw of its fork.
	for i := len(w.passages) - 1; i >= 0 && w.passages[i].step >= first; i-- {
		first = min(first, w.truePath.earliest[i])
	}
	return first
}

// reserve keeps each draw off the cards that are known to have come out of the same pile later.
func (w *witness) reserve(from int) {
	w.next = resized(w.next, len(w.lying))
	clear(w.next)
	for _, r := range slices.Backward(w.records[from:]) {
		for _, p := range slices.Backward(r.picks) {
			p.reserved = p.reserved[:0]
			for _, ref := range p.others {
				if later := w.next[state.SlotOf(ref)]; later != nil && later.name != 0 && later.ref == ref && ref != p.ref {
					p.reserved = append(p.reserved, later.name)
				}
			}
			if p.ref != 0 {
				w.next[state.SlotOf(p.ref)] = p
			}
		}
	}
}

// takeRoute follows the search's route, and has each draw that it gives another name made again. It returns the
// first step that is then changed, if that is before another.
func (s *search) takeRoute(first int) int {
	w := s.witness
	s.names = s.names[:0]
	for _, r := range w.records[s.from:] {
		for _, p := range r.picks {
			s.names = append(s.names, p.name)
		}
	}
	s.route.take(w)
	w.reserve(s.from)
	names := s.names
	for i, r := range w.records[s.from:] {
		for n, p := range r.picks {
			if names[n] != p.name {
				s.guess(spot{s.from + i, n + 1}).value, first = 0, min(first, s.from+i)
			}
		}
		names = names[len(r.picks):]
	}
	return first
}

// beginRoute guesses all the ways. Each has its number by its step and its rank among that step's forks, since
// games that look the same can have other passages between.
func (s *search) beginRoute() {
	seed, step, rank := s.random.Uint64(), 0, int64(0)
	s.route.ways = resized(s.route.ways, len(s.witness.passages))
	for i, p := range s.witness.passages {
		if p.step != step {
			step, rank = p.step, 0
		}
		rank += state.Truth(p.fork != nil)
		s.route.ways[i] = uint32(state.Mix(state.Mix(seed, int64(step)), rank) >> 32)
	}
	s.takeRoute(0)
}

// reroute takes another way at one fork, of those whose draws come before a step. It returns the
// first step that is then changed.
func (s *search) reroute(failed int) (first int, changed bool) {
	forks := slices.DeleteFunc(slices.Clone(s.route.telling), func(i int) bool { return s.route.earliest[i] > failed })
	if len(forks) == 0 {
		return failed, false
	}
	fork := forks[s.below(len(forks))]
	s.route.ways[fork] = uint32(s.random.Uint64())
	if choice := s.witness.passages[fork].choice; choice >= max(s.from, 1) {
		s.guess(spot{choice, 0}).value, failed = 0, min(failed, choice)
	}
	return s.takeRoute(failed), true
}
