package main

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/interp/sim"
)

// The samples stand for files that users keep. Never write them again: add one for each new version.
const (
	bundleV1    = "testdata/high_card_v1.bundle"
	simResultV1 = "testdata/sim_v1.json"
)

// fuda runs a command that must succeed, and returns its standard output.
func fuda(t *testing.T, input string, args ...string) string {
	t.Helper()
	var stdout, stderr bytes.Buffer
	if status := run(args, strings.NewReader(input), &stdout, &stderr); status != 0 {
		t.Fatalf("fuda %s: exit status %d\n%s%s", strings.Join(args, " "), status, &stdout, &stderr)
	}
	return stdout.String()
}

func readFile(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func decodeSimResult(t *testing.T, text string) (result sim.Result) {
	t.Helper()
	decoder := json.NewDecoder(strings.NewReader(text))
	decoder.DisallowUnknownFields()
	if err := decoder.Decode(&result); err != nil {
		t.Fatal(err)
	}
	return result
}

func TestVersion1BundleOpens(t *testing.T) {
	if diff := cmp.Diff("3 passed, 0 failed\n", fuda(t, "", "test", bundleV1)); diff != "" {
		t.Errorf("test (-want +got):\n%s", diff)
	}
	if game := fuda(t, "2\n2\n", "repl", bundleV1, "--variant", "doubled"); !strings.HasSuffix(game, "Scores: p1 6, p2 10\n") {
		t.Errorf("the game ended otherwise:\n%s", game)
	}
}

func TestVersion1SimResultOpens(t *testing.T) {
	want := sim.Result{
		Version: 1, Games: 100, Finished: 100, Draws: 27, Decisions: 200,
		Seats:    []sim.Seat{{Wins: 24, MeanScore: 2.02}, {Wins: 49, MeanScore: 2.96}},
		Measures: map[string]sim.Measure{"first_power": {Mean: 2.02, Stderr: 0.10048367875913829}},
	}
	if diff := cmp.Diff(want, decodeSimResult(t, readFile(t, simResultV1))); diff != "" {
		t.Errorf("the sample (-want +got):\n%s", diff)
	}
	today := decodeSimResult(t, fuda(t, "", "sim", bundleV1, "--games", "100", "--json"))
	if diff := cmp.Diff(want, today); diff != "" {
		t.Errorf("the same seed now gives other games (-want +got):\n%s", diff)
	}
}
