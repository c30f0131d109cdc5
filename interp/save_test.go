package interp_test

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

func TestASaveKeepsTheSetUpAndLaterChance(t *testing.T) {
	program, err := dsl.Parse(dsl.File{Name: "darts.fuda", Text: darts}).Compile("generous")
	must(t, err)
	game := start(t, program, interp.Setup{Seed: math.MaxUint64, Decks: []string{"box"}, Params: map[string]string{"handicap": "4"}})
	game.SetLanguage("ja")
	choose(t, game, "throw 鋼", "riffle", "gamble")
	must(t, game.Fix("Gold"))
	game.SetLanguage("")
	loaded := saveAndLoad(t, game)
	playOn(t, game, 1, 50, nil)
	playOn(t, loaded, 1, 50, nil)
	sameGame(t, "50 choices later", look(t, game, interp.Judge), loaded)
}

func versionOne(t *testing.T) string { return sampleSave(t, "version1.json") }

// The sample holds its own sources, and is never written anew.
func TestAVersionOneSaveOpens(t *testing.T) {
	game, err := interp.Load([]byte(versionOne(t)))
	must(t, err)
	wantValue(t, game, "p1.points", "56") // a handicap of 1, Steel's 5 and Lead's 50
	wantValue(t, game, "p2.points", "7")  // 1, and a roll of 6
	wantValue(t, game, `count("Gold" in p1.hand)`, "1")
}

// resigned edits a save as docs/saves.md describes it, with a checksum to match.
func resigned(t *testing.T, save, old, new string) string {
	var fields map[string]any
	must(t, json.Unmarshal([]byte(strings.Replace(save, old, new, 1)), &fields))
	delete(fields, "checksum")
	data, err := json.Marshal(fields)
	must(t, err)
	fields["checksum"] = fmt.Sprintf("sha256:%x", sha256.Sum256(data))
	data, err = json.Marshal(fields)
	must(t, err)
	return string(data)
}

func TestReplayTakesChanceFromTheSave(t *testing.T) {
	save := versionOne(t)
	game, err := interp.Load([]byte(save))
	must(t, err)
	reseeded, err := interp.Load([]byte(resigned(t, save, `"seed": "3"`, `"seed": "4"`)))
	must(t, err)
	sameGame(t, "under another seed", look(t, game, interp.Judge), reseeded)
}

func TestBadSavesGiveTheCause(t *testing.T) {
	save := versionOne(t)
	for _, c := range []struct{ data, want string }{
		{"", "empty"},
		{save[:9], "cut off"},
		{save[:len(save)/2], "cut off"},
		{save + "}", "damaged"},
		{strings.Replace(save, `"players":`, `"players"`, 1), "damaged"},
		{strings.Replace(save, "throw Steel", "throw Brass", 1), "edited"},
		{strings.Replace(save, "worth 9", "worth 6", 1), "edited"},
		{strings.Replace(save, `"version": 1`, `"version": 3`, 1), "newer fuda"},
		{darts, "not a saved game"},
		{"[1]", "not a saved game"},
		{"null", "not a saved game"},
		{resigned(t, save, `"seat": 1`, `"seat": 0`), "step 1 is not one choice"},
		{resigned(t, save, `"rolls": [`, `"rolls": [[9, 9],`), "out of range"},
		{resigned(t, save, `"steps"`, `"stops"`), "no steps"},
		{resigned(t, save, `"sources"`, `"sauces"`), "sources cannot be read"},
		{resigned(t, save, `"players": 2`, `"players": 7`), "not 7"},
		{resigned(t, save, "worth 9", "wroth 9"), "do not compile"},
	} {
		if _, err := interp.Load([]byte(c.data)); err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("got %v, want an error with %q", err, c.want)
		}
	}
	_, err := interp.Load([]byte(resigned(t, save, "throw Steel", "throw Brass")))
	if diverged := new(interp.DivergedError); !errors.As(err, &diverged) || diverged.Step != 1 {
		t.Errorf("got %v, want it to diverge at step 1", err)
	}
}
