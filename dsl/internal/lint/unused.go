package lint

// unused finds declarations that nothing refers to.
var unused = Check{Code: "unused", Run: func(p *Pass) {
	for _, d := range p.Program.Declared {
		if d.Used {
			p.Clear(d.Pos)
		} else {
			p.Warnf(d.Pos, "the %s '%s' is never used; remove it, or start its name with _ to keep it", d.Sort, d.Name)
		}
	}
}}
