package sample

import (
	"cmp"
	"errors"
	"slices"

	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// maxTwinRuns is less than a bot's budget, since a check that finds no twin has only to try another game.
const maxTwinRuns = 1500

// Twin returns the steps of another game that has shown the player just what the true one has, or nil if
// none is found. The error asks for more room.
//
// A small game's is a replay. A large game's replay is not played by the rules alone, so there some unseen cards
// trade their fates instead: since they were last seen, each is drawn and chosen when another was. If no step is in
// doubt, the steps are the true ones.
func Twin(m *vm.Machine, truth *History, player int, seed uint64) ([]Step, error) {
	var s Source
	if err := s.begin(m, truth, player, seed, maxTwinRuns); err != nil || s.witness.astray {
		return nil, err
	}
	w := s.witness
	if s.redeals {
		return w.finish(w.trade(seed))
	} else if !s.replays {
		return w.finish(w.steps)
	}
	if _, err := s.course(0); errors.Is(err, ErrNone) {
		return nil, nil
	} else if err != nil {
		return nil, err
	}
	return w.finish(slices.Concat(w.steps[:s.search.from], s.search.steps()))
}

// finish refuses a game that has taken or named another copy of a card in plain sight. No bot minds which, but
// a player can tell.
func (w *witness) finish(joined []Step) (steps []Step, err error) {
	if joined != nil && w.follow(joined) == w.follow(w.steps) {
		steps = w.apart(joined)
	}
	return steps, w.cramp.Err
}

// follow plays steps from the start. It labels each card that comes to lie where the player sees it, by when and
// where, and hashes the labels that each line names and each step leaves.
func (w *witness) follow(steps []Step) (hash uint64) {
	m, labels, last := &vm.Machine{}, map[int64]uint64{}, uint64(0)
	m.CopyFrom(&w.history.start)
	for _, step := range steps {
		w.run(m, step, step.Option, true, step.outcomes(m))
		var lying uint64
		for id := 1; id < len(m.Program.Places); id++ {
			place, copies := &m.Program.Places[id], map[int32]int64{}
			if place.Family || state.IsHeap(place) && place.Audience>>w.player&1 == 0 {
				continue
			}
			for _, ref := range m.Cards(id) {
				if o := m.Current(ref); !o.IsCard() {
					lying += labels[o.Link()] * uint64(id)
				} else if o.Known()>>w.player&1 != 0 {
					copies[o.Definition()]++
					fresh := state.Mix(state.Mix(hash+uint64(id), int64(o.Definition())), copies[o.Definition()])
					labels[ref] = cmp.Or(labels[ref], fresh)
					lying += labels[ref]
				}
			}
		}
		for _, entry := range m.Trace.Entries {
			for i := 0; i < len(entry.Parts) && entry.ShownTo(1<<w.player); i++ {
				var named uint64
				for _, sight := range entry.Parts[i].Sights {
					named += labels[sight.Ref] + labels[sight.Source.Ref]
				}
				hash = state.Mix(hash, int64(named))
			}
		}
		if lying != last { // a series can have any number of steps
			hash, last = state.Mix(hash, int64(lying)), lying
		}
	}
	return hash
}

// trade tries fewer and fewer pairs of cards, since any may make a difference that shows.
func (w *witness) trade(seed uint64) []Step {
	random := vm.Generator(seed, 0)
	for _, pairs := range []int{32, 8, 2} {
		partners := w.pairs(pairs, func(n int) int { return vm.Below(random.Uint64(), n) })
		if len(partners) == 0 {
			return w.steps
		} else if steps := w.playTraded(partners); steps != nil {
			return steps
		}
	}
	return nil
}

// pairs gives some unseen cards a partner of the same owner, by slot.
func (w *witness) pairs(most int, below func(int) int) map[int]int {
	cards := listUnseen(nil, &w.now, w.player)
	partners := map[int]int{}
	for tries := 0; tries < 8*most && len(partners) < 2*most && len(cards) > 1; tries++ {
		a, b := cards[below(len(cards))], cards[below(len(cards))]
		x, y := int(a.slot), int(b.slot)
		_, takenX := partners[x]
		_, takenY := partners[y]
		if !takenX && !takenY && a.place != b.place && Swappable(&w.now, w.now.At(x).Ref(), w.now.At(y).Ref()) {
			partners[x], partners[y] = y, x
		}
	}
	return partners
}

// playTraded plays the true game beside one in which partners are drawn for each other, and returns that
// one's steps. It gives nil if they show anything different, or if nothing was traded.
func (w *witness) playTraded(partners map[int]int) (steps []Step) {
	truth, m := &vm.Machine{}, &vm.Machine{}
	truth.CopyFrom(&w.history.start)
	m.CopyFrom(truth)
	traded, free := map[int]int{}, map[int]int{}
	for at, step := range w.steps {
		for slot, partner := range partners {
			if max(w.lastSeen[slot], w.lastSeen[partner]) <= at {
				free[slot] = partner
			}
		}
		ours := step
		if step.Act == nil {
			if ours.Option = w.counterpart(truth, m, step, traded); ours.Option < 0 {
				return nil
			}
		}
		var drawn, numbers []int // the slot is -1 for a die
		outcome := step.outcomes(truth)
		w.run(truth, step, step.Option, true, func(options int) int {
			number, slot := outcome(options), -1
			if w.cards, _ = drawnFrom(w.cards[:0], truth, w.player); len(w.cards) > 0 {
				slot = state.SlotOf(w.cards[number])
			}
			drawn, numbers = append(drawn, slot), append(numbers, number)
			return number
		})
		want := sum(w.step(truth, &w.cramp))
		ours.Chance = nil
		sound := w.run(m, ours, ours.Option, true, func(options int) (number int) {
			if i := len(ours.Chance); i < len(drawn) {
				w.cards, _ = drawnFrom(w.cards[:0], m, w.player)
				number = drawTraded(w.cards, drawn[i], numbers[i], free, traded) % options
			}
			ours.Chance = append(ours.Chance, number)
			return number
		})
		if !sound || sum(w.step(m, &w.cramp)) != want {
			return nil
		}
		steps = append(steps, ours)
	}
	if len(traded) == 0 {
		return nil
	}
	return steps
}

// drawTraded picks the card that stands for a slot's. Partners trade once they lie in one pile that is drawn from.
func drawTraded(cards []int64, slot, number int, partners, traded map[int]int) int {
	find := func(slot int) int {
		return slices.IndexFunc(cards, func(ref int64) bool { return state.SlotOf(ref) == slot })
	}
	if partner, ok := partners[slot]; ok && find(slot) >= 0 && find(partner) >= 0 {
		traded[slot], traded[partner] = partner, slot
	}
	if partner, ok := traded[slot]; ok {
		slot = partner
	}
	if at := find(slot); at >= 0 {
		return at
	}
	return number
}

// counterpart finds the option that stands for a true one, or -1.
func (w *witness) counterpart(truth, m *vm.Machine, step Step, traded map[int]int) int {
	if step.Seat == w.player {
		index := slices.IndexFunc(w.inOrder(truth), func(o offer) bool { return o.number == step.Option })
		return w.inOrder(m)[index].number
	}
	chosen := describe(truth, step.Option)
	slot, ok := traded[state.SlotOf(chosen.ref)]
	if !ok {
		slot = state.SlotOf(chosen.ref)
	}
	for number := range m.Decision().Options {
		o := describe(m, number)
		if o.group == chosen.group && o.value == chosen.value && (chosen.ref == 0 || state.SlotOf(o.ref) == slot) {
			return number
		}
	}
	return -1
}
