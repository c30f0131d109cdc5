package command_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/fuda/fuda/cmd/fuda/internal/command"
)

func wantRefusal(t *testing.T, path, want string) {
	t.Helper()
	var out strings.Builder
	status := command.Report(&out, command.Check(&command.Request{Stdout: &out, Stderr: &out, Ruleset: path}))
	shown := out.String()
	if status != 1 || !strings.Contains(shown, want) {
		t.Errorf("got status %d and %.500q, want %q", status, shown, want)
	}
	for line := range strings.SplitSeq(shown, "\n") {
		if !utf8.ValidString(line) || strings.ContainsFunc(line, unicode.IsControl) || len(line) > len(path)+600 {
			t.Fatalf("cannot be read on a terminal: %.700q", line)
		}
	}
}

func sourceFile(t *testing.T, text string) string {
	path := filepath.Join(t.TempDir(), "game.fuda")
	if err := os.WriteFile(path, []byte(text), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

const (
	smallestGame = "game \"G\"\nvar n: int\nphase game {}\n"
	tooLong      = "a declaration has at most 100000 words and symbols"
)

// The commands share the parser, so one stands for all here.
func TestEveryLimitOfASourceIsNamed(t *testing.T) {
	repeat := strings.Repeat
	for name, c := range map[string]struct{ text, want string }{
		"blocks":                   {"effect e " + repeat("{", 500_000), "blocks are nested more than 200 deep"},
		"a shorter sum":            {"def d = 1" + repeat("+1", 201), "more than 200 parts"},
		"dots":                     {"def d = n" + repeat(".n", 50_000), tooLong},
		"adjectives":               {"def d = " + repeat("your ", 100_000) + "card", tooLong},
		"else if":                  {"effect e { if true {}" + repeat(" else if true {}", 20_000) + " }", "an 'if' has at most 200 branches"},
		"a list":                   {"def d = [" + repeat("1,", 50_000) + "]", tooLong},
		"aliases":                  {`card "A"` + repeat(` aka "b"`, 50_000) + ": card", tooLong},
		"a rule's text":            {`rule "1" "a"` + repeat(`+"a"`, 50_000), tooLong},
		"a body":                   {"effect e {\n" + repeat("n = = 1\n", 20_000) + "}", tooLong},
		"declarations":             {repeat("def\n", 100_000), "a file has at most 100000 declarations"},
		"tokens":                   {repeat("{", 4_000_001), "a ruleset has at most 4000000 words"},
		"mistakes in a variant":    {"variant v {\n" + repeat("def d\n", 100) + "}\ndef e\n", "at most 40 syntax errors"},
		"a name":                   {"def d = " + repeat("a", 1<<20), "a name has at most 200 characters"},
		"a text":                   {`def d = "` + repeat("a", 1<<20) + `"`, "a text has at most 10000 characters"},
		"a text out of place":      {`def "` + repeat("a", 9000) + `"`, `found the text "aaa`},
		"an escape":                {"def d = \x1b[2J", `a control character here, '\x1b'`},
		"an escape in a name":      {"var `\x1b[2J`: int", `this name holds the control character '\x1b'`},
		"a line break in a name":   {`card "A\nB": card`, "a name is on one line"},
		"a line break in an alias": {`enum e { a aka ja "A\nB" }`, "a name is on one line"},
		"an escape in a text":      {"def \"\x1b[2J\u009b\"", `this text holds the control character '\x1b'`},
	} {
		t.Run(name, func(t *testing.T) {
			wantRefusal(t, sourceFile(t, smallestGame+c.text), c.want)
		})
	}
}
