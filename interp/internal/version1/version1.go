// Package version1 finds the option that a save of version 1 names.
//
// Such a save names a choice by the English words that the first release gave it for the judge, with
// " #2" for the second option that has the same words. This is that wording, frozen. It is never shown,
// and must not follow package wording.
package version1

import (
	"cmp"
	"slices"
	"strconv"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

type option struct {
	text          string
	number, group int
	// A card, or a card's ability, has the card's zone and its position there.
	zone     int64
	position int
}

// Find returns the number of the open decision's option that has these words, or -1.
func Find(m *vm.Machine, words string) int {
	if groups := m.Prompt().Groups; m.Decision().Player == 0 && groups[0].Options.Type.Shape == bytecode.Range {
		side, err := strconv.ParseInt(words, 10, 32) // a die can have too many sides to list
		if n := side - m.Option(0).Value; err == nil && n >= 0 && n < int64(m.Decision().Options) {
			return int(n)
		}
		return -1
	}
	options, unclear := listed(m)
	counts := map[string]int{}
	for _, o := range options {
		text := o.text
		if o.zone != 0 && (unclear[o.text] || !m.Prompt().Menu) {
			text += " in " + value(m, bytecode.Type{Base: bytecode.Zone}, o.zone)
			if unclear[o.text] && len(m.Cards(int(uint16(o.zone)))) > 1 {
				text += ", card " + strconv.Itoa(o.position+1)
			}
		}
		counts[text]++
		if counts[text] > 1 {
			text += " #" + strconv.Itoa(counts[text])
		}
		if text == words {
			return o.number
		}
	}
	return -1
}

// Declines reports whether these are the words of an option that does nothing.
func Declines(program *bytecode.Program, words string) bool {
	return slices.ContainsFunc(program.Prompts, func(prompt *bytecode.Prompt) bool {
		last := len(prompt.Groups) - 1
		return last >= 0 && prompt.Groups[last].Decline && prompt.Groups[last].Label == words
	})
}

// listed returns the options in the release's order, and the texts that stand for cards in different
// places or states.
func listed(m *vm.Machine) (options []option, unclear map[string]bool) {
	firsts, groups, cards := map[string]option{}, map[*bytecode.OptionGroup]int{}, map[uint16][]int64{}
	unclear = map[string]bool{}
	for n := range m.Decision().Options {
		offered := m.Option(n)
		if _, seen := groups[offered.Group]; !seen {
			groups[offered.Group] = len(groups)
		}
		o := option{text: offered.Group.Label, number: n, group: groups[offered.Group]}
		if offered.Group.Domain == bytecode.Values {
			t := offered.Group.Options.Type.Element()
			if o.text != "" {
				o.text += " "
			}
			o.text += value(m, t, offered.Value)
			if card := cardOf(m, t, offered.Value); card != 0 {
				o.zone = m.ZoneOf(card)
				place := uint16(o.zone)
				if cards[place] == nil {
					cards[place] = m.Cards(int(place))
				}
				o.position = slices.Index(cards[place], card)
			}
		}
		if first, seen := firsts[o.text]; !seen {
			firsts[o.text] = o
		} else if first.zone != o.zone || !isPile(m.Program, o.zone) {
			unclear[o.text] = true
		}
		options = append(options, o)
	}
	slices.SortStableFunc(options, func(a, b option) int {
		return cmp.Or(a.group-b.group, cmp.Compare(uint16(a.zone), uint16(b.zone)), a.position-b.position)
	})
	return options, unclear
}

// isPile reports whether a zone is a player's, out of play and not public: its copies were not told apart.
func isPile(program *bytecode.Program, zone int64) bool {
	place := &program.Places[uint16(zone)]
	return !place.InPlay && place.Player != 0 && program.Zones[place.Zone].Visibility != bytecode.Public
}

// cardOf returns the card that a value is, or is an ability of, or 0.
func cardOf(m *vm.Machine, t bytecode.Type, v int64) int64 {
	if t.Base != bytecode.Object && t.Base != bytecode.Ability {
		return 0
	}
	if sight := sightOf(m, t, v); m.Exists(sight.Ref) && m.Program.Definitions[sight.Definition].IsCard {
		return sight.Ref
	}
	return 0
}

func sightOf(m *vm.Machine, t bytecode.Type, v int64) state.Sight {
	return m.Capture(t, []int64{v}).Sights[0]
}

func plain(name bytecode.Name) string { return strings.ReplaceAll(name.Text, "_", " ") }

func value(m *vm.Machine, t bytecode.Type, v int64) string {
	switch program := m.Program; {
	case t.Base == bytecode.Int:
		return strconv.FormatInt(v, 10)
	case t.Base == bytecode.Bool:
		return strconv.FormatBool(v != 0)
	case t.Base == bytecode.Text:
		return program.Texts[v]
	case v == 0:
		return "none"
	case t.Base == bytecode.Player:
		return "p" + strconv.FormatInt(v, 10)
	case t.Base == bytecode.Enum:
		return plain(program.Enums[t.Enum].Values[v-1])
	case t.Base == bytecode.Phase:
		return plain(program.Phases[v])
	case t.Base == bytecode.Definition:
		return program.Definitions[v].Name.Text
	case t.Base == bytecode.Zone:
		return zone(program, &program.Places[uint16(v)], sightOf(m, t, v))
	case t.Base == bytecode.Ability:
		return labelled(program, sightOf(m, t, v), program.Abilities[state.AbilityID(v)].Label)
	default:
		return object(program, sightOf(m, t, v))
	}
}

func zone(program *bytecode.Program, place *bytecode.Place, host state.Sight) string {
	decl := &program.Zones[place.Zone]
	name := plain(decl.Name)
	if place.Slot != 0 {
		name += " (" + plain(program.Enums[decl.Index].Values[place.Slot-1]) + ")"
	}
	switch {
	case place.Player != 0:
		return "p" + strconv.Itoa(int(place.Player)) + "'s " + name
	case host.Ref != 0:
		return object(program, host) + "'s " + name
	}
	return "the " + name
}

func object(program *bytecode.Program, sight state.Sight) string {
	switch definition := &program.Definitions[sight.Definition]; {
	case sight.Definition == 0:
		return "something that has gone"
	case definition.IsCard:
		return definition.Name.Text
	default:
		return labelled(program, sight, definition.Name.Text)
	}
}

// labelled puts a label after the name of the card that an object is or comes from.
func labelled(program *bytecode.Program, sight state.Sight, label string) string {
	definition := &program.Definitions[sight.Definition]
	if !definition.IsCard {
		definition = &program.Definitions[sight.Source.Definition]
	}
	if definition.Name.Text == "" {
		return label
	}
	return definition.Name.Text + " (" + label + ")"
}
