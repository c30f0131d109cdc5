package interp_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

const bilingual = `game "G"
use turns, drawing
kind fruit { worth: int }
card "Apple": fruit { worth 1 }
deck basket { hand: 2 "Apple" }
menu market
action sell f: fruit in you.hand at market { move f to graveyard }
override phase turn { ask active for market or pass }
language ja {
  kind fruit = "果物"; stat worth = "値段"; card "Apple" = "りんご"; menu market = "市場"; action sell = "売却"
}`

func TestTwoSeatsReadOneGameInTwoLanguages(t *testing.T) {
	program, err := dsl.Parse(dsl.File{Name: "g.fuda", Text: bilingual}).Compile()
	if err != nil {
		t.Fatal(err)
	}
	game, err := interp.New(program, interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	err = game.SetViewerLanguage(interp.Seat(1), "xx")
	if _, ok := errors.AsType[*dsl.SettingError](err); !ok || !strings.Contains(err.Error(), "en, ja") {
		t.Errorf("an unknown language gives %v", err)
	}
	if err := game.SetViewerLanguage(interp.Seat(1), "ja"); err != nil {
		t.Fatal(err)
	}
	got := []string{game.Decision().Prompt, game.Decision().Options[0].Text}
	if err := errors.Join(game.Choose(0), game.Undo(), game.Choose(0)); err != nil {
		t.Fatal(err)
	}
	option := game.Decision().Options[0]
	got = append(got, game.Decision().Prompt, option.Text, option.Action)
	for _, viewer := range []interp.Viewer{interp.Seat(0), interp.Seat(1), interp.Spectator} {
		got = append(got, game.Log(viewer, 1)[0].Text)
	}
	view, err := game.View(interp.Seat(1))
	if err != nil {
		t.Fatal(err)
	}
	hand := view.Zones[slices.IndexFunc(view.Zones, func(z interp.Zone) bool { return z.Name == "hand" && z.Owner == 1 })]
	card := hand.Cards[0]
	got = append(got, hand.Label, card.Name, card.Kind, card.KindLabel, card.Stats[0].Name, card.Stats[0].Label)
	want := []string{
		"market", "sell Apple", "市場", "売却：りんご", "sell",
		"p1: sell Apple", "p1：売却（りんご）", "p1: sell Apple",
		"手札", "りんご", "fruit", "果物", "worth", "値段",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
