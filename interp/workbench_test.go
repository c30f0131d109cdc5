package interp_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

func wantValue(t *testing.T, game *interp.Game, expression, want string) {
	t.Helper()
	if got, err := game.Eval(expression); got != want || err != nil {
		t.Errorf("%s: got %q, %v; want %q", expression, got, err, want)
	}
}

func TestEval(t *testing.T) {
	game := dartsAfter(t, "throw Steel", "ponder")
	before := look(t, game, interp.Judge)
	for expression, want := range map[string]string{
		"1 + 2 // a sum":         "3",
		"p1.points > 4":          "true",
		"players":                "p1, p2",
		"[3, 1]":                 "3, 1",
		"dart":                   "Steel",
		`count(p2.hand) // }`:    "2",
		"p1.board":               "p1's board: Steel",
		"first(p2.board)":        "none",
		"count(top(p1.deck, 4))": "4",
	} {
		wantValue(t, game, expression, want)
	}
	sameGame(t, "after looking", before, game)
}

func TestACardIsAddedPlayedAndUndone(t *testing.T) {
	game := dartsAfter(t, "take", "take")
	before := look(t, game, interp.Judge)
	must(t, game.Add(`card "Lead": dart { worth 50 }`))
	must(t, game.Do(`p1.hand: "Lead" as heavy`))
	choose(t, game, "throw Lead")
	must(t, game.Do("gain heavy.worth for p2"))
	wantValue(t, saveAndLoad(t, game), "[p1.points, p2.points]", "50, 50")
	for range 4 {
		must(t, game.Undo())
	}
	sameGame(t, "after four undos", before, game)
	must(t, game.Add(`card "Lead": dart { worth 40 }`))
	must(t, game.Do(`p1.hand: "Lead"`))
	choose(t, game, "throw Lead")
	wantValue(t, game, "p1.points", "40")
}

func TestFix(t *testing.T) {
	game := dartsAfter(t)
	must(t, errors.Join(game.Fix(`"gold"`), game.Fix("6"), game.Fix("2"), game.Fix("鋼")))
	choose(t, game, "gamble", "gamble", "take", "take")
	wantValue(t, game, "[p1.points, p2.points]", "6, 2")
	wantValue(t, game, `[count("Gold" in p1.hand), count("Steel" in p2.hand)]`, "1, 2")
}

func TestAFailedCommandChangesNothing(t *testing.T) {
	game := dartsAfter(t, "throw Steel")
	must(t, game.Do("p2.points = 1\np2.points += 1"))
	before := look(t, game, interp.Judge)
	eval := func(text string) error { _, err := game.Eval(text); return err }
	for _, c := range []struct {
		command    func(string) error
		text, want string
	}{
		{game.Do, `p1.hand: "Stele"`, "<input>:1:10: error: "},
		{game.Do, "p1.points = 9\np1.points = 1 / handicap", "<input>:2:"},
		{game.Do, "p1.points =", "<input>:1:12: error: "},
		{game.Do, "} expect true; do {", "<input>:1:1: error: this '}' closes nothing"},
		{game.Do, "if true {", "<input>:1:9: error: this '{' is never closed"},
		{game.Do, " ", "needs statements"},
		{game.Do, "while true { p1.points = random(1..2) }", "loop for ever"},
		{game.Add, `card "Lead": dart { wroth 50 }`, "<input>:1:21: error: "},
		{game.Add, `card "Steel": dart {}`, "Steel"},
		{game.Add, "always ban { forbid throw }", "would change what has already happened"},
		{eval, "p1.pionts", "<input>:1:4: error: "},
		{eval, "1 / handicap", "<input>:1:"},
		{eval, "choose 1..3 by p1", "asks for a decision"},
		{game.Fix, "Glod", "did you mean 'Gold'?"},
	} {
		if err := c.command(c.text); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want an error with %q", c.text, err, c.want)
		} else if failed := new(dsl.Error); errors.As(err, &failed) && !strings.Contains(c.text, failed.Diagnostics[0].Source) {
			t.Errorf("%s: the error shows another line: %v", c.text, err)
		}
		sameGame(t, c.text, before, game)
	}
	choose(t, game, "ponder")
	if err := game.Do("p1.points = 1"); err == nil || game.Steps() != 3 {
		t.Errorf("at a question: got %v after %d steps, want an error after 3", err, game.Steps())
	}
}
