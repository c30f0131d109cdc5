package dsl_test

import (
	"bytes"
	"errors"
	"regexp"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

const race = `game "Race"
use dice
const speed = 1
const bonus = 0
phase game { first(seats).score = speed + bonus + (do roll 1) * 100 }

variant fast "go faster" { override const speed = 2 }
variant faster requires fast { override const speed = 3 }
variant slow { override const speed = 0 }
variant lucky { override const bonus = 10 }
variant plain excludes lucky { }
`

func parseRace() *dsl.Ruleset { return dsl.Parse(dsl.File{Name: "race.fuda", Text: race}) }

func raceScore(t *testing.T, ruleset *dsl.Ruleset, variants ...string) int {
	t.Helper()
	program, err := ruleset.Compile(variants...)
	if err != nil {
		t.Fatal(err)
	}
	game, err := interp.New(program, interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	return game.Result().Scores[0]
}

func TestVariantsCombineInAnyOrder(t *testing.T) {
	for variants, want := range map[string]int{
		"": 101, "fast": 102, "fast fast": 102, "faster": 103, "faster fast": 103, "fast lucky": 112, "lucky fast": 112,
	} {
		if got := raceScore(t, parseRace(), strings.Fields(variants)...); got != want {
			t.Errorf("under %q the score is %d, want %d", variants, got, want)
		}
	}
}

func TestVariantsThatDoNotCombine(t *testing.T) {
	for variants, words := range map[string][]string{
		"fast slow":   {"fast", "slow", "speed"},
		"slow faster": {"slow", "speed"},
		"lucky plain": {"lucky", "plain", "conflict"},
		"fsat":        {"did you mean 'fast'?"},
	} {
		_, err := parseRace().Compile(strings.Fields(variants)...)
		for _, word := range words {
			if err == nil || !strings.Contains(err.Error(), word) {
				t.Errorf("under %q: got %v, want an error with %q", variants, err, word)
			}
		}
	}
	if _, err := parseRace().Check("nowhere"); !errors.As(err, new(*dsl.SettingError)) {
		t.Errorf("got %v, want a SettingError", err)
	}
}

func TestWithLeavesTheRulesetAlone(t *testing.T) {
	base := parseRace()
	more := base.With(dsl.File{Name: "more.fuda", Text: "override const bonus = 50"})
	if got := []int{raceScore(t, more), raceScore(t, base)}; !cmp.Equal(got, []int{151, 101}) {
		t.Errorf("the scores are %v", got)
	}
}

func TestAPrivateNameStaysInItsFile(t *testing.T) {
	found, _ := parseRace().With(
		dsl.File{Name: "a.fuda", Text: "private const secret = 1"},
		dsl.File{Name: "b.fuda", Text: "const leak = secret"},
	).Check()
	if len(found) != 1 || found[0].File != "b.fuda" || !strings.Contains(found[0].Message, "'secret'") {
		t.Errorf("got %v", found)
	}
}

func TestReadDir(t *testing.T) {
	fsys := fstest.MapFS{}
	for _, name := range []string{"g/b.fuda", "g/a/c.FUDA", "g/README.md", "g/.b.fuda", "g/.git/d.fuda", "other.fuda"} {
		fsys[name] = &fstest.MapFile{Data: []byte(name)}
	}
	files, err := dsl.ReadDir(fsys, "g")
	want := []dsl.File{{Name: "g/a/c.FUDA", Text: "g/a/c.FUDA"}, {Name: "g/b.fuda", Text: "g/b.fuda"}}
	if diff := cmp.Diff(want, files); diff != "" || err != nil {
		t.Errorf("error %v (-want +got):\n%s", err, diff)
	}
	if _, err := dsl.ReadDir(fsys, "missing"); err == nil {
		t.Error("a missing folder gave no error")
	}
}

func raceBundle(t *testing.T, variants ...string) []byte {
	t.Helper()
	program, err := parseRace().Compile(variants...)
	if err != nil {
		t.Fatal(err)
	}
	data, err := program.Bundle()
	if err != nil {
		t.Fatal(err)
	}
	return data
}

func TestABundleKeepsItsVariantsAndLibrary(t *testing.T) {
	// A bundle from a release whose dice were different goes on using those.
	data := bytes.Replace(raceBundle(t, "fast"), []byte("return result"), []byte("return 7"), 1)
	data = regexp.MustCompile(`"checksum": ".*",`).ReplaceAll(data, nil)
	ruleset, err := dsl.OpenBundle(append([]byte("\ufeff"), data...))
	if err != nil {
		t.Fatal(err)
	}
	if got := []int{raceScore(t, ruleset), raceScore(t, ruleset, "lucky")}; !cmp.Equal(got, []int{702, 712}) {
		t.Errorf("the scores are %v", got)
	}
	if found, err := ruleset.Check(); len(found) > 0 || err != nil {
		t.Errorf("a variant that conflicts with the bundle's own made Check fail: %v, %v", found, err)
	}
}

func TestBadBundles(t *testing.T) {
	data := string(raceBundle(t))
	for text, want := range map[string]string{
		"":                 "not a bundle",
		race:               "not a bundle",
		`{"version": 1}`:   "not a bundle",
		data[:len(data)/2]: "damaged",
		strings.Replace(data, `"version": 2`, `"version": 3`, 1):      "update fuda",
		strings.Replace(data, `"files": [`, `"files": [7,`, 1):        "damaged",
		strings.Replace(data, `"files": [`, `"something else": [`, 1): "damaged",
	} {
		if _, err := dsl.OpenBundle([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40q: got %v, want %q", text, err, want)
		}
	}
}
