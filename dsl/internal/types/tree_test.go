package types_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/handover"
	"github.com/fuda/fuda/dsl/internal/typed"
	"github.com/fuda/fuda/dsl/internal/types"
)

const skirmish = `game "G"
phase game { }
ability play
const bonus = 2
kind unit { atk: int }
keyword thorns(n: int) for unit
zone field per player, public, in play
event deal n: int to each c: unit by source: card = self
`

// outline writes down what Inspect finds, without the conversions and the arguments that are left out.
func outline(n typed.Node) string {
	var words []string
	typed.Inspect(n, func(n typed.Node) bool {
		switch n := n.(type) {
		case *typed.Do:
			words = append(words, n.Verb.Name)
			for _, arg := range n.Args {
				if !arg.Default {
					quantifier := map[typed.Quantifier]string{typed.Each: "each", typed.A: "a"}[arg.Quantifier]
					words = append(words, n.Verb.Params[arg.Param].Preposition, quantifier, outline(arg.Written()))
				}
			}
			return false
		case *typed.Target:
			words = append(words, "target", outline(n.Options))
			return false
		case *typed.Gets:
			words = append(words, "gets", n.Changes[0].Field.Name.Text, "this", n.Period.Name.Text, "on")
		case *typed.Const:
			words = append(words, fmt.Sprint(n.Value))
		case *typed.ConstRef:
			words = append(words, "from", n.Constant.Name)
		case *typed.Adjective:
			words = append(words, n.Def.Name)
		case *typed.Noun:
			words = append(words, n.Kind.Name.Text)
		case *typed.Builtin:
			words = append(words, string(n.Name))
		case *typed.Get:
			words = append(words, n.Field.Name.Text, "of")
		case *typed.LocalRef:
			words = append(words, n.Local.Name)
		}
		return true
	})
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ")
}

func TestTheTreeKeepsWhatACardSays(t *testing.T) {
	for written, want := range map[string]string{
		"deal 3 to target enemy unit":                  "deal 3 to target enemy unit",
		"deal bonus to each your other unit":           "deal 2 from bonus to each your other unit",
		"deal sum(unit, it.atk) by self to a unit":     "deal sum unit atk of it by self to a unit",
		"target unit gets thorns(bonus * 3) this game": "gets thorns this game on target unit 6 2 from bonus 3",
	} {
		ruleset := dsl.Parse(dsl.File{Name: "a.fuda", Text: skirmish + `card "C": card { play { ` + written + " } }"})
		var errs diag.List
		tree := types.Check(handover.Inputs(ruleset)[0], &errs, nil)
		if errs.Len() > 0 {
			t.Fatalf("%s: %v", written, errs.Sorted())
		}
		if diff := cmp.Diff(want, outline(tree.Cards[0].Abilities[0])); diff != "" {
			t.Errorf("%s (-want +got):\n%s", written, diff)
		}
	}
}
