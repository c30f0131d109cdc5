package main

import (
	"encoding/json"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
)

func writeFile(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
}

func TestEveryCommandHasAnExample(t *testing.T) {
	for _, sub := range subcommands {
		if help := fuda(t, "", "help", sub.name); !strings.Contains(help, "\nFor example:\n  fuda "+sub.name) {
			t.Errorf("the help has no example:\n%s", help)
		}
	}
}

func TestHelpExamplesRun(t *testing.T) {
	t.Chdir(t.TempDir())
	writeFile(t, "my-cards.fuda", "card \"Sting\": spell { play { deal 1 to opponent } }\n")
	writeFile(t, "my-deck.txt", "30 辛子マヨ改\n20 締切\n")
	fuda(t, "save game.save\n", "repl", "examples/kuhn")
	for line := range strings.Lines(helpExamples) {
		line, _, _ = strings.Cut(strings.TrimSpace(line), " < ")
		line, output, redirected := strings.Cut(line, " > ")
		args := strings.Fields(line)[1:]
		sub, err := findSubcommand(args[0])
		if err == nil {
			err = sub.parse(args[1:], &command.Request{})
		}
		if err != nil {
			t.Fatalf("%s: %v", line, err)
		}
		if sub.name == "lsp" || sub.name == "play" { // these need an editor and a browser
			continue
		}
		if printed := fuda(t, "", args...); redirected {
			writeFile(t, output, printed)
		}
	}
}

func TestVersionGivesWhatIsWrittenAndRead(t *testing.T) {
	var got struct {
		Language int
		Formats  map[string]int
	}
	if err := json.Unmarshal([]byte(fuda(t, "", "version", "--json")), &got); err != nil {
		t.Fatal(err)
	}
	t.Chdir(t.TempDir())
	fuda(t, "", "compile", "examples/kuhn", "-o", "bundle")
	fuda(t, "save save\n", "repl", "bundle")
	for _, format := range []string{"sim", "fuzz"} {
		writeFile(t, format, fuda(t, "", format, "bundle", "--games", "1", "--json"))
	}
	for _, format := range []string{"bundle", "save", "sim", "fuzz"} {
		var file struct{ Version int }
		if err := json.Unmarshal([]byte(readFile(t, format)), &file); err != nil || file.Version != got.Formats[format] {
			t.Errorf("%s is written in version %d, not %d (%v)", format, file.Version, got.Formats[format], err)
		}
	}
	for version, status := range map[int]int{got.Language: 0, got.Language + 1: 1} {
		writeFile(t, "g.fuda", fmt.Sprintf("fuda %d\ngame \"G\"\nphase game { }\n", version))
		var output strings.Builder
		if run([]string{"check", "g.fuda"}, nil, &output, &output) != status {
			t.Errorf("version %d of the language: want status %d\n%s", version, status, &output)
		}
	}
	if text := fuda(t, "", "--version"); text != fuda(t, "", "version") || !strings.HasPrefix(text, "fuda ") {
		t.Errorf("--version prints %q", text)
	}
}
