package main

import (
	"os"
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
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
