package types_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
)

// lines fills a format with each number from 1 and the one before it.
func lines(count int, format string) string {
	var text strings.Builder
	for i := range count {
		fmt.Fprintf(&text, format+"\n", i+1, i)
	}
	return text.String()
}

func TestAShortTextCannotStandForAHugeGame(t *testing.T) {
	const tooManyParts = "at most 2000000 values, statements and abilities"
	for name, c := range map[string]struct{ text, want string }{
		"a million cards": {lines(1000, `card "C%d %d {i}" for i in 1..1000: card`), "at most 100000 different cards"},
		"many defaults":   {"kind k {\n" + lines(3000, "s%d: int = %d") + "}\n" + `card "C{i}" for i in 1..1000: k`, tooManyParts},
		"a selector that doubles": {
			"effect e0 s: selector of card { n += count(s) }\n" + lines(40, "effect e%d s: selector of card { e%d (s except s) }") + "effect all { e40 card }",
			tooManyParts,
		},
	} {
		found, err := dsl.Parse(dsl.File{Name: "a.fuda", Text: "game \"G\"\nvar n: int\nphase game { }\n" + c.text}).Check()
		if err != nil || len(found) != 1 || !strings.Contains(found[0].Message, c.want) {
			t.Errorf("%s: got %.500s, %v, want %q", name, fmt.Sprint(found), err, c.want)
		}
	}
}
