package lint

import (
	"strings"

	"github.com/fuda/fuda/dsl/internal/typed"
)

var unused = Check{
	Code: "unused",
	Doc: `A declaration or a local name that nothing refers to, in any variant. Start its name with _ to keep it.

Cards, decks, actions and rules are used by being there.`,
	Run: func(p *Pass) {
		const advice = "is never used; remove it, or start its name with _ to keep it"
		for _, d := range p.Declared {
			if d.Used {
				p.Clear(d.Pos)
			} else {
				p.Warnf(d.Pos, "the %s '%s' %s", d.Sort, d.Name, advice)
			}
		}
		for _, r := range p.Routines {
			for _, n := range r.Steps {
				if let, ok := n.(*typed.Let); ok && !let.Local.Used && !isFree(let.Local.Name) {
					p.Warnf(let.Local.Pos(), "'%s' %s", let.Local.Name, advice)
				}
			}
		}
	},
}

// isFree reports whether a local may go unused, and hide another. `you` and `self` are handed on
// unseen, and are meant to be set anew.
func isFree(name string) bool { return name == "you" || name == "self" || strings.HasPrefix(name, "_") }
