// Package track gives each reader numbers of their own for the cards that they can follow.
//
// The machine's references would tell a reader which card has come back after a shuffle. So a step
// only notes sightings: how an object stood after each change to its place or to who knows it. When a
// reader asks, a Table goes through them. A card gets a tag when the reader comes to know it, and loses
// it when they cease to. It also gets a new one when it comes out of a hand that they cannot see, since
// they could not tell it from a copy there.
//
// At the end of each step, its new tags are numbered by name and place. The order in which the machine met
// the cards does not count, and nor does when the reader asks. So a reader's numbers follow from what they
// have seen alone, and are the same after an undo, in a clone and in a loaded game.
package track

import (
	"cmp"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// Sighting is an object just after a change.
type Sighting struct {
	ref, position int64
	at            int32 // how many entries the trace had
	definition    int32
	born          int32 // tells the objects of one slot apart
	place, known  uint16
}

// Sight describes the object in a slot, when the trace has so many entries.
func Sight(s *state.State, slot, at int) Sighting {
	o := s.At(slot)
	known := o.Known()
	if !o.IsCard() && o.Link() != 0 {
		known &= s.Facts(o.Link()).Known() // or a gap in the numbers would tell of a hidden card's ability
	}
	return Sighting{o.Ref(), o.Position(), int32(at), o.Definition(), o.Born(), o.Place(), known}
}

// Veil comes at the end of a step, when its lasting effects have their cards. It leaves only the judge a number for a `gets`
// that some player is not shown, since a gap in their numbers would tell of it.
func Veil(s *state.State, sightings []Sighting) {
	for i := range sightings {
		ref := sightings[i].ref
		if s.Program.Definitions[sightings[i].definition].Subjects != 0 && (!s.Exists(ref) || s.Veiled(ref, s.Everyone())) {
			sightings[i].known = 0
		}
	}
}

// All describes every object, for the start of a journal.
func All(s *state.State) (sightings []Sighting) {
	for slot := range s.Slots() {
		if s.At(slot).Ref() != 0 {
			sightings = append(sightings, Sight(s, slot, 0))
		}
	}
	Veil(s, sightings)
	return sightings
}

// tag is one unbroken stretch in which a reader follows a card. It does not change once its step is over.
type tag struct {
	id        int
	gained    Sighting
	first     int64 // the earliest reference that it covers
	stepStart int32
	renews    bool // it took the place of another as the card came into sight
	void      bool // it was lost again before anything was logged
	// In a heap that the reader cannot see, it is a secret which copy a line is about. All have the first one's alias.
	alias int
}

type entry struct {
	tag         *tag
	ref, before int64 // now, and before the last move
	born        int32
	movedAt     int32
	place       uint16
}

// Table holds one reader's numbers, as they stand after some step.
type Table struct {
	seats   uint16 // all of whom must know a card; none for the judge
	last    int
	cards   int     // see Cards
	entries []entry // by slot
	spare   []tag
}

// NewTable returns the table before the first step, with room for so many objects.
func NewTable(seats uint16, slots int) *Table {
	return &Table{seats: seats, entries: make([]entry, 0, slots)}
}

// Clone returns a table that goes on by itself.
func (t *Table) Clone() *Table { return &Table{t.seats, t.last, t.cards, slices.Clone(t.entries), nil} }

func (t *Table) newTag() *tag {
	if len(t.spare) == 0 {
		t.spare = make([]tag, 8)
	}
	g := &t.spare[0]
	t.spare = t.spare[1:]
	return g
}

// Sequel returns the table for a sample of its game, in which each object that the reader can
// follow has a counterpart.
func (t *Table) Sequel(all []Sighting, counterparts map[int64]int64) *Table {
	sequel := &Table{seats: t.seats, last: t.last, cards: t.cards}
	for ours, theirs := range counterparts {
		if id := t.ID(ours); id != 0 {
			sequel.entry(theirs).tag = &tag{id: id, first: theirs}
		}
	}
	for _, s := range all {
		e := sequel.entry(s.ref)
		e.ref, e.born, e.place, e.movedAt = s.ref, s.born, s.place, -1
	}
	return sequel
}

func (t *Table) entry(ref int64) *entry {
	for len(t.entries) <= state.SlotOf(ref) {
		t.entries = append(t.entries, entry{})
	}
	return &t.entries[state.SlotOf(ref)]
}

// ID is the reader's number for an object, from 1, or 0 if they cannot follow it.
func (t *Table) ID(ref int64) int { return t.entry(ref).tag.idOf(ref) }

// Cards counts the times that the reader has come to know a card.
func (t *Table) Cards() int { return t.cards }

// Slot returns the slot of the object that was last given a number, or -1.
func (t *Table) Slot(id int) int {
	return slices.IndexFunc(t.entries, func(e entry) bool { return e.tag != nil && e.tag.id == id })
}

func (g *tag) idOf(ref int64) int {
	if g == nil || ref < g.first {
		return 0
	}
	return g.id
}

// mentionOf is idOf for a line of the log.
func (g *tag) mentionOf(ref int64) int {
	if id := g.idOf(ref); id == 0 || g.alias == 0 {
		return id
	}
	return g.alias
}

// Apply goes through the sightings of a step, which began when the trace had so many entries. It notes
// the changes in a history, unless that is nil.
func (t *Table) Apply(program *bc.Program, sightings []Sighting, start int, history History) {
	gained := make([]*tag, 0, 32)
	var heaped []Sighting
	for i := range sightings {
		s := &sightings[i]
		e, knows := t.entry(s.ref), s.known&t.seats == t.seats
		old, isNew, unseen := e.tag, e.born != s.born, false
		if isNew {
			e.movedAt = -1
		} else if e.ref != s.ref || e.place != s.place {
			e.before, e.movedAt = e.ref, s.at
			from := &program.Places[e.place]
			unseen = old != nil && !from.Ordered && !from.InPlay && from.Audience&t.seats != t.seats
		}
		e.ref, e.born, e.place = s.ref, s.born, s.place
		if old == nil && !knows {
			continue
		}
		if old != nil && (isNew || unseen || !knows) {
			e.tag = nil
			if old.id == 0 && old.gained.at == s.at {
				old.void = true
			}
		}
		to := &program.Places[s.place]
		blind := state.IsHeap(to) && to.Audience&t.seats != t.seats && program.Definitions[s.definition].IsCard
		if blind && e.tag != nil && e.tag.id != 0 && e.tag.alias == 0 {
			same := *e.tag // for its alias
			same.renews, e.tag = false, &same
		}
		if blind && knows {
			heaped = append(heaped, *s)
		}
		if knows && e.tag == nil {
			e.tag = t.newTag()
			*e.tag = tag{gained: *s, first: s.ref, stepStart: int32(start), renews: unseen}
			if blind {
				e.tag.gained.position = 0 // the reader cannot see it
			}
			if e.movedAt == s.at && int(s.at) > start {
				e.tag.first = e.before // the log names a card before it moves
			}
			gained = append(gained, e.tag)
		}
		if history != nil && e.tag != old {
			slot := state.SlotOf(s.ref)
			history[slot] = append(history[slot], change{s.at, old, e.tag})
		}
	}
	slices.SortStableFunc(gained, func(a, b *tag) int {
		x, y := &a.gained, &b.gained
		return cmp.Or(cmp.Compare(x.place, y.place), cmp.Compare(x.definition, y.definition), cmp.Compare(x.position, y.position))
	})
	for _, g := range gained {
		if !g.void {
			t.last++
			g.id = t.last
			if program.Definitions[g.gained.definition].IsCard && !g.renews {
				t.cards++
			}
		}
	}
	t.giveAliases(heaped)
}

// giveAliases is for the cards that a step has seen in heaps that the reader cannot see.
func (t *Table) giveAliases(heaped []Sighting) {
	for _, s := range heaped {
		e := t.entry(s.ref)
		if e.tag == nil || e.place != s.place || e.tag.alias != 0 {
			continue
		}
		lowest, alias := e.tag.id, 0
		for _, other := range t.entries {
			if g := other.tag; g != nil && other.place == s.place && g.gained.definition == s.definition {
				lowest, alias = min(lowest, g.id), cmp.Or(alias, g.alias)
			}
		}
		e.tag.alias = cmp.Or(alias, lowest)
	}
}
