package match

import (
	"reflect"
	"slices"

	"github.com/fuda/fuda/interp"
)

// The game asks one seat at a time, also for a secret choice that all make at once. So that people need
// not wait for one another, the match looks ahead for each of them, in a sample that holds only what their seat
// knows. If the others' first options and their last ones both lead to the same question, with nothing
// shown to the seat on the way, the seat is asked it early. The answer is kept until the game gets there. It
// is used if the question is the same and the seat has still been shown nothing; if not, the seat is asked again.

// maxAhead bounds the others' choices before an early question.
const maxAhead = 200

// seat is what the match knows of the questions to one seat.
type seat struct {
	// asked counts the questions that are no longer open.
	asked int
	// early holds the answers that the game has yet to ask for. They stand if the seat has had no
	// news after the step `since`.
	early []answered
	since int
	// view is the seat's when it was first asked early, until the game gets there.
	view *interp.View
	// shown is the early question that has the open number, if any has been given out.
	shown *interp.Decision
	// foreseen says that next is the early question for the game as it is, or nil for none.
	foreseen bool
	next     *interp.Decision
}

type answered struct {
	decision interp.Decision
	option   int
}

func same(a, b interp.Decision) bool {
	return a.Seat == b.Seat && a.Prompt == b.Prompt && a.Source == b.Source && slices.Equal(a.Options, b.Options)
}

// forget closes the seat's question, and drops its early answers.
func (s *seat) forget() { *s = seat{asked: s.asked + 1} }

// show notes that a question is given out, early or with nil not. It has a new number unless it is the
// early one that was shown last.
func (s *seat) show(early *interp.Decision, decision interp.Decision) {
	if s.shown != nil && !same(*s.shown, decision) {
		s.asked++
	}
	s.shown = early
}

func (s *seat) answerEarly(decision interp.Decision, option int) {
	s.early = append(s.early, answered{decision, option})
	s.asked, s.shown, s.foreseen = s.asked+1, nil, false
}

// dropOutdated forgets what a seat was asked early, if it has had news since.
func (m *Match) dropOutdated(seat int) {
	s := &m.seats[seat]
	if s.shown == nil && len(s.early) == 0 {
		return
	}
	outdated := len(m.game.Log(interp.Seat(seat), s.since+1)) > 0
	if !outdated && s.view != nil {
		view, err := m.game.View(interp.Seat(seat))
		outdated = err != nil || !reflect.DeepEqual(view, *s.view)
	}
	if outdated {
		s.forget()
	}
}

// earlyAnswer returns the option that a seat has already given to the open decision.
func (m *Match) earlyAnswer(seat int) (option int, found bool) {
	s := &m.seats[seat]
	m.dropOutdated(seat)
	s.view = nil // its own answers may change it
	if len(s.early) == 0 {
		return 0, false
	} else if !same(s.early[0].decision, m.game.Decision()) {
		s.forget()
		return 0, false
	}
	return s.early[0].option, true
}

// foresee returns a seat's early question, or nil.
func (m *Match) foresee(seat int) *interp.Decision {
	s := &m.seats[seat]
	if s.foreseen {
		return s.next
	}
	m.dropOutdated(seat)
	s.foreseen, s.next = true, nil
	if !m.game.Playing(seat) || !maybeSecret(m.game.Decision()) {
		return nil
	}
	sample, err := m.game.Sample(seat, 0)
	if err != nil {
		return nil
	}
	first := lookAhead(sample.Clone(), seat, s.early, func(int) int { return 0 })
	if first == nil {
		return nil
	}
	last := lookAhead(sample, seat, s.early, func(options int) int { return options - 1 })
	view, err := m.game.View(interp.Seat(seat))
	if last == nil || !same(*first, *last) || err != nil {
		return nil
	}
	s.show(first, *first)
	s.next, s.view, s.since = first, &view, m.game.Steps()
	return first
}

// maybeSecret is false of a menu at which a seat can pass, since others wait to see whether it does.
func maybeSecret(d interp.Decision) bool {
	return !d.Menu || !slices.ContainsFunc(d.Options, func(o interp.Option) bool { return o.Declines })
}

// lookAhead plays a sample up to a seat's first question without an early answer. It returns nil if the
// seat is shown anything on the way, or has already chosen and others are asked again.
func lookAhead(game *interp.Game, seat int, early []answered, pick func(options int) int) *interp.Decision {
	viewer := interp.Seat(seat)
	before, _ := game.View(viewer) // a failure here is met again below
	for range maxAhead {
		decision := game.Decision()
		if game.Over() || !maybeSecret(decision) {
			return nil
		} else if decision.Seat == seat {
			break
		}
		if game.Choose(pick(len(decision.Options))) != nil || len(game.Log(viewer, game.Steps())) > 0 {
			return nil
		}
	}
	if view, err := game.View(viewer); err != nil || !reflect.DeepEqual(view, before) {
		return nil
	}
	for _, given := range early {
		if !same(game.Decision(), given.decision) || game.Choose(given.option) != nil {
			return nil
		}
	}
	// With a log, the seat was the last to choose, and this is the next round.
	decision := game.Decision()
	if game.Over() || decision.Seat != seat || len(game.Log(viewer, 1)) > 0 {
		return nil
	}
	return &decision
}
