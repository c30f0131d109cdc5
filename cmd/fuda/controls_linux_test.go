package main

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"
)

// The board's colours and the line editor go round the writer that makes the rest safe.
func TestAColouredPromptPrintsOnlyItsOwnEscapes(t *testing.T) {
	inScratch(t)
	writeFiles(t, map[string]string{"a.fuda": spiked})
	fuda, err := exec.LookPath("fuda")
	if err != nil {
		t.Fatal(err)
	}
	s := runAtTerminal(t, exec.Command("env", "-u", "NO_COLOR", fuda, "repl", "a.fuda", "--judge"), t.TempDir())
	shown := s.press("", "p1> ") + s.press("zone field\r", "1 card") + s.press("card An\t\t\r", "brave")
	if !strings.Contains(shown, "\x1b[1m") {
		t.Errorf("there is no colour in %q", shown)
	}
	ours := regexp.MustCompile("\x1b\\[[0-9;]*[mKABCG]|[\r\a]")
	wantNoControls(t, "repl", ours.ReplaceAllString(shown, ""))
}
