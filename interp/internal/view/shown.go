package view

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/seen"
)

// selection is the printed stats that matter on one card. The layout names them for the card's zone.
// Where it names none, they are guessed from their types.
type selection struct {
	names []string
	enums bool // for the guess: the card's name does not spell them
}

func (s selection) has(stat *namedStat) bool {
	if s.names != nil {
		return slices.Contains(s.names, stat.name)
	}
	switch stat.Type.Base {
	case bytecode.Bool:
		return true
	case bytecode.Int:
		return stat.Type.Shape == bytecode.One
	}
	return stat.Type.Base == bytecode.Enum && s.enums
}

func shownAnywhere(program *bytecode.Program) (names []string) {
	for _, show := range program.Board.Shows {
		for _, name := range show.Stats {
			if !slices.Contains(names, name) {
				names = append(names, name)
			}
		}
	}
	return names
}

// shownIn is the names that the layout shows in a zone, or nil.
func shownIn(program *bytecode.Program, decl *bytecode.ZoneDecl) []string {
	zone := bytecode.Spaced(decl.Name.Text)
	var here, elsewhere []string
	for _, show := range program.Board.Shows {
		if show.Zones == nil {
			elsewhere = append(elsewhere, show.Stats...)
		} else if slices.Contains(show.Zones, zone) {
			here = append(here, show.Stats...)
		}
	}
	if here != nil {
		return here
	}
	return elsewhere
}

func (v *viewing) shownOn(ref int64) selection {
	if names := v.style.shownIn[v.m.Place(v.m.ZoneOf(ref)).Zone]; names != nil {
		return selection{names: names}
	}
	return selection{enums: !v.spellsItsEnums(ref)}
}

// spellsItsEnums reports whether a card's name has no letters but its enum values, as "QS" and "Red 5" have.
func (v *viewing) spellsItsEnums(ref int64) bool {
	info := &v.Program.Definitions[v.m.Look(ref).Definition]
	var spellings []string
	for _, stat := range v.statsOf(ref) {
		if !stat.Printed || stat.Type.Base != bytecode.Enum {
			continue
		}
		for _, member := range v.m.Capture(stat.Type, v.words(ref, stat.Stat)).Members {
			if member == 0 {
				continue
			}
			value := v.Program.Enums[stat.Type.Enum].Values[member-1]
			spellings = append(spellings, value.Text)
			for _, alias := range value.Aliases {
				spellings = append(spellings, alias.Text)
			}
		}
	}
	slices.SortFunc(spellings, func(a, b string) int { return len(b) - len(a) })
	rest := strings.ToLower(bytecode.Spaced(info.Name.Text))
	for _, spelling := range spellings {
		rest = strings.ReplaceAll(rest, strings.ToLower(bytecode.Spaced(spelling)), "")
	}
	return !strings.ContainsFunc(rest, unicode.IsLetter)
}

// addShownDefs works out the layout's defs for a card. One that gives false, none or nothing is left out.
func (v *viewing) addShownDefs(o *state.Object) {
	ref, controller, wanted := o.Ref(), int64(o.Controller()), v.style.shownIn[v.Program.Places[o.Place()].Zone]
	for _, def := range v.Program.Board.Defs {
		stat := seen.Stat{Printed: true, Shown: true}
		stat.Name, stat.Label = named(v.Language, bytecode.OfStat, def.Name)
		if !v.m.IsOf(ref, def.Kinds) || !slices.Contains(wanted, stat.Name) {
			continue
		}
		words, err := v.m.Eval(def.Func, ref, controller)
		if err != nil {
			v.err = cmp.Or(v.err, err)
			continue
		}
		value, single := v.m.Capture(def.Type, words), def.Type.Shape == bytecode.One
		if len(value.Members) == 0 || single && words[0] == 0 && def.Type.Base != bytecode.Int {
			continue
		}
		if !single || def.Type.Base != bytecode.Bool {
			stat.Value = v.Value(value)
		}
		v.add(stat)
	}
}
