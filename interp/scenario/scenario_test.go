package scenario_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp/scenario"
)

const game = `game "Counter"
use turns, priority, dice
var n: int
event ping k: int
phase unreached { }
override phase turn { if turn_number > 3 { win active }; priority }
rule "R-1" "A rule."
action add k: 1..2 at priority { n += k; ping k }
action guess at priority { n = choose 1..3 }
action gamble at priority { n = do roll 6 }
action locked at priority { require n > 100 }
action crash at priority { n = 1 / n }
variant other { }
variant third { }
`

func run(t *testing.T, scenarios string, variants []string, filter func(string) bool) []scenario.Result {
	t.Helper()
	results, err := scenario.Run(dsl.Parse(dsl.File{Name: "game.fuda", Text: game}, dsl.File{Name: "test.fuda", Text: scenarios}), variants, filter)
	if err != nil {
		t.Fatal(err)
	}
	return results
}

// The step that must be blamed starts with "!". With none, it is the scenario's first line.
func TestScenariosFailWhenTheyShould(t *testing.T) {
	for script, want := range map[string]string{
		"p1: add 2; !expect n == 3":                                "the left side is 2, and the right side is 3",
		"p1: add 2; !expect n > 3":                                 "the left side is 2, and the right side is 3",
		"!expect game_over":                                        "not so",
		"p1: add 1":                                                "expects nothing",
		"p1: guess; !expect true":                                  "no answer in the script",
		"p1: guess; !p1: add 1; expect true":                       "no answer in the script",
		"p1: guess; !p2: choose 1; expect true":                    "no answer in the script",
		"p1: guess; !p1: choose 4; expect true":                    "not offered",
		"p1: add 1; !p1: choose 1; expect true":                    "not offered",
		"!p1: guess of 1, 2; expect true":                          "not offered",
		"!p1: locked; expect true":                                 "not offered",
		"p1: add 1; !chance: choose 6; expect true":                "chance never",
		"p1: gamble; !chance: choose 7; expect true":               "chance never",
		"p1: add 1; !chance: choose 6; p1: add 1; expect true":     "chance never",
		"!expect p1 can locked":                                    "not offered",
		"!expect p1 cannot add 2":                                  "is offered",
		"p1: add 1; !expect event ping 2":                          "no such 'ping'",
		"p1: add 1; p1: add 2; !expect event ping 2 then ping 1":   "after those before it",
		"p1: add 1; !expect event ping 1 then ping 1":              "after those before it",
		"p1: add 1; !expect no event ping":                         "is 1",
		"p1: add 1; !expect 2 events ping":                         "is 1",
		"!pass until n == 1; expect true":                          "the game is over",
		"do { win p1 }; !do { n = 1 }; expect true":                "the game is over",
		"start at unreached; expect true":                          "does not reach 'unreached'",
		"given { n = choose 1..2 by p1 }; expect true":             "'given' cannot ask",
		"!expect 1 / n == 0":                                       "zero",
		"p1: guess; resolve all; !expect true":                     "no answer in the script",
		"p1: guess; !expect p1 cannot add 1; p1: choose 1":         "no answer in the script",
		"p1: add 1; expect n == 1; !p1: guess":                     "no answer in the script",
		"p1: add 1; expect n == 1; p1: add 1; !expect not (n > 1)": "not so",
	} {
		t.Run(script, func(t *testing.T) {
			lines := "scenario \"s\" {\n" + strings.ReplaceAll(script, "; ", "\n") + "\n}"
			line := 1
			if before, _, found := strings.Cut(lines, "!"); found {
				line += strings.Count(before, "\n")
			}
			failure := run(t, strings.Replace(lines, "!", "", 1), nil, nil)[0].Failure
			if failure == nil || failure.File != "test.fuda" || failure.Line != line || !strings.Contains(failure.Message, want) {
				t.Errorf("got %v\nwant %q on line %d", failure, want, line)
			}
		})
	}
}

