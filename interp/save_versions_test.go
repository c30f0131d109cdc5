package interp_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/rulesets"
)

func sampleSave(t *testing.T, name string) string {
	data, err := os.ReadFile("testdata/saves/" + name)
	must(t, err)
	return string(data)
}

func saveText(t *testing.T, game *interp.Game) string {
	data, err := game.Save()
	must(t, err)
	return string(data)
}

func loadText(t *testing.T, save string) *interp.Game {
	t.Helper()
	game, err := interp.Load([]byte(save))
	must(t, err)
	return game
}

// answers returns each step's option and chance.
func answers(t *testing.T, save string) (lines []string) {
	var fields struct {
		Steps []struct{ Option, Chance any }
	}
	must(t, json.Unmarshal([]byte(save), &fields))
	for _, step := range fields.Steps {
		lines = append(lines, fmt.Sprint(step.Option, step.Chance))
	}
	return lines
}

// The first release wrote this sample, and gave the trail. The sample of version 2 goes on from it.
func TestEverySortOfOptionMigrates(t *testing.T) {
	game := loadText(t, sampleSave(t, "version1_forms.json"))
	wantValue(t, game, "trail", "60905")
	want := answers(t, sampleSave(t, "version2.json"))[:71]
	if diff := cmp.Diff(want, answers(t, saveText(t, game))); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	wantValue(t, saveAndLoad(t, game), "trail", "60905")
}

// If this fails after a change to the engine or the prelude, that change alters saved games. Either it is
// a correction, with a row in corrections.go, or it is a mistake.
func TestAVersionTwoSaveOpens(t *testing.T) {
	game := loadText(t, sampleSave(t, "version2.json"))
	wantValue(t, game, `count("Yak" in p2.hand)`, "1")
	wantValue(t, game, `count("Elf" in p2.hand)`, "2") // one put there, and one drawn by Fix
	if game.Steps() != 76 {
		t.Errorf("it has %d steps, want 76", game.Steps())
	}
}

func TestASaveNamesAnswersByStructure(t *testing.T) {
	game := dartsAfter(t, "throw Steel")
	must(t, game.Fix("Gold"))
	choose(t, game, "take", "pass", "ponder", "3")
	want := []string{
		"map[action:throw card:Steel zone:p1.hand] <nil>", "<nil> <nil>",
		"map[action:take] [map[card:Gold zone:p2.deck]]", "map[decline:true] <nil>",
	}
	got := answers(t, saveText(t, game))
	if diff := cmp.Diff(want, got[1:5]); diff != "" || got[6] != "map[value:3] <nil>" {
		t.Errorf("got %q (-want +got):\n%s", got[6], diff)
	}
}

func TestACopyIsNotTakenForItsNamesake(t *testing.T) {
	const rules = `game "Twins"
kind unit { var size: int }
zone field shared, public, in play, of unit
card "Ox": unit {}
phase game {
  field: 3 "Ox"
  var n = 0
  for c in in_order(field) { n += 1; c.size = n }
  for you in players { you.score = (choose a unit in field where it.size != %d).size }
}`
	game := start(t, compile(t, fmt.Sprintf(rules, 0)), interp.Setup{})
	must(t, game.Choose(1))
	for _, missing := range []int{1, 3} {
		reloaded, err := game.Reload(compile(t, fmt.Sprintf(rules, missing)))
		if must(t, err); reloaded.Result().Scores[0] != 2 {
			t.Errorf("without copy %d, the choice is of copy %d", missing, reloaded.Result().Scores[0])
		}
	}
	if _, err := game.Reload(compile(t, fmt.Sprintf(rules, 2))); !errors.As(err, new(*interp.DivergedError)) {
		t.Errorf("without the chosen copy: got %v", err)
	}
}

// underOtherRules stands in for a corrected engine: it replays a save into edited rules.
func underOtherRules(t *testing.T, save, rules string, edits ...string) (*interp.Game, *interp.DivergedError) {
	t.Helper()
	program := compile(t, strings.NewReplacer(edits...).Replace(rules))
	game, err := interp.LoadWith([]byte(save), func([]byte) (*dsl.Program, error) { return program, nil })
	diverged, ok := errors.AsType[*interp.DivergedError](err)
	if !ok {
		must(t, err)
	}
	return game, diverged
}

