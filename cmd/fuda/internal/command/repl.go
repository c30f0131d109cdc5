package command

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/cmd/fuda/internal/repl"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/interp"
)

// pickedSeeds bounds a seed that fuda picks, so that it is short enough to type again.
const pickedSeeds = 1_000_000_000

// REPL plays one game at the prompt.
func REPL(r *Request) error {
	if r.Resume && r.Ruleset == resumeList {
		return r.listLeftGames()
	}
	start, files := r.newGame, &promptFiles{Request: r}
	switch saved := r.Resume || load.IsSave(r.Ruleset); {
	case r.Game == 0 && r.SwapSeats:
		return usage.Errorf("--swap-seats describes a batch, so here it needs --game N")
	case r.Game > 0 && saved:
		return usage.Errorf("--game opens a game of a batch, so it needs a ruleset, not a saved game")
	case r.Game > 0:
		start = r.playedGame
	case saved:
		start = func() (*interp.Game, error) { return r.savedGame(files) }
	}
	game, err := start()
	if game == nil {
		return err
	}
	files.guard(r.inputs(game.Program().Ruleset())...)
	return repl.Play(game, repl.Config{
		In: r.Stdin, Out: r.Stdout, Err: r.Stderr,
		Players: r.Bots, Seed: r.Setup.Seed, Judge: r.Judge, Failure: err, Files: files,
	})
}

// Replay prints the log of a saved game.
func Replay(r *Request) error {
	game, err := load.Game(r.Ruleset)
	if diverged, ok := errors.AsType[*interp.DivergedError](err); ok {
		err = repl.RecountDiverged(diverged, repl.Config{Out: r.Stdout, Err: r.Stderr, Judge: r.Judge})
		return fmt.Errorf("%s: %w", r.Ruleset, err)
	}
	if err != nil {
		return err
	}
	fmt.Fprintln(r.Stdout, repl.Title(game.Program()))
	repl.Recount(game, repl.Config{Out: r.Stdout, Err: r.Stderr, Judge: r.Judge})
	return nil
}

func (r *Request) newGame() (*interp.Game, error) {
	program, err := r.program()
	if err != nil {
		return nil, err
	}
	if !r.SeedGiven {
		r.Setup.Seed = rand.Uint64N(pickedSeeds)
	}
	setup, err := r.seatedSetup(program, match.Human)
	if err != nil {
		return nil, err
	}
	game, err := interp.New(program, setup)
	if err == nil {
		fmt.Fprintf(r.Stdout, "%s, seed %d\n", repl.Title(program), setup.Seed)
	}
	return game, err
}

// playedGame hands a game of a batch to a person, who takes every seat and sees everything. A game
// that failed comes with its error.
func (r *Request) playedGame() (*interp.Game, error) {
	program, err := r.program()
	if err != nil {
		return nil, err
	}
	game, err := r.batchGame(program)
	if game != nil {
		fmt.Fprintf(r.Stdout, "%s, game %d of the batch with seed %d\n", repl.Title(program), r.Game, r.Setup.Seed)
		r.Bots, r.Judge = nil, true
	}
	return game, err
}

func (r *Request) savedGame(files *promptFiles) (game *interp.Game, err error) {
	if r.GameFlag != "" {
		return nil, usage.Errorf("--%s is for a new game; a saved one has its own", r.GameFlag)
	}
	if err := r.checkBots(match.Human); err != nil {
		return nil, err
	}
	if r.Resume {
		game, err = files.resume()
	} else {
		game, err = files.Load(r.Ruleset)
	}
	if game != nil {
		fmt.Fprintf(r.Stdout, "%s, resumed\n", repl.Title(game.Program()))
	}
	return game, err
}
