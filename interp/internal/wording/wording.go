// Package wording puts a game's values, options and events into words, naming only the cards
// that the reader knows.
package wording

import (
	"strconv"
	"strings"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/seen"
)

// Reader is whoever the words are for.
type Reader struct {
	Program *bytecode.Program
	// Seats has a bit for each player, from bit 1, who must know a card for it to be named.
	// With none, everything is named.
	Seats uint16
	// Language is that of cards' names, where they have one in it.
	Language string
	// ID, if it is set, gives the reader's id for an object.
	ID func(ref int64) seen.CardID
}

// Unknown stands for a card that the reader does not know.
const Unknown = "a hidden card"

// Knows reports whether the reader is among those who know a card.
func (r Reader) Knows(known uint16) bool { return known&r.Seats == r.Seats }

// Plain writes a declared name as people would.
func Plain(name string) string { return strings.ReplaceAll(name, "_", " ") }

// Player names a player, from 1.
func Player(player int64) string { return "p" + strconv.FormatInt(player, 10) }

// Card is the name of the card that an object is or comes from, if the reader knows it.
func (r Reader) Card(sight state.Sight) string {
	definition, known := sight.Definition, sight.Known
	if !r.Program.Definitions[definition].IsCard {
		definition, known = sight.Source.Definition, sight.Source.Known
	}
	if !r.Knows(known) {
		return ""
	}
	return r.Program.Definitions[definition].Name.In(r.Language)
}

// Object names a card, an item or an effect.
func (r Reader) Object(sight state.Sight) string {
	info, card := &r.Program.Definitions[sight.Definition], r.Card(sight)
	switch {
	case sight.Ref == 0:
		return "nothing"
	case sight.Definition == 0:
		return "something that has gone"
	case info.IsCard && card == "":
		return Unknown
	case info.IsCard:
		return card
	case card == "" && sight.Source.Definition != 0 && info.Place != r.Program.Layout.Lasting:
		return "an ability of " + Unknown
	case card == "":
		return info.Name.Text
	}
	return card + " (" + info.Name.Text + ")"
}

// ZoneName names a place, without whose it is.
func (r Reader) ZoneName(place *bytecode.Place) string {
	decl := &r.Program.Zones[place.Zone]
	name := Plain(decl.Name.Text)
	if place.Slot != 0 {
		name += " (" + Plain(r.Program.Enums[decl.Index].Values[place.Slot-1].Text) + ")"
	}
	return name
}

// Zone names a zone; host describes the card that it belongs to, if it does.
func (r Reader) Zone(zone int64, host state.Sight) string {
	place := &r.Program.Places[uint16(zone)]
	name := r.ZoneName(place)
	switch {
	case place.Player != 0:
		return Player(int64(place.Player)) + "'s " + name
	case host.Ref != 0:
		return r.Object(host) + "'s " + name
	}
	return "the " + name
}

// Value words one value or a collection.
func (r Reader) Value(v state.Value) string {
	var words []string
	for i := range v.Members {
		words = append(words, r.member(v, i))
	}
	if v.Type.Wide() {
		words = tallied(words)
	}
	switch {
	case len(words) == 0:
		return "nothing"
	case v.Type.Shape == bytecode.Range:
		return strings.Join(words, "..")
	}
	return strings.Join(words, ", ")
}

func (r Reader) member(v state.Value, i int) string {
	value := v.Members[i]
	switch base := v.Type.Base; {
	case base == bytecode.Int:
		return strconv.FormatInt(value, 10)
	case base == bytecode.Bool:
		return strconv.FormatBool(value != 0)
	case base == bytecode.Text:
		return r.Program.Texts[value]
	case value == 0:
		return "none"
	case base == bytecode.Player:
		return Player(value)
	case base == bytecode.Enum:
		return Plain(r.Program.Enums[v.Type.Enum].Values[value-1].Text)
	case base == bytecode.Phase:
		return Plain(r.Program.Phases[value].Text)
	case base == bytecode.Definition:
		return r.Program.Definitions[value].Name.In(r.Language)
	case base == bytecode.Zone:
		return r.Zone(value, v.Sights[i])
	case base == bytecode.Ability:
		return r.ability(state.AbilityID(value), v.Sights[i])
	}
	return r.Object(v.Sights[i])
}

func (r Reader) ability(id int32, holder state.Sight) string {
	label := r.Program.Abilities[id].Label
	switch card := r.Card(holder); {
	case holder.Ref == 0:
		return label
	case card != "":
		return card + " (" + label + ")"
	case r.Program.Definitions[holder.Definition].IsCard:
		return "an ability of " + Unknown
	}
	return label
}

// tallied counts copies, and puts the unknown last: a set's own order could give them away.
func tallied(names []string) (words []string) {
	counts := map[string]int{}
	for _, name := range names {
		if counts[name]++; counts[name] == 1 && name != Unknown {
			words = append(words, name)
		}
	}
	for i, name := range words {
		if counts[name] > 1 {
			words[i] = strconv.Itoa(counts[name]) + "x " + name
		}
	}
	switch hidden := counts[Unknown]; hidden {
	case 0:
		return words
	case 1:
		return append(words, Unknown)
	default:
		return append(words, strconv.Itoa(hidden)+" hidden cards")
	}
}

func (r Reader) sentence(words []string, parts []state.Value) string {
	var text strings.Builder
	for i, word := range words {
		if text.WriteString(word); i < len(parts) {
			text.WriteString(r.Value(r.whose(parts[i], parts[0])))
		}
	}
	return text.String()
}

// whose turns "the owner's zone" into the zone of the owner of the card that a sentence is about.
func (r Reader) whose(zone, card state.Value) state.Value {
	if zone.Type != (bytecode.Type{Base: bytecode.Zone}) || card.Type.Base != bytecode.Object || len(card.Sights) == 0 {
		return zone
	}
	place, owner := &r.Program.Places[uint16(zone.Members[0])], card.Sights[0].Owner
	if decl := &r.Program.Zones[place.Zone]; place.Family && owner != 0 {
		zone.Members = []int64{int64(decl.First) + int64(owner-1)*int64(decl.Slots) + int64(max(place.Slot, 1)-1)}
	}
	return zone
}
