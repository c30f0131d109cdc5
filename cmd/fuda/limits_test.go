package main

import (
	"bufio"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"
)

const tinyGame = "game \"G\"\nmenu m\nvar n: int\naction go at m { }\nphase game { while true { ask first(seats) for m or pass } }\n"

// inScratch moves a test to a folder of its own, which holds tiny.fuda and any game that is left.
func inScratch(t *testing.T) {
	t.Setenv("XDG_STATE_HOME", t.TempDir())
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{"tiny.fuda": tinyGame})
}

// printed runs a command, and wants all that it prints to be safe on a terminal.
func printed(t *testing.T, input io.Reader, args ...string) (text string, status int) {
	t.Helper()
	var out strings.Builder
	status = run(args, input, &out, &out)
	wantNoControls(t, strings.Join(args, " "), out.String())
	return out.String(), status
}

func wantNoControls(t *testing.T, command, output string) {
	t.Helper()
	for line := range strings.SplitSeq(output, "\n") {
		if !utf8.ValidString(line) || strings.ContainsFunc(line, func(r rune) bool { return r != '\t' && unicode.In(r, unicode.Cc, unicode.Bidi_Control) }) {
			t.Fatalf("%q prints %.300q", command, line)
		}
	}
}

func wantRefused(t *testing.T, input io.Reader, want string, wantStatus int, args ...string) {
	t.Helper()
	if got, status := printed(t, input, args...); status != wantStatus || !strings.Contains(got, want) {
		t.Errorf("fuda %s: got status %d and %.500q, want %d and %q", strings.Join(args, " "), status, got, wantStatus, want)
	}
}

func jsonText(text string) string {
	data, _ := json.Marshal(text) // a string always encodes
	return string(data)
}

func bundleOf(name, text string) string {
	return fmt.Sprintf(`{"files":[{"name":%s,"text":%s}],"format":"fuda-bundle","version":1}`, jsonText(name), jsonText(text))
}

// saveOf writes the fields in the order and layout that the checksum covers.
func saveOf(bundle, steps string) string {
	fields := `"format":"fuda-save","seed":"1","sources":` + bundle + `,"steps":[` + steps + `],"version":1}`
	return fmt.Sprintf(`{"checksum":"sha256:%x",%s`, sha256.Sum256([]byte("{"+fields)), fields)
}

func callOf(method, params string) string {
	return `{"jsonrpc":"2.0","id":1,"method":"` + method + `","params":{` + params + "}}\n"
}

// editorsDiagnostics opens a text as a.fuda in the language server, and returns the first thing published.
func editorsDiagnostics(t *testing.T, folder, text string) string {
	in, toServer := io.Pipe()
	fromServer, out := io.Pipe()
	defer time.AfterFunc(time.Minute, func() { out.Close() }).Stop() // only so that a failure does not hang
	defer fromServer.Close()
	defer toServer.Close()
	uri := jsonText("file:///" + strings.TrimPrefix(filepath.ToSlash(folder), "/") + "/a.fuda")
	go run([]string{"lsp"}, in, out, io.Discard)
	go func() {
		for _, message := range []string{
			`{"jsonrpc":"2.0","id":1,"method":"initialize","params":{}}`,
			`{"jsonrpc":"2.0","method":"textDocument/didOpen","params":{"textDocument":{"uri":` + uri + `,"text":` + jsonText(text) + `}}}`,
		} {
			fmt.Fprintf(toServer, "Content-Length: %d\r\n\r\n%s", len(message), message)
		}
	}()
	for reader := bufio.NewReader(fromServer); ; {
		var size int
		if _, err := fmt.Fscanf(reader, "Content-Length: %d\r\n\r\n", &size); err != nil {
			t.Fatal(err)
		}
		if message, _ := io.ReadAll(io.LimitReader(reader, int64(size))); strings.Contains(string(message), "publishDiagnostics") {
			return string(message)
		}
	}
}

var sourceCommands = [][]string{{"check"}, {"lint"}, {"fmt"}, {"compile", "--dump"}, {"test"}, {"repl"}}

