package docs_test

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

func readText(t *testing.T, paths ...string) (text string) {
	for _, path := range paths {
		data, err := os.ReadFile(path)
		if err != nil {
			t.Fatal(err)
		}
		text += strings.ReplaceAll(string(data), "\r\n", "\n")
	}
	return text
}

func TestEmbeddingQuotesCodeThatIsRun(t *testing.T) {
	unindented := func(code string) string { return strings.ReplaceAll(code, "\t", "") }
	run := unindented(readText(t, "../examples/play/main.go", "../dsl/example_test.go", "../interp/example_playout_test.go"))
	blocks := regexp.MustCompile("(?s)```go\n(.*?)```").FindAllStringSubmatch(readText(t, "embedding.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the page has no Go code")
	}
	for _, block := range blocks {
		if !strings.Contains(run, unindented(block[1])) {
			t.Errorf("no example has this code:\n%s", block[1])
		}
	}
}
