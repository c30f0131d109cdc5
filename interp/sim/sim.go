// Package sim plays many games between bots, and sums them up.
//
// A batch is a row of deals. Each has a seed of its own, and is one game, or with SwapSeats one
// for each seat. Only integers are added up, so neither goroutines nor shards change a result.
package sim

import (
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"
	"time"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// Options says what to play.
type Options struct {
	interp.Setup
	// Games is the size of the whole batch. SwapSeats rounds it up to a multiple of the seats.
	Games int
	// Jobs is the number of goroutines; 0 is one for each core. The result does not depend on it.
	Jobs int
	// Bots names the seats' bots, as for interp.NewBotFor. The last fills the rest; none is "random".
	Bots []string
	// Named has more bots for Bots to name, such as trained ones.
	Named map[string]*interp.Bot
	// SwapSeats plays each deal once for each seat, and moves the decks and bots round the table.
	SwapSeats bool
	// Shard, if it is set, is the part of the batch to play.
	Shard Shard
	// Compare, if it is set, plays each game a second time with a change.
	Compare *Change
	// MaxDecisions is where a game counts as not ending. If it is 0, that depends on the bots.
	MaxDecisions int
	// Trials is about how many more games are played for each, to try out the cards that players take from a
	// market. If it is 0, that is three; one with a trained bot; and none with a bot that searches.
	Trials int
	// Tried, if it is set, names the only cards to try out.
	Tried []string
	// LeadAt, if it is set, is the decision at which to note who leads, by the ruleset's `evaluation`.
	LeadAt int
	// Release names the program that plays. Merge refuses shards that differ in it.
	Release string
	// Endless, if it is set, is called by any goroutine for the first game that is found not to end.
	Endless func(Failure)
	// Progress, if it is set, is called now and then by the goroutine that called Run.
	Progress func(played, planned int)
}

// NoTrials is for Options.Trials.
const NoTrials = -1

// Change is what takes the place of the program, the decks and the parameters in a comparison.
type Change struct {
	Program *dsl.Program
	Decks   []string
	Params  map[string]string
}

// Shard is one of Count parts of a batch. Index counts from 1.
type Shard struct {
	Index int `json:"index"`
	Count int `json:"count"`
}

func (s Shard) valid() bool { return s == Shard{} || 1 <= s.Index && s.Index <= s.Count }

// of gives the shard's deals, from first up to but not including end. They count from 0.
func (s Shard) of(deals int) (first, end int) {
	if s.Count == 0 {
		return 0, deals
	}
	boundary := func(i int) int { return int(int64(deals) * int64(i) / int64(s.Count)) }
	return boundary(s.Index - 1), boundary(s.Index)
}

func refuse(format string, args ...any) error {
	return &dsl.SettingError{Message: fmt.Sprintf(format, args...)}
}

// Run plays a batch. If ctx ends first, the result is Partial and covers the games played so far,
// and the error is the context's. If no game of its first three seeds ends, it is Partial too, with no
// error. Any other error is one of interp.New's.
func Run(ctx context.Context, program *dsl.Program, options Options) (Result, error) {
	if !options.Shard.valid() {
		return Result{}, refuse("there is no shard %d of %d", options.Shard.Index, options.Shard.Count)
	}
	sides, err := newSides(ctx, program, options)
	if err != nil {
		return Result{}, err
	}
	rotations := sides[0].settings.rotations()
	first, end := options.Shard.of(sides[0].settings.Games / rotations)
	workers, hopeless := playDeals(ctx, sides, first, end, options)

	result := workers[0].result()
	for _, w := range workers[1:] {
		result.add(w.result())
	}
	result.derive()
	result.Shard = options.Shard
	if planned := (end - first) * rotations; result.Games < planned || result.Comparison != nil && result.Comparison.Changed.Games < planned {
		result.Partial, result.Hopeless = true, hopeless
		return result, ctx.Err()
	}
	return result, nil
}

// playDeals shares out the deals, and returns the workers, of which there is at least one.
func playDeals(ctx context.Context, sides []*side, first, end int, options Options) (workers []*worker, hopeless bool) {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	var givenUp []*worker
	jobs := options.Jobs
	if jobs <= 0 {
		jobs = runtime.GOMAXPROCS(0)
	}
	// Quick games are taken many at a time, so that the workers seldom touch the counters.
	portion := 1
	if sides[0].allRandom {
		portion = min(max((end-first)/jobs/200, 1), 256)
	}
	var taken, played atomic.Int64
	var running sync.WaitGroup
	workers = make([]*worker, max(min(jobs, end-first), 1))
	for i := range workers {
		running.Go(func() {
			w := newWorker(ctx, sides) // here, so that its storage comes from this thread's pages
			workers[i] = w
			for ctx.Err() == nil {
				from := int64(first) + taken.Add(int64(portion)) - int64(portion)
				if from >= int64(end) {
					return
				}
				to := min(from+int64(portion), int64(end))
				for deal := from; deal < to && ctx.Err() == nil; deal++ {
					if w.playDeal(int(deal)) && deal == int64(first) {
						if next := endlessAfter(ctx, sides, first, end); next != nil {
							givenUp = []*worker{w, next}
							stop()
						}
					}
				}
				played.Add(to - from)
			}
		})
	}
	if rotations := sides[0].settings.rotations(); options.Progress != nil {
		watch(&running, func() { options.Progress(int(played.Load())*rotations, (end-first)*rotations) })
	}
	running.Wait()
	if givenUp != nil {
		return givenUp, true
	}
	return workers, false
}

// endlessAfter plays the two deals after one, and returns their worker if none of their games ends either.
func endlessAfter(ctx context.Context, sides []*side, deal, end int) *worker {
	if w := newWorker(ctx, sides); deal+3 < end && w.playDeal(deal+1) && w.playDeal(deal+2) {
		return w
	}
	return nil
}

// watch calls report ten times a second until the work is done, and once then.
func watch(running *sync.WaitGroup, report func()) {
	done, ticks := make(chan struct{}), time.Tick(100*time.Millisecond)
	go func() {
		running.Wait()
		close(done)
	}()
	for {
		select {
		case <-ticks:
			report()
		case <-done:
			report()
			return
		}
	}
}
