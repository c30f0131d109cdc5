// Play lets bots play a game of Gate Ruler, and prints what a spectator sees.
package main

import (
	"flag"
	"fmt"
	"io"
	"log"
	"os"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/rulesets"
)

func main() {
	seed := flag.Uint64("seed", 1, "decides the shuffles and the bots' moves")
	flag.Parse()
	if err := play(os.Stdout, *seed); err != nil {
		log.Fatal(err)
	}
}

func play(out io.Writer, seed uint64) error {
	files, err := dsl.ReadDir(rulesets.Files, "gate-ruler") // or os.DirFS, for a game of your own
	if err != nil {
		return err
	}
	program, err := dsl.Parse(files...).Compile()
	if err != nil {
		return err
	}
	game, err := interp.New(program, interp.Setup{Seed: seed})
	if err != nil {
		return err
	}
	bot, err := interp.NewBot("greedy")
	if err != nil {
		return err
	}
	for !game.Over() {
		// A client would show game.Decision() to its seat here, and ask.
		best := bot.Moves(game, seed+uint64(game.Steps()))[0]
		if err := game.Choose(best.Option); err != nil {
			return err
		}
	}
	for _, line := range game.Log(interp.Spectator, 0) {
		fmt.Fprintf(out, "%*s%s\n", 2*line.Depth, "", line.Text)
	}
	fmt.Fprintln(out, "winning seats:", game.Result().Winners)
	return nil
}
