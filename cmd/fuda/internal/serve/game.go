package serve

import (
	"encoding/json"

	"github.com/fuda/fuda/interp"
)

type openGame struct {
	game *interp.Game
	logs map[interp.Viewer]*eventLog // of those who have asked
}

// decision has a question or, once the game is over, an ending.
type decision struct {
	Over bool `json:"over"`
	*question
	*ending
}

type question struct {
	Seat    int      `json:"seat"`
	Prompt  string   `json:"prompt"`
	Options []option `json:"options"`
	Menu    bool     `json:"menu,omitempty"`
}

type option struct {
	Text      string `json:"text"`
	Card      string `json:"card,omitempty"`
	Declines  bool   `json:"declines,omitempty"`
	Duplicate bool   `json:"duplicate,omitempty"`
}

type ending struct {
	Scores  []int `json:"scores"`
	Winners []int `json:"winners"`
}

func (g *openGame) decision(*params) (decision, error) {
	if g.game.Over() {
		result := g.game.Result()
		return decision{Over: true, ending: &ending{result.Scores, append([]int{}, result.Winners...)}}, nil
	}
	open := g.game.Decision()
	options := mapped(open.Options, func(o interp.Option) option { return option{o.Text, o.Card, o.Declines, o.Duplicate} })
	return decision{question: &question{open.Seat, open.Prompt, options, open.Menu}}, nil
}

func (g *openGame) choose(p *params) (decision, error) {
	option := required[int](p, "option", "an index into the decision's options")
	if p.err != nil {
		return decision{}, p.err
	}
	if err := g.game.Choose(option); err != nil {
		refused := asRefusal(err)
		if refused.Code == codeParams && option >= 0 && option < len(g.game.Decision().Options) {
			refused.Code = codeNotNow // the option is sound, but the game is as long as one can be
		}
		return decision{}, refused
	}
	return g.decision(p)
}

func (g *openGame) undo(p *params) (decision, error) {
	program := g.game.Program()
	if err := g.game.Undo(); err != nil {
		return decision{}, err
	}
	if g.game.Program() != program { // a save's added declarations are gone, from the past too
		g.logs = nil
	}
	for _, log := range g.logs {
		log.cutAfter(g.game.Steps())
	}
	return g.decision(p)
}

type advice struct {
	Option int `json:"option"`
}

func (g *openGame) bot(p *params) (advice, error) {
	name, seed := required[string](p, "bot", "a bot's name"), p.seed()
	if p.err != nil {
		return advice{}, p.err
	}
	bot, err := interp.NewBot(name)
	if err != nil {
		return advice{}, err
	}
	if g.game.Over() {
		return advice{}, interp.ErrOver
	}
	return advice{bot.Moves(g.game, seed)[0].Option}, nil
}

type saved struct {
	Save json.RawMessage `json:"save"`
}

func (g *openGame) save(*params) (saved, error) {
	data, err := g.game.Save()
	return saved{data}, err
}

// mapped never returns nil, which JSON would show as null.
func mapped[From, To any](list []From, convert func(From) To) []To {
	result := make([]To, len(list))
	for i, item := range list {
		result[i] = convert(item)
	}
	return result
}
