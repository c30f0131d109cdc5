package lint_test

import (
	"fmt"
	"io/fs"
	"os"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/internal/lint"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/rulesets"
	"github.com/fuda/fuda/stdlib"
)

func shipped(t testing.TB, name string) *dsl.Ruleset {
	for _, folder := range []fs.FS{rulesets.Files, examples.Files} {
		if files, err := dsl.ReadDir(folder, name); err == nil {
			// Scenarios are most of the work, and none of the game.
			return dsl.Parse(slices.DeleteFunc(files, func(f dsl.File) bool { return strings.Contains(f.Name, "scenarios") })...)
		}
	}
	t.Fatalf("there is no game %s", name)
	return nil
}

func warnings(t testing.TB, ruleset *dsl.Ruleset, variants ...string) []dsl.Diagnostic {
	found, err := ruleset.Lint(variants...)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

var (
	withGame = regexp.MustCompile(`^// with (\S+)`)
	want     = regexp.MustCompile(`// want ([a-z-]*) ?(".*)`)
	quoted   = regexp.MustCompile(`"(\\.|[^"])*"`)
)

// TestChecks lints each file of testdata, alone or with the game that its first line names. A
// comment `// want "words"` says that its line gets a warning with those words, from the check
// that the file is named after or the one that the comment names. The other lines are near
// misses, and must get none.
func TestChecks(t *testing.T) {
	files, err := dsl.ReadDir(os.DirFS("."), "testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, check := range lint.Checks {
		if !slices.ContainsFunc(files, func(f dsl.File) bool { return path.Base(f.Name) == check.Code+".fuda" }) {
			t.Errorf("%s has no file in testdata", check.Code)
		}
	}
	for _, file := range files {
		name := strings.TrimSuffix(path.Base(file.Name), ".fuda")
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			ruleset := dsl.Parse(file)
			if game := withGame.FindStringSubmatch(file.Text); game != nil {
				ruleset = shipped(t, game[1]).With(file)
			}
			code, _, _ := strings.Cut(name, "_")
			matchWants(t, file, code, warnings(t, ruleset))
		})
	}
}

func matchWants(t *testing.T, file dsl.File, usualCode string, found []dsl.Diagnostic) {
	for i, line := range strings.Split(file.Text, "\n") {
		wanted := want.FindStringSubmatch(line)
		if wanted == nil {
			continue
		}
		at := slices.IndexFunc(found, func(d dsl.Diagnostic) bool {
			return d.File == file.Name && d.Line == i+1 && (d.Code == wanted[1] || wanted[1] == "" && d.Code == usualCode)
		})
		if at < 0 {
			t.Errorf("%s:%d: no warning: %s", file.Name, i+1, line)
			continue
		}
		d := found[at]
		if d.EndLine < d.Line || d.EndLine == d.Line && d.EndCol <= d.Col {
			t.Errorf("its range ends at %d:%d: %s", d.EndLine, d.EndCol, d)
		}
		said := fmt.Sprint(d.Message, d.Related, d.Fix)
		for _, words := range quoted.FindAllString(wanted[2], -1) {
			if words, _ = strconv.Unquote(words); !strings.Contains(said, words) {
				t.Errorf("%q is not in: %s", words, d)
			}
		}
		found = slices.Delete(found, at, at+1)
	}
	for _, d := range found {
		if d.File == file.Name || d.Code != "unused" { // the game's scenarios, which are left out, use some things
			t.Errorf("unexpected %s: %s", d.Code, d)
		}
	}
}

const tiny = "game \"G\"; phase game { }\n"

