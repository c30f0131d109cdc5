package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// Each folder in testdata/tables has a table as someone keeps it, and a scenario of what it says.
func TestTablesAsDesignersKeepThem(t *testing.T) {
	for folder, flags := range map[string]string{
		"arithmetic-cells": "", "checkbox-rows": "", "dash-for-empty": "", "multi-line-heading": "",
		"no-kind-column": "", "sets-by-space-or-plus": "", "type-heading": "",
		"cp1252-accents": "--encoding windows-1252", "cp1252-as-shift-jis": "--encoding windows-1252",
		"xlsx-formula-escape": "--with cards.xlsx", "xlsx-merged-block": "--with cards.xlsx",
		"xlsx-rounding": "--with cards.xlsx",
	} {
		t.Run(folder, func(t *testing.T) {
			t.Chdir(filepath.Join("testdata", "tables", folder))
			wantParts(t, fuda(t, "", strings.Fields("test . "+flags)...), "1 passed, 0 failed")
		})
	}
}

func TestTablesThatGetAMessage(t *testing.T) {
	const number = "error: a whole number is needed here, not "
	for _, test := range []struct {
		folder, flags string
		want          []string
	}{
		{"arithmetic-cells", "--with .ranges.csv", []string{number + "'1-3'", number + "'1/2'", number + "'2024-01-02'"}},
		{"cp1252-accents", "", []string{"cards.csv:2:2: ", "as UTF-8", "--encoding"}},
		{"cp1252-as-shift-jis", "", []string{"cards.csv:2:7: ", "as UTF-8", "--encoding"}},
		{"x-cells", "", []string{number + "'X' (cell C2"}},
		{"xlsx-formula-zero", "--with cards.xlsx", []string{"saved without its value"}},
		{"xlsx-rounding", "--with padded.xlsx", []string{number + "'2.6'"}},
		{"type-heading", "--encoding klingon", []string{"--encoding takes the name of an encoding"}},
	} {
		t.Run(test.folder, func(t *testing.T) {
			t.Chdir(filepath.Join("testdata", "tables", test.folder))
			got := refusal(t, strings.Fields("check . "+test.flags)...)
			wantParts(t, got, test.want...)
			if strings.Contains(got, "under 'swift'") {
				t.Errorf("x is not read as a tick:\n%s", got)
			}
		})
	}
}

func TestAGameNamesAWorkbookInItsFolder(t *testing.T) {
	game := filepath.Join(t.TempDir(), "game")
	if err := os.CopyFS(game, os.DirFS("testdata/tables/xlsx-merged-block")); err != nil {
		t.Fatal(err)
	}
	t.Chdir(filepath.Dir(game))
	say := func(line string) {
		if err := os.WriteFile(filepath.Join(game, "tables.fuda"), []byte(line), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	wantParts(t, refusal(t, "check", "game"), `there is no card "Owl"`)
	for _, line := range []string{`table "cards.xlsx" { }`, `table "cards.xlsx[cards]" { }; table "cards.xlsx" { }`} {
		say(line)
		fuda(t, "", "compile", "game", "--with", filepath.Join("game", "cards.xlsx"), "-o", "game.bundle")
		for _, ruleset := range []string{"game", "game.bundle"} {
			wantParts(t, fuda(t, "", "test", ruleset), "1 passed")
		}
	}
	say(`table "../cards.xlsx" { }`)
	if err := os.Rename(filepath.Join(game, "cards.xlsx"), "cards.xlsx"); err != nil {
		t.Fatal(err)
	}
	wantParts(t, refusal(t, "check", "game"), "this game has no table '../cards.xlsx'")
	say(`table "cards.xlsx" { }`)
	if os.Symlink("../cards.xlsx", filepath.Join(game, "cards.xlsx")) == nil {
		wantParts(t, refusal(t, "check", "game"), "symbolic link")
	}
}

// The table has the worths 2*3 and 4-1, and a row that replaces a card with a bonus by one of 2 without.
func TestVersion1TablesKeepTheirMeaning(t *testing.T) {
	const scores = "Scores: p1 11, p2 11"
	again := filepath.Join(t.TempDir(), "again.bundle")
	fuda(t, "", "compile", "testdata/old_forms_v1.bundle", "-o", again)
	wantParts(t, readFile(t, again), `"version": 2`, `"from_version_1"`)
	for _, game := range []string{"testdata/old_forms_v1.bundle", again} {
		wantParts(t, fuda(t, strings.Repeat("1\n", 6), "repl", game, "--seed", "1"), scores)
	}
	wantParts(t, fuda(t, "1\n1\n1\n", "repl", "testdata/old_forms_v1.save"), scores)
}

// The sample has a table with counts, an ignored column, and a row that overrides one cell. Never write it again.
func TestVersion2BundleOpens(t *testing.T) {
	wantParts(t, fuda(t, "", "test", "testdata/market_v2.bundle"), "1 passed, 0 failed")
}
