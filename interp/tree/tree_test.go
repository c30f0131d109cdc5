package tree_test

import (
	"context"
	"errors"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/tree"
)

func example(t *testing.T, name string, more ...dsl.File) *dsl.Program {
	files, err := dsl.ReadDir(examples.Files, name)
	if err != nil {
		t.Fatal(err)
	}
	return compile(t, append(files, more...)...)
}

func compile(t *testing.T, files ...dsl.File) *dsl.Program {
	program, err := dsl.Parse(files...).Compile()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func game(t *testing.T, rules string) *dsl.Program {
	return compile(t, dsl.File{Name: "game.fuda", Text: `game "Test"
kind numbered { n: int }
card "{i}" for i in 1..3: numbered { n i }
zone pack shared, hidden, ordered, of numbered
zone hand per player, private, of numbered
def first_seat = first(seats)
effect open_pack { pack: "1", "2", "3"; shuffle pack }
` + rules})
}

func result(decisions, terminals, infostates int, scores ...float64) tree.Result {
	return tree.Result{Decisions: decisions, Terminals: terminals, Infostates: infostates, UniformScores: scores}
}

func expect(t *testing.T, program *dsl.Program, options tree.Options, want tree.Result, ignore ...cmp.Option) {
	t.Helper()
	got, err := tree.Walk(t.Context(), program, options)
	if err != nil {
		t.Fatal(err)
	}
	if diff := cmp.Diff(want, got, cmpopts.EquateApprox(0, 1e-12), cmp.Options(ignore)); diff != "" {
		t.Errorf("%s:\n%s", program.Title(), diff)
	}
}

// The figures were measured on OpenSpiel 2.0.1.
func TestClassicsMatchOpenSpiel(t *testing.T) {
	expect(t, example(t, "kuhn"), tree.Options{}, result(24, 30, 12, 0.125, -0.125))
	expect(t, example(t, "leduc"), tree.Options{}, result(3780, 5520, 936, -0.078125, 0.078125))
}

// Each of 24 deals has 3 openings and 3 answers to each of 3 bets; it ends when all pass, or in
// one of 4 ways after a bet. The seat to act holds one of 4 cards.
func TestKuhnForThree(t *testing.T) {
	expect(t, example(t, "kuhn"), tree.Options{Setup: interp.Setup{Players: 3}},
		result(24*(3+3*3), 24*(1+3*4), 4*(3+3*3)), cmpopts.IgnoreFields(tree.Result{}, "UniformScores"))
}

func TestALeakAddsInformationStates(t *testing.T) {
	leak := dsl.File{Name: "leak.fuda", Text: "phase peek after dealing { reveal each last(seats).hand to first(seats) }"}
	// The first seat now tells all 12 of its decisions apart; the second still has 6 states.
	expect(t, example(t, "kuhn", leak), tree.Options{}, result(24, 30, 12+6, 0.125, -0.125))
}

func TestSmallTrees(t *testing.T) {
	for _, test := range []struct {
		name, rules string
		want        tree.Result
	}{
		{"no choice", "phase game { first_seat.score = 2 }", result(0, 1, 0, 2, 0)},
		{"undrawn cards add no branches", "phase game { open_pack; first_seat.score = top(pack).n }", result(0, 3, 0, 2, 0)},
		{"the order of a whole pack", "phase game { open_pack; first_seat.score = in_order(pack)[1].n }", result(0, 6, 0, 2, 0)},
		{"a roll that depends on a roll", "phase game { let n = random(1..2); first_seat.score = random(1..n) }", result(0, 3, 0, 1.25, 0)},
		{"a seat recalls its choice", "phase game { repeat 2 { let n = choose 1..2 by first_seat } }", result(3, 4, 3, 0, 0)},
		{"another's secret choice", "phase game { for p in seats { let n = choose 1..2 by p } }", result(3, 4, 2, 0, 0)},
		{"a choice that is in the log", `phase game { for p in seats { let n = choose 1..2 by p; says "{n}" } }`, result(3, 4, 3, 0, 0)},
		{"a choice that is on the board", "phase game { for p in seats { p.score = choose 1..2 by p } }", result(3, 4, 3, 1.5, 1.5)},
		{"options that tell", "phase game { let most = random(1..2); let n = choose 0..most by first_seat }", result(2, 5, 2, 0, 0)},
		{
			"a seat recalls an earlier view",
			"var shown: int\nphase game { shown = random(1..2); repeat 2 { let n = choose 1..2 by first_seat; shown = 0 } }",
			result(6, 8, 6, 0, 0),
		},
	} {
		t.Run(test.name, func(t *testing.T) { expect(t, game(t, test.rules), tree.Options{}, test.want) })
	}
}

func TestLimitCountsDecisionsAndTerminals(t *testing.T) {
	kuhn := example(t, "kuhn")
	expect(t, kuhn, tree.Options{Limit: 54}, result(24, 30, 12, 0.125, -0.125))
	_, err := tree.Walk(t.Context(), kuhn, tree.Options{Limit: 53})
	if size, ok := errors.AsType[*tree.SizeError](err); !ok || size.Limit != 53 {
		t.Errorf("got %v, want the limit of 53", err)
	}
}

func TestEndlessGamesStop(t *testing.T) {
	for rules, want := range map[string]string{
		"phase game { while true { let n = choose 1..2 by first_seat } }":          "1000 decisions",
		"phase game { while random(1..6) != 6 { } }":                               "100 chance nodes",
		"effect reroll { if random(1..6) == 1 { reroll } }\nphase game { reroll }": "100 chance nodes",
	} {
		if _, err := tree.Walk(t.Context(), game(t, rules), tree.Options{}); !errors.As(err, new(*dsl.LimitError)) || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %v", rules, err, want)
		}
	}
}

func TestARuleThatFailsInOneLineIsNamed(t *testing.T) {
	_, err := tree.Walk(t.Context(), game(t, "phase game { first_seat.score = 1 / (3 - random(1..3)) }"), tree.Options{})
	if _, ok := errors.AsType[*dsl.Error](err); !ok || !strings.HasPrefix(err.Error(), "game.fuda:8:") {
		t.Errorf("got %v, want an error on line 8", err)
	}
}

func TestAWalkEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	if _, err := tree.Walk(ctx, example(t, "kuhn"), tree.Options{}); !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, want the context's error", err)
	}
}
