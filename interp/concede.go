package interp

import (
	"fmt"

	"github.com/fuda/fuda/internal/bytecode"

	"github.com/fuda/fuda/dsl"
)

// Concede has a seat give up, whoever is asked and whatever is under way. It is a step. The ruleset's
// event `concede` says what follows: by default the player leaves, and the last player or team wins.
//
// If the game goes on, and a question is open, the seat leaves at the next menu. Until then its own
// questions are declined, or get their first option. The error is [ErrOver], [ErrOut], a
// *dsl.SettingError, or one of Choose's.
func (g *Game) Concede(seat int) error {
	if err := g.checkSeat(seat); err != nil {
		return err
	}
	return g.play(step{Concede: seat + 1})
}

// Playing reports whether a seat is still in the game: it has not conceded, lost or otherwise left.
func (g *Game) Playing(seat int) bool {
	return g.checkSeat(seat) == nil && g.machine.Playing(int64(seat+1)) && !g.machine.Conceded(seat+1)
}

func (g *Game) checkSeat(seat int) error {
	if seat < 0 || seat >= g.Players() {
		return &dsl.SettingError{Message: fmt.Sprintf("there is no seat %d; they run from 0 to %d", seat, g.Players()-1)}
	}
	return nil
}

func (g *Game) concede(player int) error {
	switch {
	case g.Over():
		return ErrOver
	case !g.Playing(player - 1):
		return fmt.Errorf("%s %w", bytecode.PlayerName(int64(player)), ErrOut)
	}
	return g.machine.Concede(player)
}
