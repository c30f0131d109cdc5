package table

import (
	"context"
	"errors"
	"time"

	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/interp"
)

// proceed follows a change: it plays the forced moves, shows the game, and leaves any more to the bots' goroutine.
func (t *Table) proceed() {
	t.advance(false)
	t.publish()
	if t.game.busy {
		select {
		case t.wake <- struct{}{}:
		default:
		}
	}
}

// advance plays on until a person is needed, or there is something to pause for, or a bot must search. With
// search, one may. It leaves the game busy unless a person is needed or it cannot go on.
func (t *Table) advance(search bool) {
	g := t.game
	played, paced := g.played(), t.Pace > 0 && len(g.match.People()) < len(g.Seats)
	g.busy = false
	failures, err := g.match.Advance(func() bool {
		if paced && g.hasUntold() {
			g.busy = true
		} else if seat, options := played.Asked(); !g.match.IsPerson(seat) && options > 1 {
			g.busy, search = !search, false
		}
		return !g.busy
	})
	for _, failure := range append(failures, err) {
		if errors.Is(failure, match.ErrStopped) || errors.Is(failure, context.Canceled) {
			g.busy = true
		} else if failure != nil {
			g.fail(errors.Join(append(failures, err)...))
		}
	}
	if !g.busy {
		g.told = played.Steps()
	}
}

// hasUntold reports whether everyone has been shown something since the last pause.
func (g *game) hasUntold() bool {
	if len(g.played().Log(interp.Spectator, g.told+1)) > 0 {
		return true
	}
	g.told = g.played().Steps()
	return false
}

func (t *Table) runBots(ctx context.Context) {
	context.AfterFunc(ctx, t.interrupt)
	for {
		select {
		case <-ctx.Done():
			return
		case <-t.wake:
		}
		for t.playBots(ctx) {
		}
	}
}

// playBots pauses if there is something to look at, and plays on to the next such thing. It reports whether to go on.
func (t *Table) playBots(ctx context.Context) (busy bool) {
	t.mutex.Lock()
	g, pause := t.game, time.Duration(0)
	if g != nil && g.hasUntold() {
		pause, g.told = t.Pace, g.played().Steps()
	}
	t.mutex.Unlock()
	if t.urgent.Load() > 0 {
		pause += time.Millisecond
	}
	select {
	case <-ctx.Done():
		return false
	case <-time.After(pause):
	}
	t.mutex.Lock()
	defer t.mutex.Unlock()
	if t.game == nil || !t.game.busy {
		return false
	}
	done := t.searching()
	if ctx.Err() == nil && t.urgent.Load() == 0 {
		t.advance(true)
	}
	done()
	if !t.game.busy || t.game.hasUntold() { // a frame for each search would tell where a bot had a choice
		t.publish()
	}
	return t.game.busy
}

// searching lets interrupt stop the game's calls, until done is called.
func (t *Table) searching() (done func()) {
	ctx, cancel := context.WithCancel(context.Background())
	played := t.game.played()
	played.SetContext(ctx)
	t.stopSearch.Store(&cancel)
	return func() {
		cancel()
		//lint:ignore SA1012 nil is none, and spares the machine its polling
		played.SetContext(nil)
	}
}

func (t *Table) interrupt() {
	if stop := t.stopSearch.Load(); stop != nil {
		(*stop)()
	}
}

// lock takes the mutex. For what is urgent, it stops a search that has it, which then starts again.
func (t *Table) lock(urgent bool) {
	if urgent {
		t.urgent.Add(1)
		defer t.urgent.Add(-1)
		t.interrupt()
	}
	t.mutex.Lock()
}
