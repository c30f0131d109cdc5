package main

import (
	"strings"
	"testing"
)

func TestASaveThatDivergesOpensInPartAndIsNeverReplaced(t *testing.T) {
	game := readFile(t, "testdata/high_card.fuda")
	inScratch(t)
	steps := `{},{"option":"send Wolf","seat":1},{"option":"send Unicorn","seat":2}`
	save := saveOf(bundleOf("high_card.fuda", game), steps)
	writeFiles(t, map[string]string{"old.save": save})
	const lines = "save old.save\nsave old.save anyway\nsend Dragon\nsave new.save\nload old.save\n"
	got, status := printed(t, strings.NewReader(lines), "repl", "old.save")
	for want, count := range map[string]int{
		"opens only as far as before step 2": 2, "no longer replays to its end": 2, "Scores: p1 3, p2 5": 1, "Saved new.save": 1,
	} {
		if strings.Count(got, want) != count || status != 0 {
			t.Errorf("want %q %d times, got status %d and:\n%s", want, count, status, got)
		}
	}
	_, status = printed(t, nil, "compile", "tiny.fuda", "-o", "old.save", "--force")
	if status != 2 || readFile(t, "old.save") != save {
		t.Errorf("compile --force: status %d", status)
	}
}
