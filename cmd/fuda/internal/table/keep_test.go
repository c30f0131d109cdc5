package table

import (
	"errors"
	"testing"

	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/interp"
)

func onlyLeft(t *testing.T) *Left {
	slots, err := store.Journals()
	if err != nil || len(slots) != 1 {
		t.Fatalf("%d games are kept: %v", len(slots), err)
	}
	left, err := ReadLeft(slots[0])
	if err != nil {
		t.Fatal(err)
	}
	return left
}

func TestAGameIsResumedAtOneTableOnly(t *testing.T) {
	first, stop := served(t, Config{})
	order := Order{Ruleset: "examples/kuhn", Language: "en"}
	if err := first.Start(order, newGame(t, order.Ruleset, interp.Setup{}), false, nil); err != nil {
		t.Fatal(err)
	}
	connect(t, first.Links().Seats[0].URL).do("note", request{Text: "worth keeping"})

	second, _ := served(t, Config{})
	if err := second.Resume(onlyLeft(t)); !errors.Is(err, store.ErrInUse) {
		t.Errorf("a game that is open resumes with %v", err)
	}
	stop()
	left := onlyLeft(t)
	left.Order.Players = []string{"human", "gone.bot"}
	if err := second.Resume(left); err != nil {
		t.Fatalf("a game whose table has closed, and whose bot has gone, resumes with %v", err)
	}
	if player := inspect(second, func(g *game) string { return g.match.Player(1) }); player != "greedy" {
		t.Errorf("%s plays for the bot that has gone", player)
	}
}
