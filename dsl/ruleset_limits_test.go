package dsl_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
)

func TestLimitsOfARuleset(t *testing.T) {
	many := func(count int, text string) (files []dsl.File) {
		for i := range count {
			files = append(files, dsl.File{Name: fmt.Sprint(i, ".fuda"), Text: strings.ReplaceAll(text, "#", fmt.Sprint(i))})
		}
		return files
	}
	for want, files := range map[string][]dsl.File{
		"at most 10000 files":   many(10_000, ""),
		"larger than 16 MB":     many(1, strings.Repeat("(", 16<<20+1)),
		"32 MB together":        many(3, strings.Repeat("(", 11<<20)),
		"at most 4000000 words": {{Name: "a.fuda", Text: strings.Repeat("(", 2<<20)}, {Name: "a.csv", Text: `"` + strings.Repeat("(", 2<<20) + `"`}},
		"at most 100 variants":  many(101, "variant v# { }"),
		"no library module":     many(1, "use `../go.mod`"),
	} {
		if found, _ := dsl.Parse(insects).With(files...).Check(); len(found) != 1 || !strings.Contains(found[0].Message, want) {
			t.Errorf("got %v, want %q", found, want)
		}
	}
}

func TestReadDirStaysInItsFolder(t *testing.T) {
	large := &fstest.MapFile{Data: make([]byte, 11<<20)}
	for want, fsys := range map[string]fstest.MapFS{
		"symbolic link":        {"g/a.fuda": {Mode: fs.ModeSymlink, Data: []byte("../secret")}, "secret": {}},
		"not an ordinary file": {"g/a.csv": {Mode: fs.ModeNamedPipe}},
		"g/?.fuda: its name":   {"g/\x1b.fuda": {}},
		"32 MB together":       {"g/a.fuda": large, "g/b.fuda": large, "g/c.fuda": large},
	} {
		if _, err := dsl.ReadDir(fsys, "g"); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
	}
	linked := fstest.MapFS{"g/more": {Mode: fs.ModeSymlink, Data: []byte("../other")}, "other/a.fuda": {}}
	if files, err := dsl.ReadDir(linked, "g"); len(files) > 0 || err != nil {
		t.Errorf("a link to a folder gave %v, %v", files, err)
	}
}

func TestBundlesAreVerified(t *testing.T) {
	const start = `{"format": "fuda-bundle", "version": 1, `
	for text, want := range map[string]string{
		strings.Replace(string(raceBundle(t)), "speed = 1", "speed = 9", 1):          "checksum does not match",
		start + `"files": [{"name": "\u001b[2J.fuda"}]}`:                             `no file can have the name "\x1b[2J.fuda"`,
		start + `"files": [{"name": "<stdlib>/prelude.fuda"}]}`:                      "no file can have the name",
		start + `"files": [{"name": "a.fuda"}], "library": [{"name": "../a.fuda"}]}`: "no file can have the name",
		start + `"files": [{"name": "a.fuda"}], "variants": ["none"]}`:               "damaged: there is no variant 'none'",
		start + `"files": [{}` + strings.Repeat(",{}", 10_000) + `]}`:                "at most 10000 files",
		`{"format": "fuda-bundle", "files": [{"name": "a.fuda"}]}`:                   "no format version 0",
	} {
		if _, err := dsl.OpenBundle([]byte(text)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.90q: got %v, want %q", text, err, want)
		}
	}
}

func TestABundleOfSourcesThatAreNotUTF8Opens(t *testing.T) {
	program, err := parseRace().With(dsl.File{Name: "old.fuda", Text: "// caf\xe9 \xe5\x88\n"}).Compile()
	if err != nil {
		t.Fatal(err)
	}
	data, err := program.Bundle()
	if err == nil {
		_, err = dsl.OpenBundle(data)
	}
	if err != nil {
		t.Error(err)
	}
}

// FuzzBundle has no checksums in its seeds, so that changes reach the compiler.
func FuzzBundle(f *testing.F) {
	files, _ := json.Marshal([]dsl.File{{Name: "race.fuda", Text: "game \"G\"\nuse dice\nphase game { }\nvariant fast { }"}, {Name: "a.xlsx[b]", Text: "name,kind\nAnt,card"}})
	f.Add(fmt.Appendf(nil, `{"format": "fuda-bundle", "version": 1, "variants": ["fast"], "files": %s, "library": [{"name": "<stdlib>/dice.fuda", "text": "use dice"}]}`, files))
	f.Add([]byte(`{"format": "fuda-bundle", "version": 1, "checksum": "", "variants": null, "files": [{}]}`))
	f.Add([]byte(`{"format": "fuda-bundle", "version": 1, "variants": ["fast"], "files": [{"name": "a.fuda", "text": "variant fast {"}]}`))
	f.Fuzz(func(t *testing.T, data []byte) {
		ruleset, err := dsl.OpenBundle(data)
		if err == nil {
			checkFindings(t, ruleset)
		} else if source.Printable(err.Error()) != err.Error() {
			t.Errorf("unprintable: %q", err)
		}
	})
}

// checkFindings holds for whatever a stranger's file makes the compiler say.
func checkFindings(t *testing.T, ruleset *dsl.Ruleset) {
	found, err := ruleset.Check()
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range found {
		if shown := strings.ReplaceAll(d.String(), "\n", ""); d.Line < 1 || d.Col < 1 || source.Printable(shown) != shown {
			t.Errorf("unplaced or unprintable: %q", d)
		}
	}
}

// The broken declaration shows whether the sources were parsed.
func TestALargeRulesetIsRefusedBeforeItIsParsed(t *testing.T) {
	numbered := func(count int, line string) string {
		var text strings.Builder
		for i := range count {
			fmt.Fprintf(&text, line+"\n", i)
		}
		return text.String()
	}
	generated := numbered(70, `card "G%d {i}" for i in 1..1000: card`)
	for want, file := range map[string]dsl.File{
		"b.fuda:30001: a game has at most 100000 different cards": {Name: "b.fuda", Text: numbered(30_001, `card "C%d": card`)},
		"b.csv:30002: a game has at most 100000 different cards":  {Name: "b.csv", Text: "name,kind\n" + numbered(30_001, "C%d,card")},
		"b.csv:100001: a table has at most 100000 rows":           {Name: "b.csv", Text: "name,kind\n" + numbered(100_000, "C%d,card")},
	} {
		found, _ := dsl.Parse(dsl.File{Name: "a.fuda", Text: "game \"G\"\nzone {\n" + generated}, file).Check()
		if len(found) != 1 || fmt.Sprintf("%s:%d: %s", found[0].File, found[0].Line, found[0].Message) != want {
			t.Errorf("got %.500v, want %q", found, want)
		}
	}
}
