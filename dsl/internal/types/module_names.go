package types

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// If a game's `cost` only hid a module's, the cards would print one stat and the module read another.
// So a stat that both declare is one stat, and a second variable or zone of a name is an error.

// shadowable are the modules whose names a game is promised that it can hide.
var shadowable = strings.Fields(`abilities arriving betting colours costs counters damage deck_building
	destruction dice dividing drafting drawing extra_turns grid mulligans ordering playing playing_cards
	poker_hands prelude priority reshuffling resting seating secret_choices settling teams tricks turns`)

// keptBy is the module that a place is in, unless its names can be hidden.
func keptBy(at pos) (module string, kept bool) {
	module = strings.TrimSuffix(strings.TrimPrefix(at.Filename, bc.LibraryFolder), ".fuda")
	return module, bc.InLibrary(at.Filename) && !slices.Contains(shadowable, module)
}

// counterpart pairs a stat that is being declared with the game's or a module's of that name.
func (d *declarer) counterpart(e *resolve.Entry) (games, modules *object, found bool) {
	game, module := d.names.User.Own(e.Name, e.Space), d.names.Library.Own(e.Name, e.Space)
	if game == nil || module == nil || e != game && e != module || !game.IsMember() || !module.IsMember() {
		return nil, nil, false
	}
	_, found = keptBy(module.At.Pos)
	return d.of(game), d.of(module), found
}

// joinedField is the field that a stat shares with its counterpart, or nil if it has none.
func (d *declarer) joinedField(e *resolve.Entry, written *syntax.Field, printed bool) *typed.Field {
	d.of(e).written = written
	games, modules, found := d.counterpart(e)
	if !found {
		return nil
	}
	field := games.field
	if field == nil {
		field = modules.field
	}
	t, own := d.writtenType(e.Scope, &written.Type), games.written
	if t != field.Type || printed != field.Printed() || !printed && (own.Default != nil || own.Period != nil) {
		module, _ := keptBy(modules.At.Pos)
		d.errorf(games.At.Pos, "duplicate", "the module %s has its own '%s', declared differently at %s; "+
			"leave this out to use that one, or pick another name", module, e.Name, diag.Where(modules.At.Pos))
		return nil
	}
	if written.Period != nil {
		field.Period = d.phase(e.Scope, written.Period)
	}
	games.Used, games.Joins = true, true
	return field
}

func (d *declarer) refuseHiding() {
	for _, o := range d.all(resolve.Values, resolve.Zones) {
		hidden := d.names.Library.Own(o.Name, o.Space)
		if o.Home != d.names.User || hidden == nil || hidden.Removed || !holdsState(o.Decl) || !holdsState(hidden.Decl) {
			continue
		}
		if module, kept := keptBy(hidden.First().At.Pos); kept {
			d.errorf(o.At.Pos, "duplicate", "the module %s has its own '%s', and would not see this one; "+
				"leave this out to use that one, write 'override' first to change it, or pick another name", module, o.Name)
		}
	}
}

func holdsState(d *syntax.Decl) bool { return d.Var != nil || d.Param != nil || d.Zone != nil }
