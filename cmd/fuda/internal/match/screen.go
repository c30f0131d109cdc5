package match

import (
	"slices"

	"github.com/fuda/fuda/interp"
)

// Screen is one display, and the people who share it. It says whose eyes the display is for, when to hand
// it over, and what each person has yet to be told.
type Screen struct {
	// Judge shows everything.
	Judge bool
	// Clears says that the display can be wiped between people. If not, they are told only what all know.
	Clears bool

	match  *Match
	seats  []int // nil for all the people of the match
	seated int
	// marks hold the first step whose log each seat, or Nobody, has yet to be shown.
	marks map[int]int
}

// Screen returns a screen for all the people of the match.
func (m *Match) Screen() *Screen { return &Screen{match: m, seated: Nobody, marks: map[int]int{}} }

// ScreenFor returns a screen for some seats, or with none for a spectator.
func (m *Match) ScreenFor(seats ...int) *Screen {
	s := m.Screen()
	s.seats = append([]int{}, seats...)
	return s
}

// People lists the seats of those at the screen.
func (s *Screen) People() []int {
	if s.seats == nil {
		return s.match.people
	}
	return s.seats
}

// Seated is the person who has the screen, or Nobody.
func (s *Screen) Seated() int {
	if people := s.People(); len(people) == 1 {
		return people[0]
	} else if !slices.Contains(people, s.seated) {
		return Nobody
	}
	return s.seated
}

// Viewer is whose eyes the screen is for.
func (s *Screen) Viewer() interp.Viewer {
	switch {
	case s.Judge:
		return interp.Judge
	case len(s.People()) > 1 && s.match.game.Over():
		return interp.Spectator
	}
	return interp.Seat(s.Seated())
}

// TakesTurns reports whether people have the screen one at a time.
func (s *Screen) TakesTurns() bool { return s.Clears && len(s.People()) > 1 && !s.Judge }

// Deciding reports whether the game's open decision is for the person who has the screen.
func (s *Screen) Deciding() bool {
	asked, _ := s.match.game.Asked()
	return asked != Nobody && asked == s.Seated()
}

// Next is the person at this screen to whom it must be handed, or Nobody. If people take turns, the front
// end first hides what the last one saw, and waits for the next to be there.
func (s *Screen) Next() int {
	if asked, _ := s.match.game.Asked(); asked != s.Seated() && slices.Contains(s.People(), asked) {
		return asked
	}
	return Nobody
}

// HandTo gives the screen to one of its people.
func (s *Screen) HandTo(seat int) { s.seated = seat }

// MaySeeAll reports whether the screen may show what some seat does not know, as the workbench can.
func (s *Screen) MaySeeAll() bool {
	return s.Judge || s.match.game.Players() == 1 && len(s.People()) == 1
}

// News returns the log since the person who has the screen was last told.
func (s *Screen) News() []interp.LogLine {
	game, viewer := s.match.game, s.Viewer()
	if len(s.People()) > 1 && !s.Judge && !s.Clears {
		viewer = interp.Spectator
	}
	lines := game.Log(viewer, s.marks[s.Seated()])
	if s.TakesTurns() {
		s.marks[s.Seated()] = game.Steps() + 1
	} else {
		s.SkipNews()
	}
	return lines
}

// SkipNews counts everyone as told, after a change that the log does not tell, such as an undo.
func (s *Screen) SkipNews() {
	for seat := Nobody; seat < s.match.game.Players(); seat++ {
		s.marks[seat] = s.match.game.Steps() + 1
	}
}
