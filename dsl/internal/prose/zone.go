package prose

import (
	"github.com/fuda/fuda/dsl/internal/typed"
	bc "github.com/fuda/fuda/internal/bytecode"
)

// zone words an expression that is one or more zones, or their cards. It has the forms "in", "from" and "into".
func (w *Writer) zone(e typed.Expr) (p piece, ok bool) {
	switch e := w.bare(e).(type) {
	case *typed.Convert:
		if e.How != typed.Contents {
			return p, false
		} else if p, ok = w.zone(e.X); ok {
			return p, true
		}
		return w.prepositional(nil, w.value(e.X)), true
	case *typed.Place:
		return w.zoneOf(e.Zone, w.value(e.Holder), w.value(e.Slot)), true
	case *typed.AllSlots:
		return w.zoneOf(e.Zone, w.value(e.Holder), piece{}), true
	case *typed.OwnersZone:
		var slot piece
		if e.Slot != nil {
			slot = w.constant(e.Slot.Enum.Type(), e.Slot)
		}
		owner := w.phrase("owner", with{{"cards", piece{many: w.movesMany}}}).keyed(keyOwners)
		owner.many = w.movesMany
		return w.zoneOf(e.Zone, owner, slot), true
	case *typed.Everywhere:
		return w.anyZone(e.Zone), true
	case *typed.Binary:
		var zones []piece
		for _, operand := range w.operands(e, typed.Union) {
			if e.Op != typed.Union {
				return p, false
			} else if p, ok = w.zone(operand); !ok {
				return p, false
			}
			zones = append(zones, p)
		}
		return w.prepositional(nil, w.listed("or", zones)), true
	}
	return p, false
}

func (w *Writer) anyZone(zone *typed.Zone) piece {
	if zone.Per == bc.Shared {
		return w.zoneOf(zone, piece{}, piece{})
	}
	return w.prepositional(zone, w.phrase("any_zone", with{{"zone", w.zoneName(zone)}}))
}

// zoneName makes a noun of a name such as "aside".
func (w *Writer) zoneName(zone *typed.Zone) piece {
	name := w.term(zone, zone.Name)
	if w.reading(zone)[""] != nil {
		return name
	}
	return w.words(name.say("zone"))
}

func (w *Writer) zoneOf(zone *typed.Zone, holder, slot piece) piece {
	name := w.zoneName(zone)
	if slot.say != nil {
		name = w.phrase("slot", with{{"zone", name}, {"slot", slot}})
	}
	if holder.say == nil {
		return w.prepositional(zone, w.either(w.reading(zone), "the", "shared_zone", with{{"zone", name}}))
	}
	place := w.phrase("held_zone", with{{"zone", name}, {"holder", holder}})
	if holder.is(keyOwners) {
		place = place.keyed(keyOwners)
	}
	return w.prepositional(zone, place)
}

// prepositional gives a place its forms. zone is nil if it is not known.
func (w *Writer) prepositional(zone *typed.Zone, place piece) piece {
	p := place
	if zone != nil {
		p = p.keyed(zone.Name.Text)
	}
	p.say = func(form string) string {
		phrase := "zone_" + form
		switch {
		case form != "in" && form != "from" && form != "into":
			return place.say(form)
		case zone == nil:
			return w.phrase(phrase, with{{"zone", place}}).say("")
		case form == "into" && zone.Ordered && zone.Visibility == bc.Hidden:
			phrase = "zone_onto"
		}
		return w.either(w.reading(zone), form, phrase, with{{"zone", place}}).say("")
	}
	return p
}
