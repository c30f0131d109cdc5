package match

import (
	"errors"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// Do runs statements at a menu. Like Add and Fix, it is a move that Undo takes back.
func (m *Match) Do(statements string) error { return m.change(m.game.Do, statements) }

// Add declares cards, or anything else that a file can.
func (m *Match) Add(declarations string) error { return m.change(m.game.Add, declarations) }

// Fix settles the next chance that offers an outcome.
func (m *Match) Fix(outcome string) error { return m.change(m.game.Fix, outcome) }

func (m *Match) change(step func(string) error, text string) error {
	before := m.game.Steps()
	if err := step(text); err != nil {
		return err
	}
	m.moves = append(m.moves, move{Nobody, before})
	m.jumped()
	return nil
}

// Reload replays the game under edited rules. If a step no longer fits, nothing changes and the error is
// an *interp.DivergedError. With anyway, the game goes on from before that step instead, and lost tells of it.
func (m *Match) Reload(program *dsl.Program, anyway bool) (lost *interp.DivergedError, err error) {
	game, err := m.game.Reload(program)
	if diverged, ok := errors.AsType[*interp.DivergedError](err); ok && diverged.Game != nil && anyway {
		game, lost = diverged.Game, diverged
	} else if err != nil {
		return nil, err
	}
	for name := range m.bots { // a strategy may have another bot to fall back on; one that has gone keeps its old one
		if bot, err := interp.NewBotFor(program, name); err == nil && m.config.Named[name] == nil {
			m.bots[name] = bot
		}
	}
	moves := m.moves
	m.Open(game)
	m.moves = moves
	m.dropLaterMoves()
	return lost, nil
}
