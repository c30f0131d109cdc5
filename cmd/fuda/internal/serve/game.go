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

// decision has the open question or, once the game is over, its ending.
func (g *openGame) decision(*params) (json.RawMessage, error) {
	if !g.game().Over() {
		return writeQuestion(match.Question{Decision: g.game().Decision()}), nil
	}
	w, result := &writer{json: []byte(`{"over":true`)}, g.game().Result()
	list(w, "scores", result.Scores, w.number)
	list(w, "winners", result.Winners, w.number)
	w.close()
	return w.json, nil
}

func writeQuestion(q match.Question) json.RawMessage {
	const perOption = 96
	w := &writer{json: append(make([]byte, 0, perOption*(1+len(q.Options))), `{"over":false`...)}
	w.seat("seat", q.Seat)
	w.name("prompt")
	w.quote(q.Prompt)
	list(w, "options", q.Options, w.option)
	w.flag("menu", q.Menu)
	w.count("source", int(q.Source))
	w.count("number", q.Number)
	w.flag("early", q.Early)
	w.flag("can_cancel", q.CanCancel)
	w.close()
	return w.json
}

func (w *writer) option(o interp.Option) {
	w.open()
	w.name("text")
	w.quote(o.Text)
	w.text("card", o.Card)
	w.flag("declines", o.Declines)
	w.flag("duplicate", o.Duplicate)
	w.text("action", o.Action)
	if o.Argument.Name != "" {
		list(w, "args", []interp.Argument{o.Argument}, w.argument)
	}
	w.close()
}

func (w *writer) argument(a interp.Argument) {
	w.open()
	w.text("preposition", a.Preposition)
	w.text("name", a.Name)
	w.count("id", int(a.ID))
	w.close()
}

func (g *openGame) seat(p *params) int { return p.number("seat", 0, g.game().Players()-1) }

const aNumber = "the number that question returned"

type seats struct {
	Seats []int `json:"seats"`
}

func (g *openGame) waiting(*params) (seats, error) {
	return seats{append([]int{}, g.match.Waiting()...)}, nil
}

func (g *openGame) question(p *params) (json.RawMessage, error) {
	seat := g.seat(p)
	if p.err != nil {
		return nil, p.err
	} else if g.game().Over() {
		return g.decision(p)
	}
	asked, err := g.match.Question(seat)
	return writeQuestion(asked), err
}

func (g *openGame) choose(p *params) (json.RawMessage, error) {
	option := int(p.integer("option", "an index into the decision's options"))
	move := func() error { return g.match.Play(func(game *interp.Game) error { return game.Choose(option) }) }
	if p.has("seat") || p.has("number") {
		seat, number := g.seat(p), int(p.integer("number", aNumber))
		move = func() error { return g.match.Answer(seat, number, option) }
	}
	return g.step(p, move)
}

func (g *openGame) concede(p *params) (json.RawMessage, error) {
	seat := g.seat(p)
	return g.step(p, func() error { return g.match.Concede(seat) })
}

// step makes a move, and then those that were given early.
func (g *openGame) step(p *params, move func() error) (json.RawMessage, error) {
	if err := cmp.Or(p.err, g.memory.check()); err != nil {
		return nil, err
	}
	err := move()
	if _, tooLong := errors.AsType[*dsl.LimitError](err); tooLong {
		return nil, refuse(codeNotNow, "%v", err)
	} else if err != nil {
		return nil, err
	}
	_, _ = g.match.Advance(func() bool { return true }) // a seat whose early answer fails is asked again
	return g.decision(p)
}

func (g *openGame) undo(p *params) (json.RawMessage, error) {
	if g.game().Steps() == 0 {
		return nil, interp.ErrNothingToUndo
	}
	return g.goBack(p, func() error { return g.match.GoTo(g.game().Steps() - 1) })
}

func (g *openGame) cancel(p *params) (json.RawMessage, error) {
	seat, number := g.seat(p), int(p.integer("number", aNumber))
	if p.err != nil {
		return nil, p.err
	}
	return g.goBack(p, func() error { return g.match.Cancel(seat, number) })
}

func (g *openGame) goBack(p *params, back func() error) (json.RawMessage, error) {
	program := g.game().Program()
	if err := back(); err != nil {
		return nil, err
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
