package lint

import (
	"cmp"
	"strings"

	"github.com/fuda/fuda/dsl/internal/lint/approx"
)

var wrongZone = Check{
	Code: "wrong-zone",
	Doc: `An ability that works only in zones that its card never gets into. Unless 'while in' says otherwise,
triggers, replacements and continuous effects work only in play, where many kinds of card never are.

It goes by kinds: if anything can put one card of a kind into a zone, all of that kind count as getting there.`,
	Run: func(p *Pass) {
		for _, a := range p.Listening {
			if a.Self == nil || p.Nested(a) {
				continue
			}
			reached := p.World.Zones(a.Self.Type.Kinds)
			if a.Zones == "" || reached.Meets(approx.SetOf(a.Zones)) {
				p.Clear(a.Pos())
				continue
			}
			where := "in " + p.zoneNames(approx.SetOf(a.Zones))
			if a.Zones == p.InPlay {
				where = "in play"
			}
			hint := ""
			if !reached.IsEmpty() {
				hint = "; it can be in " + p.zoneNames(reached) + ", which 'while in ZONE { ... }' can name"
			}
			p.Warnf(a.Pos(), "this works only %s, where its card never is%s", where, hint)
		}
	},
}

func (g *game) zoneNames(zones approx.Set) string {
	var names []string
	for _, zone := range g.Zones {
		if zones.Has(zone.ID) && zone.Kinds.Meets(g.Core.Card.Mask) {
			names = append(names, zone.Name.Text)
		}
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return cmp.Or(strings.Join(names, ""), "a zone that holds no cards")
}
