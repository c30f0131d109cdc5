package lint

// neverCaused finds triggers, replacements and prohibitions whose event cannot happen.
var neverCaused = Check{Code: "never-caused", Run: func(p *Pass) {
	for _, a := range p.Live.Abilities {
		switch {
		case a.Event == nil:
		case p.Live.Callers[a.Event] > 0:
			p.Clear(a.Pos)
		default:
			p.Warnf(a.Pos, "nothing in this game causes '%s', so this never applies", a.Event.Name)
		}
	}
}}
