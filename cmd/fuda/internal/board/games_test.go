package board_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/cmd/fuda/internal/board"
	"github.com/fuda/fuda/cmd/fuda/internal/fit"
	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

var escapes = regexp.MustCompile("\x1b\\[[0-9;]*m")

// columnsOf lists the screen columns at which a line has a mark.
func columnsOf(mark byte, line string) (columns []int) {
	for i := range len(line) {
		if line[i] == mark {
			columns = append(columns, fit.Width(line[:i]))
		}
	}
	return columns
}

// misfit describes the first line that is too wide, or whose walls miss the corners above or below.
func misfit(drawn string) string {
	var corners []int
	walled := false
	for line := range strings.Lines(drawn) {
		line = strings.TrimSuffix(line, "\n")
		walls := columnsOf('|', line)
		switch {
		case fit.Width(line) > 80:
			return "too wide: " + line
		case line != fit.Printable(line) || strings.HasSuffix(line, " "):
			return fmt.Sprintf("stray characters: %q", line)
		case walls != nil && !slices.Equal(walls, corners):
			return "walls miss the corners above: " + line
		case walls == nil && walled && !slices.Equal(columnsOf('+', line), corners):
			return "corners miss the walls above: " + line
		case walls == nil:
			corners = columnsOf('+', line)
		}
		walled = walls != nil
	}
	return ""
}

func checkFit(t *testing.T, view interp.View, viewer interp.Viewer) {
	t.Helper()
	o := board.Options{Viewer: viewer}
	drawn := board.Draw(view, o)
	coloured := board.Draw(view, board.Options{Viewer: viewer, Colour: true})
	if diff := cmp.Diff(drawn, escapes.ReplaceAllString(coloured, "")); diff != "" {
		t.Fatalf("colour changes the text (-plain +coloured):\n%s", diff)
	}
	texts := []string{drawn}
	for _, zone := range view.Zones {
		if zone.InPlay && len(zone.Cards) > 0 {
			texts = append(texts, board.Zone(zone, o), board.Card(zone.Cards[0], o))
		}
	}
	for _, text := range texts {
		if problem := misfit(text); problem != "" {
			t.Fatalf("%s\n%s", problem, text)
		}
	}
}

func TestRandomGamesFit(t *testing.T) {
	for _, name := range slices.Concat(load.BuiltIn(), load.Examples()) {
		ruleset, err := load.Ruleset(name, nil)
		if err != nil {
			t.Fatal(err)
		}
		choices := [][]string{nil}
		for _, variant := range ruleset.Variants() {
			choices = append(choices, append(slices.Clone(variant.Requires), variant.Name))
		}
		for _, variants := range choices {
			t.Run(fmt.Sprint(name, variants), func(t *testing.T) {
				program, err := ruleset.Compile(variants...)
				if err != nil {
					t.Fatal(err)
				}
				for seed, language := range []string{"en", "ja"} {
					playAndLook(t, program, uint64(seed), language)
				}
			})
		}
	}
}

func playAndLook(t *testing.T, program *dsl.Program, seed uint64, language string) {
	const decisions, every = 600, 15
	game, err := interp.New(program, interp.Setup{Seed: seed})
	if err != nil {
		t.Fatal(err)
	}
	game.SetLanguage(language)
	random := rand.New(rand.NewPCG(seed, 0))
	for step := 0; step < decisions && !game.Over(); step++ {
		if err := game.Choose(random.IntN(len(game.Decision().Options))); err != nil {
			t.Fatal(err)
		}
		if step%every != 0 && !game.Over() {
			continue
		}
		viewers := []interp.Viewer{interp.Judge, interp.Spectator, interp.Seat(random.IntN(game.Players()))}
		viewer := viewers[step/every%len(viewers)]
		view, err := game.View(viewer)
		if err != nil {
			t.Fatal(err)
		}
		checkFit(t, view, viewer)
	}
}
