package main

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/pflag"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/dsl"
)

const readme = "../../README.md"

func TestReadmeCommandsRun(t *testing.T) {
	// The commands that measure speed take too long.
	text, _, _ := strings.Cut(readFile(t, readme), "\n## Speed")
	lines := regexp.MustCompile(`(?m)^(?:go run \./cmd/)?fuda ([^#\n]+)#`).FindAllStringSubmatch(text, -1)
	if len(lines) == 0 || strings.TrimSpace(lines[0][1]) != "play gate-ruler --bots human,greedy" {
		t.Fatalf("the README's commands are %q; the first must play Gate Ruler", lines)
	}
	t.Chdir(t.TempDir())
	for _, line := range lines {
		args := strings.Fields(line[1])
		if args[0] == "play" {
			openTable(t, t.TempDir(), args[1:]...).page("")
		} else if args[0] != "repl" {
			fuda(t, "", args...)
		} else if game := fuda(t, strings.Repeat("1\n", 5000), append(args, "--seed", "1")...); !strings.Contains(game, "\nGame over: ") {
			t.Errorf("fuda %s did not play to the end", line[1])
		}
	}
}

func TestTranscriptsAreReal(t *testing.T) {
	for _, page := range []string{readme, "../../docs/repl.md"} {
		block := regexp.MustCompile("(?s)```console\n\\$ fuda (.*?)\n(.*?)```").FindStringSubmatch(readFile(t, page))
		if block == nil {
			t.Fatalf("%s has no transcript", page)
		}
		followTranscript(t, block[1], block[2])
	}
}

func TestReadmeCardIsInGateRuler(t *testing.T) {
	card := regexp.MustCompile("(?s)```fuda\n(.*?)```").FindStringSubmatch(readFile(t, readme))
	if card == nil {
		t.Fatal("the README has no card")
	}
	ruleset, err := load.Ruleset("gate-ruler", nil)
	if err != nil {
		t.Fatal(err)
	}
	if !slices.ContainsFunc(ruleset.Files(), func(f dsl.File) bool { return strings.Contains(f.Text, card[1]) }) {
		t.Errorf("no file of Gate Ruler has the README's card:\n%s", card[1])
	}
}

func TestCommandsPageHasEveryCommandAndFlag(t *testing.T) {
	page := readFile(t, "../../docs/commands.md") + readFile(t, "../../docs/simulation.md")
	for _, sub := range subcommands {
		if !strings.Contains(page, "`"+sub.synopsis()) {
			t.Errorf("%s is not documented", sub.synopsis())
		}
		sub.flagSet(&command.Request{}).VisitAll(func(flag *pflag.Flag) {
			if !strings.Contains(page, "`--"+flag.Name) {
				t.Errorf("%s --%s is not documented", sub.name, flag.Name)
			}
		})
	}
}

func TestCommandsPageHasEveryJSONField(t *testing.T) {
	page := readFile(t, "../../docs/commands.md")
	t.Chdir(t.TempDir())
	const stale = `card "Stale": spell { play { let u = target unit; move u to hand; u.damage = 1 } }`
	if err := os.WriteFile("stale.fuda", []byte(stale), 0o666); err != nil {
		t.Fatal(err)
	}
	for _, line := range []string{
		"list", "version", "lint examples/duel --with stale.fuda", "deck examples/duel -", "test examples/kuhn --cover",
		"diff examples/duel --against late_deaths", "tree examples/kuhn", "fuzz examples/kuhn --games 1",
	} {
		// Some of these end with status 1, which is no matter here.
		process := exec.Command("fuda", append(strings.Fields(line), "--json")...)
		process.Stdin = strings.NewReader("3 Wolf\n0 Gull\n")
		output, err := process.Output()
		fields := regexp.MustCompile(`(?m)^ *("\w+"):`).FindAllSubmatch(output, -1)
		if len(fields) == 0 {
			t.Errorf("fuda %s printed no JSON: %v", line, err)
		}
		for _, field := range fields {
			if !strings.Contains(page, string(field[1])) {
				t.Errorf("the field %s of fuda %s is not documented", field[1], line)
			}
		}
	}
}

// Ange Unite's README names the cards that its seed deals.
func TestAngeUnitesFirstGameCanBeFollowed(t *testing.T) {
	line := regexp.MustCompile(`(?m)^fuda (repl .*)`).FindStringSubmatch(readFile(t, "../../rulesets/ange-unite/README.md"))
	if line == nil {
		t.Fatal("the README starts no game")
	}
	const steps = "place Hinoka into middle\nplace Mizore into left\ndone\nplay Hinoka the Cadet\nShirabe the Herald\npass\nattack\nlink\n"
	if game := fuda(t, steps, strings.Fields(line[1])...); !strings.Contains(game, "p1 uses the link of Hinoka the Cadet") {
		t.Errorf("the steps do not lead to the link:\n%s", game)
	}
}
