package lint

import (
	"cmp"
	"strings"

	"github.com/fuda/fuda/dsl/internal/model"
)

var wrongZone = Check{
	Code: "wrong-zone",
	Doc: `An ability that works only in zones that its card never gets into. Unless 'while in' says otherwise,
triggers, replacements and continuous effects work only in play, where many kinds of card never are.

It goes by kinds: if anything can put one card of a kind into a zone, all of that kind count as getting there.`,
	Run: func(p *Pass) {
		for _, a := range p.Live.Abilities {
			if a.Self == nil || a.Owner != nil && a.Card() == nil {
				continue
			}
			reached := p.World.Zones(a.Self.Type.Kinds)
			if a.Zones&reached != 0 {
				p.Clear(a.Pos)
				continue
			}
			where := "in " + zoneNames(p.Program, a.Zones)
			if a.Zones == p.World.InPlay {
				where = "in play"
			}
			hint := ""
			if reached != 0 {
				hint = "; it can be in " + zoneNames(p.Program, reached) + ", which 'while in ZONE { ... }' can name"
			}
			p.Warnf(a.Pos, "this works only %s, where its card never is%s", where, hint)
		}
	},
}

func zoneNames(p *model.Program, zones uint64) string {
	var names []string
	for _, zone := range p.Zones[1:] {
		if zones>>zone.ID&1 != 0 && zone.Kinds&p.Core.CardKinds != 0 {
			names = append(names, zone.Name.Text)
		}
	}
	if last := len(names) - 1; last > 0 {
		return strings.Join(names[:last], ", ") + " or " + names[last]
	}
	return cmp.Or(strings.Join(names, ""), "a zone that holds no cards")
}
