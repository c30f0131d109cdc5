package resolve_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
)

// Each suggestion searches all names, so with no end to them the time would be quadratic.
func TestSuggestionsEndButErrorsDoNot(t *testing.T) {
	const mistakes = 1500
	for _, line := range []string{"def name%[1]d = nome%[1]d\n", "card \"Name %[1]d\": card; def d%[1]d = \"Nome %[1]d\"\n"} {
		var text strings.Builder
		text.WriteString("game \"G\"; phase game {}\n")
		for i := range mistakes {
			fmt.Fprintf(&text, line, i)
		}
		found, err := dsl.Parse(dsl.File{Name: "a.fuda", Text: text.String()}).Check()
		if err != nil || len(found) != mistakes {
			t.Fatalf("%q: %d errors, %v", line, len(found), err)
		}
		if first, last := found[0].Message, found[mistakes-1].Message; !strings.Contains(first, "did you mean") || strings.Contains(last, ";") {
			t.Errorf("%q: the first error is %q, and the last %q", line, first, last)
		}
	}
}

func TestSuggestionsOfWordsThatAreInNoScope(t *testing.T) {
	const game = `game "G"; phase game {}; enum position { left }; zone row shared, public, by position; def one = 1; effect act;`
	for mistake, want := range map[string]string{
		"override def one = roiginal":      "original",
		"override effect act { roiginal }": "original",
		"def d(c: card) = c.zone.psoition": "position",
		`scenario "s" { p1: choose doen }`: "done",
	} {
		found, _ := dsl.Parse(dsl.File{Name: "a.fuda", Text: game + mistake}).Check()
		if len(found) != 1 || !strings.HasSuffix(found[0].Message, "did you mean '"+want+"'?") {
			t.Errorf("%s: got %v", mistake, found)
		}
	}
}

func TestAPlaceInATextCountsItsEscapes(t *testing.T) {
	const line = `game "G"; phase game { says "\"札\" {seats} \\ {nobody}" }`
	found, _ := dsl.Parse(dsl.File{Name: "a.fuda", Text: line}).Check()
	if len(found) != 1 || !strings.HasPrefix(string([]rune(line)[found[0].Col-1:]), "nobody") {
		t.Errorf("got %v", found)
	}
}