func TestHugeSourcesAreRefusedByEveryWayIn(t *testing.T) {
	inScratch(t)
	const tooLong = "a declaration has at most 100000 words and symbols"
	for name, c := range map[string]struct{ text, want string }{
		"open brackets":    {"def d = " + strings.Repeat("([", 250_000), "brackets are nested more than 200 deep"},
		"prefix operators": {"def d = " + strings.Repeat("-", 500_000) + "1", tooLong},
		"a sum":            {"def d = 1" + strings.Repeat(" + 1", 1<<18), tooLong},
		"broken lines":     {strings.Repeat("x\n", 300_000), "at most 40 syntax errors are reported"},
	} {
		t.Run(name, func(t *testing.T) {
			text := tinyGame + c.text
			writeFiles(t, map[string]string{"a.fuda": text, "a.save": saveOf(bundleOf("a.fuda", text), "{}")})
			for _, command := range sourceCommands {
				wantRefused(t, nil, c.want, 1, append(command, "a.fuda")...)
			}
			wantRefused(t, nil, c.want, 1, "replay", "a.save")
			wantRefused(t, strings.NewReader(callOf("new", `"seed":1,"sources":[{"name":"a.fuda","text":`+jsonText(text)+`}]`)), c.want, 0, "serve")
			if got := editorsDiagnostics(t, t.TempDir(), text); !strings.Contains(got, c.want) {
				t.Errorf("lsp: got %.500q, want %q", got, c.want)
			}
		})
	}
}

func TestFilesThatAreHugeOrNoiseAreRefused(t *testing.T) {
	inScratch(t)
	noise, _ := io.ReadAll(io.LimitReader(rand.NewChaCha8([32]byte{}), 1<<19)) // it never fails
	type use struct {
		command     []string
		file        string
		megabytes   int
		aboutRandom string
	}
	uses := []use{
		{[]string{"check"}, "a.bundle", 64, "not a bundle"},
		{[]string{"check", "tiny.fuda", "--with"}, "a.csv", 16, "not text"},
		{[]string{"check", "tiny.fuda", "--with"}, "a.xlsx", 32, "workbook"},
		{[]string{"deck", "tiny.fuda"}, "a.txt", 1, "not text"},
		{[]string{"replay"}, "a.save", 64, "not a saved game"},
		{[]string{"merge"}, "a.json", 128, "not text"},
	}
	for _, command := range sourceCommands {
		uses = append(uses, use{command, "a.fuda", 16, "a source file is text"})
	}
	for _, u := range uses {
		writeFiles(t, map[string]string{u.file: string(noise)})
		wantRefused(t, nil, u.aboutRandom, 1, append(u.command, u.file)...)
		if err := os.Truncate(u.file, 300<<20); err != nil {
			t.Fatal(err)
		}
		wantRefused(t, nil, fmt.Sprintf("larger than %d MB", u.megabytes), 1, append(u.command, u.file)...)
	}
}

func TestHugeInputAtThePromptIsRefused(t *testing.T) {
	inScratch(t)
	const tooLong = "has at most 100000 bytes, so nothing was done\np1> eval n\n0\n"
	for _, c := range []struct {
		input, want string
		status      int
	}{
		{"do n = " + strings.Repeat("(", 500_000) + "\neval n\n", tooLong, 0},
		{"do if true {\n" + strings.Repeat("n += 1"+strings.Repeat(" ", 999)+"\n", 100) + "}\neval n\n", tooLong, 0},
		{strings.Repeat("x y z\n", 300_000), "5000 lines in a row were refused", 1},
	} {
		wantRefused(t, strings.NewReader(c.input), c.want, c.status, "repl", "tiny.fuda", "--judge")
	}
}

func TestServeAnswersEveryBrokenLineAndGoesOn(t *testing.T) {
	inScratch(t)
	got, _ := printed(t, strings.NewReader(strings.Repeat("x\n", 10_000)+callOf("new", `"seed":1,"ruleset":"tiny.fuda"`)+"x\n"), "serve")
	if refused := strings.Count(got, "-32700"); refused != 10_001 || !strings.Contains(got, `"result":{"game":1,`) {
		t.Errorf("got %d refusals, and at the end %q", refused, got[max(0, len(got)-500):])
	}
}

func TestHugeMessagesAndResultsAreRefused(t *testing.T) {
	endless := strings.NewReader(strings.Repeat("a", 65<<20))
	wantRefused(t, endless, "a message to the language server has at most 64 MB", 1, "lsp")
	wide := strings.NewReader(`{"settings":{},"seats":[{}` + strings.Repeat(",{}", 1_000_000) + "]}")
	wantRefused(t, wide, "limit of 2000000 keys and values", 1, "merge", "-")
}
