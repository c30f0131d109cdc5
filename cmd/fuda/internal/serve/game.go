package serve

import (
	"cmp"
	"encoding/json"
	"errors"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

type openGame struct {
	match *match.Match
	logs  map[interp.Viewer]*eventLog // of those who have asked

	// memory has it down for size bytes, and as a user of program.
	memory  *ledger
	size    int
	program *dsl.Program
}

func (g *openGame) game() *interp.Game { return g.match.Game() }

// decision has a question or, once the game is over, an ending.
type decision struct {
	Over bool `json:"over"`
	*question
	*ending
}

type question struct {
	Seat    int           `json:"seat"`
	Prompt  string        `json:"prompt"`
	Options []option      `json:"options"`
	Menu    bool          `json:"menu,omitempty"`
	Source  interp.CardID `json:"source,omitempty"`

	// The method `question` adds these.
	Number    int  `json:"number,omitempty"`
	Early     bool `json:"early,omitempty"`
	CanCancel bool `json:"can_cancel,omitempty"`
}

type option struct {
	Text      string     `json:"text"`
	Card      string     `json:"card,omitempty"`
	Declines  bool       `json:"declines,omitempty"`
	Duplicate bool       `json:"duplicate,omitempty"`
	Action    string     `json:"action,omitempty"`
	Args      []argument `json:"args,omitempty"`
}

type argument struct {
	Preposition string        `json:"preposition,omitempty"`
	Name        string        `json:"name"`
	ID          interp.CardID `json:"id,omitempty"`
}

func questionOf(d interp.Decision) *question {
	options := mapped(d.Options, func(o interp.Option) option {
		shown := option{Text: o.Text, Card: o.Card, Declines: o.Declines, Duplicate: o.Duplicate, Action: o.Action}
		if o.Argument.Name != "" {
			shown.Args = []argument{argument(o.Argument)}
		}
		return shown
	})
	return &question{Seat: d.Seat, Prompt: d.Prompt, Options: options, Menu: d.Menu, Source: d.Source}
}

type ending struct {
	Scores  []int `json:"scores"`
	Winners []int `json:"winners"`
}

func (g *openGame) decision(*params) (decision, error) {
	if g.game().Over() {
		result := g.game().Result()
		return decision{Over: true, ending: &ending{result.Scores, append([]int{}, result.Winners...)}}, nil
	}
	return decision{question: questionOf(g.game().Decision())}, nil
}

func (g *openGame) seat(p *params) int { return p.number("seat", 0, g.game().Players()-1) }

const aNumber = "the number that question returned"

type seats struct {
	Seats []int `json:"seats"`
}

func (g *openGame) waiting(*params) (seats, error) {
	return seats{append([]int{}, g.match.Waiting()...)}, nil
}

func (g *openGame) question(p *params) (decision, error) {
	seat := g.seat(p)
	if p.err != nil {
		return decision{}, p.err
	} else if g.game().Over() {
		return g.decision(p)
	}
	asked, err := g.match.Question(seat)
	q := questionOf(asked.Decision)
	q.Number, q.Early, q.CanCancel = asked.Number, asked.Early, asked.CanCancel
	return decision{question: q}, err
}

func (g *openGame) choose(p *params) (decision, error) {
	option := required[int](p, "option", "an index into the decision's options")
	move := func() error { return g.match.Play(func(game *interp.Game) error { return game.Choose(option) }) }
	if p.has("seat") || p.has("number") {
		seat, number := g.seat(p), required[int](p, "number", aNumber)
		move = func() error { return g.match.Answer(seat, number, option) }
	}
	return g.step(p, move)
}

func (g *openGame) concede(p *params) (decision, error) {
	seat := g.seat(p)
	return g.step(p, func() error { return g.match.Concede(seat) })
}

// step makes a move, and then those that were given early.
func (g *openGame) step(p *params, move func() error) (decision, error) {
	if err := cmp.Or(p.err, g.memory.check()); err != nil {
		return decision{}, err
	}
	err := move()
	if _, tooLong := errors.AsType[*dsl.LimitError](err); tooLong {
		return decision{}, refuse(codeNotNow, "%v", err)
	} else if err != nil {
		return decision{}, err
	}
	_, _ = g.match.Advance(func() bool { return true }) // a seat whose early answer fails is asked again
	return g.decision(p)
}

func (g *openGame) undo(p *params) (decision, error) {
	if g.game().Steps() == 0 {
		return decision{}, interp.ErrNothingToUndo
	}
	return g.goBack(p, func() error { return g.match.GoTo(g.game().Steps() - 1) })
}

func (g *openGame) cancel(p *params) (decision, error) {
	seat, number := g.seat(p), required[int](p, "number", aNumber)
	if p.err != nil {
		return decision{}, p.err
	}
	return g.goBack(p, func() error { return g.match.Cancel(seat, number) })
}

func (g *openGame) goBack(p *params, back func() error) (decision, error) {
	program := g.game().Program()
	if err := back(); err != nil {
		return decision{}, err
	}
	if g.game().Program() != program { // a save's added declarations are gone, from the past too
		g.logs = nil
	}
	for _, log := range g.logs {
		log.cutAfter(g.game().Steps())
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
	bot, err := interp.NewBotFor(g.game().Program(), name)
	if err != nil {
		return advice{}, err
	}
	if g.game().Over() {
		return advice{}, interp.ErrOver
	}
	moves := bot.Moves(g.game(), seed)
	if len(moves) == 0 {
		return advice{}, cmp.Or(p.ctx.Err(), match.ErrStopped)
	}
	return advice{moves[0].Option}, nil
}

type saved struct {
	Save json.RawMessage `json:"save"`
}

func (g *openGame) save(*params) (saved, error) {
	data, err := g.game().Save()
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
