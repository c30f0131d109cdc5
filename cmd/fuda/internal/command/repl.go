package command

import (
	"fmt"
	"math/rand/v2"
	"strings"

	"github.com/fuda/fuda/cmd/fuda/internal/repl"
	"github.com/fuda/fuda/interp"
)

// pickedSeeds bounds a seed that fuda picks, so that it is short enough to type again.
const pickedSeeds = 1_000_000_000

// REPL plays one game at the prompt.
func REPL(r *Request) error {
	program, err := r.program()
	if err != nil {
		return err
	}
	setup, err := r.seatedSetup(program, human, randomBot)
	if err != nil {
		return err
	}
	if !r.SeedGiven {
		setup.Seed = rand.Uint64N(pickedSeeds)
	}
	game, err := interp.New(program, setup)
	if err != nil {
		return err
	}
	title := program.Title()
	if variants := program.Variants(); len(variants) > 0 {
		title += " (" + strings.Join(variants, ", ") + ")"
	}
	fmt.Fprintf(r.Stdout, "%s, seed %d\n", title, setup.Seed)
	return repl.Play(game, repl.Config{In: r.Stdin, Out: r.Stdout, Err: r.Stderr, Humans: r.humanSeats(game.Players()), Seed: setup.Seed})
}
