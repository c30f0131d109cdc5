package fuzz

import (
	"encoding/json"
	"flag"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

var plant = flag.Bool("plant", false, "build the engine with each planted leak, and see that the twins find it")

// leaks each change a line of the engine, so that a seat reads something that it should not.
var leaks = []struct{ name, file, right, wrong, foundIn string }{
	{
		"the log's IDs count hidden events", "../log.go",
		"shown.ID = at + 1", "shown.ID = line.ID + 0*at", "in the log",
	},
	{
		"a card's id is its slot", "../identity.go",
		"return CardID(id)", "return CardID(1 + state.SlotOf(ref))", `"ID"`,
	},
	{
		"a shuffled card keeps its controller", "../internal/view/view.go",
		"v.Seats != 0 && v.m.Mingled(ref)", "false", "Controller",
	},
	{
		"an error suggests the names of unseen cards", "../why.go",
		"info.IsCard && reader.Knows(sight.Known)", "info.IsCard", "why ",
	},
	{
		"why not asks the true game", "../why_not_known.go",
		"lines, err := obstacles(m)\n\t\tif err != nil || n == 0",
		"lines, err := obstacles(g.machine)\n\t\tif true {\nreturn lines, err\n}\nif n == 0", "why not",
	},
	{
		"a bot's samples keep the true dice and choices", "../bot.go",
		"found, err = b.search.Search(", "b.search.History = nil\nfound, err = b.search.Search(", `"Tries"`,
	},
	{
		"a strategy reads the true game", "../internal/bot/strategy.go",
		"case needsSample:", "case needsSample && false:", "sly",
	},
	{
		"a trained bot sees the names of unseen cards", "../internal/learn/features.go",
		"known := o.IsCard() && o.Known()>>seat&1 != 0", "known := o.IsCard()", "a trained bot",
	},
}

func TestTwinsFindPlantedLeaks(t *testing.T) {
	for _, leak := range leaks {
		t.Run(leak.name, func(t *testing.T) {
			source, err := os.ReadFile(leak.file)
			if err != nil || strings.Count(string(source), leak.right) != 1 {
				t.Fatalf("%s no longer has the line once (%v)", leak.file, err)
			}
			if !*plant {
				t.Skip("needs -plant")
			}
			changed, overlay := filepath.Join(t.TempDir(), "changed.go"), filepath.Join(t.TempDir(), "overlay.json")
			replacements, _ := json.Marshal(map[string]any{"Replace": map[string]string{leak.file: changed}})
			planted := strings.Replace(string(source), leak.right, leak.wrong, 1)
			for name, text := range map[string][]byte{changed: []byte(planted), overlay: replacements} {
				if err := os.WriteFile(name, text, 0o600); err != nil {
					t.Fatal(err)
				}
			}
			test := exec.Command("go", "test", "-vet=off", "-overlay", overlay, "-run", "GeneratedTwins", ".")
			output, _ := test.CombinedOutput() // it is meant to fail
			report, _, found := strings.Cut(string(output), "but in a game that differs")
			if t.Log(report); !found || !strings.Contains(report, leak.foundIn) {
				t.Error("it is not found")
			}
		})
	}
}
