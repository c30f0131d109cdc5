package learn

import (
	"hash/fnv"
	"slices"

	bc "github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

// hash is part of the format of a bot's file, as are the names that are given to it, and mix.
func hash(parts ...string) uint64 {
	sum := fnv.New64a()
	for _, part := range parts {
		sum.Write(append([]byte(part), 0))
	}
	return sum.Sum64()
}

func mix(a, b uint64) uint64 { return (a^a>>31)*0x9e3779b97f4a7c15 + b }

// keyNames has the hashes of a program's names, made as they are needed.
type keyNames struct {
	program *bc.Program
	groups  map[*bc.OptionGroup]uint64
	cards   map[int32]uint64
	places  []uint64
}

func newKeyNames(program *bc.Program) keyNames {
	names := keyNames{program: program, groups: map[*bc.OptionGroup]uint64{}, cards: map[int32]uint64{}}
	for _, place := range program.Places {
		names.places = append(names.places, mix(hash("zone", program.Zones[place.Zone].Name.Text), uint64(place.Slot)))
	}
	return names
}

func (k *keyNames) group(prompt *bc.Prompt, group *bc.OptionGroup) uint64 {
	key, known := k.groups[group]
	if !known {
		key = hash(append([]string{"option", group.Label, k.program.Events[prompt.Action].Name}, prompt.Text.Words...)...)
		k.groups[group] = key
	}
	return key
}

func (k *keyNames) card(definition int32) uint64 {
	key, known := k.cards[definition]
	if !known {
		key = hash("card", k.program.Definitions[definition].Name.Text)
		k.cards[definition] = key
	}
	return key
}

// Small tags, which no hash is likely to be.
const (
	tagAsker = 1 + iota
	tagSide
	tagValue
	tagAmount
)

// maxNamedValue is the greatest number that has a key of its own.
const maxNamedValue = 12

// describe adds an option's terms.
func (s *sight) describe(m *vm.Machine, memory vm.Memory, number int, into *choice) {
	option, seat := m.Option(number), m.Decision().Player
	group := s.keys.group(m.Prompt(), option.Group)
	add := func(key uint64, amount float32) {
		at := slices.Index(into.keys, key)
		if at < 0 {
			at, into.keys = len(into.keys), append(into.keys, key)
		}
		into.terms = append(into.terms, term{int32(at), amount})
	}
	// A question means something else for each card that asks it.
	asked := group
	if asker := knownCard(m, m.Asker(), seat); asker != 0 && !m.Prompt().Menu {
		asked = mix(mix(group, tagAsker), s.keys.card(m.Facts(asker).Definition()))
	} else if m.Prompt().Action != 0 && memory.Last.Card != 0 {
		asked = mix(mix(group, tagAsker), s.keys.card(memory.Last.Card))
	}
	both := func(detail uint64, amount float32) {
		add(mix(group, detail), amount)
		if asked != group {
			add(mix(asked, detail), amount)
		}
	}
	both(0, 1)
	if option.Group.Domain == bc.Labelled {
		return
	}
	ref, rest := m.ObjectIn(option)
	switch option.Group.Options.Type.Base {
	case bc.Player:
		both(mix(tagSide, uint64(sideOf(int(rest), seat))), 1)
	case bc.Int:
		both(mix(tagValue, uint64(min(max(rest, -1), maxNamedValue))), 1)
		both(tagAmount, squash(float32(rest), maxNamedValue/2))
	case bc.Enum, bc.Bool:
		both(mix(tagValue, uint64(rest)), 1)
	case bc.Definition:
		both(s.keys.card(int32(rest)), 1)
	case bc.Zone:
		both(mix(s.keys.places[rest], uint64(sideOf(int(m.Program.Places[rest].Player), seat))), 1)
	case bc.Ability:
		if ref == 0 || !m.Definition(ref).IsCard || knownCard(m, ref, seat) != 0 {
			add(mix(group, s.keys.card(m.Ability(option.Value).Item)), 1)
		}
	}
	if ref == 0 || !m.Exists(ref) {
		return
	}
	o, card := m.At(state.SlotOf(ref)), knownCard(m, ref, seat)
	side := sideOf(int(m.Program.Places[o.Place()].Player), seat)
	if card != 0 && !m.Mingled(ref) {
		side = sideOf(int(o.Controller()), seat)
	}
	both(mix(s.keys.places[o.Place()], uint64(side)), 1)
	if !m.Exists(card) {
		return
	}
	add(mix(mix(group, uint64(side)), s.keys.card(m.Facts(card).Definition())), 1)
	for _, n := range s.numbers[m.At(state.SlotOf(card)).Kind()] {
		if amount := n.of(m, card); amount != 0 {
			add(mix(mix(group, uint64(side)), n.key), squash(amount, n.unit))
		}
	}
}

// knownCard is a card, or the source of an item, if a seat knows what it is; and else 0.
func knownCard(m *vm.Machine, ref int64, seat int) int64 {
	if ref != 0 && !m.Definition(ref).IsCard {
		ref = m.Facts(ref).Link()
	}
	if ref == 0 || !m.Definition(ref).IsCard || m.Facts(ref).Known()>>seat&1 == 0 {
		return 0
	}
	return ref
}

// squash is nearly in proportion up to the unit, and never reaches 2.
func squash(amount, unit float32) float32 {
	return 2 * amount / (max(amount, -amount) + unit)
}
