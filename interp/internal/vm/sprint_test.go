package vm

import (
	"os/exec"
	"strings"
	"testing"
)

// One case too many, and every helper in the loop silently becomes a call.
func TestGoStillInlinesIntoSprint(t *testing.T) {
	report, err := exec.Command("go", "build", "-gcflags=-m", ".").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, report)
	}
	for _, helper := range []string{"andQuad", "firstWord", "takeFirst", "state.(*State).Current", "state.(*State).Follow"} {
		inlined := false
		for line := range strings.Lines(string(report)) {
			inlined = inlined || strings.Contains(line, "sprint.go") && strings.HasSuffix(line, "inlining call to "+helper+"\n")
		}
		if !inlined {
			t.Errorf("sprint calls %s; move the bodies of some cases into small functions", helper)
		}
	}
}
