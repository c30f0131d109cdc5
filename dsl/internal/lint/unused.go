package lint

var unused = Check{
	Code: "unused",
	Doc: `A declaration or a local name that nothing refers to, in any variant. Start its name with _ to keep it.

Cards, decks, actions and rules are used by being there.`,
	Run: func(p *Pass) {
		const advice = "is never used; remove it, or start its name with _ to keep it"
		for _, d := range p.Program.Declared {
			if d.Used {
				p.Clear(d.Pos)
			} else {
				p.Warnf(d.Pos, "the %s '%s' %s", d.Sort, d.Name, advice)
			}
		}
		for _, l := range p.Source.locals {
			if l.unused {
				p.Warnf(l.Pos, "'%s' %s", l.Text, advice)
			}
		}
	},
}
