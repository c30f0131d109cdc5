package interp

import (
	"cmp"
	"fmt"
	"math/bits"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/track"
	"github.com/fuda/fuda/interp/internal/vm"
)

// A reader's ids are worked out from the journal when they are first asked for. Each checkpoint keeps the
// tables that have passed it, so neither an undo nor a clone goes back more than a few steps for them.

// readers is how many tables a game can have: the judge's, each seat's and the spectator's.
const readers = 17

func readerIndex(seats uint16) int {
	if bits.OnesCount16(seats) > 1 {
		return readers - 1
	}
	return bits.TrailingZeros16(seats) % 16
}

// tracking is a reader's table, as it was after some moment.
type tracking struct {
	table *track.Table
	after *moment
}

// catchUp brings a reader's table to a moment, or with nil to before the start, from wherever is nearest.
func (g *Game) catchUp(t *tracking, seats uint16, target *moment) *track.Table {
	from := target
	for ; from != nil && from != t.after; from = from.before {
		if from.checkpoint == nil {
			continue
		}
		if kept := from.checkpoint.ids[readerIndex(seats)].Load(); kept != nil {
			t.table = kept.Clone()
			break
		}
	}
	if from == nil {
		t.table = track.NewTable(seats, g.machine.Slots())
	}
	t.after = from
	g.follow(t, seats, target, nil)
	return t.table
}

// follow takes a table on to a later moment.
func (g *Game) follow(t *tracking, seats uint16, target *moment, history track.History) {
	var few [16]*moment
	for _, now := range target.appendSince(few[:0], t.after) {
		t.table.Apply(g.machine.Program, now.sightings, now.before.logged(), history)
		if c := now.checkpoint; c != nil && c.ids[readerIndex(seats)].Load() == nil {
			c.ids[readerIndex(seats)].Store(t.table.Clone())
		}
	}
	t.after = target
}

// table returns a reader's ids as they are now.
func (g *Game) table(seats uint16) *track.Table {
	if g.lean != nil {
		return g.lean.table(g.machine, seats)
	} else if g.trackings == nil {
		g.trackings = new([readers]tracking)
	}
	return g.catchUp(&g.trackings[readerIndex(seats)], seats, g.last)
}

// identifier gives a reader's id for each object of the present position.
func (g *Game) identifier(seats uint16) func(ref int64) CardID {
	m, table := g.machine, g.table(seats)
	var placed []int32 // by slot, for the places that have had to be listed
	return func(ref int64) CardID {
		o := m.Current(ref)
		if o == nil {
			return 0
		} else if id := table.ID(ref); id != 0 && !(o.IsCard() && isUnseenHeap(m, o.Place(), seats)) {
			return CardID(id)
		}
		if placed == nil {
			placed = make([]int32, m.Slots())
		}
		if placed[state.SlotOf(ref)] == 0 {
			identifyPlace(placed, m, table, seats, o.Place())
		}
		return CardID(placed[state.SlotOf(ref)])
	}
}

func isUnseenHeap(m *vm.Machine, id uint16, seats uint16) bool {
	place := &m.Program.Places[id]
	return state.IsHeap(place) && seats&^place.Audience != 0
}

// identifyPlace gives the objects of a place that the reader cannot follow their ids by where they lie. Copies in a
// hand that the reader cannot see get theirs in rising order, since it is a secret which is which.
func identifyPlace(ids []int32, m *vm.Machine, table *track.Table, seats, place uint16) {
	var known []int64
	veiled := func(ref int64) bool { return m.Veiled(ref, seats) }
	for i, ref := range slices.DeleteFunc(m.CardsForIn(make([]int64, 0, 64), int(place), seats), veiled) {
		if table.ID(ref) != 0 {
			known = append(known, ref)
		} else {
			ids[state.SlotOf(ref)] = int32(-(int(place)*bytecode.MaxObjects + i))
		}
	}
	byName := func(a, b int64) int {
		return cmp.Or(cmp.Compare(m.Facts(a).Definition(), m.Facts(b).Definition()), cmp.Compare(m.Link(a), m.Link(b)))
	}
	slices.SortStableFunc(known, byName)
	byID := slices.Clone(known)
	slices.SortFunc(byID, func(a, b int64) int { return cmp.Or(byName(a, b), table.ID(a)-table.ID(b)) })
	for i, ref := range known {
		ids[state.SlotOf(ref)] = int32(table.ID(byID[i]))
	}
}

// identified returns the object that a viewer knows by an id.
func (g *Game) identified(viewer Viewer, id CardID) (ref int64, err error) {
	if slot := g.table(g.seatsOf(viewer)).Slot(int(id)); slot >= 0 {
		cards, identify := g.machine.Cards(int(g.machine.At(slot).Place())), g.identifier(g.seatsOf(viewer))
		if i := slices.IndexFunc(cards, func(copy int64) bool { return identify(copy) == id }); i >= 0 {
			ref = cards[i]
		}
	}
	if ref == 0 {
		return 0, fmt.Errorf("there is no card in sight with the id %d", id)
	}
	return ref, nil
}

// mentioner gives the cards that a reader is told of in some entries of the steps after one moment.
func (g *Game) mentioner(viewer Viewer, after *moment) func(entries []int) []Mention {
	reader, log := g.reader(viewer), g.machine.Trace.Entries
	if after == nil && g.deal != nil {
		after = g.last.since(nil)[0] // a sample starts with ids, and with no log
	}
	if g.mentionings == nil {
		g.mentionings = new([readers]tracking)
	}
	t := &g.mentionings[readerIndex(reader.Seats)]
	var history track.History
	return func(entries []int) (mentions []Mention) {
		if history == nil {
			history = track.History{}
			g.catchUp(t, reader.Seats, after)
			g.follow(t, reader.Seats, g.last, history)
		}
		for _, id := range entries {
			for _, part := range log[id-1].Parts {
				for _, sight := range part.Sights {
					ref, name := sight.Ref, reader.Card(sight)
					if sight.Source.Ref != 0 {
						ref = sight.Source.Ref
					}
					if ref != 0 && name != "" {
						mentions = append(mentions, Mention{CardID(history.ID(t.table, log, id-1, ref)), name})
					}
				}
			}
		}
		mentions = slices.DeleteFunc(mentions, func(m Mention) bool { return m.ID == 0 })
		slices.SortFunc(mentions, func(a, b Mention) int { return int(a.ID - b.ID) })
		if len(mentions) == 0 {
			return nil
		}
		return slices.Compact(mentions)
	}
}
