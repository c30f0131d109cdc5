package format_test

import (
	"errors"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"github.com/fuda/fuda/dsl"
)

func formatted(t interface{ Fatal(...any) }, text string) string {
	result, err := dsl.Format(dsl.File{Name: "a.fuda", Text: text})
	if err != nil {
		t.Fatal(err)
	}
	return result
}

func wantLayout(t *testing.T, text, want string) {
	t.Helper()
	for _, from := range []string{text, want} {
		if diff := cmp.Diff(want, formatted(t, from)); diff != "" {
			t.Errorf("from %q (-want +got):\n%s", from, diff)
		}
	}
}

// In layouts.txtar, each text is followed by its layout.
func TestLayouts(t *testing.T) {
	archive, err := txtar.ParseFile("testdata/layouts.txtar")
	if err != nil {
		t.Fatal(err)
	}
	for files := archive.Files; len(files) > 0; files = files[2:] {
		t.Run(files[0].Name, func(t *testing.T) { wantLayout(t, string(files[0].Data), string(files[1].Data)) })
	}
}

func TestInvisibleCharacters(t *testing.T) {
	for text, want := range map[string]string{
		"":                                   "",
		"\n \r\n\t":                          "",
		"// only":                            "// only\n",
		"\ufeffvar n: int\r\n\r\nvar m: int": "var n: int\n\nvar m: int\n",
		"var n: int\rvar m: int\r":           "var n: int\nvar m: int\n",
		"var\u3000n:\tint\u00a0//　a　b\u3000 \n": "var n: int  //　a　b\n",
	} {
		wantLayout(t, text, want)
	}
}

func TestThePageShowsWhatHappens(t *testing.T) {
	page, err := os.ReadFile("../../../docs/formatting.md")
	if err != nil {
		t.Fatal(err)
	}
	examples := regexp.MustCompile("(?s)```fuda-example\n(.*?)```").FindAllStringSubmatch(string(page), -1)
	if len(examples) != 2 {
		t.Fatalf("the page has %d examples, want a text and its layout", len(examples))
	}
	wantLayout(t, examples[0][1], examples[1][1])
}

func TestMistakesAreReportedWhereTheAuthorSeesThem(t *testing.T) {
	for text, want := range map[string]string{
		"var n: int\neffect e {\n":  "a.fuda:2:10: error: this '{' is never closed",
		"var n：int\nvar m：：int":     "a.fuda:2:7: error: expected a type",
		"var n: int ／／ a note，kept": "a.fuda:1:12: error: '／' is a full-width character",
		"card ＂a，b＂: card":          "a.fuda:1:6: error: '＂' is a full-width character",
		"var n: int // \x00 a zero": "a.fuda:1:1: error: this file holds binary data",
	} {
		result, err := dsl.Format(dsl.File{Name: "a.fuda", Text: text})
		if mistakes, ok := errors.AsType[*dsl.Error](err); !ok || result != "" || !strings.HasPrefix(mistakes.Error(), want) {
			t.Errorf("%q: got %q and %v, want %s", text, result, err, want)
		}
	}
}

func TestIndentCannotSwellAFilePastTheLimit(t *testing.T) {
	text := "effect e {" + strings.Repeat("if true {\n", 190) + strings.Repeat("//\n", 50_000) + strings.Repeat("}", 191)
	if _, err := dsl.Format(dsl.File{Name: "a.fuda", Text: text}); err == nil || !strings.Contains(err.Error(), "16 MB") {
		t.Errorf("got %v", err)
	}
}

func TestATableIsLeftAsItIs(t *testing.T) {
	table := dsl.File{Name: "cards.csv", Text: "name , kind\r\n"}
	if got, err := dsl.Format(table); got != table.Text || err != nil {
		t.Errorf("got %q, %v", got, err)
	}
}
