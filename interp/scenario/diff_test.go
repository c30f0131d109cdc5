package scenario_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/scenario"
	"github.com/fuda/fuda/rulesets"
)

const tolls = `
game "Tolls"
var paid: int
const toll = 1
const open = true
const chatty = false
menu main "What now?"
event charge n: int { says "{n} is charged"; paid += n }
action cross at main { says nothing; if chatty { says "the keeper waves" }; charge toll }
action wade at main { require open; says nothing }
phase game { while true { ask first(players) for main or pass } }

variant dear { override const toll = 2; override const open = false }
variant friendly { override const chatty = true }

scenario "both answers" {
  p1: cross
  under dear { expect paid == 2 } else { expect paid == 1 }
}
scenario "one answer" { p1: cross; expect paid == 1; expect paid > 0 }
scenario "a move" { p1: wade; expect paid == 0 }
scenario "another way" {
  under dear { p1: pass; p1: cross; expect paid > 0 and
    paid < 3 } else {
    p1: cross
    expect paid>0 and paid<3 // the same
  }
}
scenario "turned round" {
  under dear { do { paid = 1 }; expect paid == 1; do { paid = 0 }; expect paid == 0 } else {
    expect paid == 0; do { paid = 1 }; expect paid == 1
  }
}
scenario "one side" { not under dear; expect paid == 0 }
`

func TestDiff(t *testing.T) {
	side := func(outcome, event string) scenario.Side {
		return scenario.Side{Outcomes: []string{outcome}, Event: event}
	}
	for against, want := range map[string]scenario.Changes{
		"friendly": {Changed: []scenario.Change{}, Unchanged: 6},
		"dear": {Unchanged: 1, Skipped: 1, Changed: []scenario.Change{
			{Name: "a move", Cites: []string{}, Without: side("p1 can wade", ""), With: side("p1 cannot wade", "")},
			{Name: "both answers", Cites: []string{}, Without: side("paid == 1", "1 is charged"), With: side("paid == 2", "2 is charged")},
			{Name: "one answer", Cites: []string{}, Without: side("paid == 1", "1 is charged"), With: side("fails at 'expect paid == 1': this is not so: the left side is 2, and the right side is 1", "2 is charged")},
			{Name: "turned round", Cites: []string{}, Without: scenario.Side{Outcomes: []string{"paid == 0", "paid == 1"}},
				With: scenario.Side{Outcomes: []string{"paid == 1", "paid == 0"}}},
		}},
	} {
		got, err := scenario.Diff(dsl.Parse(dsl.File{Name: "tolls.fuda", Text: tolls}), nil, against)
		if err != nil {
			t.Fatal(err)
		}
		slices.SortFunc(got.Changed, func(a, b scenario.Change) int { return strings.Compare(a.Name, b.Name) })
		if diff := cmp.Diff(want, got); diff != "" {
			t.Errorf("against %s (-want +got):\n%s", against, diff)
		}
	}
}

func TestDiffNeedsAnotherVariant(t *testing.T) {
	for _, against := range []string{"dear", "deer"} {
		_, err := scenario.Diff(dsl.Parse(dsl.File{Name: "tolls.fuda", Text: tolls}), []string{"dear"}, against)
		if !errors.As(err, new(*dsl.SettingError)) {
			t.Errorf("against %s: got %v, want a SettingError", against, err)
		}
	}
}

func TestDiffFindsGateRulersRevision(t *testing.T) {
	files, err := dsl.ReadDir(rulesets.Files, "gate-ruler")
	if err != nil {
		t.Fatal(err)
	}
	changes, err := scenario.Diff(dsl.Parse(files...), nil, "before_2023")
	if err != nil {
		t.Fatal(err)
	}
	for rule, want := range map[string]bool{
		"GR-Q1": true, "GR-Q4": true, "GR-Q5": true, "GR-Q7": true, "GR-Q12": true, "GR-Q17": true, "GR-20": true, "GR-Q20": false,
	} {
		if got := slices.ContainsFunc(changes.Changed, func(c scenario.Change) bool { return slices.Contains(c.Cites, rule) }); got != want {
			t.Errorf("a scenario for %s has changed: got %v, want %v", rule, got, want)
		}
	}
}
