package fuzz

import (
	"flag"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/internal/gamegen"
	"github.com/fuda/fuda/interp/internal/vm"
)

var pairs = flag.Int("pairs", 300, "how many pairs of generated games to compare as twins")

func TestGeneratedTwinsReadTheSame(t *testing.T) {
	const gamesEach, maxAnswers = 8, 24
	verdicts := map[verdict]int{}
	for seed := *firstSeed; verdicts[same]+verdicts[sameOdds] < *pairs; seed++ {
		if seed > *firstSeed+uint64(*pairs) {
			t.Fatalf("only %d twins are found", verdicts[same])
		}
		source := gamegen.Hidden(seed)
		program, err := dsl.Parse(dsl.File{Name: "hidden.fuda", Text: source}).Compile()
		if err != nil {
			t.Fatalf("%v\n%s", err, source)
		}
		o, err := open(program, bytecode.Unwrap(program), interp.Setup{})
		if err != nil {
			t.Fatal(err)
		}
		for game := range uint64(gamesEach) {
			m, random := o.usual.Clone(), vm.Generator(seed, game)
			m.Seed(game, 0)
			var answers []int
			err := m.Start(0)
			for left := vm.Below(random.Uint64(), maxAnswers); err == nil && left > 0 && m.Status() == vm.Deciding; left-- {
				answers = append(answers, vm.Below(random.Uint64(), m.Decision().Options))
				err = m.Choose(answers[len(answers)-1])
			}
			if err != nil {
				t.Fatalf("%v\n%s", err, source)
			}
			seat := vm.Below(random.Uint64(), m.Seats())
			if game%2 == 0 && m.Status() == vm.Deciding {
				seat = m.Decision().Player - 1
			}
			found, err := checkTwin(o, game, answers, seat)
			if err != nil {
				t.Fatalf("seed %d, game %d: %v\n%s", seed, game, err, source)
			}
			verdicts[found]++
		}
	}
	t.Logf("%d pairs are the same for one seed, and %d over many", verdicts[same], verdicts[sameOdds])
	if verdicts[sameOdds] > *pairs/20 {
		t.Error("too many draw their samples apart")
	}
}
