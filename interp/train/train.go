// Package train lets a bot learn a game by playing itself.
//
// Games are played in rounds of a few, all by the policy as it stands, and what they teach is added up in their
// order. So the result depends on the seed and the number of games, and not on the goroutines or on stops.
package train

import (
	"cmp"
	"context"
	"fmt"
	"runtime"
	"sync"
	"sync/atomic"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/learn"
	"github.com/fuda/fuda/interp/internal/vm"
)

// FormatVersion is that of a bot's file.
const FormatVersion = learn.FormatVersion

const (
	gamesPerRound = 16
	// firstCuriosity is the reward for keeping options open. It falls to 0 as training goes on.
	firstCuriosity = 0.004
	// rescaling is how fast the features follow the positions that the bot meets. It falls to 0 too.
	rescaling = 0.02
)

// Options says what to learn. The decks move round the table from game to game.
type Options struct {
	interp.Setup
	// Games is the budget. If it is 0, it is what about two and a half minutes of one core play, reckoned from the length
	// of some random games.
	Games int
	// Jobs is the number of goroutines; 0 is one for each core. The result does not depend on it.
	Jobs int
	// Resume is a Result's Bot. If that is unfinished, and has the same rules and options, training goes on from it.
	Resume []byte
	// Progress, if it is set, is called after every few games by the goroutine that called Run.
	Progress func(played, planned int)
}

// Result is a bot, and how far it has got.
type Result struct {
	// Bot is for interp.ReadBot.
	Bot []byte
	// Resumed counts the games that had been played before this run.
	Games, Planned, Resumed int
}

// Run trains a bot. If ctx ends first, the result can be played and resumed, and the error is the context's.
// Any other error is one of interp.New's, or a rule's failure; the result is then as it was before that game.
func Run(ctx context.Context, program *dsl.Program, options Options) (Result, error) {
	t, err := newTable(program, options.Setup)
	if err != nil {
		return Result{}, err
	}
	policy, usual, err := t.survey(ctx)
	if err != nil {
		return Result{}, err
	}
	random := vm.Generator(options.Seed, 0)
	settings := fmt.Sprintf("players %d, decks %v, variants %v, parameters %v, seed %d",
		t.players, t.decks, program.Variants(), options.Params, options.Seed)
	f := &learn.File{Learner: learn.NewLearner(policy, &random), Settings: settings, Planned: cmp.Or(options.Games, usual)}
	old, _ := learn.Decode(options.Resume) // any other file is trained anew
	if old != nil && old.Games < old.Planned && old.Planned == f.Planned && old.Settings == settings && old.Sources == f.Sources {
		f = old
	}
	resumed := f.Games
	failure := t.teach(ctx, f, options)
	data, err := f.Encode()
	return Result{data, f.Games, f.Planned, resumed}, cmp.Or(failure, err)
}

// Budget is the number of games that Run takes by default.
func Budget(ctx context.Context, program *dsl.Program, setup interp.Setup) (games int, err error) {
	t, err := newTable(program, setup)
	if err == nil {
		_, games, err = t.survey(ctx)
	}
	return games, err
}

func (t *table) teach(ctx context.Context, f *learn.File, options Options) error {
	jobs := min(cmp.Or(max(options.Jobs, 0), runtime.GOMAXPROCS(0)), gamesPerRound)
	players := make([]player, jobs)
	var lessons [gamesPerRound]*learn.Lesson
	for i := range lessons {
		lessons[i] = &learn.Lesson{}
	}
	for f.Games < f.Planned {
		if err := ctx.Err(); err != nil {
			return err
		}
		round := lessons[:min(gamesPerRound, f.Planned-f.Games)]
		left := 1 - float32(f.Games)/float32(f.Planned)
		var failures [gamesPerRound]error
		var next atomic.Int64
		var running sync.WaitGroup
		for job := range players {
			running.Go(func() {
				for i := int(next.Add(1)) - 1; i < len(round); i = int(next.Add(1)) - 1 {
					var results [bytecode.MaxPlayers + 1]float32
					results, failures[i] = players[job].learnFrom(t, f.Games+i, f.Policy, round[i])
					round[i].Conclude(f.Learner, results, float32(firstCuriosity*left))
				}
			})
		}
		running.Wait()
		if err := cmp.Or(failures[:]...); err != nil {
			return fmt.Errorf("a game failed while the bot was learning:\n%w", err)
		}
		f.Learn(round, min(float32(4*left), 1))
		f.Rescale(round, float32(rescaling*float32(left*left)))
		f.Games += len(round)
		if options.Progress != nil {
			options.Progress(f.Games, f.Planned)
		}
	}
	return nil
}
