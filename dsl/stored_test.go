package dsl_test

import (
	"encoding/json"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// The first release accepted this, since no game comes to the two mistakes.
const acceptedOnce = `game "G"
var numbers: set of int
event mirror { require can mirror }
phase game { if any(numbers) { numbers += 100 } }`

func TestANewErrorIsAWarningInWhatTheFirstReleaseStored(t *testing.T) {
	for version, want := range map[int]dsl.Severity{1: dsl.SeverityWarning, 2: dsl.SeverityError} {
		files := []dsl.File{{Name: "game.fuda", Text: acceptedOnce}}
		data, _ := json.Marshal(map[string]any{"format": "fuda-bundle", "version": version, "files": files})
		ruleset, err := dsl.OpenBundle(data)
		if err != nil {
			t.Fatal(err)
		}
		found, _ := ruleset.Check()
		if len(found) != 2 || found[0].Severity != want || found[1].Severity != want {
			t.Errorf("version %d: got %v, want two of severity %s", version, found, want)
		}
		if _, err := ruleset.Compile(); (err == nil) != (want == dsl.SeverityWarning) {
			t.Errorf("version %d: compiling gives %v", version, err)
		}
		if _, err := ruleset.With(dsl.File{Name: "new.fuda", Text: "event echo { require can echo }"}).Compile(); err == nil {
			t.Errorf("version %d: a file that is added may have the mistake too", version)
		}
	}
}

func TestAVerbThatTheFirstReleaseStoredStillRunsOnNone(t *testing.T) {
	files := []dsl.File{{Name: "game.fuda", Text: `game "G"
players 1
effect mark c: card { first(seats).score = 1 }
phase game { mark none }`}}
	for version, want := range map[int]int{1: 1, 2: 0} {
		data, _ := json.Marshal(map[string]any{"format": "fuda-bundle", "version": version, "files": files})
		ruleset, err := dsl.OpenBundle(data)
		if err != nil {
			t.Fatal(err)
		}
		game, err := interp.New(mustCompile(t, ruleset), interp.Setup{})
		if err != nil {
			t.Fatal(err)
		}
		if got := game.Result().Scores[0]; got != want {
			t.Errorf("version %d: the verb ran %d times, want %d", version, got, want)
		}
	}
}
