package decklist_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/decklist"
	"github.com/fuda/fuda/rulesets"
)

func compile(t testing.TB, name string) *dsl.Program {
	t.Helper()
	files, err := dsl.ReadDir(rulesets.Files, name)
	if err != nil {
		t.Fatal(err)
	}
	program, err := dsl.Parse(files...).Compile()
	if err != nil {
		t.Fatal(err)
	}
	return program
}

func read(t *testing.T, program *dsl.Program, text string) *decklist.List {
	t.Helper()
	list, err := decklist.Read(program, "list.txt", []byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return list
}

func TestEveryFormIsTheSameDeck(t *testing.T) {
	const plain = "30 辛子マヨ改\r20 締切\r"
	marked, _ := unicode.UTF16(unicode.BigEndian, unicode.UseBOM).NewEncoder().String(plain)
	forms := []string{
		marked,
		"```csv\nsep=,\nName,Qty\n辛子マヨ改,3.0E+01\n締切,20\n```",
		"10 辛子ﾏﾖ改\n20 締切 # cheap\n辛子マヨ改 (20)",
		"辛子マヨ改;30\n20\t締切",
		"My deck 2;;\n;;\nNo;QTY;Card Name;Note\n1;30.0;辛子マヨ改;\"a\nb\"\n2;20;締切;\n;50;Total",
		"30 辛子マヨ改, 20 締切", "辛子マヨ改×30 / 締切×20", "辛子マヨ改30枚、締切20枚",
		"| Name | Qty |\n|---|---:|\n| 辛子マヨ改 | 30 |\n| 締切 | 20 |",
		"Creatures (30)\n30 辛子マヨ改\n\nSpells: 20\n20 締切\n50 cards",
		"Summer league 2026\nAuthor: me\n> 30 copies of 辛子マヨ改\n- [x] 20 締切\n※ a remark",
		"KS1-001 辛子マヨ改 ✖30\n20 [KS1:3] 締切", "30 辛子マヨ改 KS1 12\n[20] 締切 <foil>",
		"①辛子マヨ改 ×30\n②締切 ×20", "\"30 辛子マヨ改\"\n\"20 締切\"",
	}
	samples, _ := filepath.Glob("testdata/good/*")
	if len(samples) == 0 {
		t.Fatal("no samples")
	}
	for _, sample := range samples {
		data, err := os.ReadFile(sample)
		if err != nil {
			t.Fatal(err)
		}
		forms = append(forms, string(source.ToUTF8(data, japanese.ShiftJIS)))
	}
	program := compile(t, "kona-spiel")
	want := []decklist.Card{{Name: "辛子マヨ改", Count: 30}, {Name: "締切", Count: 20}}
	for _, form := range forms {
		list := read(t, program, form)
		if diff := cmp.Diff(want, list.Cards); diff != "" || !list.Readable() {
			t.Errorf("%q: %v\n%s", form, list.Diagnostics, diff)
		}
	}
}

func TestMistakesNameTheirLine(t *testing.T) {
	program := compile(t, "kona-spiel")
	for text, want := range map[string]string{
		"30 辛子マヨ\n20 締切":          "1: error: there is no card '辛子マヨ'; did you mean '辛子マヨ改'?",
		"Reprnit\n20 締切":          "1: error: there is no card 'Reprnit'; did you mean 'Reprint'?",
		"99999999999999999999 締切": "1: error: the count of '締切' must be a whole number",
		"-3 締切":                   "1: error: the count of",
		"1.5 締切":                  "1: error: the count of",
		"締切 1,000":                "1: error: the count of",
		"3. 締切":                   "1: error: 3 can be a count or the line's number",
		"3 締切\nSideboard\n2 締切":   "3: error: '締切' is under 'Sideboard'",
		"3 締切\nwho knows":         "2: error: there is no card 'who knows'",
		"Name,Qty\n締切,":           "2: error: the count of",
		"Name,Qty\n締切,1,000":      "2: error: this row has more cells",
		"Deck (4)\n3 締切":          "1: warning: this heading counts 4, but the lines under it add up to 3",
		"Deck (5)\nUnits (2)\n2 辛子マヨ改\nMagic (2)\n3 締切": "4: warning: this heading counts 2",
		"3 締切\n合計 4枚":                    "2: warning: this total is 4",
		"4 cards\n3 締切":                  "1: warning: this heading counts 4",
		"Name,Qty\n締切,3\nTotal,4":        "3: warning: this total is 4",
		"Deck (5)\n3 締切\n2 Reprnit":      "3: error: there is no card",
		"Dragons (2)\n3 締切":              "1: error: there is no card 'Dragons'",
		"Dragons (3)\n締切 (3)":            "1: error: there is no card 'Dragons'",
		"締切\n3":                          "2: error: this count has no card",
		"3,締切,KS1":                       "1: error: this row has more cells than a name and a count",
		"Name,Qty\n締切,#DATE! 2026-01-02": "2: error: this cell holds a date",
		"3 締切\n1 \x1b[2J":                "2: error: there is a control character",
		strings.Repeat("Deck\n", 5001):   "1: error: a list has at most 5000 lines",
		strings.Repeat(" ", 1<<20+1):     "1: error: a deck list has at most 1 MB",
		strings.Repeat("1 締切\n", 1001):   "1001: error: a list has at most 1000 cards",
		"Summer league\n3 締切":            "1: warning: skipped as a title",
		"\n":                             "1: error: this list has no cards",
		"3 Pok\xe9mon\n":                 "1: error: this is not text in UTF-8",
	} {
		var got []string
		for _, d := range read(t, program, text).Diagnostics {
			got = append(got, fmt.Sprintf("%d: %s: %s", d.Line, d.Severity, d.Message))
		}
		if len(got) != 1 || !strings.HasPrefix(got[0], want) {
			t.Errorf("%.80q: got %q, want %q", text, got, want)
		}
	}
}

func TestDigitsInANameAreNotACount(t *testing.T) {
	list := read(t, compile(t, "initiative-deck"), "Dragon 2\n3 Eagle 10\nFist 4 5")
	want := []decklist.Card{{Name: "Dragon 2", Count: 1}, {Name: "Eagle 10", Count: 3}, {Name: "Fist 4", Count: 5}}
	if diff := cmp.Diff(want, list.Cards); diff != "" {
		t.Error(diff)
	}
}

func TestCardsGoToTheZoneOfTheirKind(t *testing.T) {
	program := compile(t, "ange-unite")
	list := read(t, program, "Deck\nHinoka at the Gate\n4 Sigma Spark\nMizore at the Gate\nShirabe at the Gate")
	got, err := list.BrokenRules(program, interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	want := []string{
		"a deck has exactly 40 cards (AU-1)",
		"a deck has exactly 12 frame cards (AU-2)",
		"a deck has exactly 28 progress and action cards (AU-2)",
		"a deck has at most three cards of one card name (AU-4)",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
