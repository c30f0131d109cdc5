package interp_test

import (
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/scenario"
)

const recorded = `a "recorded" game`

func record(t *testing.T, game *interp.Game) string {
	t.Helper()
	text, err := game.Record(recorded)
	must(t, err)
	return text
}

// passes runs a recording as `fuda test --with` does.
func passes(t *testing.T, source, recording string) bool {
	t.Helper()
	results, err := scenario.Run(dsl.Parse(dsl.File{Name: "game.fuda", Text: source}, dsl.File{Name: "recording.fuda", Text: recording}), nil, nil)
	if err != nil || len(results) != 1 {
		t.Fatalf("got %d results and %v from:\n%s", len(results), err, recording)
	}
	return results[0].Failure == nil
}

func TestARecordingFailsOnceANumberChanges(t *testing.T) {
	for name, c := range map[string]struct{ variants, moves []string }{
		"at a menu":            {nil, []string{"take"}},
		"at a question":        {nil, []string{"ponder"}},
		"with a deck in order": {nil, []string{"riffle", "gamble", "take"}},
		"under a variant":      {[]string{"generous"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			program, err := dsl.Parse(dsl.File{Name: "game.fuda", Text: darts}).Compile(c.variants...)
			must(t, err)
			game := start(t, program, interp.Setup{Seed: 5, Params: map[string]string{"handicap": "2"}})
			must(t, game.Fix("4"))
			choose(t, game, "throw Steel", "gamble")
			must(t, game.Add(`card "Lead": dart { worth 50 }`))
			must(t, game.Do(`p1.hand: "Lead" // heavy`))
			choose(t, game, "throw Lead")
			// Only the events can now tell what the cards were worth.
			must(t, game.Do("p1.points = 0; move each dart to p1.hand"))
			choose(t, game, c.moves...)
			text := record(t, game)
			if !passes(t, darts, text) {
				t.Errorf("this fails:\n%s", text)
			}
			if passes(t, strings.Replace(darts, "worth 5", "worth 6", 1), text) || passes(t, darts, strings.Replace(text, "worth 50", "worth 51", 1)) {
				t.Errorf("this passes with another number:\n%s", text)
			}
		})
	}
}

func TestARecordingExpectsTheLastPosition(t *testing.T) {
	game := dartsAfter(t)
	must(t, game.Do(`p1.board: "Gold"`))
	if text := record(t, game); !passes(t, darts, text) || passes(t, strings.Replace(darts, "worth 9", "worth 8", 1), text) {
		t.Errorf("this does not depend on the card in play:\n%s", text)
	}
}

// Record runs what it writes, so it is enough that it succeeds.
func TestBuiltInGamesCanBeRecorded(t *testing.T) {
	forBuiltInGames(t, func(t *testing.T, program *dsl.Program) {
		game := start(t, program, interp.Setup{Seed: 2})
		playOn(t, game, 2, 150, nil)
		if text := record(t, game); !strings.Contains(text, "expect count(") {
			t.Errorf("this expects no position:\n%s", text)
		}
	})
}
