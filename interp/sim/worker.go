package sim

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/fuda/fuda/interp/internal/bot"
	"github.com/fuda/fuda/interp/internal/sample"
	"github.com/fuda/fuda/interp/internal/vm"
)

// maxDecisions ends a game that the bots would never end.
const maxDecisions = 1_000_000

var (
	errEndless = fmt.Errorf("the game has not ended after %d decisions", maxDecisions)
	errStopped = errors.New("stopped")
)

// cacheLine is as much as any common processor fetches at once.
const cacheLine = 128

// padded returns storage that shares no cache line with another worker's. T is at least a word.
func padded[T any](n int) []T {
	const margin = cacheLine / 8
	return make([]T, n+2*margin)[margin : margin+n : margin+n]
}

// worker plays deals one after another, in the same storage.
type worker struct {
	players []*player // one for each side
	pairs   *pairs    // nil without a comparison
}

func newWorker(ctx context.Context, sides []*side) *worker {
	w := &worker{}
	for _, s := range sides {
		w.players = append(w.players, newPlayer(ctx, s))
	}
	if len(sides) == 2 {
		w.pairs = newPairs(sides[0], sides[1])
	}
	return w
}

func (w *worker) playDeal(deal int) {
	for rotation := range w.players[0].settings.rotations() {
		finished := true
		for _, p := range w.players {
			finished = p.play(deal, rotation) && finished
		}
		if finished && w.pairs != nil {
			w.pairs.add(w.players[0].values, w.players[1].values)
		}
	}
	for _, p := range w.players {
		p.sums.closeDeal()
	}
	if w.pairs != nil {
		w.pairs.sums.closeDeal()
	}
}

func (w *worker) result() Result {
	result := w.players[0].result()
	if w.pairs != nil {
		result.Comparison = &Comparison{Changed: w.players[1].result(), Differences: w.pairs.differences()}
	}
	return result
}

// player plays one side's games for one worker.
type player struct {
	_ [cacheLine]byte
	tally
	ctx      context.Context
	game     vm.Machine
	random   rand.PCG
	entrants []*bot.Bot
	history  sample.History
	guesses  int64 // the moves of this game that had no search
	rooms    rooms
	_        [cacheLine]byte
}

func newPlayer(ctx context.Context, s *side) *player {
	p := &player{tally: newTally(s), ctx: ctx, rooms: newRooms(s)}
	for _, spec := range s.specs {
		entrant := bot.New(spec)
		entrant.History, p.entrants = &p.history, append(p.entrants, entrant)
	}
	return p
}

// play plays a game and counts it, unless the run is stopped first.
func (p *player) play(deal, rotation int) (finished bool) {
	var length int
	err := p.rooms.play(rotation, func(start *vm.Machine) (err error) {
		length, err = p.playFrom(start, deal, rotation)
		return err
	})
	if err == errStopped {
		return false
	}
	p.decisions, p.unsearched = p.decisions+int64(length), p.unsearched+p.guesses
	if err != nil {
		p.countFailure(deal*p.settings.rotations()+rotation+1, err)
		return false
	}
	p.countGame(&p.game, rotation, length)
	return true
}

func (p *player) playFrom(start *vm.Machine, deal, rotation int) (length int, err error) {
	err = p.open(start, deal)
	switch {
	case err != nil:
	case p.allRandom:
		length, err = playAtRandom(&p.game, p.random)
	default:
		length, err = p.playWithBots(rotation)
	}
	if err == nil {
		err = p.measure(&p.game)
	}
	return length, err
}

// playAtRandom is playWithBots for random bots, with nothing in the loop that they do not need.
func playAtRandom(m *vm.Machine, random rand.PCG) (length int, err error) {
	if length, err = m.PlayOut(&random, maxDecisions); err == nil && m.Status() == vm.Deciding {
		err = errEndless
	}
	return length, err
}

func (p *player) playWithBots(rotation int) (length int, err error) {
	for ; err == nil && p.game.Status() == vm.Deciding; length++ {
		if length == maxDecisions {
			return length, errEndless
		} else if p.ctx.Err() != nil {
			return length, errStopped
		}
		var option int
		if option, err = p.choose(rotation); err == nil {
			err = p.game.Choose(option)
		}
	}
	return length, err
}

// open runs a game up to the first decision of a seat.
func (p *player) open(start *vm.Machine, deal int) error {
	if !p.allRandom {
		p.game.CopyFrom(start)
		p.game.Seed(p.seedOf(deal), 0)
		p.history.Begin(&p.game)
		p.history.Note(sample.Step{Act: sample.Start})
	}
	p.guesses = 0
	return p.begin(&p.game, &p.random, start, deal)
}

// choose asks the seat's bot, whose option must then be taken.
func (p *player) choose(rotation int) (int, error) {
	seat := p.game.Decision().Player
	entrant := p.entrants[p.entrant(seat-1, rotation)]
	option, err := entrant.Choose(&p.game, &p.random)
	if !p.allRandom {
		p.history.Note(sample.Choice(&p.game, option))
	}
	if entrant.Unsearched {
		p.guesses++
	}
	return option, err
}
