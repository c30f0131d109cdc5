package main

import (
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

const protocolPage = "../../docs/protocol.md"

func TestProtocolTranscriptIsReal(t *testing.T) {
	var input, want strings.Builder
	for line := range strings.Lines(readFile(t, protocolPage)) {
		if request, ok := strings.CutPrefix(line, "--> "); ok {
			input.WriteString(request)
		} else if response, ok := strings.CutPrefix(line, "<-- "); ok {
			want.WriteString(response)
		}
	}
	if want.Len() == 0 {
		t.Fatal("the page has no transcript")
	}
	if diff := cmp.Diff(want.String(), fuda(t, input.String(), "serve")); diff != "" {
		t.Errorf("(-page +server):\n%s", diff)
	}
}

// python runs beside the client, with the fuda that TestMain has put on the path.
func python(t *testing.T, args ...string) string {
	t.Helper()
	if exec.Command("python3", "-c", "import sys; assert sys.version_info >= (3, 11)").Run() != nil {
		t.Skip("no python3 of version 3.11 or later")
	}
	process := exec.Command("python3", append([]string{"-B", "-W", "error"}, args...)...)
	process.Dir, process.Env = "../../examples/python", append(os.Environ(), "PYTHONUTF8=1")
	output, err := process.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	return string(output)
}

func TestPythonClientPlaysAGame(t *testing.T) {
	output := python(t, "play.py", "examples/leduc", "--seed", "2")
	scores := regexp.MustCompile(`(?m)^the game is over.*\nscores: (\S+) (\S+)\n\z`).FindStringSubmatch(output)
	if scores == nil {
		t.Fatalf("the game did not end:\n%s", output)
	}
	first, _ := strconv.Atoi(scores[1])
	if scores[2] != strconv.Itoa(-first) {
		t.Errorf("one seat's gain is not the other's loss:\n%s", output)
	}
}

func TestPythonExampleOnThePage(t *testing.T) {
	example := regexp.MustCompile("(?s)```python\n(.*?)```").FindStringSubmatch(readFile(t, protocolPage))
	if example == nil {
		t.Fatal("the page has no example")
	}
	var want strings.Builder
	for _, printed := range regexp.MustCompile(`(?m)print\(.*  # (.*\n)`).FindAllStringSubmatch(example[1], -1) {
		want.WriteString(printed[1])
	}
	if diff := cmp.Diff(want.String(), python(t, "-c", example[1])); diff != "" {
		t.Errorf("(-comments +output):\n%s", diff)
	}
}
