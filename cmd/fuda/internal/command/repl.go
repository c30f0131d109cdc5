package command

import (
	"errors"
	"fmt"
	"math/rand/v2"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/match"
	"github.com/fuda/fuda/cmd/fuda/internal/repl"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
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
		Players: r.Bots, Named: r.trained, Seed: r.Setup.Seed, Judge: r.Judge, Failure: err, Files: files, Language: r.Language,
	})
}

// Replay prints the log of a saved game.
func Replay(r *Request) error {
	game, err := load.Game(r.Ruleset)
	config := repl.Config{Out: r.Stdout, Err: r.Stderr, Judge: r.Judge}
	if diverged, ok := errors.AsType[*interp.DivergedError](err); ok {
		if diverged.Game != nil {
			if config.Language, err = r.language(diverged.Game.Program().Ruleset()); err != nil {
				return err
			}
		}
		err = repl.RecountDiverged(diverged, config)
		return fmt.Errorf("%s: %w", r.Ruleset, err)
	}
	if err != nil {
		return err
	}
	if config.Language, err = r.language(game.Program().Ruleset()); err != nil {
		return err
	}
	fmt.Fprintln(r.Stdout, repl.Title(game.Program(), config.Language))
	repl.Recount(game, config)
	return nil
}

// announce settles the language of the prompt, and prints the game's title in a message.
func (r *Request) announce(program *dsl.Program, message bytecode.Message, values ...any) (err error) {
	if r.Language, err = r.language(program.Ruleset()); err != nil {
		return err
	}
	values = append([]any{repl.Title(program, r.Language)}, values...)
	fmt.Fprintln(r.Stdout, repl.Words(program, r.Language).Say(message, values...))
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
		err = r.announce(program, bytecode.Message("{game}, seed {seed}"), setup.Seed)
	}
	if err != nil {
		return nil, err
	}
	return game, nil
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
		const message = bytecode.Message("{game}, game {n} of the batch with seed {seed}")
		if err := r.announce(program, message, r.Game, r.Setup.Seed); err != nil {
			return nil, err
		}
		r.Bots, r.Judge = nil, true
	}
	return game, err
}

func (r *Request) savedGame(files *promptFiles) (game *interp.Game, err error) {
	if r.GameFlag != "" {
		return nil, usage.Errorf("--%s is for a new game; a saved one has its own", r.GameFlag)
	}
	if r.Resume {
		game, err = files.resume()
	} else {
		game, err = files.Load(r.Ruleset)
	}
	if game != nil {
		if err := r.checkBots(game.Program(), match.Human); err != nil {
			return nil, err
		}
		if err := r.announce(game.Program(), bytecode.Message("{game}, resumed")); err != nil {
			return nil, err
		}
	}
	return game, err
}
