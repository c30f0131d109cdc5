package syntax

import (
	"fmt"
	"strings"
	"testing"
)

func repeated(count int, format string) string {
	var text strings.Builder
	for i := range count {
		text.WriteString(strings.ReplaceAll(format, "#", fmt.Sprint(i)))
	}
	return text.String()
}

func TestCensusCountsOnlyWhatIsWrittenOut(t *testing.T) {
	for text, want := range map[string]int{
		`effect e { n += 1 }`:                              3,
		`def d = n + 2 * n`:                                5,
		`effect e c: card { c.damage = c.hp - 1 }`:         7,
		`card "A": unit { atk 1, hp 2 }`:                   4,
		`card "A": unit { atk 1, text "Two words." }`:      4,
		`card "A": unit { on arrive self if n > 1 { } }`:   5,
		`card "A": unit { colour colour.red }`:             2,
		`card "A": unit { self gets atk += 1, hp += 1 }`:   3,
		`card "A": unit { play { destroy each unit } }`:    3,
		`kind unit { atk: int, var sides: set of player }`: 2,
		`deck d { hand: 3 "A" }`:                           1,
		`effect e s: selector of card { n += 1 }`:          0,
		`scenario "s" { under v { do { n += 1 } } }`:       0,
		`scenario "s" { seed 4; do { n += 1 } }`:           3,
	} {
		census := &Census{}
		census.File("a.fuda", text)
		if got := census.entries[0].parts; got != want {
			t.Errorf("%s: got %d, want %d", text, got, want)
		}
	}
}

func TestCensusRefusesOnlyPastALimit(t *testing.T) {
	thousands := func(count int) string { return repeated(count, `card "C# {i}" for i in 1..1000: k`+"\n") }
	costly := `card "C{i}" for i in 1..1000: k { play { ` + repeated(700, "n += 1; ") + "} }\n"
	ifWith := func(elses int) string { return "if a { }" + repeated(elses, " else if a { }") + "\n" }
	for _, c := range []struct{ text, want string }{
		{thousands(100), ""},
		{thousands(100) + `card "One more": k`, TooManyCards},
		{thousands(100) + "card \"A\": k\nremove card \"A\"", ""},
		{thousands(100) + `override card "C0 {i}" for i in 1..1000: k`, ""},
		{thousands(99) + "variant a { card \"A{i}\" for i in 1..999: k }\nvariant b { card \"B{i}\" for i in 1..999: k }", ""},
		{thousands(100) + `variant a { card "A": k }`, TooManyCards},
		{`card "C{i}{s}" for i in 1..500, s in [1, 2]: k`, ""},
		{"enum e { a, b }\nextend enum e { c }\n" + `card "C{i}{s}" for i in 1..500, s in e: k`, TooManyGenerated},
		{`card "C{i}" for i in 1..2000 - 1500: k`, ""},
		{costly, TooManyParts},
		{costly + `override card "C{i}": k`, ""},
		{"kind k: j\nkind j { " + repeated(20, "s#: int = 1, ") + "}\n" + thousands(99), ""},
		{"kind k: j\nkind j { " + repeated(21, "s#: int = 1, ") + "}\n" + thousands(99), TooManyParts},
		{"enum e { " + repeated(1000, "v#, ") + "}", ""},
		{"enum e { " + repeated(1000, "v#, ") + "}\nextend enum e { w }", TooManyValues},
		{repeated(1000, "kind k#\nzone z# shared\nphase p#\nextend kind k# { }\noverride phase p# { }\n"), ""},
		{repeated(1001, "kind k#\n"), TooManyKinds},
		{repeated(1001, "zone z# shared\n"), TooManyZones},
		{repeated(1001, "step p#\n"), TooManyPhases},
		{repeated(50, "variant a#, b# { }\nvariant a# { }\n"), ""},
		{repeated(101, "variant a# { }\n"), TooManyVariants},
		{"effect e { " + ifWith(200) + ifWith(200) + "}", ""},
		{"effect e { " + ifWith(201) + "}", TooManyBranches},
		{"def d = 1" + repeated(150, " + 1"), ""},
		{"def d = 1" + repeated(250, " + 1"), "more than 200 parts"},
		{"var " + strings.Repeat("x", 201) + ": int", "at most 200 characters"},
		{"effect e {\n" + repeated(26_000, "  n += 1\n") + "}", tooLongADeclaration},
		{"effect e {\n" + repeated(26_000, "var v#: int\n") + "effect unclosed {\n" + repeated(26_000, "tag t#\n"), ""},
	} {
		census, got := &Census{Large: true}, ""
		census.File("a.fuda", c.text)
		if refusal := census.Refusal(false); refusal != nil {
			got = refusal.Message
		}
		if (got == "") != (c.want == "") || !strings.Contains(got, c.want) {
			t.Errorf("%.80q...%q: got %q, want %q", c.text, c.text[max(0, len(c.text)-60):], got, c.want)
		}
	}
}
