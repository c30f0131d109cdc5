package interp

import (
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/view"
	"github.com/fuda/fuda/interp/internal/vm"
	"github.com/fuda/fuda/interp/internal/wording"
)

// Setup is what a game starts from. The zero value takes the ruleset's defaults.
type Setup struct {
	Players int
	Decks   []string          // by name, for the seats in order
	Params  map[string]string // the ruleset's parameters; a list has commas between its values
	Seed    uint64            // decides all chance; whoever knows it can work out the hidden cards
}

// Game is one game, from [New] or [Load]. It is not safe for use by several goroutines at once.
type Game struct {
	program  *dsl.Program // with what the workbench has added
	origin   *origin      // nil for a sample
	deal     *deal        // for a sample alone
	machine  *vm.Machine
	backup   vm.Machine
	language languages
	styles   view.Styles
	options  []wording.Option // of the open decision; empty until they are asked for

	notes []Note // never changed in place, so clones share them

	trackings   *[readers]tracking // of those who have asked
	mentionings *[readers]tracking // the same for the log, whose tables must start from before its steps
	sightlines  *[readers]sightline

	lean   *lean // until the game needs a journal; last is nil meanwhile
	past   past  // for samples, once one is asked for
	last   *moment
	shared int // how many of the trace's entries a clone may be reading
}

// origin is what a journal is replayed from.
type origin struct {
	program *dsl.Program
	setup   Setup
}

// New starts a game and runs it to its first decision. The error is a *dsl.SettingError, a
// *dsl.DeckError, or a *dsl.Error for a rule that failed.
func New(program *dsl.Program, setup Setup) (*Game, error) {
	return NewContext(context.Background(), program, setup)
}

// NewContext is New with a context, which the game keeps: see [Game.SetContext].
func NewContext(ctx context.Context, program *dsl.Program, setup Setup) (*Game, error) {
	setup.Decks, setup.Params = slices.Clone(setup.Decks), maps.Clone(setup.Params)
	g, err := seated(ctx, &origin{program, setup}, program, bytecode.Unwrap(program))
	if err == nil && (g.machine.Program.Reference || !g.startLean()) {
		if g, err = seated(ctx, g.origin, program, g.machine.Program); err == nil {
			err = g.play(step{})
		}
	}
	if err != nil {
		return nil, err
	}
	// A later version of the ruleset may have another default.
	g.origin.setup.Players = g.Players()
	return g, nil
}

// Restart begins a new game with the same program, players, decks and parameters, but without what the workbench
// has added. The error is one of New's.
func (g *Game) Restart(seed uint64) (*Game, error) {
	if g.origin == nil {
		return nil, errSample
	}
	setup := g.origin.setup
	setup.Seed = seed
	return New(g.origin.program, setup)
}

// seated returns a game that has yet to take its first step, in some build of a program.
func seated(ctx context.Context, from *origin, program *dsl.Program, code *bytecode.Program) (*Game, error) {
	var m *vm.Machine
	err := interruptible(func() (err error) {
		m, err = seating.SetWithin(ctx, program, code, from.setup.Players, from.setup.Decks, from.setup.Params)
		return err
	})
	if err != nil {
		return nil, err
	}
	m.KeepTrace()
	m.Seed(from.setup.Seed, 0)
	return &Game{program: program, origin: from, machine: m}, nil
}

// Clone returns a copy that plays on by itself. It has the same hidden cards and meets the same
// chance; a search that must not know them wants [Game.Sample].
func (g *Game) Clone() *Game {
	g.shared = max(g.shared, g.journal().events)
	return &Game{
		program: g.program, origin: g.origin, deal: g.deal, machine: g.machine.Clone(),
		language: g.language, last: g.last, shared: g.shared, notes: g.notes,
	}
}

// Program is what the game runs, with the declarations that Add has given it.
func (g *Game) Program() *dsl.Program { return g.program }

// Players is the number of seats.
func (g *Game) Players() int { return g.machine.Seats() }

// Over reports whether the game has ended.
func (g *Game) Over() bool { return g.machine.Status() == vm.Over }

// Choose takes an option of the open decision, from 0, and runs to the next decision. The error
// is [ErrOver], [ErrNoOption], a *dsl.LimitError, or a *dsl.Error if a rule fails on the way.
func (g *Game) Choose(option int) error {
	if err := checkOption(g.machine, option); err != nil {
		return err
	}
	var number int
	if len(g.options) > 0 {
		number = g.options[option].Number
	} else {
		number = numberOf(g.machine, option)
	}
	if done, err := g.chooseLean(number); done || err != nil {
		return err
	}
	return g.withRoom(func(g *Game) error { return g.choose(number, nil) })
}

func checkOption(m *vm.Machine, option int) error {
	if m.Status() == vm.Over {
		return ErrOver
	} else if options := m.Decision().Options; option < 0 || option >= options {
		return fmt.Errorf("%w %d; they run from 0 to %d", ErrNoOption, option, options-1)
	}
	return nil
}

// numberOf is the machine's number for one of a seat's options.
func numberOf(m *vm.Machine, option int) int {
	reader := askedReader(m)
	return reader.Number(m, option)
}

// askedReader is the seat of the open decision, in English.
func askedReader(m *vm.Machine) wording.Reader {
	return wording.Reader{Program: m.Program, Seats: 1 << m.Decision().Player}
}

// Result is how a game ended. With no winners, it was a draw.
type Result struct {
	Scores  []int // by seat
	Winners []int // seats
}

// Result returns the scores, and once the game is over, the seats that won.
func (g *Game) Result() Result { return resultOf(g.machine) }

func resultOf(m *vm.Machine) Result {
	result := Result{Scores: make([]int, m.Seats())}
	for seat := range result.Scores {
		result.Scores[seat] = int(m.Score(seat + 1))
		if m.Winners()>>(seat+1)&1 != 0 {
			result.Winners = append(result.Winners, seat)
		}
	}
	return result
}
