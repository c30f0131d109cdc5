package dsl_test

import (
	"fmt"
	"math/rand/v2"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/interp"
)

// A game that has been given its commands one by one has had most of them appended to its program.
// Reloaded under a new ruleset, it has them all compiled with the rest.
func TestCommandsThatAreAppendedAgreeWithAWholeCompilation(t *testing.T) {
	cards := mustCompile(t, gateRuler(t, pool(10))).Cards()
	statements := []string{
		"draw 1 for p1", "mill 2 for p2", `p1.hand: "Gate Sentry" as sentry`, "discard each p2.hand", "shuffle p1.deck",
		"let you = p1; recover 1", "for c in top(p2.deck, 2) { reveal c }", `says "{count(p1.deck)} are left"`, "no_such_verb",
		"let you = p1; each unit gets atk += 1 this turn", fmt.Sprintf("p2.hand: %q", cards[len(cards)-1].Name),
	}
	expressions := []string{"count(p1.hand)", "p2.graveyard", "count(p1.deck where it.level > 1)", "count(field in p2.deck)"}
	game, err := interp.New(mustCompile(t, gateRuler(t, pool(10))), interp.Setup{Seed: 1})
	if err != nil {
		t.Fatal(err)
	}
	values := func(game *interp.Game) (all []any) {
		for _, expression := range expressions {
			value, err := game.Eval(expression)
			if err != nil {
				t.Fatal(err)
			}
			all = append(all, value)
		}
		view, _ := game.View(interp.Judge)
		return append(all, view, game.Log(interp.Judge, 0))
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 3 {
		for _, i := range random.Perm(len(statements)) {
			if err := game.Do(statements[i]); (err != nil) != (statements[i] == "no_such_verb") {
				t.Fatalf("%s: %v", statements[i], err)
			} else if err == nil && random.IntN(5) == 0 {
				_ = game.Undo()
			}
		}
		whole, err := game.Reload(mustCompile(t, gateRuler(t, pool(10))))
		if err != nil {
			t.Fatal(err)
		}
		if diff := cmp.Diff(values(whole), values(game)); diff != "" {
			t.Fatalf("(-whole +appended):\n%s", diff)
		}
	}
}
