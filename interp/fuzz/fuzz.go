// Package fuzz plays random games and checks invariants: the ruleset's, and these of the engine.
//
//	one zone        each object is in exactly one zone
//	capacity        no zone holds more than it may
//	reference       the game plays as it does when it is compiled and run with every shortcut off
//	clones          a copy that takes the same option ends up the same
//	no errors       no rule fails, on the way taken or after another option that was offered
//	secrets         a seat cannot tell when two cards that it has not seen are swapped
//	twins           a seat reads the same in a game with other unseen cards, dice and secret choices
//	the game ends   within 200,000 decisions
//
// All are checked at every decision, but four by sampling. The reference, and a twin at one decision, are
// compared in the first 200 games, and then in every tenth; one twin in three is asked why not. Of the options
// not taken, up to four are tried, each with one random way through the questions that follow. One swap is
// tried, for the deciding seat three times in four; the values behind its view and options are
// compared each time, and their words at one decision in 128.
package fuzz

import (
	"context"
	"runtime"
	"slices"
	"sync"
	"sync/atomic"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
)

// formatVersion is the version of a Result's JSON.
const formatVersion = 1

// maxDecisions is the length at which a game is taken to be endless. That ends the batch.
const maxDecisions = 200_000

// maxFailures bounds the time spent on shrinking.
const maxFailures = 5

// Options says what to play.
type Options struct {
	interp.Setup
	Games int
	// Jobs is the number of goroutines; 0 is one for each core. The result does not depend on it.
	Jobs int
}

// Result sums up a batch.
type Result struct {
	Version   int   `json:"version"`
	Games     int   `json:"games"`
	Decisions int64 `json:"decisions"`
	// Compared counts the games that were compared with the reference mode for as long as they lasted.
	Compared int `json:"compared"`
	// Failed counts the games that broke an invariant; each stops there.
	Failed int `json:"failed"`
	// Failures has the first game that failed in each way, for the first five ways.
	Failures []Failure `json:"failures"`
}

// Failure is a broken invariant. Games count from 1.
type Failure struct {
	Game      int    `json:"game"`
	Invariant string `json:"invariant"`
	Message   string `json:"message"`
	// Scenario is the source of a short scenario that fails in the same way, and that Message
	// describes. It is empty for a game that does not end, and for twins.
	Scenario string `json:"scenario"`
}

// Run plays a batch. If ctx ends first, the result covers the games played so far, and the
// error is the context's. Any other error is one of interp.New's.
func Run(ctx context.Context, program *dsl.Program, options Options) (Result, error) {
	start, err := open(program, bytecode.Unwrap(program), options.Setup)
	if err != nil {
		return Result{}, err
	}
	result, findings := playAll(ctx, start, options)
	for _, found := range findings {
		if found.hasScenario() {
			found = shrink(ctx, found)
		}
		result.Failures = append(result.Failures, report(found))
	}
	return result, ctx.Err()
}

// playAll plays in rounds, and adds up each in order, so that the jobs' timing has no say.
func playAll(ctx context.Context, start *opening, options Options) (result Result, findings []*finding) {
	const round = 512
	result = Result{Version: formatVersion, Failures: []Failure{}}
	jobs := options.Jobs
	if jobs <= 0 {
		jobs = runtime.GOMAXPROCS(0)
	}
	for result.Games < options.Games {
		outcomes := make([]*outcome, min(round, options.Games-result.Games))
		var next atomic.Int64
		var running sync.WaitGroup
		for range min(jobs, len(outcomes)) {
			running.Go(func() {
				player := &player{}
				for i := int(next.Add(1)) - 1; i < len(outcomes) && ctx.Err() == nil; i = int(next.Add(1)) - 1 {
					if outcomes[i] = player.play(ctx, start, result.Games+i+1); outcomes[i].endless() {
						next.Store(round)
					}
				}
			})
		}
		running.Wait()
		for _, played := range outcomes {
			if played == nil {
				return result, findings
			}
			result.Games++
			result.Decisions += int64(played.decisions)
			if played.compared {
				result.Compared++
			}
			if played.finding == nil {
				continue
			}
			if result.Failed++; len(findings) < maxFailures && !slices.ContainsFunc(findings, func(f *finding) bool { return f.like(played.finding.err) }) {
				findings = append(findings, played.finding)
			}
			if played.endless() {
				return result, findings
			}
		}
	}
	return result, findings
}
