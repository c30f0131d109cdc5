// Package match is a game with its people and bots. It has all that the prompt, `serve` and a table
// have in common, and reads and writes nothing.
//
// A front end calls Advance, which plays for the bots and passes forced choices. It then shows each seat
// in Waiting its Question, and hands the answer to Answer. Whatever only reads the game, such as a view,
// the log or a why, it asks of Game. Whatever changes the game goes through the match, which keeps track of
// where undo goes back to and of which questions are still open.
//
// A Match is for one goroutine at a time.
package match

import (
	"fmt"
	"slices"

	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

const (
	// Human stands for a person among the bots' names.
	Human = "human"
	// Nobody is no seat.
	Nobody = -1

	// maxUnattended ends a game that goes on for ever without asking a person.
	maxUnattended = 100_000
)

// Config says who plays.
type Config struct {
	// Players has Human or a bot's name for each seat. The last fills the rest; with none, people play all.
	Players []string
	// Named has more bots for Players to name, such as trained ones.
	Named map[string]*interp.Bot
	// Seed is for the bots.
	Seed uint64
}

// Match is one game at a time, and those who play it.
type Match struct {
	// Stops says where people want to be asked even a forced choice.
	Stops Stops
	// Chose, if it is set, is told of each option that Answer or Advance has taken in the game.
	Chose func(Choice)

	config   Config
	game     *interp.Game
	language string
	// viewers has the language of each viewer who has chosen one, and everyones that of the rest.
	viewers   map[interp.Viewer]string
	everyones string
	people    []int
	bots      map[string]*interp.Bot

	// moves are those of people, for undo.
	moves []move
	// openedAt is how many steps the game came with.
	openedAt int
	// held asks the next decision even if it is forced, since a person has just set it up.
	held bool
	// unattended counts the decisions since a person last moved.
	unattended int
	seats      []seat
}

// Choice is an option that a seat took, out of so many.
type Choice struct {
	Seat   int `json:"seat"`
	Option int `json:"option"`
	Of     int `json:"of"`
}

// move is something that a person did.
type move struct {
	seat   int // Nobody for the workbench
	before int // the game's steps
}

// New starts a match from a game, which is the match's from then on.
func New(game *interp.Game, config Config) *Match {
	m := &Match{config: config, bots: map[string]*interp.Bot{}, viewers: map[interp.Viewer]string{}}
	m.Restart(game)
	return m
}

// Restart changes to a new game. Unlike Open, it passes a forced first choice.
func (m *Match) Restart(game *interp.Game) {
	m.Open(game)
	m.held = false
}

// Open changes to another game, as from a save.
func (m *Match) Open(game *interp.Game) {
	m.game, m.people, m.moves, m.openedAt = game, nil, nil, game.Steps()
	for seat := range game.Players() {
		if m.Player(seat) == Human {
			m.people = append(m.people, seat)
		}
	}
	for len(m.seats) < game.Players() {
		m.seats = append(m.seats, seat{})
	}
	game.SetLanguage(m.language)
	m.restoreLanguages()
	m.jumped()
}

// Game is for reading. It is another after Open or Reload.
func (m *Match) Game() *interp.Game { return m.game }

// Player is Human or the name of the bot that plays a seat.
func (m *Match) Player(seat int) string {
	if len(m.config.Players) == 0 {
		return Human
	}
	return m.config.Players[min(seat, len(m.config.Players)-1)]
}

// People lists the seats that people play.
func (m *Match) People() []int { return m.people }

// IsPerson reports whether a person plays a seat.
func (m *Match) IsPerson(seat int) bool { return slices.Contains(m.people, seat) }

// Advance plays the bots' moves, the forced ones and those that were given early, until a person is
// needed or the game is over. It calls proceed before each, and stops there if that says no: so a front end
// can pause the bots, or show their moves one at a time.
//
// A rule that fails leaves the game at its decision, and is among the failures. A bot then tries its other
// options, for the sake of the people in the game. The error says that the game cannot go on.
func (m *Match) Advance(proceed func() bool) (failures []error, err error) {
	for !m.game.Over() {
		seat, _ := m.game.Asked()
		option, found := m.unasked(seat)
		if m.IsPerson(seat) && !found || !proceed() {
			break
		}
		m.unattended++
		if m.unattended > maxUnattended {
			const message = "the game has not ended or asked anyone after %d decisions; its rules may loop"
			return failures, fmt.Errorf(message, maxUnattended)
		}
		if !found {
			failed, err := m.playBot(seat)
			failures = append(failures, failed...)
			if err != nil {
				return failures, err
			}
		} else if err := m.chooseFor(seat, option); err != nil {
			m.held = true
			return append(failures, err), nil
		}
	}
	return failures, nil
}

// unasked returns the option that a person's open decision gets without them.
func (m *Match) unasked(seat int) (option int, found bool) {
	if !m.IsPerson(seat) {
		return 0, false
	} else if option, found := m.earlyAnswer(seat); found {
		return option, true
	}
	return 0, !m.held && !m.asks(m.game) && !m.Stops.inDoubt(m.game)
}

// asks reports whether a game's open decision is put to a person.
func (m *Match) asks(game *interp.Game) bool {
	seat, options := game.Asked()
	if !m.IsPerson(seat) {
		return false
	}
	// `may always` asks so that the pause tells nothing. Only another person would notice that there was none.
	return m.Stops.at(game) || hasChoice(game) || options == 1 && len(m.people) > 1 && canOnlyDecline(game.Decision())
}

func canOnlyDecline(d interp.Decision) bool { return !d.Menu && d.Options[0].Declines }

// chooseFor takes an option that nobody is asked about now.
func (m *Match) chooseFor(seat, option int) error {
	s := &m.seats[seat]
	if err := m.choose(option); err != nil {
		s.forget()
		return err
	}
	if len(s.early) > 0 {
		s.early, s.since = s.early[1:], m.game.Steps()
	} else if s.shown == nil {
		s.asked++
	}
	m.changed()
	return nil
}

func (m *Match) choose(option int) error {
	seat, options := m.game.Asked()
	err := m.game.Choose(option)
	if err == nil && m.Chose != nil {
		m.Chose(Choice{seat, option, options})
	}
	return err
}

// changed follows each step.
func (m *Match) changed() {
	m.held = false
	for i := range m.seats {
		m.seats[i].foreseen = false
	}
}

// jumped follows a change after which no earlier question is open.
func (m *Match) jumped() {
	m.changed()
	m.held, m.unattended = true, 0
	for i := range m.seats {
		m.seats[i].forget()
	}
}

// SeatName is a seat as people call it.
func SeatName(seat int) string { return bytecode.PlayerName(seat + 1) }
