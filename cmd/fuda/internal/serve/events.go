package serve

import "github.com/fuda/fuda/interp"

// eventLog is what one viewer has seen. An event's number is its place here.
type eventLog struct {
	lines  []interp.LogLine
	starts []int // where each step's lines begin
	size   int   // in bytes, with the lines that have been cut
}

// The bytes of a line besides its text, and of each card in it.
const perLine, perMention = 128, 24

func (g *openGame) log(viewer interp.Viewer) *eventLog {
	if g.logs == nil {
		g.logs = map[interp.Viewer]*eventLog{}
	}
	if g.logs[viewer] == nil {
		g.logs[viewer] = &eventLog{}
	}
	log := g.logs[viewer]
	for _, lines := range g.game().StepLogs(viewer, len(log.starts)) {
		log.starts, log.lines = append(log.starts, len(log.lines)), append(log.lines, lines...)
		for _, line := range lines {
			log.size += perLine + len(line.Text) + perMention*len(line.Cards)
		}
	}
	return log
}

// language has one viewer read everything in a language. Their events are worded anew.
func (g *openGame) language(p *params) (struct{}, error) {
	viewer := p.viewer(g.game().Players())
	code := required[string](p, "language", `a language's code, such as "ja"`)
	if p.err != nil {
		return struct{}{}, p.err
	}
	if err := g.match.SetViewerLanguage(viewer, code); err != nil {
		return struct{}{}, err
	}
	delete(g.logs, viewer)
	return struct{}{}, nil
}

func (l *eventLog) cutAfter(step int) {
	if step+1 < len(l.starts) {
		l.lines, l.starts = l.lines[:l.starts[step+1]], l.starts[:step+1]
	}
}

type line struct {
	ID    int       `json:"id,omitempty"`
	Text  string    `json:"text"`
	Depth int       `json:"depth"`
	Rules []string  `json:"rules,omitempty"`
	Cards []mention `json:"cards,omitempty"`
}

type mention struct {
	ID   interp.CardID `json:"id"`
	Name string        `json:"name"`
}

func lineOf(l interp.LogLine) line {
	cards := mapped(l.Cards, func(m interp.Mention) mention { return mention(m) })
	return line{Text: l.Text, Depth: l.Depth, Rules: l.Rules, Cards: cards}
}

type events struct {
	Events []line `json:"events"`
	Last   int    `json:"last"`
}

func (g *openGame) events(p *params) (events, error) {
	viewer := p.viewer(g.game().Players())
	if p.err != nil {
		return events{}, p.err
	}
	log := g.log(viewer)
	since := log.starts[g.game().LastSeen(viewer)]
	if p.has("since") {
		if since = p.number("since", 0, len(log.lines)); p.err != nil {
			return events{}, p.err
		}
	}
	lines := mapped(log.lines[since:], lineOf)
	for i := range lines {
		lines[i].ID = since + i + 1
	}
	return events{lines, len(log.lines)}, nil
}

type explanation struct {
	Lines []line `json:"lines"`
}

func explained(lines []interp.LogLine, err error) (explanation, error) {
	return explanation{mapped(lines, lineOf)}, err
}

func (g *openGame) why(p *params) (explanation, error) {
	const latest = -1
	viewer := p.viewer(g.game().Players())
	switch {
	case p.err != nil:
		return explanation{}, p.err
	case p.has("card") || p.has("stat"):
		return g.whyStat(viewer, p)
	case !p.has("event"):
		return explained(g.game().Why(viewer, latest), nil)
	}
	lines := g.log(viewer).lines
	if len(lines) == 0 {
		return explanation{}, refuse(codeParams, "this seat has seen no event yet")
	}
	event := p.number("event", 1, len(lines))
	if p.err != nil {
		return explanation{}, p.err
	}
	return explained(g.game().Why(viewer, lines[event-1].ID), nil)
}

func (g *openGame) whyStat(viewer interp.Viewer, p *params) (explanation, error) {
	if p.has("event") {
		return explanation{}, refuse(codeParams, "why takes 'event', or 'card' and 'stat', but not both")
	}
	const what = "a card's name or id"
	stat := required[string](p, "stat", "a stat's name")
	if startsWith(p.values["card"], "0123456789") {
		id := required[interp.CardID](p, "card", what)
		if p.err != nil {
			return explanation{}, p.err
		}
		return explained(g.game().WhyCardStat(viewer, id, stat))
	}
	card := required[string](p, "card", what)
	if p.err != nil {
		return explanation{}, p.err
	}
	return explained(g.game().WhyStat(viewer, card, stat))
}

func (g *openGame) whyNot(p *params) (explanation, error) {
	if p.has("card") {
		return g.whyNotCard(p)
	}
	seat, action := g.seat(p), required[string](p, "action", "an action's name")
	args := optional[[]interp.Argument](p, "args", `a list such as [{"name": "CARD"}, {"preposition": "to", "name": "p2"}]`)
	if p.err != nil {
		return explanation{}, p.err
	}
	return explained(g.game().WhyNot(seat, action, args))
}

func (g *openGame) whyNotCard(p *params) (explanation, error) {
	if p.has("action") || p.has("args") {
		return explanation{}, refuse(codeParams, "why_not takes 'card', or 'action' and 'args', but not both")
	}
	seat, card := g.seat(p), required[interp.CardID](p, "card", "a card's id")
	if p.err != nil {
		return explanation{}, p.err
	}
	return explained(g.game().WhyNotCard(seat, card))
}
