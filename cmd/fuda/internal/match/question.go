package match

import (
	"errors"
	"fmt"

	"github.com/fuda/fuda/interp"
)

// The errors for a move that comes at the wrong time. Such a move changes nothing.
var (
	ErrStale    = errors.New("this answers a question that is no longer open")
	ErrNotAsked = errors.New("this seat is not being asked")
	ErrNoAction = errors.New("there is no half-made action to cancel")
)

// maxSeats keeps the numbers of different seats' questions apart.
const maxSeats = 16

// Question is a decision that a seat can answer now.
type Question struct {
	// Number names it for Answer. No other question of the match has it, even after an undo. It counts
	// only the seat's own questions, so it tells nothing of the others'.
	Number int
	interp.Decision
	// Early says that the game has yet to reach it: others are still making the same secret choice.
	Early bool
	// CanCancel says that it is about an action that Cancel can take back.
	CanCancel bool
}

// Waiting lists the people who have a question. All but the one whom the game asks have an early one.
func (m *Match) Waiting() (seats []int) {
	for _, seat := range m.people {
		if _, err := m.Question(seat); err == nil {
			seats = append(seats, seat)
		}
	}
	return seats
}

// Question returns what a person is asked. The error is interp.ErrOver or ErrNotAsked.
func (m *Match) Question(seat int) (Question, error) {
	if m.game.Over() {
		return Question{}, interp.ErrOver
	} else if !m.IsPerson(seat) {
		return Question{}, ErrNotAsked
	}
	s, q := &m.seats[seat], Question{}
	if asked, _ := m.game.Asked(); asked != seat {
		decision := m.foresee(seat)
		if decision == nil {
			return Question{}, ErrNotAsked
		}
		q.Decision, q.Early = *decision, true
	} else if _, answered := m.earlyAnswer(seat); answered {
		return Question{}, ErrNotAsked // Advance has yet to give it
	} else {
		q.Decision = m.game.Decision()
		_, q.CanCancel = m.game.HalfMade()
		s.show(nil, q.Decision)
	}
	q.Number = s.asked*maxSeats + seat
	return q, nil
}

// open returns a seat's question, if it has this number.
func (m *Match) open(seat, number int) (Question, error) {
	q, err := m.Question(seat)
	if err == nil && q.Number != number || errors.Is(err, ErrNotAsked) && m.wasAsked(seat, number) {
		return q, ErrStale
	}
	return q, err
}

func (m *Match) wasAsked(seat, number int) bool {
	return m.IsPerson(seat) && number%maxSeats == seat && number/maxSeats < m.seats[seat].asked
}

// Answer takes an option of the question with a number. The error is one of Question's, ErrStale, or one
// of interp's Choose.
func (m *Match) Answer(seat, number, option int) error {
	q, err := m.open(seat, number)
	switch {
	case err != nil:
		return err
	case !q.Early:
		return m.Play(func(*interp.Game) error { return m.choose(option) })
	case option < 0 || option >= len(q.Options):
		return fmt.Errorf("%w %d; they run from 0 to %d", interp.ErrNoOption, option, len(q.Options)-1)
	}
	m.seats[seat].answerEarly(q.Decision, option)
	return nil
}

// Play makes one move for the seat that is asked, out of one or more of its choices. If choose fails,
// those that it has made are taken back.
func (m *Match) Play(choose func(*interp.Game) error) error {
	seat, _ := m.game.Asked()
	before := m.game.Steps()
	if err := choose(m.game); err != nil {
		return m.backTo(before, err)
	}
	if m.game.Steps() > before {
		m.moves, m.unattended = append(m.moves, move{seat, before}), 0
		m.seats[seat].forget()
		m.changed()
	}
	return nil
}

// Try returns the error that Play would, and leaves the game as it was.
func (m *Match) Try(choose func(*interp.Game) error) error {
	before := m.game.Steps()
	return m.backTo(before, choose(m.game))
}

func (m *Match) backTo(steps int, cause error) error {
	if err := m.game.Rewind(steps); err != nil {
		m.jumped()
		return err
	}
	return cause
}

// Cancel takes back the half-made action that the question with a number is about.
func (m *Match) Cancel(seat, number int) error {
	q, err := m.open(seat, number)
	if err != nil {
		return err
	} else if !q.CanCancel {
		return ErrNoAction
	}
	menu, _ := m.game.HalfMade()
	return m.GoTo(menu)
}

// Concede has a seat give up, whoever is asked.
func (m *Match) Concede(seat int) error {
	before := m.game.Steps()
	if err := m.game.Concede(seat); err != nil {
		return err
	}
	m.moves = append(m.moves, move{seat, before})
	m.jumped()
	m.held = false
	return nil
}
