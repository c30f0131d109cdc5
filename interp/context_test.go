package interp_test

import (
	"context"
	"errors"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// fuse is a context that is done once it has been polled so many times.
type fuse struct {
	context.Context
	polls int
}

func (f *fuse) Err() error {
	f.polls--
	if f.polls < 0 {
		return context.Canceled
	}
	return nil
}

func TestACallThatIsStoppedLeavesTheGameAsItWas(t *testing.T) {
	g := gameOf(t, 2, shellGame)
	for range 25 {
		takeLast(t, g, "mix")
	}
	before, err := g.Save()
	succeeds(t, err)
	log, decision := g.Log(interp.Seat(0), 0), g.Decision()
	bot, err := interp.NewBot("mcts:100000")
	succeeds(t, err)
	var ctx *fuse
	calls := map[string]func() error{
		"choose": func() error { return g.Choose(3) },
		"undo":   g.Undo,
		"bot": func() error {
			if bot.Moves(g, 1) == nil {
				return context.Canceled
			}
			return nil
		},
		"load": func() error {
			_, err := interp.LoadContext(ctx, before, func([]byte) (*dsl.Program, error) { return g.Program(), nil })
			return err
		},
	}
	for name, call := range calls {
		for _, polls := range []int{0, 2, 7} {
			ctx = &fuse{t.Context(), polls}
			g.SetContext(ctx)
			if err := call(); !errors.Is(err, context.Canceled) {
				t.Fatalf("%s, stopped after %d polls, gives %v", name, polls, err)
			}
			g.SetContext(context.Background())
			after, err := g.Save()
			succeeds(t, err)
			diff := cmp.Diff(string(before), string(after)) + cmp.Diff(decision, g.Decision())
			if diff += cmp.Diff(log, g.Log(interp.Seat(0), 0)); diff != "" {
				t.Fatalf("%s, stopped after %d polls:\n%s", name, polls, diff)
			}
		}
	}
}
