package main

import (
	"regexp"
	"strings"
	"testing"
)

func TestTheBotsPageShowsARealEvaluationAndHint(t *testing.T) {
	page := readFile(t, "../../docs/bots.md")
	evaluation := regexp.MustCompile("(?s)```fuda-example\n(.*?)```").FindStringSubmatch(page)
	if evaluation == nil || !strings.Contains(readFile(t, "../../rulesets/gate-ruler/evaluation.fuda"), evaluation[1]) {
		t.Errorf("the page's evaluation is not Gate Ruler's: %q", evaluation)
	}
	session := regexp.MustCompile("(?s)```console\n\\$ fuda (.*?)\n\\.\\.\\.\n(.*?)```").FindStringSubmatch(page)
	if session == nil {
		t.Fatal("the page has no transcript")
	}
	if got := fuda(t, "hint\n", strings.Fields(session[1])...); !strings.Contains(got, session[2]) {
		t.Errorf("the page shows\n%sbut the game goes\n%s", session[2], got)
	}
}
