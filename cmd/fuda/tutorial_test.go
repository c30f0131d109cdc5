package main

import (
	"os"
	"regexp"
	"strings"
	"testing"
)

// The tutorial's console blocks are run. Its fuda and csv blocks are files, each named just before it.
func TestTutorial(t *testing.T) {
	blocks := regexp.MustCompile("(?s)(?:`([^`\n]+)`:\n\n)?```(fuda|csv|console)\n(.*?)```").FindAllStringSubmatch(readFile(t, "../../docs/tutorial.md"), -1)
	if len(blocks) == 0 {
		t.Fatal("the tutorial has no steps")
	}
	t.Chdir(t.TempDir())
	for _, block := range blocks {
		name, sort, text := block[1], block[2], block[3]
		if sort != "console" {
			if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
				t.Fatal(err)
			}
			continue
		}
		for _, step := range strings.Split("\n"+text, "\n$ fuda ")[1:] {
			line, shown, _ := strings.Cut(step, "\n")
			if args := strings.Fields(line); args[0] == "play" {
				openTable(t, t.TempDir(), args[1:]...).page("")
			} else {
				followTranscript(t, line, shown)
			}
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