func TestIgnore(t *testing.T) {
	for name, c := range map[string]struct {
		file     dsl.File
		variants []string
		want     []string
	}{
		"no reason": {dsl.File{Name: "a.fuda", Text: "def a = 1 // lint:ignore unused"}, nil, []string{"unused", "bad-ignore"}},
		"no code":   {dsl.File{Name: "a.fuda", Text: "// lint:ignore"}, nil, []string{"bad-ignore"}},
		"last line": {dsl.File{Name: "a.fuda", Text: "// lint:ignore unused why"}, nil, []string{"bad-ignore"}},
		"one line":  {dsl.File{Name: "a.fuda", Text: "// lint:ignore unused why\r\nmeasure m = 1\r\ndef a = 1"}, nil, []string{"bad-ignore", "unused"}},
		"in a table": {dsl.File{Name: "a.csv", Text: "name,kind,abilities\nA,card,on shuffle { return } // lint:ignore never-caused not yet\nB,card,on shuffle { return }\n"},
			nil, []string{"never-caused"}},
		"for another variant": {dsl.File{Name: "a.fuda", Text: "variant x {\n  def a = 1 // lint:ignore unused why\n}\nvariant y { }"}, []string{"y"}, nil},
	} {
		t.Run(name, func(t *testing.T) {
			var codes []string
			for _, d := range warnings(t, dsl.Parse(dsl.File{Name: "game.fuda", Text: tiny}, c.file), c.variants...) {
				codes = append(codes, d.Code)
			}
			if diff := cmp.Diff(c.want, codes); diff != "" {
				t.Error(diff)
			}
		})
	}
}

func TestRangeOfACondition(t *testing.T) {
	const before, condition = `card "札": card { on end { if `, `count(players) >= min(0, 0)`
	found := warnings(t, dsl.Parse(dsl.File{Name: "a.fuda", Text: tiny + before + condition + " { return } } }"}))
	start := len([]rune(before)) + 1
	if len(found) != 1 || found[0].Col != start || found[0].EndCol != start+len(condition) {
		t.Errorf("want columns %d to %d, got %#v", start, start+len(condition), found)
	}
}

func TestStarterIsClean(t *testing.T) {
	files, err := dsl.ReadDir(os.DirFS("../../../cmd/fuda/internal/scaffold"), "starter")
	if err != nil {
		t.Fatal(err)
	}
	for _, d := range warnings(t, dsl.Parse(files...)) {
		t.Error(d)
	}
}

// The library's files get no warnings, so each module is linted here as a game's own file.
func TestLibraryIsClean(t *testing.T) {
	t.Parallel()
	const host = `game "G"
always short { on end at once { check_state; end_game for [] } }
zone table shared, public, in play
card "Token": card { on begin { delete target other card } }
deck tokens { table: 2 "Token" }`
	modules, err := dsl.ReadDir(stdlib.Files, ".")
	if err != nil {
		t.Fatal(err)
	}
	for _, module := range modules {
		if module.Name == "prelude.fuda" {
			continue // only the library may say 'native'
		}
		ruleset := dsl.Parse(dsl.File{Name: "host.fuda", Text: host}, module)
		if _, err := ruleset.Compile(); err != nil { // most modules leave the phase 'game' to others
			ruleset = ruleset.With(dsl.File{Name: "game.fuda", Text: "phase game { }"})
		}
		for _, d := range warnings(t, ruleset) {
			if d.Code != "unused" { // a module declares things for games to use
				t.Error(d)
			}
		}
	}
}

func TestKindsAndZonesPastTheFirstWordAreToldApart(t *testing.T) {
	text := tiny + "deck d { z299: \"A\" }\ncard \"A\": k299 {\n  while in z298 { on end { return } }\n  while in z299 { on end { return } }\n}\n"
	for i := range 300 {
		text += fmt.Sprintf("kind k%d\nzone z%[1]d shared, public, of k%[1]d\n", i)
	}
	found := slices.DeleteFunc(warnings(t, dsl.Parse(dsl.File{Name: "a.fuda", Text: text})), func(d dsl.Diagnostic) bool { return d.Code == "unused" })
	if len(found) != 1 || !strings.Contains(found[0].Message, "only in z298, where its card never is; it can be in z299,") {
		t.Errorf("got %v", found)
	}
}
