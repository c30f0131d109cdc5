package lint

import (
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl/internal/model"
)

var tagMismatch = Check{
	Code: "tag-mismatch",
	Doc: `A tag declared with 'means VERB' that an ability lacks although it uses the verb, or that an ability or a card
has although it never does. Rules read the tag, so a missing one changes the game in silence.

It looks through effects, but not at what another event goes on to do.`,
	Run: func(p *Pass) {
		for _, tag := range p.Program.Fields {
			if tag.Means != nil {
				checkTag(p, tag)
			}
		}
	},
}

func checkTag(p *Pass, tag *model.Field) {
	name, verb := tag.Name.Text, tag.Means
	for _, a := range p.Live.Abilities {
		if a.Item == nil || a.AtOnce || a.Card() == nil {
			continue
		}
		switch tagged, does := a.Item.Printed[tag] != nil, causes(a.Body, verb, map[*model.Func]bool{}); {
		case does && !tagged:
			p.Warnf(a.Pos, "this ability uses '%s', so it needs the tag #%s before its block", verb.Name, name).
				Fix = p.Source.surrounding("add #"+name, p.Source.bodies[a.Pos], "#"+name+" ", "{", "")
		case tagged && !does:
			p.Warnf(a.Pos, "this ability has the tag #%s, but never uses '%s'", name, verb.Name)
		}
	}
	anywhere := reaching(func(n *model.Node) bool { return n.Func == verb || n.Op == model.Spawn })
	for _, d := range p.Program.Definitions[1:] {
		if d.Printed[tag] == nil || !p.Program.IsCard(d) || slices.ContainsFunc(d.Abilities, func(a *model.Ability) bool { return anywhere.in(a.Body) }) {
			continue
		}
		// A keyword may be what does it.
		if !slices.ContainsFunc(slices.Collect(maps.Keys(d.Printed)), func(f *model.Field) bool { return f.Keyword }) {
			p.Warnf(d.Pos, "this card has the tag #%s, but none of its abilities uses '%s'", name, verb.Name)
		}
	}
}

// causes looks through effects, but not into other events: what they lead to is not this
// ability's doing.
func causes(code *model.Node, verb *model.Func, seen map[*model.Func]bool) bool {
	return code.Has(func(n *model.Node) bool {
		if n.Op != model.Do || seen[n.Func] {
			return false
		}
		seen[n.Func] = true
		return n.Func == verb || n.Func.Sort == model.Effect && causes(n.Func.Body, verb, seen)
	})
}
