package docs_test

import (
	"os"
	"os/exec"
	"path"
	"regexp"
	"strings"
	"testing"
)

var (
	readsOnlyTheTree = regexp.MustCompile(`/dsl/(internal/lint|internal/doc|lsp)\b`)
	lowered          = regexp.MustCompile(`/dsl/internal/(lower|model|optimise|codegen)$`)
)

// A row of the page's table stands for its package, and for those under it that have no row.
func TestPackagesImportOnlyThoseAboveThem(t *testing.T) {
	const module = "github.com/fuda/fuda/"
	_, table, _ := strings.Cut(readText(t, "architecture.md"), "| Package | Job |")
	table, _, _ = strings.Cut(table, "\n\n")
	rows := map[string]int{}
	for i, line := range strings.Split(table, "\n|")[1:] {
		names, _, _ := strings.Cut(line, "|")
		for _, name := range regexp.MustCompile("`(.+?)`").FindAllStringSubmatch(names, -1) {
			if _, err := os.Stat("../" + name[1]); err != nil {
				t.Error(err)
			}
			rows[name[1]] = i
		}
	}
	rowOf := func(pkg string) int {
		for folder := strings.TrimPrefix(pkg, module); folder != "."; folder = path.Dir(folder) {
			if row, ok := rows[folder]; ok {
				return row
			}
		}
		t.Fatalf("architecture.md has no row for %s", pkg)
		return 0
	}
	list := exec.Command("go", "list", "-f", `{{if .GoFiles}}{{.ImportPath}} {{join .Imports " "}}{{end}}`, "../...")
	list.Stderr = os.Stderr
	listed, err := list.Output()
	if err != nil {
		t.Fatal(err)
	}
	for line := range strings.Lines(string(listed)) {
		packages := strings.Fields(line)
		for _, imported := range packages[1:] {
			if readsOnlyTheTree.MatchString(packages[0]) && lowered.MatchString(imported) {
				t.Errorf("%s imports %s, but is to read only the typed tree", packages[0], imported)
			}
			if strings.HasPrefix(imported, module) && rowOf(imported) > rowOf(packages[0]) {
				t.Errorf("%s imports %s, which architecture.md puts below it", packages[0], imported)
			}
		}
	}
}
