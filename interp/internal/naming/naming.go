// Package naming describes options, events and positions by their structure, for the journal and
// for saves.
//
// It uses only names from a game's sources: actions, cards, zones, stats and labels. No sentence for
// a reader comes into it, so package wording is free to change, and nothing is numbered by the compiler,
// so a name outlives an edit that adds a card or an action. What this package writes is stored by
// users: add to it, and change none of it.
package naming

import (
	"strconv"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
)

// placeName is like "market", "p1.hand" or "p2.line[front]".
func placeName(program *bytecode.Program, id uint16) string {
	place := &program.Places[id]
	zone := &program.Zones[place.Zone]
	name := zone.Name.Text
	if place.Slot != 0 {
		name += "[" + program.Enums[zone.Index].Values[place.Slot-1].Text + "]"
	}
	if place.Player != 0 {
		name = "p" + strconv.Itoa(int(place.Player)) + "." + name
	}
	return name
}

// objectName gives a card's name, or an item's or effect's with that of its source.
func objectName(program *bytecode.Program, sight state.Sight) (card, item string) {
	definition := &program.Definitions[sight.Definition]
	if definition.IsCard {
		return definition.Name.Text, ""
	}
	return program.Definitions[sight.Source.Definition].Name.Text, definition.Name.Text
}

// describe names one value, though not where its object lies. That object is in sight, if it has one.
func describe(program *bytecode.Program, t bytecode.Type, value int64, sight state.Sight) (o Option) {
	switch {
	case t.Base == bytecode.Int:
		o.Value = strconv.FormatInt(value, 10)
	case t.Base == bytecode.Bool:
		o.Value = strconv.FormatBool(value != 0)
	case t.Base == bytecode.Text:
		o.Value = program.Texts[value]
	case value == 0:
		o.Value = "none"
	case t.Base == bytecode.Player:
		o.Value = bytecode.PlayerName(int(value))
	case t.Base == bytecode.Enum:
		o.Value = program.Enums[t.Enum].Values[value-1].Text
	case t.Base == bytecode.Phase:
		o.Value = program.Phases[value].Text
	case t.Base == bytecode.Definition:
		o.Card = program.Definitions[value].Name.Text
	case t.Base == bytecode.Zone:
		o.Value = placeName(program, uint16(value))
	case t.Base == bytecode.Ability:
		o.Ability = program.Abilities[state.AbilityID(value)].Label
	}
	if sight.Ref != 0 {
		o.Card, o.Item = objectName(program, sight)
	}
	return o
}
