package approx

import (
	"github.com/fuda/fuda/dsl/internal/model"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// Zones has a bit for each zone that cards of some kinds can get into. A kind that nothing puts
// anywhere is taken to be everywhere: its game has no decks yet.
func (w *World) Zones(kinds uint64) (zones uint64) {
	for _, kind := range w.program.Kinds {
		if kinds>>kind.ID&1 != 0 {
			zones |= w.reached[kind.ID]
		}
	}
	return zones
}

// kindsIn is the kinds of the game's objects that can be in some zones.
func (w *World) kindsIn(zones uint64) (kinds uint64) {
	for _, kind := range w.program.Kinds {
		if w.reached[kind.ID]&zones != 0 {
			kinds |= 1 << kind.ID
		}
	}
	return kinds & w.existing
}

// Transfer returns the cards or the definition that a call of a native verb puts into a zone, and that zone.
func Transfer(n *model.Node) (cards, zone *model.Node) {
	if n.Op == model.Do && len(n.Func.Params) > 1 && n.Func.Params[1].Type.Is(bc.Zone) && (n.Func.Wraps(bc.MoveAll) || n.Func.Wraps(bc.Create)) ||
		n.Is(bc.Create) {
		return n.Args[0], n.Args[1]
	}
	return nil, nil
}

// followCards goes by types: `move c to z` takes every kind that c may be of to every zone that z may be.
func (w *World) followCards(routines []*model.Routine) {
	type transfer struct {
		kinds uint64
		zone  *model.Node
	}
	var transfers []transfer
	sources := zoneSources{}
	var created uint64 // the kinds that start somewhere
	for _, r := range routines {
		if !r.Live || r.Func != nil && bc.InLibrary(r.Func.Pos.Filename) && r.Func.Wraps(bc.Create) {
			continue
		}
		for _, n := range r.Steps {
			sources.note(n)
			if cards, zone := Transfer(n); cards != nil {
				if transfers = append(transfers, transfer{cards.Type.Kinds, zone}); cards.Type.Base == bc.Definition {
					created |= cards.Type.Kinds
				}
			}
			if a := r.Ability; a != nil && a.Role == bc.RoleModify && n.Op == model.Assign && n.Args[0].Type.Is(bc.Zone) {
				transfers = append(transfers, transfer{all, n.Args[1]})
			}
		}
	}
	for _, deck := range w.program.Decks {
		deck.Func.Body.Walk(func(n *model.Node) {
			// A player's own list may have any card there.
			if sources.note(n); n.Is(bc.Create) {
				transfers, created = append(transfers, transfer{all, n.Args[1]}), all
			}
		})
	}
	byZone, known := make([]uint64, len(w.program.Zones)), map[*model.Local]uint64{}
	for _, t := range transfers {
		zones, ok := known[t.zone.Local]
		if !ok {
			if zones = sources.zones(t.zone, map[*model.Local]bool{}); t.zone.Op == model.LocalRef {
				known[t.zone.Local] = zones
			}
		}
		for _, zone := range w.program.Zones[1:] {
			if zones>>zone.ID&1 != 0 {
				byZone[zone.ID] |= t.kinds & zone.Kinds
			}
		}
	}
	for _, zone := range w.program.Zones[1:] {
		if zone.SpillsTo != nil {
			byZone[zone.SpillsTo.ID] |= byZone[zone.ID]
		}
	}
	for _, kind := range w.program.Kinds {
		for id, kinds := range byZone {
			w.reached[kind.ID] |= kinds >> kind.ID & 1 << id
		}
		if created&w.program.Core.CardKinds>>kind.ID&1 == 0 {
			w.reached[kind.ID] = all
		}
	}
}

// zoneSources has everything that is ever given to a local or a parameter of the type zone.
type zoneSources map[*model.Local][]*model.Node

func (s zoneSources) note(n *model.Node) {
	switch {
	case n.Op == model.Let && n.Local.Type.Is(bc.Zone):
		s[n.Local] = append(s[n.Local], n.Args[0])
	case n.Op == model.Assign && n.Args[0].Op == model.LocalRef && n.Args[0].Type.Is(bc.Zone):
		s[n.Args[0].Local] = append(s[n.Args[0].Local], n.Args[1])
	case n.Op == model.Do && n.Func.Sort != model.Action:
		for i, param := range n.Func.Params {
			if param.Type.Is(bc.Zone) {
				s[param] = append(s[param], n.Args[i])
			}
		}
	}
}

func (s zoneSources) zones(n *model.Node, seen map[*model.Local]bool) (zones uint64) {
	switch {
	case n.Op == model.Const:
		return 0
	case n.Op == model.Place || n.Op == model.Family:
		return 1 << n.Zone.ID
	case n.Op == model.Cond:
		return s.zones(n.Args[1], seen) | s.zones(n.Args[2], seen)
	case n.Op != model.LocalRef || s[n.Local] == nil:
		return all
	case !seen[n.Local]:
		seen[n.Local] = true
		for _, source := range s[n.Local] {
			zones |= s.zones(source, seen)
		}
	}
	return zones
}
