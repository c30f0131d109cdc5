package bot

import (
	"cmp"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// meaning is what an option is to the seat that is asked. It is the same in every sample.
type meaning struct {
	group *bc.OptionGroup
	// value is the option without the object in it.
	value int64
	// definition is 0 for an object that the seat does not know.
	definition int32
	place      uint16
	// namesake counts the earlier options that agree in all the above.
	namesake int
}

type option struct {
	meaning
	number   int // the machine's
	ref      int64
	position int64
}

// lister puts options in an order that does not depend on the objects' slots.
type lister struct {
	options []option
	cards   []listedCard
}

type listedCard struct {
	nameAndPlace, position int64
	number                 int32 // in its group
}

func aboutObjects(group *bc.OptionGroup) bool {
	base := group.Options.Type.Base
	return base == bc.Object || base == bc.Ability || base == bc.Zone
}

func describe(m *vm.Machine, offered vm.Option, number int) option {
	o := option{meaning: meaning{group: offered.Group}, number: number}
	if o.ref, o.value = m.ObjectIn(offered); o.ref == 0 {
		return o
	}
	sight, player := m.Look(o.ref), m.Decision().Player
	known := sight.Known
	if !m.Program.Definitions[sight.Definition].IsCard {
		if known = sight.Source.Known; sight.Source.Ref == 0 {
			known = 1 << player
		}
	}
	if player == 0 || known>>player&1 != 0 {
		o.definition = sight.Definition
	}
	o.place, o.position = uint16(m.ZoneOf(o.ref)), m.Position(o.ref)
	return o
}

// appendGroup lists the group whose first option has a number, and returns the number after it.
func (l *lister) appendGroup(m *vm.Machine, number int) (next int) {
	start, group := len(l.options), m.Option(number).Group
	for ; number < m.Decision().Options; number++ {
		offered := m.Option(number)
		if offered.Group != group {
			break
		}
		l.options = append(l.options, describe(m, offered, number))
	}
	if aboutObjects(group) {
		slices.SortFunc(l.options[start:], inSeatsOrder)
	}
	return number
}

// appendCards is appendGroup for a set. Of neighbours that are copies, as in a market's piles, it lists only
// the one that the seat's order has first.
func (l *lister) appendCards(m *vm.Machine, group *bc.OptionGroup, number int, interchangeable func(a, b int64) bool) (next int) {
	start := len(l.options)
	for slot := range state.Bits(m.Wide(group.Options.Addr)) {
		card := m.At(slot)
		last := len(l.options) - 1
		if last < start || l.options[last].definition != card.Definition() || !interchangeable(l.options[last].ref, card.Ref()) {
			l.options = append(l.options, describe(m, vm.Option{Group: group, Value: card.Ref()}, number))
		} else if kept := &l.options[last]; card.Position() < kept.position {
			kept.number, kept.ref, kept.position = number, card.Ref(), card.Position()
		}
		number++
	}
	slices.SortFunc(l.options[start:], inSeatsOrder)
	return number
}

func inSeatsOrder(a, b option) int {
	if a.definition != b.definition {
		return int(a.definition - b.definition)
	}
	return cmp.Or(cmp.Compare(a.place, b.place), cmp.Compare(a.value, b.value), cmp.Compare(a.position, b.position), a.number-b.number)
}

// nth returns the machine's number for the option that is nth in the seat's order.
func (l *lister) nth(m *vm.Machine, n int) int {
	index, nth := m.GroupOf(n)
	group, first := &m.Prompt().Groups[index], n-nth
	if !aboutObjects(group) {
		return n
	}
	if l.options = l.options[:0]; group.Cards && l.listCards(m, group) {
		return first + int(l.cards[nth].number)
	}
	l.appendGroup(m, first)
	return l.options[nth].number
}

// listCards is appendGroup for a set of nothing but cards, with no more than their order needs. A look
// ahead lists a menu for each option that it tries, so this decides what a wide hand costs.
func (l *lister) listCards(m *vm.Machine, group *bc.OptionGroup) (ok bool) {
	player := m.Decision().Player
	l.cards = l.cards[:0]
	for slot := range state.Bits(m.Wide(group.Options.Addr)) {
		o := m.At(slot)
		if !o.IsCard() || o.Ref() == 0 {
			return false
		}
		name := int64(o.Definition()) * state.Truth(player == 0 || o.Known()>>player&1 != 0)
		l.cards = append(l.cards, listedCard{name<<16 | int64(o.Place()), o.Position(), int32(len(l.cards))})
	}
	slices.SortFunc(l.cards, func(a, b listedCard) int {
		if a.nameAndPlace != b.nameAndPlace {
			return cmp.Compare(a.nameAndPlace, b.nameAndPlace)
		}
		return cmp.Or(cmp.Compare(a.position, b.position), int(a.number-b.number))
	})
	return true
}

// distinct lists the options in the seat's order, without those that have the same result as the
// one before. The result is valid until the lister is next used.
func (l *lister) distinct(m *vm.Machine) []option {
	l.options = l.options[:0]
	interchangeable := m.Interchanger()
	for number := 0; number < m.Decision().Options; {
		if group := m.Option(number).Group; group.Cards {
			number = l.appendCards(m, group, number, interchangeable)
		} else {
			number = l.appendGroup(m, number)
		}
	}
	kept := l.options[:1]
	for _, o := range l.options[1:] {
		last := kept[len(kept)-1]
		if o.namesake = last.namesake; o.meaning != last.meaning {
			o.namesake = 0
		} else if o.namesake++; o.ref == last.ref || o.definition != 0 && interchangeable(o.ref, last.ref) {
			continue
		}
		kept = append(kept, o)
	}
	return kept
}
