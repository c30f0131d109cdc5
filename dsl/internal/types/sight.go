package types

import (
	"fmt"
	"slices"

	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Triggers are looked for after a verb's body. If that has taken the trigger's own card to where its
// abilities do not work, the trigger never fires. This file finds the cases that are certain.

// arrival is where a verb leaves one of its cards: in a zone, in the one that a parameter names, or
// with neither, out of the game.
type arrival struct {
	zone  *typed.Zone
	param *typed.Local
}

func (g *game) checkSight() {
	for _, a := range g.program.Abilities {
		if a.Role != bc.RoleTrigger || a.Pattern == nil || a.Pattern.Event == nil || a.Pattern.Event.LooksBack {
			continue
		}
		for _, arg := range a.Pattern.Args {
			if !isAboutSelf(a, arg.Param) {
				continue
			}
			if to, sure := g.arrivalBy(a.Pattern.Event, arg.Param, nil); sure {
				g.mustSee(a, arg.Param, to)
			}
		}
	}
}

func (g *game) mustSee(a *typed.Ability, param int, to arrival) {
	event, zone := a.Pattern.Event, to.zone
	named := slices.IndexFunc(a.Pattern.Args, func(arg typed.PatternArg) bool {
		return event.Params[arg.Param].Local == to.param && arg.Value != nil
	})
	if named >= 0 {
		zone = zoneNamed(a.Pattern.Args[named].Value)
	}
	lasting := a.Card == nil && a.Kind == nil && a.Keyword == nil
	refuse := func(cause, fix string, args ...any) {
		g.errs.NewErrorf(a.Pos(), "unseen-move", "'on %s self' %s; %s", event.Name, cause, fmt.Sprintf(fix, args...))
	}
	const leaving = "to see it leave play, write 'on leave self%s' with 'use leaving'"
	switch home := g.onlyHome(a.Self.Type.Kinds); {
	case lasting && param != event.Subject || !lasting && a.Zones == "":
	case zone != nil && lasting && !zone.InPlay:
		refuse("never fires: the move makes the card a new object", leaving, " to "+zone.Name.Text)
	case zone != nil && !lasting && !a.Zones.Has(zone.ID):
		refuse("never fires: the card is in "+zone.Name.Text+" by then, where this ability does not work",
			leaving+", or put this inside 'while in %s { }'", " to "+zone.Name.Text, zone.Name.Text)
	case zone == nil && to.param == nil:
		refuse("never fires: the card is deleted by then", leaving, "")
	case zone != nil || named >= 0 || home == nil:
	case lasting && home.Per == bc.Shared:
		refuse("never fires: the move makes the card a new object", leaving, "")
	case !lasting && a.Zones == g.program.InPlay:
		refuse("sees the card come into play, but never leave it",
			leaving+"; to see it come, add 'to %s'", "", home.Name.Text)
	}
}

// onlyHome is the zone in play that can hold some kinds, if there is just one and it has no slots.
func (g *game) onlyHome(kinds bc.Bits) (home *typed.Zone) {
	for _, zone := range g.program.Zones {
		if !zone.InPlay || !zone.Kinds.Meets(kinds) {
			continue
		}
		if home != nil || zone.Index != nil {
			return nil
		}
		home = zone
	}
	return home
}

// arrivalBy is sure only if the last verb that f does is outside any condition, and moves the card.
func (g *game) arrivalBy(f *typed.Func, param int, callers []*typed.Func) (to arrival, sure bool) {
	switch {
	case f == g.core.Move && param == 0:
		return arrival{param: f.Params[1].Local}, true
	case f == g.core.Delete:
		return arrival{}, true
	case f.Body == nil || slices.Contains(callers, f) || typed.Has(f.Body, isA[*typed.Return]):
		return to, false
	}
	for _, stmt := range slices.Backward(f.Body.Stmts) {
		if do, ok := stmt.(*typed.Do); ok && do.Verb != nil {
			return g.arrivalAfter(do, f, param, append(callers, f))
		}
		if typed.Has(stmt, isA[*typed.Do]) || typed.Has(stmt, isA[*typed.Original]) || typed.Has(stmt, isA[*typed.Ask]) {
			break
		}
	}
	return to, false
}

func (g *game) arrivalAfter(do *typed.Do, f *typed.Func, param int, callers []*typed.Func) (to arrival, sure bool) {
	given := slices.IndexFunc(do.Args, func(arg typed.Arg) bool {
		local := localIn(unconverted(arg.Value))
		return local == f.Params[param].Local || local != nil && local == f.Together && param == f.Subject
	})
	if given < 0 {
		return to, false
	}
	to, sure = g.arrivalBy(do.Verb, do.Args[given].Param, callers)
	for _, arg := range do.Args {
		if sure && do.Verb.Params[arg.Param].Local == to.param {
			to = arrival{zoneNamed(arg.Value), localIn(arg.Value)}
			isParam := slices.ContainsFunc(f.Params, func(p *typed.Param) bool { return p.Local == to.param })
			return to, to.zone != nil || isParam
		}
	}
	return to, sure
}

func isA[T typed.Node](n typed.Node) bool {
	_, ok := n.(T)
	return ok
}

func unconverted(e typed.Expr) typed.Expr {
	if convert, ok := e.(*typed.Convert); ok {
		return unconverted(convert.X)
	}
	return e
}

// zoneNamed is the declared zone that an expression names, or nil.
func zoneNamed(e typed.Expr) *typed.Zone {
	switch e := unconverted(e).(type) {
	case *typed.Place:
		return e.Zone
	case *typed.OwnersZone:
		return e.Zone
	case *typed.Everywhere:
		return e.Zone
	}
	return nil
}
