package main

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/cmd/fuda/internal/report"
)

const simulationPage = "../../docs/simulation.md"

func TestSimulationPageCommandsRun(t *testing.T) {
	page := readFile(t, simulationPage)
	t.Chdir(t.TempDir())
	for _, file := range regexp.MustCompile("(?s)```fuda-example\n(// (.*?)\n.*?)```").FindAllStringSubmatch(page, -1) {
		if err := os.WriteFile(file[2], []byte(file[1]), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	commands := regexp.MustCompile("(?m)(?:^|`)fuda (sim gate-ruler [^`\n]+)").FindAllStringSubmatch(page, -1)
	if len(commands) == 0 {
		t.Fatal("the page has no commands")
	}
	for _, command := range commands {
		if results := fuda(t, "", append(strings.Fields(command[1]), "--games", "4")...); !strings.Contains(results, "4 finished") {
			t.Errorf("fuda %s:\n%s", command[1], results)
		}
	}
}

func TestShardsRunUnderGNUParallel(t *testing.T) {
	if version, _ := exec.Command("parallel", "--version").Output(); !strings.HasPrefix(string(version), "GNU parallel") {
		t.Skip("GNU parallel is not installed")
	}
	script := regexp.MustCompile("(?s)```sh\n(seq [^`]*?parallel fuda (.*?) --shard.*?)```").FindStringSubmatch(readFile(t, simulationPage))
	if script == nil {
		t.Fatal("the page has no script for one host")
	}
	t.Chdir(t.TempDir())
	shell := exec.Command("sh", "-ec", script[1]) // TestMain has put fuda on the path
	shell.Env = append(os.Environ(), "HOME="+t.TempDir())
	if output, err := shell.CombinedOutput(); err != nil {
		t.Fatalf("%v:\n%s", err, output)
	}
	whole := fuda(t, "", append(strings.Fields(script[2]), "--json")...)
	if diff := cmp.Diff(whole, fuda(t, "", "merge", "shards.json", "--json")); diff != "" {
		t.Errorf("(-one run +merged):\n%s", diff)
	}
}

func TestPrintedCommandOpensTheBatchsGame(t *testing.T) {
	// Shard 5 of 5 is games 13 to 15: one seed, with the decks and bots in each seat.
	batch := "sim testdata/high_card.fuda --deck mythic --deck wild --bots mcts:9,greedy,random --set bonus=1 --variant doubled --swap-seats --seed 8 --games 15 --shard 5/5 --json"
	documents, err := report.Read([]byte(fuda(t, "", strings.Fields(batch)...)))
	if err != nil {
		t.Fatal(err)
	}
	var want, got [3]int
	for seat, result := range documents[0].Seats {
		want[seat] = int(math.Round(3 * result.MeanScore))
	}
	for _, number := range []string{"13", "14", "15"} {
		shown := fuda(t, "", append(strings.Fields(documents[0].REPL)[1:], "--game", number)...)
		_, scores, _ := strings.Cut(shown, "Scores: ")
		var one [3]int
		if _, err := fmt.Sscanf(scores, "p1 %d, p2 %d, p3 %d", &one[0], &one[1], &one[2]); err != nil {
			t.Fatalf("%v:\n%s", err, shown)
		}
		got = [3]int{got[0] + one[0], got[1] + one[1], got[2] + one[2]}
	}
	if got != want {
		t.Errorf("the opened games' scores add up to %v, and the batch's to %v", got, want)
	}
}
