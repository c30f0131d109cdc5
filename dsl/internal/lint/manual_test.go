package lint_test

import (
	"flag"
	"os"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/internal/lint"
)

var update = flag.Bool("update", false, "rewrite the descriptions and the output in docs/lint.md")

const manual = "../../../docs/lint.md"

var example = regexp.MustCompile("(?s)```fuda-example\n(.*?)```")

// TestManual rebuilds each check's section from its Doc, its example and what that example gives.
// An example is added to the page's first, unless it is a game itself.
func TestManual(t *testing.T) {
	text, err := os.ReadFile(manual)
	if err != nil {
		t.Fatal(err)
	}
	sections := strings.Split(strings.ReplaceAll(string(text), "\r\n", "\n"), "\n### ")
	page, sections := sections[0], sections[1:]
	if len(sections) != len(lint.Checks) {
		t.Fatalf("%d sections for %d checks", len(sections), len(lint.Checks))
	}
	var base []dsl.File
	for _, block := range example.FindAllStringSubmatch(page, -1) {
		base = append(base, dsl.File{Name: "game" + strings.Repeat("+", len(base)) + ".fuda", Text: block[1]})
	}
	for _, d := range warnings(t, dsl.Parse(base...)) {
		t.Errorf("before the checks: %s", d)
	}
	for i, check := range lint.Checks {
		source := example.FindStringSubmatch(sections[i])
		files := []dsl.File{{Name: "my.fuda", Text: source[1]}}
		if !strings.HasPrefix(source[1], "game ") {
			files = append(base[:len(base):len(base)], files...)
		}
		found := warnings(t, dsl.Parse(files...))
		if len(found) != 1 || found[0].Code != check.Code {
			t.Fatalf("the example of %s gives %v", check.Code, found)
		}
		found[0].Source = ""
		page += "\n### " + check.Code + "\n\n" + check.Doc + "\n\n" + source[0] + "\n\n```text\n" + found[0].String() + "\n```\n"
	}
	if *update {
		err = os.WriteFile(manual, []byte(page), 0o666)
	} else if diff := cmp.Diff(page, strings.ReplaceAll(string(text), "\r\n", "\n")); diff != "" {
		t.Errorf("the manual is out of date; run this test with -update:\n%s", diff)
	}
	if err != nil {
		t.Fatal(err)
	}
}
