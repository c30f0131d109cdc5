// Package wording puts a game's values, options and events into words, naming only the cards
// that the reader knows.
package wording

import (
	"cmp"
	"slices"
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
	// Language is that of all the words; nil is English.
	Language *bytecode.Language
	// CardNames, if it is set, is the language of cards' names alone.
	CardNames *bytecode.Language
	// Prose, if it is set, gives the texts that are made from cards' rules.
	Prose func(language *bytecode.Language) bytecode.Texts
	// ID, if it is set, gives the reader's id for an object.
	ID func(ref int64) seen.CardID
}

// unknown stands for a card that the reader does not know.
func (r Reader) unknown() string { return r.Language.Say("a hidden card") }

// Knows reports whether the reader is among those who know a card.
func (r Reader) Knows(known uint16) bool { return known&r.Seats == r.Seats }

// Card is the name of the card that an object is or comes from, if the reader knows it.
func (r Reader) Card(sight state.Sight) string {
	definition, known := sight.Definition, sight.Known
	if !r.Program.Definitions[definition].IsCard {
		definition, known = sight.Source.Definition, sight.Source.Known
	}
	if !r.Knows(known) {
		return ""
	}
	return r.CardName(r.Program.Definitions[definition].Name)
}

// CardName gives a card's name in the reader's language.
func (r Reader) CardName(name bytecode.Name) string {
	language := cmp.Or(r.CardNames, r.Language)
	if language == nil {
		return name.Text
	}
	if words, ok := language.Find(bytecode.TermOf(bytecode.OfCard, name.Text)); ok {
		return words
	}
	return name.In(language.Code)
}

// detailed is a name with a word about it, such as a card with its ability.
func (r Reader) detailed(name, detail string) string {
	return r.Language.Say("{name} ({detail})", name, detail)
}

// EnumValue names an enum's value, from 1.
func (r Reader) EnumValue(enum int32, value int64) string {
	info := &r.Program.Enums[enum]
	if r.Language == nil {
		return bytecode.Spaced(info.Values[value-1].Text)
	}
	return r.Language.Term(bytecode.ValueTerm(info.Name, info.Values[value-1].Text))
}

// Object names a card, an item or an effect.
func (r Reader) Object(sight state.Sight) string {
	info, card := &r.Program.Definitions[sight.Definition], r.Card(sight)
	switch {
	case sight.Ref == 0:
		return r.Language.Say("nothing")
	case sight.Definition == 0:
		return r.Language.Say("something that has gone")
	case info.IsCard && card == "":
		return r.unknown()
	case info.IsCard:
		return card
	case card == "" && sight.Source.Definition != 0 && info.Place != r.Program.Layout.Lasting:
		return r.Language.Say("an ability of a hidden card")
	case card == "":
		return r.Language.Text(info.Name.Text)
	}
	return r.detailed(card, r.Language.Text(info.Name.Text))
}

// ZoneName names a place, without whose it is.
func (r Reader) ZoneName(place *bytecode.Place) string {
	decl := &r.Program.Zones[place.Zone]
	name := r.Language.Name(bytecode.OfZone, decl.Name.Text)
	if place.Slot != 0 {
		name = r.detailed(name, r.EnumValue(decl.Index, int64(place.Slot)))
	}
	return name
}

// Zone names a zone; host describes the card that it belongs to, if it does.
func (r Reader) Zone(zone int64, host state.Sight) string {
	place := &r.Program.Places[uint16(zone)]
	name := r.ZoneName(place)
	switch {
	case place.Player != 0:
		return r.Language.Say("{owner}'s {thing}", bytecode.PlayerName(int64(place.Player)), name)
	case host.Ref != 0:
		return r.Language.Say("{owner}'s {thing}", r.Object(host), name)
	}
	return r.Language.Say("the {zone}", name)
}

// Value words one value or a collection.
func (r Reader) Value(v state.Value) string {
	if len(v.Members) == 1 {
		return r.member(v, 0)
	}
	var words []string
	for i := range v.Members {
		words = append(words, r.member(v, i))
	}
	if v.Type.Wide() {
		words = r.tallied(words)
	}
	switch {
	case len(words) == 0:
		return r.Language.Say("nothing")
	case v.Type.Shape == bytecode.Range:
		return strings.Join(words, "..")
	}
	return r.Language.List(words)
}

