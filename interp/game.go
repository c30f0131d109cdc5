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
	program  *dsl.Program
	machine  *vm.Machine
	backup   vm.Machine
	language string
	options  []wording.Option // of the open decision, once asked for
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
func (g *Game) Clone() *Game {
	return &Game{program: g.program, machine: g.machine.Clone(), language: g.language}
}

// Players is the number of seats.
func (g *Game) Players() int { return g.machine.Seats() }

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.machine.Status() == vm.Over }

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
