package check

import (
	"github.com/fuda/fuda/dsl/internal/model"
	"github.com/fuda/fuda/dsl/internal/syntax"
	bc "github.com/fuda/fuda/internal/bytecode"
)

func (c *checker) declareZones() {
	c.program.Zones = []*model.Zone{{}}
	for _, e := range c.all(nsZone) {
		if len(c.program.Zones) > maxDeclared {
			c.errorf(e.at.Pos, "limit", "a game has at most %d zones; 'by' gives one zone many slots", maxDeclared)
			e.removed, c.spoilt[e.name] = true, true
			continue
		}
		e.zone = &model.Zone{ID: len(c.program.Zones)}
		e.zone.Name, e.zone.Slots, e.zone.Kinds = e.display, 1, c.kinds.card.Mask
		c.program.Zones = append(c.program.Zones, e.zone)
	}
	for _, e := range c.all(nsZone) {
		c.zoneOptions(e)
		e.zone.Internal = e.zone.Visibility == bc.Hidden && e.zone.Kinds&c.kinds.card.Mask == 0
		if e.zone.InPlay {
			c.playZones |= 1 << e.zone.ID
		}
	}
	for _, e := range c.all(nsZone) {
		if to := e.zone.SpillsTo; to != nil && (e.zone.Per != bc.PerCard || to.Per == bc.PerCard || to.Index != 0) {
			c.errorf(e.at.Pos, "zone", "only a zone 'per card' spills, and only to a plain zone that is shared or per player")
		}
	}
}

var visibilities = map[string]bc.Visibility{"public": bc.Public, "private": bc.Private, "hidden": bc.Hidden}

func (c *checker) zoneOptions(e *entry) {
	zone, before := e.zone, c.errs.Len()
	owners, audiences := 0, 0
	for _, option := range e.decl.Zone.Options {
		switch {
		case option.Per != nil:
			owners++
			if zone.Per = map[string]bc.Per{"player": bc.PerPlayer, "card": bc.PerCard}[option.Per.Text]; zone.Per == bc.Shared {
				c.unknown(*option.Per, "holder of zones", []string{"player", "card"}, "")
			}
		case option.Index != nil:
			c.zoneIndex(e, *option.Index)
		case option.Of != nil:
			if t := c.writtenType(e.scope, option.Of); t.Is(bc.Object) {
				zone.Kinds = t.Kinds
			} else if t != model.Bad {
				c.errorf(option.Of.Pos, "type", "a zone holds cards; name their kinds")
			}
		case option.InPlay:
			zone.InPlay = true
		case option.Holds != nil:
			if zone.Capacity = int(option.Holds.Value); zone.Capacity == 0 {
				c.errorf(option.Holds.Pos, "zone", "a zone holds at least 1 card")
			}
		case option.Spills != nil:
			if to := c.resolve(e.scope, *option.Spills, nsZone); to != nil {
				zone.SpillsTo = to.zone
			}
		case option.SeenBy != nil:
			zone.Visibility = bc.Hidden
			audiences++
		case option.Word.Text == "shared":
			owners++
		case option.Word.Text == "ordered":
			zone.Ordered = true
		default:
			c.suggestZoneOptions(*option.Word)
			visibility, ok := visibilities[option.Word.Text]
			if !ok {
				c.unknown(*option.Word, "property of zones", []string{"shared", "ordered", "public", "private", "hidden"}, "")
			}
			zone.Visibility = visibility
			audiences++
		}
	}
	switch {
	case c.errs.Len() > before:
	case owners != 1:
		c.errorf(e.at.Pos, "zone", "say once whose zone this is: shared, per player or per card")
	case audiences != 1:
		c.errorf(e.at.Pos, "zone", "say once who sees this zone's cards: public, private or hidden")
	case zone.Per == bc.Shared && zone.Visibility == bc.Private:
		c.errorf(e.at.Pos, "zone", "a shared zone has no player to be private to; make it public or hidden")
	}
}

