package approx

import (
	"github.com/fuda/fuda/dsl/internal/lint/code"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Zones has those that cards of some kinds can get into. A kind that nothing puts anywhere is
// taken to be everywhere: its game has no decks yet.
func (w *World) Zones(kinds bc.Bits) (zones Set) {
	for id := range kinds.All() {
		zones = zones.Union(w.reached[id])
	}
	return zones
}

// kindsIn is the kinds of the game's objects that can be in some zones.
func (w *World) kindsIn(zones Set) Set {
	kinds, ok := w.held[zones]
	if ok {
		return kinds
	}
	for id, reached := range w.reached {
		if reached.Meets(zones) && w.existing.Has(id) {
			kinds = kinds.Union(Only(id))
		}
	}
	w.held[zones] = kinds
	return kinds
}

// transfer takes every kind that a card may be of to every zone that an expression may be.
type transfer struct {
	kinds Set
	zone  typed.Expr
}

// transfers also returns the kinds that start somewhere.
func (w *World) transfers(sources zoneSources) (found []transfer, created Set) {
	for _, r := range w.game.Routines {
		if !r.Live {
			continue
		}
		for _, n := range r.Steps {
			sources.note(n)
			switch n := n.(type) {
			case *typed.Do:
				how := code.TransferBy(n.Verb)
				if how == code.NoTransfer {
					break
				}
				kinds := SetOf(n.Arg(0).Value.Type().Kinds)
				if found = append(found, transfer{kinds, n.Arg(1).Value}); how == code.Creates {
					created = created.Union(kinds)
				}
			case *typed.Assign:
				if r.Ability != nil && r.Ability.Role == bc.RoleModify && n.Target.Type().Is(bc.Zone) {
					found = append(found, transfer{All, n.Value})
				}
			}
		}
	}
	for _, deck := range w.game.Decks {
		code.Walk(deck.Body, func(n typed.Node) {
			if listed, ok := n.(*typed.Create); ok { // a player's own list may have any card there
				found, created = append(found, transfer{All, listed.Zone}), All
			}
		})
	}
	return found, created
}

// followCards goes by types, and not by what a card's own text does with it.
func (w *World) followCards() {
	sources := zoneSources{}
	transfers, created := w.transfers(sources)
	byZones, known := map[Set]Set{}, map[*typed.Local]Set{}
	for _, t := range transfers {
		local := code.LocalIn(t.zone)
		zones, ok := known[local]
		if !ok || local == nil {
			zones = sources.zones(t.zone, map[*typed.Local]bool{})
			known[local] = zones
		}
		byZones[zones] = byZones[zones].Union(t.kinds)
	}
	w.reached = make([]Set, len(w.game.Kinds))
	for _, zone := range w.game.Zones {
		var kinds Set
		for zones, moved := range byZones {
			if zones.Has(zone.ID) {
				kinds = kinds.Union(moved)
			}
		}
		reached := Only(zone.ID)
		for next := zone.SpillsTo; next != nil && !reached.Has(next.ID); next = next.SpillsTo {
			reached = reached.Union(Only(next.ID))
		}
		for id := range zone.Kinds.All() {
			if kinds.Has(id) {
				w.reached[id] = w.reached[id].Union(reached)
			}
		}
	}
	for id := range w.reached {
		if !created.Has(id) || !w.game.Core.Card.Mask.Has(id) {
			w.reached[id] = All
		}
	}
}

// zoneSources has everything that is ever given to a local or a parameter of the type zone.
type zoneSources map[*typed.Local][]typed.Expr

func (s zoneSources) note(n typed.Node) {
	add := func(local *typed.Local, value typed.Expr) {
		if local != nil && local.Type.Is(bc.Zone) {
			s[local] = append(s[local], value)
		}
	}
	switch n := n.(type) {
	case *typed.Let:
		add(n.Local, n.Value)
	case *typed.Assign:
		add(code.LocalIn(n.Target), n.Value)
	case *typed.Do:
		for _, arg := range n.Args {
			if n.Expansion != nil {
				add(n.Expansion.Params[arg.Param], arg.Value)
			} else if n.Verb.Sort != typed.Action {
				add(n.Verb.Params[arg.Param].Local, arg.Value)
			}
		}
	}
}

func (s zoneSources) zones(e typed.Expr, seen map[*typed.Local]bool) (zones Set) {
	switch e := e.(type) {
	case *typed.Const:
		return Set{}
	case *typed.Place, *typed.OwnersZone:
		return Only(code.ZoneNamed(e).ID)
	case *typed.Conditional:
		return s.zones(e.Then, seen).Union(s.zones(e.Else, seen))
	}
	local := code.LocalIn(e)
	if s[local] == nil {
		return All
	}
	if !seen[local] {
		seen[local] = true
		for _, source := range s[local] {
			zones = zones.Union(s.zones(source, seen))
		}
	}
	return zones
}
