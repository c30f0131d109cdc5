package interp_test

import (
	"bytes"
	"errors"
	"fmt"
	"strings"
	"sync"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

func TestNoSeatSeesAsTheJudge(t *testing.T) {
	game := start(t, compile(t, darts), interp.Setup{Seed: 1})
	choose(t, game, "take")
	spectator := look(t, game, interp.Spectator)
	if cmp.Equal(spectator.View, look(t, game, interp.Judge).View) {
		t.Fatal("this game has no secret")
	}
	for _, seat := range []int{-1, -2, -3, 2, 99} {
		if diff := cmp.Diff(spectator, look(t, game, interp.Seat(seat))); diff != "" {
			t.Errorf("seat %d (-spectator +got):\n%s", seat, diff)
		}
	}
}

func TestErrorsHaveTheirTypes(t *testing.T) {
	load := func(save string) error {
		_, err := interp.Load([]byte(save))
		return err
	}
	save := versionOne(t)
	for data, newer := range map[string]bool{
		"": false, "[1]": false, save[:len(save)/2]: false, strings.Replace(save, "Steel", "Brass", 1): false,
		resigned(t, save, `"sources"`, `"sauces"`):                    false,
		strings.Replace(save, `"version": 1`, `"version": 3`, 1):      true,
		resigned(t, save, "\n  \"version\": 1", "\n  \"version\": 9"): true, // the bundle's
	} {
		if failed, ok := errors.AsType[*dsl.OpenError](load(data)); !ok || failed.Newer != newer {
			t.Errorf("got %#v, want an OpenError with Newer %t", load(data), newer)
		}
	}
	if err := load("[" + strings.Repeat("0,", 2_000_000) + "0]"); !errors.As(err, new(*dsl.LimitError)) {
		t.Errorf("got %v, want a LimitError", err)
	}
	if _, err := interp.NewBot("clever"); !errors.As(err, new(*dsl.SettingError)) {
		t.Errorf("got %v, want a SettingError", err)
	}
}

func TestADivergenceHasItsRulesPlace(t *testing.T) {
	const rules = "game \"Share\"\nphase game { for you in players {\nlet n = choose 1..2\nyou.score = 6 / %s } }"
	game := start(t, compile(t, fmt.Sprintf(rules, "n")), interp.Setup{})
	choose(t, game, "1")
	_, err := game.Reload(compile(t, fmt.Sprintf(rules, "(n - 1)")))
	if failed, ok := errors.AsType[*dsl.Error](err); !ok || failed.Diagnostics[0].Line != 4 || !errors.As(err, new(*interp.DivergedError)) {
		t.Errorf("got %v, want a divergence that wraps an error on line 4", err)
	}
}

// Each goroutine compiles the one ruleset, and undoes into the past that all the clones share.
// This says most under the race detector.
func TestClonesAndRulesetsAreSharedSafely(t *testing.T) {
	program := compile(t, darts)
	game := start(t, program, interp.Setup{Seed: 1})
	choose(t, game, "take", "take", "gamble")
	work := func(game *interp.Game) ([]byte, error) {
		_, lintErr := program.Ruleset().Lint()
		_, compileErr := program.Ruleset().Compile("generous")
		err := errors.Join(lintErr, compileErr, game.Choose(0), game.Undo(), game.Undo(), game.Choose(0), game.Choose(0))
		_, viewErr := game.View(interp.Seat(0))
		save, saveErr := game.Save()
		return fmt.Append(save, game.Log(interp.Seat(1), 0)), errors.Join(err, viewErr, saveErr)
	}
	want, err := work(game.Clone())
	must(t, err)
	var running sync.WaitGroup
	for range 4 {
		clone := game.Clone()
		running.Go(func() {
			if got, err := work(clone); err != nil || !bytes.Equal(got, want) {
				t.Errorf("a clone played otherwise, with error %v", err)
			}
		})
	}
	running.Wait()
}
