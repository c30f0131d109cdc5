package command

import (
	"fmt"
	"math/rand/v2"
	"os"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/repl"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// pickedSeeds bounds a seed that fuda picks, so that it is short enough to type again.
const pickedSeeds = 1_000_000_000

// REPL plays one game at the prompt.
func REPL(r *Request) error {
	start := r.newGame
	switch saved := r.Resume || load.IsSave(r.Ruleset); {
	case r.Game == 0 && r.SwapSeats:
		return usage.Errorf("--swap-seats describes a batch, so here it needs --game N")
	case r.Game > 0 && saved:
		return usage.Errorf("--game opens a game of a batch, so it needs a ruleset, not a saved game")
	case r.Game > 0:
		start = r.playedGame
	case saved:
		start = r.savedGame
	}
	game, err := start()
	if game == nil {
		return err
	}
	return repl.Play(game, repl.Config{
		In: r.Stdin, Out: r.Stdout, Err: r.Stderr,
		Players: r.Bots, Seed: r.Setup.Seed, Judge: r.Judge, Failure: err,
		Files: promptFiles{r, r.inputs(game.Program().Ruleset())},
	})
}

// Replay prints the log of a saved game.
func Replay(r *Request) error {
	game, err := load.Game(r.Ruleset)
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
	setup, err := r.seatedSetup(program, repl.Human)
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

func (r *Request) savedGame() (game *interp.Game, err error) {
	if r.GameFlag != "" {
		return nil, usage.Errorf("--%s is for a new game; a saved one has its own", r.GameFlag)
	}
	if err := r.checkBots(repl.Human); err != nil {
		return nil, err
	}
	if r.Resume {
		game, err = r.leftGame()
	} else {
		game, err = load.Game(r.Ruleset)
		r.Ruleset = ""
	}
	if err == nil {
		fmt.Fprintf(r.Stdout, "%s, resumed\n", repl.Title(game.Program()))
	}
	return game, err
}

// leftGame also restores what the command line said, unless this one says otherwise.
func (r *Request) leftGame() (*interp.Game, error) {
	left, err := store.Kept()
	if err != nil {
		return nil, err
	}
	if folder, _ := os.Getwd(); folder == left.Folder { // elsewhere, the paths mean other files
		r.Ruleset, r.With = left.Ruleset, left.With
	}
	if r.Bots == nil {
		r.Bots = left.Bots
	}
	if !r.SeedGiven {
		r.Setup.Seed = left.Seed
	}
	return interp.Load([]byte(left.Save))
}

// promptFiles is the disk as the prompt uses it. Its Ruleset is "" for a game from a save.
type promptFiles struct {
	*Request
	// started lists the files that the run began with, which stay safe after a load.
	started []string
}

func (f promptFiles) Write(path string, data []byte, program *dsl.Program) error {
	if err := store.Check(path, append(f.inputs(program.Ruleset()), f.started...)); err != nil {
		return fmt.Errorf("%s: %w", path, err)
	}
	return store.Replace(path, data)
}

func (f promptFiles) Load(path string) (*interp.Game, error) {
	game, err := load.Game(path)
	if err == nil {
		f.Ruleset, f.With = "", nil
	}
	return game, err
}

func (f promptFiles) Keep(save []byte) error {
	folder, _ := os.Getwd() // without it, the game still resumes
	return store.Keep(store.Left{Folder: folder, Ruleset: f.Ruleset, With: f.With, Bots: f.Bots, Seed: f.Setup.Seed, Save: string(save)})
}

func (f promptFiles) Recompile(program *dsl.Program) (*dsl.Program, error) {
	ruleset, err := f.reread(program.Ruleset())
	if err != nil {
		return nil, err
	}
	return ruleset.Compile(program.Variants()...)
}

// reread falls back on the files' own names, which are all that a save has.
func (f promptFiles) reread(ruleset *dsl.Ruleset) (*dsl.Ruleset, error) {
	if f.Ruleset != "" {
		return f.load()
	}
	return load.Reread(ruleset, f.Encoding)
}
