package types

import (
	"github.com/fuda/fuda/dsl/internal/resolve"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (d *declarer) zones() {
	for _, o := range d.all(resolve.Zones) {
		if len(d.program.Zones) == syntax.MaxDeclared {
			d.refuse(o, syntax.TooManyZones)
			continue
		}
		o.zone = declared(d.game, o.At.Pos, "", &typed.Zone{Name: o.Display, Pos: o.At.Pos, ID: len(d.program.Zones) + 1, Kinds: d.core.Card.Mask})
		d.program.Zones = append(d.program.Zones, o.zone)
	}
	for _, o := range d.all(resolve.Zones) {
		d.zoneOptions(o)
		if o.zone.InPlay {
			d.program.InPlay = d.program.InPlay.Union(bc.BitsOf(o.zone.ID))
		}
	}
	for _, zone := range d.program.Zones {
		if to := zone.SpillsTo; to != nil && (zone.Per != bc.PerCard || to.Per == bc.PerCard || to.Index != nil) {
			d.errorf(zone.Pos, "zone", "only a zone 'per card' spills, and only to a plain zone that is shared or per player")
		}
	}
}

var (
	zoneHolders  = map[string]bc.Per{"player": bc.PerPlayer, "card": bc.PerCard}
	visibilities = map[string]bc.Visibility{"public": bc.Public, "private": bc.Private, "hidden": bc.Hidden}
)

func (d *declarer) zoneOptions(o *object) {
	zone, before := o.zone, d.errs.Len()
	holders, audiences := 0, 0
	for _, option := range o.Decl.Zone.Options {
		switch {
		case option.Per != nil:
			holders++
			zone.Per = zoneHolders[option.Per.Text]
			if zone.Per == bc.Shared {
				d.names.Unknown(*option.Per, "holder of zones", []string{"player", "card"}, "")
			}
		case option.Index != nil:
			d.zoneIndex(o, *option.Index)
		case option.Of != nil:
			if t := d.writtenType(o.Scope, option.Of); t.Is(bc.Object) {
				zone.Kinds = t.Kinds
			} else if t != typed.BadType {
				d.errorf(option.Of.Pos, "type", "a zone holds cards; name their kinds")
			}
		case option.InPlay:
			zone.InPlay = true
		case option.Beside:
			zone.BesidePlay = true
		case option.Holds != nil:
			zone.Capacity = int(option.Holds.Value)
			if zone.Capacity == 0 {
				d.errorf(option.Holds.Pos, "zone", "a zone holds at least 1 card")
			}
		case option.Spills != nil:
			if to := d.lookup(o.Scope, *option.Spills, resolve.Zones); to != nil {
				zone.SpillsTo = to.zone
			}
		case option.SeenBy != nil:
			zone.Visibility = bc.Hidden
			audiences++
		case option.Word.Text == "shared":
			holders++
		case option.Word.Text == "ordered":
			zone.Ordered = true
		default:
			zone.Visibility = d.visibility(*option.Word)
			audiences++
		}
	}
	switch {
	case d.errs.Len() > before:
	case holders != 1:
		d.errorf(zone.Pos, "zone", "say once whose zone this is: shared, per player or per card")
	case audiences != 1:
		d.errorf(zone.Pos, "zone", "say once who sees this zone's cards: public, private or hidden")
	case zone.Per == bc.Shared && zone.Visibility == bc.Private:
		d.errorf(zone.Pos, "zone", "a shared zone has no player to be private to; make it public or hidden")
	}
}

func (d *declarer) visibility(word syntax.Name) bc.Visibility {
	if d.index.Reach(word.Text, resolve.Cursor) {
		d.index.SuggestGrammar("shared", "per player", "per card", "public", "private", "hidden", "seen by",
			"ordered", "in play", "beside play", "by", "holds", "of", "spills to")
	}
	visibility, ok := visibilities[word.Text]
	if !ok {
		d.names.Unknown(word, "property of zones", []string{"shared", "ordered", "public", "private", "hidden"}, "")
	}
	return visibility
}

func (d *declarer) zoneIndex(o *object, name syntax.Name) {
	switch index := d.lookup(o.Scope, name, resolve.Types); {
	case index == nil:
	case index.enum == nil || len(index.enum.Values) == 0:
		d.errorf(name.Pos, "type", "the slots of a zone are named by an enum with values")
	default:
		o.zone.Index = index.enum
	}
}
