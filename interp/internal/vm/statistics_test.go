package vm_test

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/internal/seating"
	"github.com/fuda/fuda/interp/internal/state"
	"github.com/fuda/fuda/interp/internal/vm"
)

const counted = `game "Counted"
players 1
use drawing
zone field per player, public, in play
menu main
card "A": card { }
card "B": card { }
card "C": card { }
deck only { deck: "A", "B", "C"; field: "C" }
action play c: "A" in you.hand at main { move c to field }
action touch c: "C" in you.field at main { }
`

func TestWhatCountsAsDrawnPlayedAndTheEnding(t *testing.T) {
	type seen struct {
		Drawn, Played []string
		Rule          string
		Line          int
		Worth         int64
	}
	const opening = "phase game { let you = first(seats); draw 2; ask you for main; ask you for main; "
	for name, c := range map[string]struct {
		rest string
		want seen
	}{
		"by default, on score": {opening + "you.score = 3 }", seen{Drawn: []string{"A", "B"}, Played: []string{"A"}, Worth: 3}},
		"as the ruleset says, at its line": {
			opening + "count_as_drawn each you.deck; count_as_played each you.hand; end_game for [] }\noverride def evaluation(p: player): int = 7",
			seen{Drawn: []string{"A", "B", "C"}, Played: []string{"B"}, Line: 12, Worth: 7},
		},
		"by a state rule": {
			opening + "check_state }\nstate rule full if count(card) == 2 { end_game for [] }",
			seen{Drawn: []string{"A", "B"}, Played: []string{"A"}, Rule: "full"},
		},
	} {
		t.Run(name, func(t *testing.T) {
			program, err := dsl.Parse(dsl.File{Name: "counted.fuda", Text: counted + c.rest}).Compile()
			if err != nil {
				t.Fatal(err)
			}
			m, err := seating.Set(program, 0, nil, nil)
			if err != nil {
				t.Fatal(err)
			}
			for err = m.Start(0); err == nil && m.Status() == vm.Deciding; {
				err = m.Choose(0)
			}
			if err != nil {
				t.Fatal(err)
			}
			names := func(set []int64) (names []string) {
				for slot := range state.Bits(set) {
					names = append(names, m.Program.Definitions[m.At(slot).Original()].Name.Text)
				}
				slices.Sort(names)
				return names
			}
			got := seen{Drawn: names(m.Drawn(1)), Played: names(m.Played(1)), Rule: m.Ending().StateRule, Line: m.Ending().Site.Line}
			if got.Worth, err = m.Evaluate(1); err != nil {
				t.Fatal(err)
			}
			if diff := cmp.Diff(c.want, got); diff != "" {
				t.Error(diff)
			}
		})
	}
}
