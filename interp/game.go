// Package interp plays games that package dsl has compiled.
//
// A Game stops at decisions. Read the Decision, Choose one of its options, and repeat until the
// game is over. Seats count from 0, though people see p1, p2. The same program, Setup and
// choices give the same game on every machine.
package interp

import (
	"errors"
	"fmt"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/internal/table"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// Setup is what a game starts from. The zero value takes the ruleset's defaults.
type Setup struct {
	Players int
	Decks   []string          // by name, for the seats in order
	Params  map[string]string // the ruleset's parameters
	Seed    uint64
}

// SettingError is a number of players, a deck or a parameter that the game does not have.
type SettingError = table.SettingError

// DeckError lists the deck rules that the seats' decks break.
type DeckError = table.DeckError

// ErrOver is the error for a choice in a game that has ended.
var ErrOver = errors.New("the game is over")

// Game is one game in progress. It is not safe for use by several goroutines at once.
type Game struct {
	program *dsl.Program
	machine *vm.Machine
	backup  vm.Machine
	options []wording.Option // of the open decision, once asked for
}

// New starts a game and runs it to its first decision. The error is a *SettingError, a
// *DeckError, or a *dsl.Error for a rule that failed.
func New(program *dsl.Program, setup Setup) (*Game, error) {
	m, err := table.Set(program, setup.Players, setup.Decks, setup.Params)
	if err != nil {
		return nil, err
	}
	m.KeepTrace()
	m.Seed(setup.Seed, 0)
	if err := m.Start(0); err != nil {
		return nil, table.Located(program, err)
	}
	return &Game{program: program, machine: m}, nil
}

// Clone returns a copy that plays on by itself.
func (g *Game) Clone() *Game { return &Game{program: g.program, machine: g.machine.Clone()} }

// Players is the number of seats.
func (g *Game) Players() int { return g.machine.Seats() }

// Decision is a question to one seat.
type Decision struct {
	Seat    int
	Prompt  string
	Options []Option
}

// Option is an answer, in the game's own words.
type Option struct {
	Text string
	// Card is the name of the card that it is about, if the seat knows one.
	Card string
}

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.machine.Status() == vm.Over }

// Decision returns the open decision, as its seat sees it. It has no options once the game is over.
func (g *Game) Decision() Decision {
	if g.Over() {
		return Decision{}
	}
	seat := g.machine.Decision().Player - 1
	decision := Decision{Seat: seat, Prompt: g.reader(Seat(seat)).Prompt(g.machine)}
	for _, option := range g.worded() {
		decision.Options = append(decision.Options, Option{option.Text, option.Card})
	}
	return decision
}

func (g *Game) worded() []wording.Option {
	if g.options == nil {
		g.options = g.reader(Seat(g.machine.Decision().Player - 1)).Options(g.machine)
	}
	return g.options
}

// Choose takes an option of the open decision, from 0, and runs to the next decision. If a
// rule fails on the way, the error is a *dsl.Error and the game stays where it was.
func (g *Game) Choose(option int) error {
	if g.Over() {
		return ErrOver
	}
	options := g.worded()
	if option < 0 || option >= len(options) {
		return fmt.Errorf("there is no option %d; they run from 0 to %d", option, len(options)-1)
	}
	g.machine.Trace.Seal()
	g.backup.CopyFrom(g.machine)
	trace := *g.machine.Trace
	if err := g.machine.Choose(options[option].Number); err != nil {
		g.machine.CopyFrom(&g.backup)
		*g.machine.Trace = trace
		return table.Located(g.program, err)
	}
	g.options = nil
	return nil
}

// Result is how a game ended. With no winners, it was a draw.
type Result struct {
	Scores  []int
	Winners []int
}

// Result returns the scores, and once the game is over, the seats that won.
func (g *Game) Result() (result Result) {
	for seat := range g.Players() {
		result.Scores = append(result.Scores, int(g.machine.Score(seat+1)))
		if g.machine.Winners()>>(seat+1)&1 != 0 {
			result.Winners = append(result.Winners, seat)
		}
	}
	return result
}

// Viewer is whose eyes a view or a log is for.
type Viewer int

// Spectator sees what all the seats know, and Judge sees everything.
const (
	Spectator Viewer = -1
	Judge     Viewer = -2
)

// Seat is the viewer who sits there.
func Seat(seat int) Viewer { return Viewer(seat) }

func (g *Game) reader(viewer Viewer) wording.Reader {
	reader := wording.Reader{Program: g.machine.Program, Seats: 1<<(g.Players()+1) - 2}
	if viewer == Judge {
		reader.Seats = 0
	} else if viewer >= 0 && int(viewer) < g.Players() {
		reader.Seats = 2 << viewer
	}
	return reader
}

// LogLine is something that happened.
type LogLine struct {
	Text string
	// Depth is 0 for a line of its own, and one more than its cause's for any other.
	Depth int
	Rules []string
}

// Log returns what has happened since a mark, and the mark for now. The start of the game is 0.
func (g *Game) Log(viewer Viewer, since int) (lines []LogLine, mark int) {
	entries := g.machine.Trace.Entries
	for _, line := range g.reader(viewer).Log(entries, since) {
		lines = append(lines, LogLine(line))
	}
	return lines, len(entries)
}
