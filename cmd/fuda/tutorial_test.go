package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// The tutorial's fuda blocks are files, named on their first lines, and its console blocks are run.
func TestTutorial(t *testing.T) {
	blocks := regexp.MustCompile("(?s)```(fuda|console)\n(.*?)```").FindAllStringSubmatch(readFile(t, "../../docs/tutorial.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the tutorial has no steps")
	}
	t.Chdir(t.TempDir())
	for _, block := range blocks {
		if block[1] == "console" {
			for _, step := range strings.Split("\n"+block[2], "\n$ fuda ")[1:] {
				line, shown, _ := strings.Cut(step, "\n")
				followTranscript(t, line, shown)
			}
			continue
		}
		name, _, _ := strings.Cut(strings.TrimPrefix(block[2], "// "), "\n")
		if err := os.WriteFile(name, []byte(block[2]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func followTranscript(t *testing.T, line, transcript string) {
	var input strings.Builder
	for _, typed := range regexp.MustCompile(`(?m)^p\d> (.*\n)`).FindAllStringSubmatch(transcript, -1) {
		input.WriteString(typed[1])
	}
	rest := fuda(t, input.String(), strings.Fields(line)...)
	for shown := range strings.SplitSeq(transcript+"\n", "...\n") {
		_, after, found := strings.Cut(rest, strings.TrimSpace(shown))
		if !found {
			t.Fatalf("the page shows\n%sbut fuda %s goes on\n%s", shown, line, rest)
		}
		rest = after
	}
}
