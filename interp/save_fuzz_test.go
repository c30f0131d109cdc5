package interp_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// FuzzSave changes a save's steps, and apart from them its rules, so that steps meet rules that they
// do not fit. Each input is tried as it is, and with a checksum to match, as a forger would send it.
// What loads must be a whole game.
func FuzzSave(f *testing.F) {
	program, err := dsl.Parse(dsl.File{Name: "darts.fuda", Text: darts}).Compile()
	must(f, err)
	for _, moves := range [][]int{{}, {0, 1, 1, 2, 0}, {4, 2, 3, 1, 0, 3}} {
		game, err := interp.New(program, interp.Setup{Seed: 3, Decks: []string{"box"}, Params: map[string]string{"handicap": "1"}})
		must(f, err)
		must(f, game.Fix("6"))
		for _, option := range moves {
			must(f, game.Choose(option))
		}
		data, err := game.Save()
		must(f, err)
		var fields map[string]json.RawMessage
		must(f, json.Unmarshal(data, &fields))
		delete(fields, "sources")
		data, err = json.Marshal(fields)
		must(f, err)
		f.Add(string(data), darts)
	}
	for _, step := range []string{
		`{"do":"p1.hand: \"Gold\""}`, `{"add":"card \"Lead\": dart { worth 50 }"}`, `{"do":"} do {"}`, `{"seat":-1}`,
		`{"fix":"Gold"},{"seat":1,"option":"take","chance":["Gold in p1's deck"]}`, `{"seat":1,"option":"riffle","rolls":[[0,1]]}`,
	} {
		f.Add(`{"format":"fuda-save","version":1,"seed":"3","steps":[{},`+step+`]}`, darts)
	}
	for _, option := range []string{`{"action":"throw","card":"Steel","zone":"p1.hand","copy":-1}`, `{"decline":true,"repeat":1}`} {
		f.Add(`{"format":"fuda-save","version":2,"seed":"3","steps":[{},{"seat":1,"forced":true,"option":`+option+`}]}`, darts)
	}
	f.Fuzz(func(t *testing.T, save, rules string) {
		_, _ = interp.Load([]byte(save)) // it must not panic
		var fields map[string]any
		if json.Unmarshal([]byte(save), &fields) != nil || fields == nil {
			return
		}
		fields["sources"] = map[string]any{"format": "fuda-bundle", "version": 1, "files": []dsl.File{{Name: "darts.fuda", Text: rules}}}
		forged, err := json.Marshal(fields)
		must(t, err)
		game, err := interp.Load([]byte(resigned(t, string(forged), "", "")))
		if diverged, ok := errors.AsType[*interp.DivergedError](err); ok {
			game = diverged.Game
		}
		if game == nil {
			return
		}
		data, err := game.Save()
		must(t, err)
		again, err := interp.Load(data)
		must(t, err)
		sameGame(t, "saved and loaded again", look(t, game, interp.Judge), again)
		if game.Steps() > 0 {
			must(t, game.Undo())
		}
	})
}

func TestSavesPastALimitAreRefused(t *testing.T) {
	for _, c := range []struct {
		step  string
		count int
		want  string
	}{
		{`{"fix":"1"}`, 101, "limited to 100 fixed outcomes"},
		{`{"do":"p1.points = 1"}`, 1001, "limited to 1000 steps that run statements"},
		{`{"seat":1}`, 200_001, "limited to 200000 steps"},
	} {
		save := resigned(t, versionOne(t), `{},`, `{},`+strings.Repeat(c.step+",", c.count))
		if _, err := interp.Load([]byte(save)); !strings.Contains(fmt.Sprint(err), c.want) {
			t.Errorf("%d of %s: got %v, want an error with %q", c.count, c.step, err, c.want)
		}
	}
}

func TestASaveOfTooManyValuesIsRefused(t *testing.T) {
	save := strings.Replace(versionOne(t), `{},`, strings.Repeat(`{},`, 1_000_000), 1)
	if _, err := interp.Load([]byte(save)); !strings.Contains(fmt.Sprint(err), "limited to 2000000 keys and values") {
		t.Errorf("got %v", err)
	}
}

func TestAGameStopsAtItsLimitOfFixes(t *testing.T) {
	game := dartsAfter(t)
	for range 100 {
		must(t, game.Fix("6"))
	}
	if err := game.Fix("6"); err == nil || saveAndLoad(t, game).Steps() != 100 {
		t.Errorf("one more gave %v, and left %d steps", err, game.Steps())
	}
}

func TestStepLogsKeepStepsApart(t *testing.T) {
	game := dartsAfter(t, "throw Steel", "throw Steel")
	var got [][]string
	for _, log := range game.StepLogs(interp.Spectator, 1) {
		var gains []string
		for _, line := range log {
			if strings.Contains(line.Text, "gains") {
				gains = append(gains, line.Text)
			}
		}
		got = append(got, gains)
	}
	if diff := cmp.Diff([][]string{{"p1 gains 5"}, {"p2 gains 5"}}, got); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
