package fuzz

import (
	"errors"
	"flag"
	"fmt"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/audit"
	"github.com/fuda/fuda/interp/internal/gamegen"
	"github.com/fuda/fuda/interp/internal/vm"
)

var (
	generated = flag.Uint64("generated", 300, "how many generated games to compare with the reference")
	firstSeed = flag.Uint64("first", 0, "the seed of the first generated game")
	cutDown   = flag.Bool("reduce", false, "cut each generated game that differs down to a small source")
)

func parseGenerated(seed uint64) *dsl.Ruleset {
	return dsl.Parse(dsl.File{Name: fmt.Sprintf("seed%d.fuda", seed), Text: gamegen.Game(seed)})
}

// playBothWays plays one game at random, and returns a difference or else the game's own error. It leaves
// out the fuzzer's other checks: generated rules give secrets away, and may fail.
func (l *lockstep) playBothWays(program *dsl.Program, seed uint64) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			*l, err = lockstep{}, audit.Disagreement(fmt.Sprint("panic: ", thrown))
		}
	}()
	o, err := open(program, bytecode.Unwrap(program), interp.Setup{})
	for o != nil {
		picks := vm.Generator(seed, 1)
		err = l.begin(o, seed, true)
		for err == nil && l.m.Status() == vm.Deciding {
			if err = l.auditor.Audit(&l.m); err == nil {
				err = l.choose((*vm.Machine).Choose, l.m.Pick(&picks))
			}
		}
		if err == nil {
			err = l.playOut(vm.Generator(seed, 1))
		}
		o, err = o.roomier(err)
	}
	return err
}

func isBreach(err error) bool { return errors.As(err, new(*audit.Breach)) }

func TestGeneratedGamesAgreeWithTheReference(t *testing.T) {
	var l lockstep
	var decisions, failed, inconclusive uint64
	for seed := *firstSeed; seed < *firstSeed+*generated; seed++ {
		program, err := parseGenerated(seed).Compile()
		if err != nil {
			t.Error(err)
			continue
		}
		err = l.playBothWays(program, seed)
		decisions += uint64(l.decisions)
		switch {
		case isBreach(err):
			t.Errorf("seed %d, after %d decisions: %v", seed, l.decisions, err)
			if *cutDown {
				text, err := reduce(gamegen.Game(seed), seed)
				t.Logf("cut down: %v\n%s", err, text)
			}
		case !l.comparing:
			inconclusive++
		case err != nil:
			failed++
		}
	}
	t.Logf("%d games, %d decisions; %d end in the same error both ways, %d are inconclusive",
		*generated, decisions, failed, inconclusive)
	if failed+inconclusive > 1+*generated/10 {
		t.Error("too many games stop early to test much")
	}
}
