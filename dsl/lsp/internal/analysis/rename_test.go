package analysis

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/scenario"
)

func TestRename(t *testing.T) {
	g := sample()
	for _, test := range []struct {
		at, name string
		changes  []string // each text before and after
	}{
		{"def ‸hero", "chief", []string{"def hero", "def chief", "it.hero", "it.chief"}},
		{"kind ‸hero", "`big one`", []string{"kind hero", "kind `big one`", "(hero in", "(`big one` in", ": hero", ": `big one`"}},
		{"cast ‸c:", "呪文", []string{"cast c:", "cast 呪文:", "(c)", "(呪文)", "{c}", "{呪文}", "c.level", "呪文.level", "stack c", "stack 呪文"}},
		{"for ‸n in", "k", []string{"{n}", "{k}", "for n in", "for k in", "level n, atk n", "level k, atk k"}},
		{"colour ‸blue", "navy", []string{"red, blue", "red, navy", "colour blue", "colour navy"}},
		{"let ‸boost", "b", []string{"boost", "b", "ｂｏｏｓｔ", "b"}},
		{"gets ‸atk", "power", []string{"atk", "power", "Atk", "power"}},
		{"const ‸bonus", "extra", []string{"bonus", "extra"}},
		{"kind spell { ‸level", "rank", []string{"level:", "rank:", "c.level", "c.rank", "level n", "rank n"}},
		{"#‸ancient", "#old", []string{"ancient", "old"}},
		{`cast "‸Big`, `"Zap"`, []string{"Big Spark", `\"Zap\"`, "big spark", `\"Zap\"`}},
		{"to ‸crypt", "tomb", []string{"crypt", "tomb"}},
		{"under ‸fierce", "wild", []string{"fierce", "wild"}},
		{"as ‸boss", "chief", []string{"boss", "chief"}},
		{`cites "‸4.2"`, "4.3", []string{"4.2", "4.3"}},
	} {
		edits, err := g.Rename("game.fuda", place(t, test.at), test.name)
		if err != nil {
			t.Errorf("%s: %v", test.at, err)
			continue
		}
		for i, file := range g.edited(edits).files {
			if diff := cmp.Diff(strings.NewReplacer(test.changes...).Replace(g.files[i].Text), file.Text); diff != "" {
				t.Errorf("%s: %s", test.at, diff)
			}
		}
	}
}

func TestRenameRefuses(t *testing.T) {
	g := sample()
	for _, test := range [][3]string{
		{"‸draw 1", "pull", "belongs to the standard library"},
		{"override phase ‸turn", "round", "belongs to the standard library"},
		{"use ‸turns", "x", "of the standard library"},
		{"‸empty(", "x", "part of the language"},
		{"‸state rule", "x", "no declared name"},
		{`card "‸Recruit`, "x", "several cards"},
		{"zone ‸field", "hand", "already a zone 'hand'"},
		{`card "‸Drum`, "大火花", "would not compile"},
		{"‸red, blue", "blue", "would not compile"},
		{"for ‸n in", "bonus", "would change what is meant at game.fuda:41"},
		{"def ‸hero", "empty", "the name 'empty'"},
		{"const ‸bonus", "each", "reserved word"},
		{"const ‸bonus", "2x", "not a name"},
		{"const ‸bonus", "a b", "not a name"},
		{"const ‸bonus", " ", "not empty"},
	} {
		if _, err := g.Rename("game.fuda", place(t, test[0]), test[1]); err == nil || !strings.Contains(err.Error(), test[2]) {
			t.Errorf("%s to %q: got %v, want %q", test[0], test[1], err, test[2])
		}
	}
	broken := New(nil, []dsl.File{{Name: "game.fuda", Text: skirmish + "def d = bonus +"}})
	if _, err := broken.Rename("game.fuda", place(t, "const ‸bonus"), "extra"); err == nil || !strings.Contains(err.Error(), "mend this first") {
		t.Errorf("with a syntax error: %v", err)
	}
}

func TestRenameReachesCodeThatNeverRuns(t *testing.T) {
	const dormant = "card \"Old\": unit { atk bonus }\nremove card \"Old\"\nphase p { draw bonus for active }\noverride phase p\ntrigger t { draw bonus }\n"
	g := New(nil, []dsl.File{{Name: "game.fuda", Text: skirmish + dormant}})
	edits, err := g.Rename("game.fuda", place(t, "const ‸bonus"), "extra")
	if text := g.edited(edits).files[0].Text; err != nil || strings.Contains(text, "bonus") {
		t.Errorf("%v:\n%s", err, text[len(skirmish):])
	}
}

// TestRenameEverything gives every name of each ruleset a new one, all at once. One missed use
// would be an unknown name.
func TestRenameEverything(t *testing.T) {
	for _, name := range strings.Split(*games+",initiative-deck", ",") {
		g, renamed := New(nil, builtIn(t, name)), 0
		var edits []Edit
		done := map[*mention]bool{}
		for _, m := range g.names().mentions {
			if done[m] || m.symbol == nil || !g.Editable(m.File) {
				continue
			}
			same, err := g.spellings(m)
			if err != nil {
				continue
			}
			renamed++
			for _, m := range same {
				edits, done[m] = append(edits, Edit{m.Span, fmt.Sprintf("名%d", renamed)}), true
			}
		}
		slices.SortFunc(edits, func(a, b Edit) int { return a.Start - b.Start })
		after := g.edited(edits)
		diagnostics, _ := after.ruleset().Check()
		if t.Logf("%s: %d names in %d places", name, renamed, len(edits)); len(diagnostics) > 0 || renamed < 200 {
			t.Errorf("%s: %v", name, &dsl.Error{Diagnostics: diagnostics[:min(len(diagnostics), 5)]})
		} else if changed := g.names().firstChange(after.names()); changed != nil {
			t.Errorf("%s: a meaning has changed at %s", name, after.where(changed.Span))
		}
	}
}

var renames = flag.Int("renames", 2, "names to change one after another")

func TestScenariosPassAfterRenaming(t *testing.T) {
	g, random := New(nil, builtIn(t, "kona-spiel")), rand.New(rand.NewPCG(1, 2))
	for done := 0; done < *renames; {
		m := g.names().mentions[random.IntN(len(g.names().mentions))]
		if _, err := g.spellings(m); err != nil {
			continue
		}
		edits, err := g.Rename(m.File, m.Start, fmt.Sprintf("renamed_%d", done))
		if err != nil {
			t.Fatalf("%s: %v", m.name, err)
		}
		g, done = g.edited(edits), done+1
	}
	results, err := scenario.Run(g.ruleset(), nil, nil)
	if err != nil || len(results) == 0 {
		t.Fatal(err)
	}
	for _, result := range results {
		if result.Failure != nil {
			t.Errorf("%s: %s", result.Name, result.Failure)
		}
	}
}
