package interp

import (
	"errors"
	"fmt"
	"strings"
)

// The errors for a call that the game cannot take as it stands. Test for them with [errors.Is].
var (
	// ErrOver is for a step in a game that has ended.
	ErrOver = errors.New("the game is over")
	// ErrNoOption is for a number that is not among the open decision's options.
	ErrNoOption = errors.New("there is no option")
	// ErrOut is for a concession by a seat that has left the game.
	ErrOut = errors.New("is no longer in the game")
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

	// The rest is for a save alone. Corrections says, a sentence each, which faults of the engine have been
	// corrected since it was played and may be the cause.
	Corrections []string
	// Later lists its steps from that one on, as they were played.
	Later []SavedStep
}

// SavedStep is a step of a save that could not be replayed.
type SavedStep struct {
	Step int
	// Seat made the choice or conceded; it is -1 for any other step.
	Seat int
	// What is the step in words, as the judge sees it.
	What string
	// Log is what the judge read when it was played, and PublicLog what a spectator did. A save of
	// version 1 has neither. The lines have no Cards, as those are not in the game that was opened.
	Log, PublicLog []LogLine
}

func (e *DivergedError) Error() string {
	text := fmt.Sprintf("the game diverges at step %d (%s): %s", e.Step, e.What, e.Err)
	if e.Step == 0 {
		text = "the game diverges at its start: " + e.Err.Error()
	}
	switch len(e.Corrections) {
	case 0:
		return text
	case 1:
		return text + "\nit was played before this correction to fuda: " + e.Corrections[0]
	}
	return text + "\nit was played before these corrections to fuda:\n  " + strings.Join(e.Corrections, "\n  ")
}

// Unwrap returns Err.
func (e *DivergedError) Unwrap() error { return e.Err }
