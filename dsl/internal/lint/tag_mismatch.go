package lint

import (
	"github.com/fuda/fuda/dsl/internal/model"
)

// tagMismatch compares a tag declared with `means` with what a card's ability does. Rules read
// the tag, so a missing one changes the game in silence.
var tagMismatch = Check{Code: "tag-mismatch", Run: func(p *Pass) {
	for _, tag := range p.Program.Fields {
		if tag.Means == nil {
			continue
		}
		for _, a := range p.Live.Abilities {
			if a.Item == nil || a.AtOnce || a.Owner == nil || a.Owner.Zone != nil {
				continue
			}
			switch tagged, does := a.Item.Printed[tag] != nil, causes(a.Body, tag.Means, map[*model.Func]bool{}); {
			case does && !tagged:
				p.Warnf(a.Pos, "this ability uses '%s', so it needs the tag #%s before its block", tag.Means.Name, tag.Name.Text)
			case tagged && !does:
				p.Warnf(a.Pos, "this ability has the tag #%s, but never uses '%s'", tag.Name.Text, tag.Means.Name)
			}
		}
	}
}}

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
