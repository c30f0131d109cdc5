package dsl_test

import (
	"os"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
)

// jargon is what an author must never be shown: Go's types and the lexer's token classes.
var jargon = regexp.MustCompile(`%!|<(end|eof|ident|keyword|int|string|tag|punct)>|\b(syntax|model|bytecode|lexer|resolve|typed|types)\.[A-Z]|\b(EOF|Ident|Expr|Stmt|Decl|nil|int32|int64|struct|runtime error|unexpected token|sub-expression)\b`)

// TestErrors checks each file of testdata/errors, and lints each of testdata/lint. A comment
// `// ### words` says that its line gets a diagnostic with those words; "..." skips some, and
// each further ### is another diagnostic. Any diagnostic that is not asked for fails the test.
func TestErrors(t *testing.T) {
	for dir, run := range map[string]func(*dsl.Ruleset, ...string) ([]dsl.Diagnostic, error){
		"errors": (*dsl.Ruleset).Check,
		"lint":   (*dsl.Ruleset).Lint,
	} {
		files, err := dsl.ReadDir(os.DirFS("testdata"), dir)
		if err != nil || len(files) == 0 {
			t.Fatalf("no files in %s: %v", dir, err)
		}
		for _, file := range files {
			t.Run(file.Name, func(t *testing.T) {
				found, err := run(dsl.Parse(file))
				if err != nil {
					t.Fatal(err)
				}
				matchComments(t, file, found)
			})
		}
	}
}

func matchComments(t *testing.T, file dsl.File, found []dsl.Diagnostic) {
	for _, d := range found {
		if jargon.MatchString(d.Message) {
			t.Errorf("not in an author's words: %s", d)
		}
	}
	for i, line := range strings.Split(file.Text, "\n") {
		for _, want := range strings.Split(line, "###")[1:] {
			want = strings.TrimSpace(want)
			pattern := regexp.MustCompile(strings.ReplaceAll(regexp.QuoteMeta(want), `\.\.\.`, ".*"))
			at := slices.IndexFunc(found, func(d dsl.Diagnostic) bool {
				return d.File == file.Name && d.Line == i+1 && pattern.MatchString(d.Message)
			})
			if at < 0 {
				t.Errorf("%s:%d: missing: %s", file.Name, i+1, want)
				continue
			}
			found = slices.Delete(found, at, at+1)
		}
	}
	for _, d := range found {
		t.Errorf("unexpected: %s", d)
	}
}
