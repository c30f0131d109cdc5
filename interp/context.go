package interp

import (
	"context"
	"errors"

	"github.com/fuda/fuda/interp/internal/vm"
)

// SetContext makes the game's calls stop once a context is done, until it is set anew; nil is none. Such a
// call returns the context's error and leaves the game as it was, and a [Bot] returns no moves. Clones
// and samples start with the same context. Compiling, which Do, Add and Eval begin with, is not stopped.
func (g *Game) SetContext(ctx context.Context) { g.machine.SetContext(ctx) }

// interrupted reports whether an error is a context's, and so says nothing about the game.
func interrupted(err error) bool {
	return errors.Is(err, context.Canceled) || errors.Is(err, context.DeadlineExceeded)
}

// interruptible turns the machine's panic at the end of its context into an error.
func interruptible(run func() error) (err error) {
	defer func() {
		switch thrown := recover().(type) {
		case nil:
		case vm.Interrupt:
			err = thrown.Err
		default:
			panic(thrown)
		}
	}()
	return run()
}
