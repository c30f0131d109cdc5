package serve

import (
	"context"
	"encoding/json"
	"errors"
	"maps"
	"math"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

type method struct {
	params []string
	run    func(*server, *params) ([]byte, error)
}

var methods = map[string]method{
	"new":      onServer((*server).newGame, "ruleset", "sources", "seed", "variants", "decks", "players", "set", "language"),
	"load":     onServer((*server).load, "save", "language", "partial"),
	"close":    onServer((*server).close, "game"),
	"decision": onGame((*openGame).decision),
	"choose":   onGame((*openGame).choose, "option", "seat", "number"),
	"concede":  onGame((*openGame).concede, "seat"),
	"waiting":  onGame((*openGame).waiting),
	"question": onGame((*openGame).question, "seat"),
	"cancel":   onGame((*openGame).cancel, "seat", "number"),
	"undo":     onGame((*openGame).undo),
	"save":     onGame((*openGame).save),
	"view":     onGame((*openGame).view, "seat"),
	"events":   onGame((*openGame).events, "seat", "since"),
	"why":      onGame((*openGame).why, "seat", "event", "card", "stat"),
	"language": onGame((*openGame).language, "seat", "language"),
	"bot":      onGame((*openGame).bot, "bot", "seed"),
	"why_not":  onGame((*openGame).whyNot, "seat", "action", "args", "card"),
}

func onServer[R any](run func(*server, *params) (R, error), names ...string) method {
	return method{names, func(s *server, p *params) ([]byte, error) {
		result, err := run(s, p)
		if err != nil {
			return nil, err
		}
		if written, ok := any(result).(json.RawMessage); ok {
			return written, nil
		}
		return encode(result)
	}}
}

func onGame[R any](run func(*openGame, *params) (R, error), names ...string) method {
	return onServer(func(s *server, p *params) (none R, err error) {
		id, err := s.gameID(p)
		if err != nil {
			return none, err
		}
		g := s.games[id]
		g.game().SetContext(p.ctx)
		defer s.memory.note(g)
		return run(g, p)
	}, append([]string{"game"}, names...)...)
}

func (s *server) call(name string, raw json.RawMessage) (result []byte, err error) {
	defer func() { // a fault that one game meets must not end the others
		if fault := recover(); fault != nil {
			err = internalFault(name, fault)
		}
	}()
	m, ok := methods[name]
	if !ok {
		return nil, refuse(codeMethod, "%v", usage.Unknown("method", fit.Short(name), slices.Sorted(maps.Keys(methods))))
	}
	p, err := readParams(name, raw, m.params)
	if err != nil {
		return nil, err
	}
	p.ctx = s.deadline.after(s.timeout)
	result, err = m.run(s, p)
	if errors.Is(err, context.DeadlineExceeded) {
		return nil, refuse(codeLimit, "%s was stopped at the limit of %v for one call; nothing has changed", name, s.timeout)
	}
	return result, err
}

func (s *server) gameID(p *params) (int64, error) {
	id := p.integer("game", "the number that new or load returned")
	if p.err == nil && s.games[id] == nil {
		return 0, refuse(codeNoGame, "there is no open game %d", id)
	}
	return id, p.err
}

type opened struct {
	Game    int64 `json:"game"`
	Players int   `json:"players"`
	// Diverged is for a save that has opened only in part.
	Diverged *divergence `json:"diverged,omitempty"`
}

func (s *server) newGame(p *params) (opened, error) {
	wanted := recipe{
		Ruleset: optional[string](p, "ruleset", "a built-in name or a path"), Sources: p.sources(),
		Variants: optional[[]string](p, "variants", "a list of names"),
	}
	if wanted.Ruleset == "" && wanted.Sources == nil {
		p.reject("ruleset", "a built-in name or a path, unless 'sources' has the game")
	}
	setup := interp.Setup{Seed: p.seed(), Params: p.settings()}
	setup.Decks, wanted.Lists = p.decks()
	if p.has("players") {
		setup.Players = p.number("players", 1, math.MaxInt32)
	}
	return s.open(p, func() (*interp.Game, error) {
		compiled, err := s.programs.fromRecipe(p.ctx, wanted)
		if err != nil {
			return nil, err
		}
		for seat, deck := range compiled.listed {
			setup.Decks[seat] = deck
		}
		return interp.NewContext(p.ctx, compiled.program, setup)
	})
}

func (s *server) load(p *params) (opened, error) {
	if !startsWith(p.values["save"], "{") {
		p.reject("save", "the object that save returned")
	}
	partial := optional[bool](p, "partial", "true or false")
	var rest *divergence
	result, err := s.open(p, func() (*interp.Game, error) {
		game, err := interp.LoadContext(p.ctx, p.values["save"], func(bundle []byte) (*dsl.Program, error) {
			return s.programs.fromBundle(p.ctx, bundle)
		})
		if diverged, ok := errors.AsType[*interp.DivergedError](err); ok && partial && diverged.Game != nil {
			rest = divergenceOf(diverged)
			return diverged.Game, nil
		}
		if err != nil && !errors.Is(err, context.DeadlineExceeded) {
			refused := asRefusal(err)
			refused.Code = codeSave
			return nil, refused
		}
		return game, err
	})
	result.Diverged = rest
	return result, err
}

func (s *server) open(p *params, start func() (*interp.Game, error)) (opened, error) {
	language := optional[string](p, "language", `a language's code, such as "ja"`)
	if p.err != nil {
		return opened{}, p.err
	}
	if len(s.games) >= maxGames {
		return opened{}, refuse(codeLimit, "the limit of %d open games is reached; close one first", maxGames)
	}
	if err := s.memory.check(); err != nil {
		return opened{}, err
	}
	game, err := start()
	if err != nil {
		return opened{}, err
	}
	g := &openGame{match: match.New(game, match.Config{}), memory: &s.memory}
	g.match.Stops.Always = true
	g.match.SetLanguage(language)
	s.memory.note(g)
	if err := s.memory.check(); err != nil {
		s.memory.drop(g)
		return opened{}, err
	}
	s.lastID++
	s.games[s.lastID] = g
	return opened{Game: s.lastID, Players: game.Players()}, nil
}

func (s *server) close(p *params) (struct{}, error) {
	id, err := s.gameID(p)
	if err == nil {
		s.memory.drop(s.games[id])
		delete(s.games, id)
	}
	return struct{}{}, err
}