func TestAReplayThatFitsButDiffersIsNoticed(t *testing.T) {
	save := saveText(t, dartsAfter(t, "take", "take", "throw Steel", "riffle", "pass"))
	for _, c := range []struct {
		old, new string
		step     int
		reason   string
	}{
		{"worth 5", "worth 6", 3, "what happens is not"},
		{"{c} is next", "{you} is next", 4, "what happens is not"},
		{"p.points += n", "p.points += 2 * n", 3, "the position is not"},
		{"to you.board;", "to you.board; for c in you.board { c.face_down = true };", 3, "the position is not"},
		{"p.points = handicap", "p.points = 1", 0, "the position is not"},
	} {
		_, diverged := underOtherRules(t, save, darts, c.old, c.new)
		if diverged == nil || diverged.Step != c.step || !strings.Contains(diverged.Error(), c.reason) {
			t.Errorf("with %s: got %v, want step %d and %q", c.new, diverged, c.step, c.reason)
		} else if c.step > 0 && diverged.Game.Steps() != c.step-1 || len(diverged.Later) != 6-c.step {
			t.Errorf("with %s: the game or its %d later steps are not cut at step %d", c.new, len(diverged.Later), c.step)
		}
	}
}

func TestASaveOutlivesNewWordsEventsAndFields(t *testing.T) {
	game := dartsAfter(t, "take", "throw Steel", "pass")
	save := resigned(t, saveText(t, game), `"seat": 1,`, `"seat": 1, "notes": [{"seat": 2, "text": "hm"}],`)
	_, diverged := underOtherRules(t, save, darts,
		`says "{p} gains {n}";`, `says "{n} for {p}"; p.throws += 1; cheer p;`,
		"event gain n: int for p: player", "event cheer p: player\nevent gain n: int for p: player with luck: int = 1",
		"var points: int", "var points: int; var throws: int", "or pass", "or wait")
	if diverged != nil {
		t.Error(diverged)
	}
}

