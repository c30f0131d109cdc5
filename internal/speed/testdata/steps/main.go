// Steps plays random games through Decision and Choose, and prints the CPU seconds of a step.
//
//	steps FOLDER decision|view|log SECONDS
package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strconv"
	"syscall"
	"time"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

func main() {
	folder, reads, seconds := os.Args[1], os.Args[2], must(strconv.ParseFloat(os.Args[3], 64))
	program := must(dsl.Parse(must(dsl.ReadDir(os.DirFS(filepath.Dir(folder)), filepath.Base(folder)))...).Compile())
	random := rand.New(rand.NewPCG(1, 2))
	play := func(seed uint64) (steps int) {
		game := must(interp.New(program, interp.Setup{Seed: seed}))
		for ; !game.Over(); steps++ {
			decision := game.Decision()
			switch reads {
			case "view":
				must(game.View(interp.Seat(decision.Seat)))
			case "log":
				game.Log(interp.Seat(decision.Seat), game.Steps())
			}
			must(0, game.Choose(random.IntN(len(decision.Options))))
		}
		return steps
	}
	play(0) // it builds what a program builds only once
	start, steps := cpu(), 0
	for seed := uint64(1); cpu()-start < seconds; seed++ {
		steps += play(seed)
	}
	fmt.Println((cpu() - start) / float64(steps))
}

func cpu() float64 {
	var usage syscall.Rusage
	must(0, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano()).Seconds()
}

func must[T any](value T, err error) T {
	if err != nil {
		log.Fatal(err)
	}
	return value
}