func (r Reader) member(v state.Value, i int) string {
	value := v.Members[i]
	switch base := v.Type.Base; {
	case base == bytecode.Int:
		return strconv.FormatInt(value, 10)
	case base == bytecode.Bool && value != 0:
		return r.Language.Say("true")
	case base == bytecode.Bool:
		return r.Language.Say("false")
	case base == bytecode.Text:
		return r.Language.Text(r.Program.Texts[value])
	case value == 0:
		return r.Language.Say("none")
	case base == bytecode.Player:
		return bytecode.PlayerName(value)
	case base == bytecode.Enum:
		return r.EnumValue(v.Type.Enum, value)
	case base == bytecode.Phase:
		return r.Language.Name(bytecode.OfPhase, r.Program.Phases[value].Text)
	case base == bytecode.Definition:
		return r.CardName(r.Program.Definitions[value].Name)
	case base == bytecode.Zone:
		return r.Zone(value, v.Sights[i])
	case base == bytecode.Ability:
		return r.ability(state.AbilityID(value), v.Sights[i])
	}
	return r.Object(v.Sights[i])
}

func (r Reader) ability(id int32, holder state.Sight) string {
	label := r.Language.Text(r.Program.Abilities[id].Label)
	switch card := r.Card(holder); {
	case holder.Ref == 0:
		return label
	case card != "":
		return r.detailed(card, label)
	case r.Program.Definitions[holder.Definition].IsCard:
		return r.Language.Say("an ability of a hidden card")
	}
	return label
}

// tallied counts copies, and puts the unknown last: a set's own order could give them away.
func (r Reader) tallied(names []string) (words []string) {
	counts, unknown := map[string]int{}, r.unknown()
	for _, name := range names {
		if counts[name]++; counts[name] == 1 && name != unknown {
			words = append(words, name)
		}
	}
	for i, name := range words {
		if counts[name] > 1 {
			words[i] = r.Language.Say("{n}x {name}", counts[name], name)
		}
	}
	switch hidden := counts[unknown]; hidden {
	case 0:
		return words
	case 1:
		return append(words, unknown)
	default:
		return append(words, r.Language.Say("{n} hidden cards", hidden))
	}
}

// sentence words the first of some ways to say one thing that the language has, or else the first in English.
func (r Reader) sentence(parts []state.Value, ways ...bytecode.Sentence) string {
	if len(parts) == 0 && len(ways[0].Words) == 1 && r.Language == nil {
		return ways[0].Words[0]
	}
	values := make([]string, 0, 8)
	for _, part := range parts {
		values = append(values, r.Value(r.whose(part, parts[0])))
	}
	if r.Prose != nil && strings.Contains(ways[0].Source, ".text}") {
		r.cardTexts(ways[0], parts, values)
	}
	for _, way := range ways {
		if translated := r.Language.Text(way.Source); translated != way.Source {
			_, placeholders := bytecode.Split(way.Source)
			return bytecode.Fill(translated, placeholders, values)
		}
	}
	text := make([]byte, 0, 128)
	for i, word := range ways[0].Words {
		text = append(text, word...)
		if i < len(values) {
			text = append(text, values[i]...)
		}
	}
	return string(text)
}

// cardTexts has {c.text} read as the card does everywhere else, if the sentence has {c} too. The stat
// itself holds only what an author has written.
func (r Reader) cardTexts(sentence bytecode.Sentence, parts []state.Value, values []string) {
	_, placeholders := bytecode.Split(sentence.Source)
	for i, placeholder := range placeholders[:min(len(placeholders), len(parts))] {
		holder, isText := strings.CutSuffix(placeholder, ".text}")
		j := slices.Index(placeholders, holder+"}")
		if !isText || j < 0 || parts[i].Type != (bytecode.Type{Base: bytecode.Text}) || len(parts[j].Sights) != 1 {
			continue
		}
		if sight := parts[j].Sights[0]; r.Program.Definitions[sight.Definition].IsCard && r.Knows(sight.Known) {
			text := r.Prose(r.Language).Card(int(sight.Definition), r.Program.Texts[parts[i].Members[0]])
			values[i] = strings.ReplaceAll(text, "\n", " / ")
		}
	}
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
