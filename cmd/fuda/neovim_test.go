package main

import (
	"context"
	"encoding/json"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"
)

// TestNeovim uses the set-up that docs/editors.md gives, with this test's fuda on the PATH.
func TestNeovim(t *testing.T) {
	if _, err := exec.LookPath("nvim"); err != nil {
		t.Skip("nvim is not installed")
	}
	const card = `card "𠮷の旗手": ユニット { 攻撃力 1, 色 みど }`
	home := t.TempDir()
	folder := filepath.Join(home, "新しい ゲーム")
	plugin, _ := filepath.Abs("../../docs/editors/neovim")
	script, _ := filepath.Abs("testdata/neovim.lua")
	if err := os.Mkdir(folder, 0o777); err != nil {
		t.Fatal(err)
	}
	const kind = "kind ユニット { 色: 色, 攻撃力: int }"
	for name, text := range map[string]string{
		"game.fuda":  "game \"札\"\r\nenum 色 { あか, みどり }\r\n" + kind + "\r\nphase game {}\r\n",
		"cards.fuda": card + "\n",
		"init.lua":   "vim.opt.runtimepath:append([[" + plugin + "]])\n",
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			t.Fatal(err)
		}
	}
	ctx, cancel := context.WithTimeout(t.Context(), 3*time.Minute)
	defer cancel()
	nvim := exec.CommandContext(ctx, "nvim", "--headless", "-n", "-i", "NONE", "-u", "init.lua", "cards.fuda", "-S", script)
	nvim.Dir, nvim.Env = folder, os.Environ()
	for _, variable := range []string{"XDG_CONFIG_HOME", "XDG_DATA_HOME", "XDG_STATE_HOME", "XDG_CACHE_HOME"} {
		nvim.Env = append(nvim.Env, variable+"="+home)
	}
	output, err := nvim.CombinedOutput()
	report, _ := os.ReadFile(filepath.Join(folder, "seen.json"))
	type place struct {
		File       string
		Line, Byte int
	}
	type seen struct {
		Marked, Completed, Syntax string
		Offered                   []string
		Definition                place
	}
	var got seen
	if err != nil || json.Unmarshal(report, &got) != nil {
		t.Fatalf("%v\n%s", err, output)
	}
	slices.Sort(got.Offered)
	want := seen{
		Marked: "みど", Offered: []string{"あか", "みどり"}, Completed: strings.Replace(card, "みど", "みどり", 1),
		Definition: place{"game.fuda", 3, strings.Index(kind, "攻撃力")}, Syntax: "fudaText",
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Errorf("%s\n%s", diff, output)
	}
}