func TestABrokenRuleIsNotAnIllegalMove(t *testing.T) {
	result := run(t, `scenario "s" { p1: add 1; do { n = 0 }; expect p1 cannot crash }`, nil, nil)[0]
	if result.Failure == nil || !strings.HasPrefix(result.Failure.Source, "action crash") {
		t.Fatalf("got %v, want the line of the action", result.Failure)
	}
	if log := strings.Join(result.Log, "\n"); !strings.Contains(log, "ping 1") {
		t.Errorf("the log lacks what led there:\n%s", log)
	}
}

func TestWhichScenariosRun(t *testing.T) {
	const scenarios = `
scenario "plain" cites "R-1" { expect true }
scenario "both" { under other { expect true } else { expect true } }
scenario "never third" { not under third; expect true }
variant third { scenario "inside" { expect true } }
`
	only := func(wanted string) func(string) bool { return func(s string) bool { return s == wanted } }
	for _, test := range []struct {
		variants []string
		filter   func(string) bool
		want     []string
	}{
		{nil, nil, []string{"plain []", "both []", "never third []", "both [other]", "inside [third]"}},
		{[]string{"third"}, nil, []string{"plain [third]", "both [third]", "inside [third]"}},
		{nil, only("both"), []string{"both []", "both [other]"}},
		{nil, only("R-1"), []string{"plain []"}},
	} {
		var got []string
		for _, result := range run(t, scenarios, test.variants, test.filter) {
			got = append(got, fmt.Sprint(result.Name, " ", result.Variants))
			if result.Failure != nil {
				t.Error(result.Failure)
			}
		}
		if diff := cmp.Diff(test.want, got); diff != "" {
			t.Errorf("under %v (-want +got):\n%s", test.variants, diff)
		}
	}
}

func TestOptionsErrorsCancelsAndInvariants(t *testing.T) {
	const small = "invariant small = n < 4\noverride action crash at priority { require n == 1; n = 1 / (n - 1) }\n"
	for script, want := range map[string]string{ // "" passes
		`p1: option "add 2"; expect n == 2`:                                             "",
		`p1: option "guess"; p1: option "3"; expect n == 3`:                             "",
		`p1: option "add"; expect true`:                                                 "not offered",
		`p1: option "add 2 #2"; expect true`:                                            "not offered",
		`expect p1 cannot option "locked"`:                                              "",
		`p1: add 2; expect invariants`:                                                  "",
		`p1: guess; expect invariants`:                                                  "",
		`p1: add 2; p1: add 2; expect invariants`:                                       "'small' is broken",
		`p1: add 2; p1: add 2; do { n = 0 }; expect invariants`:                         "'small' is broken",
		`p1: add 2; expect invariants; p1: add 2; expect n == 4`:                        "",
		`p1: add 1; expect invariants`:                                                  "division by zero",
		`p1: add 1; p1: crash; expect error "by zero"`:                                  "",
		`given { n = 1 / n }; expect error "by zero"`:                                   "",
		`p1: add 1; p1: crash; expect error "range"`:                                    "is another: division by zero",
		`p1: add 1; expect error "by zero"`:                                             "no run-time error",
		`p1: locked; expect error "offered"`:                                            "not offered",
		`p1: add 1; p1: crash; expect error "zero"; expect true`:                        "cannot go on",
		`p1: half; p1: cancel; expect n == 0; expect no event ping; expect p1 can half`: "",
		`p1: half; p2: cancel; expect true`:                                             "p2 has no action to cancel",
		`p1: half; p1: choose 1; p1: cancel; expect true`:                               "p1 has no action to cancel",
	} {
		const half = "action half at priority { n += 2; ping 1; ping choose 1..2 }\n"
		failure := run(t, small+half+"scenario \"s\" { "+script+" }", nil, nil)[0].Failure
		if (failure == nil) != (want == "") || failure != nil && !strings.Contains(failure.Message, want) {
			t.Errorf("%s\ngot %v\nwant %q", script, failure, want)
		}
	}
}

func TestACitedRuleIsReadAfterForcedChoices(t *testing.T) {
	const script = `
action fill at priority { n = choose 5..5 }
rule "R-2" "Only while there is nothing."
action early at priority { require n == 0 }
scenario "s" { p1: fill; expect p1 cannot early cites "R-2" }`
	if failure := run(t, script, nil, nil)[0].Failure; failure != nil {
		t.Error(failure)
	}
}
