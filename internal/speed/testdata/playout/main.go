// Playout plays random games step by step without words, and prints the number of steps.
//
//	playout FOLDER GAMES
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

func main() {
	folder, games := os.Args[1], must(strconv.ParseUint(os.Args[2], 10, 64))
	program := must(dsl.Parse(must(dsl.ReadDir(os.DirFS(filepath.Dir(folder)), filepath.Base(folder)))...).Compile())
	playout, random, steps := must(interp.NewPlayout(program, interp.Setup{})), rand.New(rand.NewPCG(1, 2)), 0
	for seed := range games {
		must(0, playout.Restart(seed))
		for ; !playout.Over(); steps++ {
			_, options := playout.Asked()
			must(0, playout.Choose(random.IntN(options)))
		}
	}
	fmt.Println(steps)
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
