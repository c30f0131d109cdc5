package match

import (
	"slices"

	"github.com/fuda/fuda/interp"
)

// Undo goes back to before the last move of a person, with all that followed it. With a seat in place of
// Nobody, it is that seat's last move. Before the match began, a move is wherever a person would be asked now.
func (m *Match) Undo(seat int) error {
	steps, err := m.UndoPoint(seat)
	if err != nil {
		return err
	}
	return m.GoTo(steps)
}

// UndoPoint is how many steps Undo would leave.
func (m *Match) UndoPoint(seat int) (steps int, err error) {
	for _, last := range slices.Backward(m.moves) {
		if seat == Nobody || last.seat == seat {
			return last.before, nil
		}
	}
	earlier := m.game.Clone()
	for {
		if err := earlier.Undo(); err != nil {
			return 0, err
		}
		if asked, _ := earlier.Asked(); (seat == Nobody || asked == seat) && m.asks(earlier) {
			return earlier.Steps(), nil
		}
	}
}

// MayUndo is false if a seat surely has no move to take back. It is quick, which UndoPoint may not be.
func (m *Match) MayUndo(seat int) bool {
	isOwn := func(made move) bool { return made.seat == seat }
	return m.openedAt > 0 && m.game.Steps() > 0 || slices.ContainsFunc(m.moves, isOwn)
}

// GoTo goes back to when the game had so many steps. Play branches from there.
func (m *Match) GoTo(steps int) error {
	if err := m.game.Rewind(steps); err != nil {
		return err
	}
	m.dropLaterMoves()
	m.jumped()
	return nil
}

func (m *Match) dropLaterMoves() {
	for len(m.moves) > 0 && m.moves[len(m.moves)-1].before >= m.game.Steps() {
		m.moves = m.moves[:len(m.moves)-1]
	}
}

// At returns the game as it was after so many steps, to look at. The match does not change.
func (m *Match) At(steps int) (*interp.Game, error) {
	past := m.game.Clone()
	if err := past.Rewind(steps); err != nil {
		return nil, err
	}
	return past, nil
}
