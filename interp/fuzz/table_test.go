package fuzz

import (
	"flag"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
)

var dropGames = flag.Int("drop", 0, "drop each read and write of the table in turn, and look for it in so many games")

// omission is the table of operations with one aspect left out of one row.
type omission struct {
	name          string
	row           *bytecode.Operation
	reads, writes bytecode.Aspects
}

// omissions leaves out StateMachine, which no rule reads, and the rows that state nothing.
func omissions() (reads, writes []omission) {
	for op := range bytecode.Operations() {
		row := bytecode.Op(op).Row()
		read, written := row.Stated()
		for bit, name := range bytecode.AspectNames {
			aspect := bytecode.Aspects(1) << bit &^ bytecode.StateMachine
			if read&aspect != 0 {
				reads = append(reads, omission{row.Name + " reads " + name, row, aspect, 0})
			}
			if written&aspect != 0 {
				writes = append(writes, omission{row.Name + " writes " + name, row, 0, aspect})
			}
		}
	}
	return reads, writes
}

// caughtIn returns how many games it takes to show an omission, or 0. A game that the checker now
// refuses shows nothing.
func caughtIn(o omission, games []*dsl.Ruleset) int {
	defer o.row.Drop(o.reads, o.writes)()
	var l lockstep
	for seed, game := range games {
		program, err := game.Compile()
		if err == nil && isBreach(l.playBothWays(program, uint64(seed))) {
			return seed + 1
		}
	}
	return 0
}

// The comparison is only worth something if it notices a mistake in the table.
func TestOmissionsFromTheTableAreCaught(t *testing.T) {
	if *dropGames == 0 {
		t.Skip("this takes minutes; run it with -drop 600")
	}
	games := make([]*dsl.Ruleset, *dropGames)
	for seed := range games {
		games[seed] = parseGenerated(uint64(seed))
	}
	if n := caughtIn(omission{row: bytecode.Halt.Row()}, games); n > 0 {
		t.Fatalf("game %d differs with nothing left out", n)
	}
	reads, writes := omissions()
	var survivors []string
	tried := 0
	for _, o := range append(reads, writes...) {
		t.Run(o.name, func(t *testing.T) {
			tried++
			if n := caughtIn(o, games); n > 0 {
				t.Logf("caught by game %d", n)
			} else {
				survivors = append(survivors, o.name)
			}
		})
	}
	t.Logf("%d of %d are caught; the others: %q", tried-len(survivors), tried, survivors)
	if len(survivors)*10 > tried {
		t.Error("fewer than nine in ten are caught")
	}
}
