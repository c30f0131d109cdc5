package main

import (
	"bytes"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/cmd/fuda/internal/report"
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

func decodeSimResult(t *testing.T, text string) sim.Result {
	t.Helper()
	documents, err := report.Read([]byte(text))
	if err != nil {
		t.Fatal(err)
	}
	return documents[0].Result
}

func TestVersion1BundleOpens(t *testing.T) {
	if diff := cmp.Diff("3 passed, 0 failed\n", fuda(t, "", "test", bundleV1)); diff != "" {
		t.Errorf("test (-want +got):\n%s", diff)
	}
	if game := fuda(t, "2\n2\n", "repl", bundleV1, "--variant", "doubled"); !strings.HasSuffix(game, "Scores: p1 6, p2 10\n") {
		t.Errorf("the game ended otherwise:\n%s", game)
	}
}

// The sample is the two shards of sampleBatch, one after the other.
var sampleBatch = []string{"sim", bundleV1, "--games", "100", "--swap-seats", "--compare-set", "bonus=9", "--json"}

func TestVersion1SimResultOpens(t *testing.T) {
	got := decodeSimResult(t, fuda(t, "", "merge", simResultV1, "--json"))
	// Each seat chooses once. No card makes up for a bonus of 9, so with it p1 wins every game.
	if got.Games != 100 || got.Decisions != 200 || got.Seats[0].Wins+got.Seats[1].Wins+got.Draws != 100 || got.Comparison.Changed.Seats[0].Wins != 100 {
		t.Errorf("the sample reads as %+v", got)
	}
	today := decodeSimResult(t, fuda(t, "", sampleBatch...))
	if diff := cmp.Diff(got.Seats[0].Score.Sums+got.Length.Sums, today.Seats[0].Score.Sums+today.Length.Sums); diff != "" {
		t.Errorf("the same seed now gives other games (-want +got):\n%s", diff)
	}
}

// Each sample must come back as it was written, figures and all.
func TestWholeSimResultsOpenAsTheyWere(t *testing.T) {
	for _, sample := range []string{"testdata/sim_whole_v1.json", "testdata/sim_v2.json"} {
		if diff := cmp.Diff(readFile(t, sample), fuda(t, "", "merge", sample, "--json")); diff != "" {
			t.Errorf("%s (-want +got):\n%s", sample, diff)
		}
	}
}
