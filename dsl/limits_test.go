package dsl_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
)

func repeated(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i)
	}
	return text.String()
}

// Check generates no code for most games, and must still find what only that would.
func TestCheckFindsTheLimitsOfTheMachine(t *testing.T) {
	const start = "game \"G\"\nplayers 15\nphase game { }\nkind unit\nzone field shared, public, in play\n"
	for message, source := range map[string]string{
		"words of variables; use fewer or shorter": "limit list 4096\nextend player {\n" + repeated("var v%d: list of int\n", 140) + "}",
		"more than 8388608 words":                  "limit list 4096\neffect e {\n" + repeated("var v%d = [1]\n", 2100) + "}\nmenu m\naction go at m { e }\nphase more after game { ask first(players) for m }",
		"slots in all":                             "enum slot {\n" + repeated("s%d\n", 1000) + "}\n" + repeated("zone z%d per player, public, by slot\n", 5),
		"abilities with 'once per'": "event ping { }\nkeyword k for unit {\n" + repeated("on ping once per game \"%d\" { }\n", 65) +
			"}\nalways a { each unit gets k }",
	} {
		ruleset := dsl.Parse(dsl.File{Name: "g.fuda", Text: start + source})
		_, err := ruleset.Compile()
		refusal, ok := errors.AsType[*dsl.Error](err)
		if !ok || !strings.Contains(refusal.Diagnostics[0].Message, message) {
			t.Errorf("compiling gives %v, want %q", err, message)
			continue
		}
		found, _ := ruleset.Check()
		if diff := cmp.Diff(refusal.Diagnostics, found); diff != "" {
			t.Errorf("%s (-compile +check):\n%s", message, diff)
		}
	}
}
