package dsl_test

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/interp/sim"
)

func TestUnusedCardsCostNothingInPlay(t *testing.T) {
	t.Parallel()
	usual, loaded := mustCompile(t, gateRuler(t)), mustCompile(t, gateRuler(t, pool(300)))
	options := sim.Options{Games: 50, Jobs: 1}
	want, got := playOut(t, usual, options), playOut(t, loaded, options)
	got.Settings.Sources = want.Settings.Sources
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("the same seed plays other games:\n%s", diff)
	}
	size := func(program *dsl.Program) map[string]int {
		code := bytecode.Unwrap(program)
		return map[string]int{"instructions": len(code.Plain.Instrs), "memory": len(code.Memory), "row": code.Layout.RowSize}
	}
	if diff := cmp.Diff(size(usual), size(loaded)); diff != "" {
		t.Error(diff)
	}
}

// A card that nothing names gets no code, so each way of naming one must be known to the compiler.
func TestCardWorksHoweverItIsNamed(t *testing.T) {
	const game = `game "G"
players 1
zone field per player, public, in play
kind token { worth: int, kin: definition, brood: list of definition }
kind prize: token
event hatch
event harvest
card "Prize": prize { self gets worth += 7; on harvest once per game at once { you.score = self.worth } }
phase game { for you in players { SETUP }; harvest }
`
	for name, c := range map[string]struct{ declarations, setup string }{
		"in a deck":       {`deck d { field: "Prize" }; decks d`, ``},
		"created":         {``, `create "Prize" into you.field`},
		"by a def":        {`def best = "Prize"`, `create best into you.field`},
		"by a const":      {`const best = ["Prize"]`, `for d in best { create d into you.field }`},
		"by a variable":   {`var best: definition = "Prize"`, `create best into you.field`},
		"among its kind":  {``, `for d in definitions(prize) { create d into you.field }`},
		"by chance":       {`kind egg: token; card "Egg": egg`, `create random(definitions(egg)) into you.field; create random(definitions(prize)) into you.field`},
		"by a stat":       {`card "Egg": token { kin "Prize" }`, `create "Egg" into you.field; create "Egg".kin into you.field`},
		"by a list stat":  {`card "Egg": token { brood ["Egg", "Prize"] }`, `create "Egg" into you.field; for d in "Egg".brood { create d into you.field }`},
		"by a kind":       {`kind egg: token { kin "Prize" }; card "Egg": egg`, `create "Egg" into you.field; create "Egg".kin into you.field`},
		"by another card": {`card "Egg": token { on hatch at once { transform self into "Prize" } }`, `create "Egg" into you.field; hatch`},
		"by an effect that waits": {`card "Egg": token { on hatch at once { on next reveal at once { create "Prize" into you.field } } }`,
			`create "Egg" into you.field; hatch; reveal you.field`},
	} {
		t.Run(name, func(t *testing.T) {
			ruleset := dsl.Parse(dsl.File{Name: "game.fuda", Text: strings.Replace(game, "SETUP", c.setup, 1) + c.declarations})
			if score := playOut(t, mustCompile(t, ruleset), sim.Options{Games: 1}).Seats[0].Score.Mean; score != 7 {
				t.Errorf("the score is %v, want 7", score)
			}
		})
	}
}
