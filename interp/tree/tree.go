// Package tree walks the whole tree of a small game.
//
// Between two decisions, chance can act any number of times. The walk plays that stretch again
// for each sequence of outcomes, rather than copy the game at each chance node, so every seat
// reads the very log that it would read in play.
package tree

import (
	"cmp"
	"context"
	"fmt"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/vm"
)

// DefaultLimit is the most decisions and terminals that a walk visits, unless told otherwise.
const DefaultLimit = 100_000

const (
	maxDepth = 1000 // decisions in one line of play
	// maxRolls is the most chance nodes in a row. It is low so that a rule that rolls again by
	// recursion meets it before the limit on calls, which would blame the rule.
	maxRolls = 100
)

// Options says what to walk. The seed plays no part.
type Options struct {
	interp.Setup
	// Limit is the most decisions and terminals to visit; 0 is DefaultLimit.
	Limit int
}

// Result measures a game's tree.
type Result struct {
	// Decisions counts the seats' nodes, forced ones too, but not chance's.
	Decisions int `json:"decisions"`
	Terminals int `json:"terminals"`
	// Infostates counts, over all seats, the decisions that their seat can tell apart.
	Infostates int `json:"infostates"`
	// UniformScores are the seats' expected scores if every option is equally likely.
	UniformScores []float64 `json:"uniform_scores"`
}

// SizeError is a tree with more decisions and terminals than the limit.
type SizeError struct{ Limit int }

func (e *SizeError) Error() string {
	return fmt.Sprintf("this game is too big to walk: it passes the limit of %d decisions and terminals", e.Limit)
}

func tooLong(limit int, what string) error {
	return &dsl.LimitError{Message: fmt.Sprintf("this game is too big to walk: a line of play passes the limit of %d %s", limit, what)}
}

// Walk visits every line of play. The error is a *SizeError, a *dsl.LimitError for a line of play
// that is too long, as in a game that can go on for ever, the context's, or one of [interp.New]'s.
func Walk(ctx context.Context, program *dsl.Program, options Options) (result Result, err error) {
	err = seating.WithRoom(program, bytecode.Unwrap(program), func(code *bytecode.Program) error {
		root, err := seating.SetIn(program, code, options.Players, options.Decks, options.Params)
		if err == nil {
			result, err = walkFrom(ctx, root, cmp.Or(options.Limit, DefaultLimit))
		}
		return err
	})
	return result, err
}

func walkFrom(ctx context.Context, root *vm.Machine, limit int) (Result, error) {
	root.AskChance = true
	// Views and logs cost far more than play, so a walk without them first shows that the game fits.
	if _, err := (&walker{stopped: ctx.Err, limit: limit}).walk(root); err != nil {
		return Result{}, err
	}
	root.KeepTrace()
	return (&walker{stopped: ctx.Err, limit: limit, observer: newObserver(root.Seats())}).walk(root)
}

type walker struct {
	stopped  func() error
	limit    int
	observer *observer // nil if the walk only counts nodes
	result   Result
	spare    []*vm.Machine
}

func (w *walker) walk(root *vm.Machine) (Result, error) {
	scores, err := w.follow(root, 0, func(m *vm.Machine) error { return m.Start(0) })
	if w.result.UniformScores = scores; w.observer != nil {
		w.result.Infostates = len(w.observer.states)
	}
	return w.result, err
}

// follow makes a move under every sequence of chance outcomes, and returns the expected scores.
func (w *walker) follow(from *vm.Machine, depth int, move func(*vm.Machine) error) ([]float64, error) {
	m := w.borrow()
	defer func() { w.spare = append(w.spare, m) }()
	expected := make([]float64, from.Seats())
	var luck chance
	m.Dice = luck.roll // for the order of a whole shuffled zone, where chance does not stop to ask
	for more := true; more; more = luck.advance() {
		restore(m, from)
		err := move(m)
		for err == nil && m.Status() == vm.Deciding && m.Decision().Player == 0 && luck.used <= maxRolls {
			err = m.Choose(luck.roll(m.Decision().Options))
		}
		if err != nil {
			return nil, err
		} else if luck.used > maxRolls {
			return nil, tooLong(maxRolls, "chance nodes in a row")
		}
		scores, err := w.visit(m, depth)
		if err != nil {
			return nil, err
		}
		addShare(expected, scores, luck.odds())
	}
	return expected, nil
}

// visit counts a terminal, or a decision and all below it, and returns the expected scores.
func (w *walker) visit(m *vm.Machine, depth int) ([]float64, error) {
	if err := w.stopped(); err != nil {
		return nil, err
	}
	if depth > maxDepth {
		return nil, tooLong(maxDepth, "decisions")
	}
	if w.result.Decisions+w.result.Terminals >= w.limit {
		return nil, &SizeError{w.limit}
	}
	expected := make([]float64, m.Seats())
	if m.Status() == vm.Over {
		w.result.Terminals++
		for seat := range expected {
			expected[seat] = float64(m.Score(seat + 1))
		}
		return expected, nil
	}
	w.result.Decisions++
	options := m.Decision().Options
	take := func(option int) error {
		scores, err := w.follow(m, depth+1, func(next *vm.Machine) error { return next.Choose(option) })
		addShare(expected, scores, float64(options))
		return err
	}
	if w.observer != nil {
		return expected, w.observer.eachOption(m, take)
	}
	for option := range options {
		if err := take(option); err != nil {
			return nil, err
		}
	}
	return expected, nil
}

// addShare adds the scores of a branch that is taken one time in odds.
func addShare(expected, scores []float64, odds float64) {
	for seat, score := range scores {
		expected[seat] += score / odds
	}
}

func (w *walker) borrow() *vm.Machine {
	last := len(w.spare) - 1
	if last < 0 {
		return &vm.Machine{}
	}
	m := w.spare[last]
	w.spare = w.spare[:last]
	return m
}

// restore makes m the game from. Their traces share storage, which is safe because one branch
// is finished before the next begins.
func restore(m, from *vm.Machine) {
	m.CopyFrom(from)
	if from.Trace != nil {
		trace := *from.Trace
		trace.Seal()
		m.Trace = &trace
	}
}
