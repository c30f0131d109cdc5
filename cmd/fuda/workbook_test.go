package main

import (
	"bytes"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/dsl"
)

const (
	insects      = "testdata/insects.fuda"
	insectsBook  = "internal/workbook/testdata/libreoffice.xlsx"
	insectsSheet = "testdata/sheets_v1.bundle" // as for the other samples, never write it again
)

// refusal runs a command that must fail, and returns all that it prints.
func refusal(t *testing.T, args ...string) string {
	t.Helper()
	var out bytes.Buffer
	if run(args, strings.NewReader(""), &out, &out) == 0 {
		t.Errorf("fuda %s succeeded", strings.Join(args, " "))
	}
	return out.String()
}

func wantParts(t *testing.T, text string, parts ...string) {
	t.Helper()
	for _, part := range parts {
		if !strings.Contains(text, part) {
			t.Errorf("no %q in:\n%s", part, text)
		}
	}
}

func TestCardsFromAWorkbook(t *testing.T) {
	bundle := filepath.Join(t.TempDir(), "game.bundle")
	fuda(t, "", "compile", insects, "--with", insectsBook, "-o", bundle)
	if strings.Contains(readFile(t, bundle), "not for a bundle") {
		t.Error("the bundle holds a sheet of notes")
	}
	for _, args := range [][]string{{"doc", insects, "--with", insectsBook}, {"doc", bundle}, {"doc", insectsSheet}} {
		wantParts(t, fuda(t, "", args...),
			"| Ant | 4000 | 007 | red |  |\n| Queen Bee | 4003 | 008 | red, blue | flying |\n| Mole | -1 | 009 |", "| バリア | 3 |",
			"card \"Queen Bee\": unit {\n  on begin game at once { you.score += 1 }\n  on end game")
	}
}

func TestADeckFromAWorkbook(t *testing.T) {
	wantParts(t, fuda(t, "", "deck", insects, insectsBook, "--with", insectsBook), "   2 Ant\n   1 バリア\n")
	save := filepath.Join(t.TempDir(), "game.save")
	fuda(t, "save "+save+"\n", "repl", insects, "--with", insectsBook, "--deck", insectsBook+"[deck]", "--seed", "1")
	wantParts(t, fuda(t, "", "replay", save), "Insects")
}

func TestAWorkbookMistakeNamesItsCell(t *testing.T) {
	wantParts(t, refusal(t, "check", insects, "--with", insectsBook+"[.mistakes]"),
		".xlsx[.mistakes]:2:11: error: this cell holds a date", "(cell C2, under 'power')", "not '2.5' (cell C3, under 'power')",
		"#DIV/0!", "(cell D4, under 'number')", "did you mean 'flying'? (cell E5, under 'abilities')")
	wantParts(t, refusal(t, "check", insects, "--with", insectsBook+"[Unit]"), "did you mean 'Units'?")
}

func TestTheManualsTable(t *testing.T) {
	page, game := readFile(t, "../../docs/tables.md"), readFile(t, insects)
	block := func(language string) string {
		return regexp.MustCompile("(?s)```" + language + "\n(.*?)```").FindStringSubmatch(page)[1]
	}
	t.Chdir(t.TempDir())
	writeFiles(t, map[string]string{"game.fuda": game, "cards.csv": block("csv")})
	wantParts(t, fuda(t, "", "doc", "."), "| Wasp |  | Stings as it goes. | 3 | red, blue | flying |")
	writeFiles(t, map[string]string{"cards.csv": "name,kind,power\nAnt,unit,1\nBee,unit,2.5"})
	wantParts(t, refusal(t, "check", "."), block("text"))
}

func writeFiles(t *testing.T, files map[string]string) {
	t.Helper()
	for name, text := range files {
		if err := os.WriteFile(name, []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
}

func TestASaveIsReloadedOnlyFromTheCurrentFolder(t *testing.T) {
	outside := t.TempDir()
	here := filepath.Join(outside, "here")
	if err := os.Mkdir(here, 0o777); err != nil {
		t.Fatal(err)
	}
	t.Chdir(here)
	writeFiles(t, map[string]string{"../private.csv": "secret", "game.fuda": "// edited"})
	elsewhere := []string{"../private.csv", filepath.Join(outside, "private.csv")}
	if os.Symlink("..", "up") == nil {
		elsewhere = append(elsewhere, "up/private.csv")
	}
	for _, name := range elsewhere {
		if _, _, err := load.Reread(dsl.Parse(dsl.File{Name: name}), nil, ""); err == nil || !strings.Contains(err.Error(), "inside the current folder") {
			t.Errorf("%s: got %v", name, err)
		}
	}
	for _, name := range []string{"game.fuda", filepath.Join(here, "game.fuda")} {
		if ruleset, _, err := load.Reread(dsl.Parse(dsl.File{Name: name}), nil, ""); err != nil || ruleset.Files()[0].Text != "// edited" {
			t.Errorf("%s was not read again: %v", name, err)
		}
	}
}

func TestADeviceIsNotRead(t *testing.T) {
	wantParts(t, refusal(t, "check", os.DevNull), "not an ordinary file")
	wantParts(t, refusal(t, "deck", insects, os.DevNull), "not an ordinary file")
}
