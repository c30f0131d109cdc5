package sample

import (
	"cmp"
	"slices"
	"strings"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/trace"
	"github.com/fuda/fuda/interp/internal/vm"
)

// observer works out what a player has been shown by a step, as a hash for each fact. Two games can then
// be more or less alike, which tells a search whether it is getting warmer.
type observer struct {
	player       int
	facts, parts []uint64
	settled      vm.Machine
	offers       []offer
	stats        *state.Changeable // shared with a witness's searches
	unshown      []state.Unshown
	locals       []int64
}

// leaves hashes what a game remembers that the player does not see, and that a new deal would not change. It
// lists the parts in o.unshown.
func (o *observer) leaves(m *vm.Machine) (hash uint64) {
	if o.unshown = o.unshown[:0]; m.Status() != vm.Deciding {
		return 0
	}
	o.unshown = m.Unshown(o.unshown, o.player, o.stats)
	for pc, words := range m.Locals(&o.locals) {
		where := state.Mix(4, int64(pc))
		if hash += where; len(words) > 0 {
			part := state.Unshown{Where: where, Hash: m.HashWords(where, words, o.player)}
			if strings.HasPrefix(m.Program.Traced.Sites[max(pc-1, 0)].File, bc.LibraryFolder) {
				part.Keeper = state.Unsuspected
			}
			o.unshown = append(o.unshown, part)
		}
	}
	for _, part := range o.unshown {
		hash += part.Hash
	}
	return hash
}

// outline is a quick part of step: where the cards are, who is asked, and the lines of the log.
func (o *observer) outline(m *vm.Machine) uint64 {
	o.facts = o.facts[:0]
	asked := m.Decision().Player * int(state.Truth(m.Status() == vm.Deciding))
	return state.Mix(m.Outline(o.player), int64(asked)) + sum(o.lines(m))
}

// position lists the view, who is asked, and the player's own question. It is valid until the next call.
func (o *observer) position(m *vm.Machine, cramp *vm.Cramp) []uint64 {
	if m.Stale() {
		o.settled.CopyFrom(m)
		m = &o.settled
		if !cramp.Sound(m.Settle()) {
			o.facts = o.facts[:0]
			return o.facts
		}
	}
	o.facts = m.Seen(o.facts[:0], o.player, o.stats)
	if m.Status() != vm.Deciding {
		o.facts = append(o.facts, state.Mix(0, m.Winners()))
		return o.facts
	}
	o.facts = append(o.facts, state.Mix(1, int64(m.Decision().Player)))
	if m.Decision().Player != o.player {
		return o.facts
	}
	question := m.Prompt().Text
	asker := m.NameHash(m.Look(m.Asker()), o.player)
	o.facts = append(o.facts, o.sentence(m, asker, question.Words, m.CaptureAll(question.Parts)))
	for n := range m.Decision().Options {
		offered := describe(m, n)
		hash := state.Mix(mixText(2, offered.group.Label), offered.value)
		if offered.ref != 0 {
			hash = state.Mix(hash^m.NameHash(m.Look(offered.ref), o.player), int64(m.Whereabouts(offered.ref)))
		}
		o.facts = append(o.facts, hash)
	}
	return o.facts
}

// step is position with the lines of the log too.
func (o *observer) step(m *vm.Machine, cramp *vm.Cramp) []uint64 {
	o.position(m, cramp)
	return o.lines(m)
}

// lines adds the log's facts to those of the position.
func (o *observer) lines(m *vm.Machine) []uint64 {
	var order uint64
	for i := range m.Trace.Entries {
		entry := &m.Trace.Entries[i]
		if !entry.ShownTo(1 << o.player) {
			continue
		}
		var words []string
		if entry.Kind == trace.Happened {
			words = entry.Info.Words
		}
		line := o.sentence(m, uint64(entry.Kind), words, entry.Parts)
		o.facts, order = append(o.facts, line), state.Mix(order, int64(line))
	}
	o.facts = append(o.facts, order)
	return o.facts
}

func (o *observer) sentence(m *vm.Machine, hash uint64, words []string, parts []state.Value) uint64 {
	for _, word := range words {
		hash = mixText(hash, word)
	}
	for _, part := range parts {
		o.parts = m.SeenValue(o.parts[:0], 0, part, o.player)
		hash = state.Mix(hash, int64(sum(o.parts)))
	}
	return hash
}

func mixText(hash uint64, text string) uint64 {
	for i := range len(text) {
		hash = hash*131 + uint64(text[i])
	}
	return state.Mix(hash, int64(len(text)))
}

func sum(facts []uint64) (total uint64) {
	for _, fact := range facts {
		total += fact
	}
	return total
}

// distance counts the facts that only one of two lists has. It sorts them.
func distance(a, b []uint64) (differences int) {
	slices.Sort(a)
	slices.Sort(b)
	for len(a) > 0 && len(b) > 0 {
		switch {
		case a[0] == b[0]:
			a, b = a[1:], b[1:]
		case a[0] < b[0]:
			a, differences = a[1:], differences+1
		default:
			b, differences = b[1:], differences+1
		}
	}
	return differences + len(a) + len(b)
}

// offer is an option, split into the object that it is about and the rest.
type offer struct {
	number     int // the machine's
	group      *bc.OptionGroup
	value, ref int64
	place      uint16
}

func describe(m *vm.Machine, number int) offer {
	option := m.Option(number)
	o := offer{number: number, group: option.Group}
	o.ref, o.value = m.ObjectIn(option)
	if o.ref != 0 {
		o.place = uint16(m.ZoneOf(o.ref))
	}
	return o
}

// inOrder lists the player's options in an order that is the same in all games that look the same.
// It is valid until the next call.
func (o *observer) inOrder(m *vm.Machine) []offer {
	o.offers = o.offers[:0]
	for n := range m.Decision().Options {
		o.offers = append(o.offers, describe(m, n))
	}
	byLook := func(a, b offer) int {
		if a.ref == 0 || b.ref == 0 {
			return cmp.Compare(state.Truth(a.ref != 0), state.Truth(b.ref != 0))
		}
		return cmp.Or(cmp.Compare(a.place, b.place),
			cmp.Compare(m.NameHash(m.Look(a.ref), o.player), m.NameHash(m.Look(b.ref), o.player)),
			cmp.Compare(m.Marks(a.ref, 1<<o.player), m.Marks(b.ref, 1<<o.player)),
			cmp.Compare(m.Position(a.ref), m.Position(b.ref)), cmp.Compare(a.value, b.value))
	}
	for rest := o.offers; len(rest) > 0; {
		size := 1
		for size < len(rest) && rest[size].group == rest[0].group {
			size++
		}
		slices.SortStableFunc(rest[:size], byLook)
		rest = rest[size:]
	}
	return o.offers
}
