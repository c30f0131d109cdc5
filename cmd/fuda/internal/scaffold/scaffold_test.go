package scaffold

import (
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
)

func TestAFailureLeavesNothing(t *testing.T) {
	// No file system takes the last name, and the others are written before it.
	files := Files{"a.fuda": "", "cards/b.fuda": "", strings.Repeat("z", 300): ""}
	for _, dir := range []string{".", "games/mine"} {
		root := t.TempDir()
		if err := Write(filepath.Join(root, dir), files); err == nil || !strings.HasPrefix(err.Error(), "cannot write ") {
			t.Errorf("%s: got %v, want a failure to write", dir, err)
		}
		if left, err := os.ReadDir(root); err != nil || len(left) > 0 {
			t.Errorf("%s: left %v (%v), want the empty folder", dir, left, err)
		}
	}
}

func TestTitleOfAFolder(t *testing.T) {
	for folder, want := range map[string]string{
		"my-game":          "My Game",
		"bob's_TCG 2":      "Bob's TCG 2",
		"夜市":               "夜市",
		"a\"b\\{c}\n<d>$1": "A B C D 1",
		"--":               "My Game",
	} {
		if got := titleOf(folder); got != want {
			t.Errorf("%q: got %q, want %q", folder, got, want)
		}
	}
}

func TestEveryCopyHasItsOwnTitleAndReadme(t *testing.T) {
	command := regexp.MustCompile(`fuda [a-z]+ \.\s`)
	for _, name := range slices.Concat(load.BuiltIn(), load.Examples()) {
		dir := filepath.Join(t.TempDir(), "harbour-days")
		files, err := Source(name, dir)
		if err != nil {
			t.Fatal(err)
		}
		if err := Write(dir, files); err != nil {
			t.Fatal(err)
		}
		sources, err := dsl.ReadDir(os.DirFS(dir), ".")
		if err != nil {
			t.Fatal(err)
		}
		program, err := dsl.Parse(sources...).Compile()
		if err != nil {
			t.Fatalf("%s: %v", name, err)
		}
		if got := program.Title(); got != "Harbour Days" {
			t.Errorf("%s: the title is %q", name, got)
		}
		readme := files[readmeName]
		if !strings.HasPrefix(readme, "# Harbour Days\n") || !command.MatchString(readme) {
			t.Errorf("%s: the README is not the copy's:\n%s", name, readme)
		}
	}
}

func TestTheLinesThatTheMarketsReadmeOffers(t *testing.T) {
	files, err := Source("market", "mine")
	if err != nil {
		t.Fatal(err)
	}
	sources, err := dsl.ReadDir(examples.Files, "market")
	if err != nil {
		t.Fatal(err)
	}
	rows := regexp.MustCompile("(?m)\\| `(.*)` \\|$").FindAllStringSubmatch(files[readmeName], -1)
	if len(rows) == 0 {
		t.Fatal("the README offers no lines")
	}
	for _, row := range rows {
		findings, err := dsl.Parse(sources...).With(dsl.File{Name: "line.fuda", Text: row[1]}).Lint()
		if len(findings) > 0 || err != nil {
			t.Errorf("%s: %v %v", row[1], findings, err)
		}
	}
}
