// Package sim plays many games with random bots.
package sim

import (
	"context"
	"math"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/table"
)

// FormatVersion is the version of a Result's JSON.
const FormatVersion = 1

// Options says what to play.
type Options struct {
	interp.Setup
	Games int
	// Jobs is the number of goroutines; 0 is one for each core. The result does not depend on it.
	Jobs int
}

// Result sums up a batch. Means are over the games that finished.
type Result struct {
	Version  int `json:"version"`
	Games    int `json:"games"`
	Finished int `json:"finished"`
	Errors   int `json:"errors"`
	Draws    int `json:"draws"`
	// Decisions counts the seats' decisions, forced ones too, but not chance's.
	Decisions int64              `json:"decisions"`
	Seats     []Seat             `json:"seats"`
	Measures  map[string]Measure `json:"measures"`
	// Failures are the first of the games that ended in an error.
	Failures []Failure `json:"failures,omitempty"`
}

// Seat is how one seat did. Seats that share a win each count it.
type Seat struct {
	Wins      int     `json:"wins"`
	MeanScore float64 `json:"mean_score"`
}

// Measure is the mean of one of the ruleset's measures, and its standard error.
type Measure struct {
	Mean   float64 `json:"mean"`
	Stderr float64 `json:"stderr"`
}

// Failure is a game that ended in an error. Games count from 1.
type Failure struct {
	Game    int    `json:"game"`
	Message string `json:"message"`
}

const maxFailures = 10

// Run plays a batch. If ctx ends first, the result covers the games played so far, and the
// error is the context's. Any other error is one of interp.New's.
func Run(ctx context.Context, program *dsl.Program, options Options) (Result, error) {
	start, err := table.Set(program, options.Players, options.Decks, options.Params)
	if err != nil {
		return Result{}, err
	}
	// Everything before the first chance or choice is the same in every game.
	start.AskChance = true
	if err := start.Start(0); err != nil {
		return Result{}, table.Located(program, err)
	}
	jobs := options.Jobs
	if jobs <= 0 {
		jobs = runtime.GOMAXPROCS(0)
	}
	const batch = 64
	var next atomic.Int64
	var running sync.WaitGroup
	workers := make([]*worker, min(jobs, options.Games/batch+1))
	for i := range workers {
		workers[i] = newWorker(program, start, options.Seed)
		running.Go(func() {
			for ctx.Err() == nil {
				end := int(next.Add(batch))
				for game := end - batch; game < min(end, options.Games) && ctx.Err() == nil; game++ {
					workers[i].play(game + 1)
				}
				if end >= options.Games {
					return
				}
			}
		})
	}
	running.Wait()
	total := workers[0]
	for _, w := range workers[1:] {
		total.add(&w.tally)
	}
	return total.result(), ctx.Err()
}

func (w *worker) result() Result {
	result := Result{
		Version: FormatVersion, Games: w.finished + w.errors, Finished: w.finished, Errors: w.errors, Draws: w.draws,
		Decisions: w.decisions, Measures: map[string]Measure{},
	}
	n := float64(max(w.finished, 1))
	for seat, wins := range w.wins {
		result.Seats = append(result.Seats, Seat{wins, float64(w.scores[seat]) / n})
	}
	for i, measure := range w.start.Program.Measures {
		mean := float64(w.sums[i]) / n
		// The conversions keep a compiler from fusing operations, which would round differently.
		variance := max(float64(w.squares[i].value()/n)-float64(mean*mean), 0)
		result.Measures[measure.Name] = Measure{mean, math.Sqrt(variance / max(n-1, 1))}
	}
	slices.SortFunc(w.failures, func(a, b Failure) int { return a.Game - b.Game })
	result.Failures = w.failures[:min(len(w.failures), maxFailures)]
	return result
}
