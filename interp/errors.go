package interp

import (
	"errors"
	"fmt"
)

// The errors for a call that the game cannot take as it stands. Test for them with [errors.Is].
var (
	// ErrOver is for a step in a game that has ended.
	ErrOver = errors.New("the game is over")
	// ErrNoOption is for a number that is not among the open decision's options.
	ErrNoOption = errors.New("there is no option")
	// ErrNothingToUndo is for an undo at the start of a game.
	ErrNothingToUndo = errors.New("there is nothing to undo")
)

var (
	errQuestionOpen = errors.New("the game can be changed only at a menu; answer the open question first")
	errSample       = errors.New("a sample has no past to replay")
)

// DivergedError says where a game's steps stop fitting its rules.
type DivergedError struct {
	// Step counts from 1, as Steps does; 0 is the start of the game.
	Step int
	// What is the step in words, and Err why it fails: a *dsl.Error if a rule did. Both are as
	// the judge sees them.
	What string
	Err  error
	// Game has the steps before that one. It is nil if Step is 0.
	Game *Game
}

func (e *DivergedError) Error() string {
	if e.Step == 0 {
		return "the game diverges at its start: " + e.Err.Error()
	}
	return fmt.Sprintf("the game diverges at step %d (%s): %s", e.Step, e.What, e.Err)
}

// Unwrap returns Err.
func (e *DivergedError) Unwrap() error { return e.Err }