func TestADivergedSaveIsReadWhole(t *testing.T) {
	game := dartsAfter(t, "pass", "throw Steel")
	must(t, game.Fix("Gold"))
	choose(t, game, "take")
	save := saveText(t, game)
	if _, diverged := underOtherRules(t, save, darts, "worth 5", "worth 6"); diverged.Corrections != nil {
		t.Errorf("under its own revision, it names %q", diverged.Corrections)
	}
	interp.WithCorrections(t)
	_, diverged := underOtherRules(t, save, darts, "worth 5", "worth 6")
	if diff := cmp.Diff([]string{"met", "perhaps met"}, diverged.Corrections); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	if !strings.Contains(diverged.Error(), "perhaps met") {
		t.Errorf("its message is %q", diverged)
	}
	want := []interp.SavedStep{{Step: 2, Seat: 1, What: "p2: throw Steel"}, {Step: 3, Seat: -1, What: "fix Gold"}, {Step: 4, What: "p1: take"}}
	for i := range want {
		want[i].Log, want[i].PublicLog = game.StepLogs(interp.Judge, 2)[i], game.StepLogs(interp.Spectator, 2)[i]
	}
	if diff := cmp.Diff(want, diverged.Later, cmpopts.IgnoreFields(interp.LogLine{}, "ID", "Cards")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
	secret := func(line interp.LogLine) bool { return strings.Contains(line.Text, "Gold") }
	if last := diverged.Later[2]; !slices.ContainsFunc(last.Log, secret) || slices.ContainsFunc(last.PublicLog, secret) {
		t.Errorf("the drawn card must be in the judge's log alone: %v", last)
	}
}

func TestASaveOfANewerEngineSaysSo(t *testing.T) {
	save := resigned(t, saveText(t, dartsAfter(t, "throw Steel")), `"revision": `, `"revision": 9`)
	loadText(t, save)
	if _, diverged := underOtherRules(t, save, darts, "worth 5", "worth 6"); !strings.Contains(fmt.Sprint(diverged), "update fuda") {
		t.Errorf("got %v", diverged)
	}
}

// rounds has a question with one answer, and chance after it, between real choices.
const rounds = `game "Rounds"
menu main
menu idle
action gain at main { you.score += 1 }
action never at idle { require you.score < 0 }
phase game {
  while true { for you in players {
    ask you for main or pass
    ask you for idle or wait
    you.score += 10 * random(1..6)
  } }
}`

const idling = "    ask you for idle or wait\n"

func TestAQuestionWithOneAnswerMayComeOrGo(t *testing.T) {
	silent := strings.Replace(rounds, idling, "", 1)
	asking := start(t, compile(t, rounds), interp.Setup{Seed: 1})
	choose(t, asking, "gain", "wait", "pass", "wait", "gain", "wait")
	passing := start(t, compile(t, silent), interp.Setup{Seed: 1})
	choose(t, passing, "gain", "pass", "gain")
	for rules, c := range map[string][2]*interp.Game{silent: {asking, passing}, rounds: {passing, asking}} {
		game, diverged := underOtherRules(t, saveText(t, c[0]), rules)
		if diverged != nil {
			t.Fatal(diverged)
		}
		sameGame(t, "loaded", look(t, c[1], interp.Judge), game)
	}

	// A real difference is still found, and at its own step.
	_, diverged := underOtherRules(t, saveText(t, asking), silent, "you.score += 1 ", "you.score += if you.score > 0 then 2 else 1 ")
	if diverged == nil || diverged.Step != 5 || diverged.Game.Steps() != 2 {
		t.Errorf("got %v, want step 5", diverged)
	}
	// A real choice is never left out.
	if _, diverged = underOtherRules(t, saveText(t, asking), rounds, "ask you for main or pass", ""); diverged == nil {
		t.Error("it opens without its choices")
	}
}

func roundsOfVersionOne(t *testing.T, steps string) string {
	return resigned(t, `{"format": "fuda-save", "version": 1, "players": 2, "seed": "1", "steps": [{}, `+steps+`]}`, "", "")
}

func TestVersionOneLeavesOutOnlyWhatDeclines(t *testing.T) {
	const gain, wait = `{"seat": 1, "option": "gain"}, `, `{"seat": 1, "option": "wait", "chance": ["4"]}, `
	const next = `{"seat": 2, "option": "gain"}, {"seat": 2, "option": "wait", "chance": ["2"]}, {"seat": 1, "option": "gain"}`
	first := strings.Replace(rounds, idling, "    if you.score > 5 or you != first(seats) { ask you for idle or wait }\n", 1)
	game, diverged := underOtherRules(t, roundsOfVersionOne(t, gain+wait+next), first)
	if diverged != nil || !slices.Equal(game.Result().Scores, []int{42, 21}) {
		t.Fatalf("got %v", diverged)
	}
	_, diverged = underOtherRules(t, roundsOfVersionOne(t, gain+strings.Replace(wait, "wait", "never", 1)+next), first)
	if diverged == nil || diverged.Step != 1 || len(diverged.Corrections) == 0 || diverged.Later[1].What != "p1: never" {
		t.Errorf("got %#v", diverged)
	}
}

// BenchmarkSaving reports what the first Save of a long game and its Load cost, over the cost of playing it.
func BenchmarkSaving(b *testing.B) {
	files, err := dsl.ReadDir(rulesets.Files, "dimension-zero")
	must(b, err)
	program, err := dsl.Parse(files...).Compile()
	must(b, err)
	setup, choices := longGame(b, program, 1500)
	var playing, saving, loading time.Duration
	for b.Loop() {
		began := time.Now()
		game, err := interp.New(program, setup)
		must(b, err)
		for _, choice := range choices {
			must(b, game.Choose(choice))
		}
		played := time.Now()
		data, err := game.Save()
		must(b, err)
		saved := time.Now()
		_, err = interp.LoadWith(data, func([]byte) (*dsl.Program, error) { return program, nil })
		must(b, err)
		playing, saving, loading = playing+played.Sub(began), saving+saved.Sub(played), loading+time.Since(saved)
	}
	b.ReportMetric(float64(saving)/float64(playing), "save-ratio")
	b.ReportMetric(float64(loading)/float64(playing), "load-ratio")
}