func (c *checker) zoneIndex(e *entry, name syntax.Name) {
	switch enum := c.resolve(e.scope, name, nsType); {
	case enum == nil:
	case enum.enum == 0 || len(c.program.Enums[enum.enum].Values) == 0:
		c.errorf(name.Pos, "type", "the slots of a zone are named by an enum with values")
	default:
		e.zone.Index, e.zone.Slots = enum.enum, len(c.program.Enums[enum.enum].Values)
	}
}

func (c *checker) zoneMask(s *scope, names []syntax.Name) (mask uint64) {
	for _, name := range names {
		if e := c.resolve(s, name, nsZone); e != nil {
			mask |= 1 << e.zone.ID
		}
	}
	return mask
}

// zoneValue is a zone of a holder, which is nil for a shared zone. A zone with slots and no
// slot given is the cards in all of them.
func (x context) zoneValue(pos pos, zone *model.Zone, holder, slot *model.Node) *model.Node {
	t := model.Of(bc.Zone, zone.Kinds)
	switch {
	case holder == nil && zone.Per == bc.PerCard, holder == nil && zone.Index != 0 && slot == nil:
		return &model.Node{Op: model.Everywhere, Pos: pos, Type: model.Of(bc.Object, zone.Kinds).As(bc.Set), Zone: zone}
	case holder == nil && zone.Per == bc.PerPlayer:
		family := &model.Node{Op: model.Family, Pos: pos, Type: t, Zone: zone}
		if slot != nil && slot.Op != model.Const {
			return x.fail(pos, "type", "say whose %s this is, as in you.%s", zone.Name.Text, zone.Name.Text)
		} else if slot != nil {
			family.Int = slot.Int
		}
		return family
	case zone.Index != 0 && slot == nil:
		return x.share(holder, func(holder *model.Node) (cards *model.Node) {
			for i := range zone.Slots {
				one := x.contents(x.zoneValue(pos, zone, holder, constant(pos, enumType(zone.Index), int64(i+1))))
				if cards != nil {
					one = node(model.Union, pos, one.Type, cards, one)
				}
				cards = one
			}
			return cards
		})
	}
	place := node(model.Place, pos, t, orNone(holder, pos), orNone(slot, pos))
	place.Zone = zone
	return place
}

// contents is the cards in a zone. A bare zone name would be every player's, which only the
// right side of `in` may mean.
func (x context) contents(zone *model.Node) *model.Node {
	cards := model.Of(bc.Object, zone.Type.Kinds).As(bc.Set)
	if zone.Op != model.Family {
		return node(model.Contents, zone.Pos, cards, zone)
	}
	if name := zone.Zone.Name.Text; !x.anyonesZone || zone.Int != 0 {
		return x.fail(zone.Pos, "type", "each player has their own %s; say whose, as in you.%s, or write 'card in %s' for everyone's", name, name, name)
	}
	return &model.Node{Op: model.Everywhere, Pos: zone.Pos, Type: cards, Zone: zone.Zone}
}

// checkAudiences gives each zone that is `seen by` a def a function from its player to those who see it.
func (c *checker) checkAudiences() {
	for _, e := range c.all(nsZone) {
		for _, option := range e.decl.Zone.Options {
			name := option.SeenBy
			if name == nil {
				continue
			}
			x, player := c.contextOf(e).purely("a zone's audience"), c.newLocal("you", model.Player)
			call := &syntax.Expr{Pos: name.Pos, OpPos: name.Pos, Kind: syntax.Ident, Text: name.Text}
			if def := e.scope.find(name.Text, nsValue); e.zone.Per != bc.Shared {
				if x = x.bind(player); def != nil && def.fn != nil && len(def.fn.Params) > 0 {
					call.Kind, call.Args = syntax.Call, []*syntax.Expr{{Pos: name.Pos, OpPos: name.Pos, Kind: syntax.Ident, Text: "you"}}
				}
			}
			f := c.newFunc(e, model.Pure)
			f.Params, f.Result = []*model.Local{player}, model.Player.As(bc.Set)
			f.Body, e.zone.Audience = x.typed(call, f.Result), f
		}
	}
}
