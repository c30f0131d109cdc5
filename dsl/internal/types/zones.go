package types

import (
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// slotOf is a zone, with its slot if there is an index.
func (x context) slotOf(at pos, zone *typed.Zone, holder typed.Expr, index *syntax.Expr) typed.Expr {
	switch {
	case index == nil:
		return x.zoneValue(at, zone, holder, nil)
	case zone.Index == nil:
		return x.fail(index.Pos, "type", "%s has no slots; for its first card write top(...)", zone.Name.Text)
	}
	return x.zoneValue(at, zone, holder, x.value(index, zone.Index.Type()))
}

// zoneValue is a zone of a holder, which is nil if none is written. A zone with slots and no
// slot given is the cards in all of them.
func (x context) zoneValue(at pos, zone *typed.Zone, holder, slot typed.Expr) typed.Expr {
	head := typed.Typed(at, typed.Of(bc.Zone, zone.Kinds))
	switch allSlots := zone.Index != nil && slot == nil; {
	case holder == nil && (zone.Per == bc.PerCard || allSlots):
		return everywhere(at, zone)
	case holder == nil && zone.Per == bc.PerPlayer:
		if slot != nil && !isConst(slot) {
			return x.fail(at, "type", "say whose %s this is, as in you.%[1]s", zone.Name.Text)
		}
		value, _ := valueOf(slot).(*typed.EnumValue)
		return &typed.OwnersZone{Head: head, Zone: zone, Slot: value}
	case allSlots:
		return &typed.AllSlots{Head: typed.Typed(at, objects(zone.Kinds)), Zone: zone, Holder: holder}
	}
	return &typed.Place{Head: head, Zone: zone, Holder: holder, Slot: slot}
}

func everywhere(at pos, zone *typed.Zone) typed.Expr {
	return &typed.Everywhere{Head: typed.Typed(at, objects(zone.Kinds)), Zone: zone}
}

func isZone(at pos, value typed.Expr, zone *typed.Zone) typed.Expr {
	return &typed.IsZone{Head: typed.Typed(at, typed.BoolType), X: value, Zone: zone}
}

// ownersZone is the bare name of a zone per player that e is, or nil.
func ownersZone(e typed.Expr) *typed.OwnersZone {
	bare, _ := decided(e).(*typed.OwnersZone)
	return bare
}

// contents is the cards in a zone. A bare zone name would be every player's, which only the
// right side of `in` may mean.
func (x context) contents(zone typed.Expr) typed.Expr {
	bare := ownersZone(zone)
	if bare == nil {
		return converted(typed.Contents, objects(zone.Type().Kinds), zone)
	}
	if !x.anyonesZone || bare.Slot != nil {
		const message = "each player has their own %s; say whose, as in you.%[1]s, or write 'card in %[1]s' for everyone's"
		return x.fail(zone.Pos(), "type", message, bare.Zone.Name.Text)
	}
	return everywhere(zone.Pos(), bare.Zone)
}

// checkAudiences gives each zone that is `seen by` a def a function from its player to those who see it.
func (g *game) checkAudiences() {
	for _, o := range g.all(resolve.Zones) {
		for _, option := range o.Decl.Zone.Options {
			if option.SeenBy != nil {
				o.zone.Audience = g.contextOf(o.Entry).purely("a zone's audience").audience(o.zone, *option.SeenBy)
			}
		}
	}
}

func (x context) audience(zone *typed.Zone, name syntax.Name) *typed.Func {
	player, call := newYou(), identAt(name.Pos, name.Text)
	if zone.Per != bc.Shared {
		x = x.bind(player)
		if def := x.find(name.Text, resolve.Values); def != nil && def.fn != nil && len(def.fn.Params) > 0 {
			call.Kind, call.Args = syntax.Call, []*syntax.Expr{identAt(name.Pos, "you")}
		}
	}
	f := x.newFunc(x.entry, typed.Def)
	f.Params, f.Result, f.Value = []*typed.Param{{Local: player}}, players, x.value(call, players)
	return f
}
