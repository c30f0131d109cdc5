package dsl_test

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf16"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
)

func check(t *testing.T, text string) []dsl.Diagnostic {
	t.Helper()
	found, err := dsl.Parse(dsl.File{Name: "game.fuda", Text: text}).Check()
	if err != nil {
		t.Fatal(err)
	}
	return found
}

const tiny = "game \"Tiny\"\nvar n: int\nphase game { }\n"

func TestEveryFormOfTextGivesTheSamePlaces(t *testing.T) {
	const text = "game \"G\" // a comment\nvar n: int\nphase game {\n  n = 1 +\n    2\n  n = m\n}"
	for name, variation := range map[string]string{
		"plain":             text,
		"byte-order mark":   "\ufeff" + text,
		"CRLF":              strings.ReplaceAll(text, "\n", "\r\n"),
		"CR":                strings.ReplaceAll(text, "\n", "\r"),
		"tabs":              strings.ReplaceAll(text, " ", "\t"),
		"full-width spaces": strings.ReplaceAll(text, " ", "\u3000"),
		"full-width words":  strings.NewReplacer("phase", "ｐｈａｓｅ", "1", "１", "var n", "var ｎ").Replace(text),
	} {
		found := check(t, variation)
		if len(found) != 1 || found[0].Line != 6 || found[0].Col != 7 || strings.Join(strings.Fields(found[0].Source), " ") != "n = m" {
			t.Errorf("%s: got %v, want one error at 6:7", name, found)
		}
	}
}

func TestBodiesNeedNoIndent(t *testing.T) {
	text := tiny + "effect use k: int {\n" + strings.Repeat("var v = 1\n", 50) + "use 2\n}\ndef both =\nplayers\nvariant v {\ndef one = 1\ncard \"A\": card\n}\n"
	text += "def listed = count(\nplayers\n)\n"
	if found := check(t, text); len(found) > 0 {
		t.Errorf("got %v", found)
	}
}

func TestOtherEncodingsGetOneDiagnostic(t *testing.T) {
	encode := func(text string, high, low int) string {
		var data []byte
		for _, unit := range utf16.Encode([]rune(text)) {
			data = append(data, byte(unit>>high), byte(unit>>low))
		}
		return string(data)
	}
	for name, text := range map[string]string{
		"UTF-16LE":            encode("\ufeff"+tiny, 0, 8),
		"UTF-16BE":            encode("\ufeff"+tiny, 8, 0),
		"UTF-16 with no mark": encode(tiny, 0, 8),
		"Shift JIS in a text": tiny + "card \"\x8e\x44\": card",
		"Latin-1 in a name":   tiny + "var caf\xe9: int",
	} {
		if found := check(t, text); len(found) != 1 || !strings.Contains(found[0].Message, "as UTF-8") {
			t.Errorf("%s: got %v", name, found)
		}
	}
}

func TestTheCaretStandsUnderWideCharacters(t *testing.T) {
	found := check(t, tiny+`card "旗手": crad`)
	if len(found) != 1 {
		t.Fatalf("got %v", found)
	}
	want := []string{
		"game.fuda:4:12: error: " + found[0].Message,
		`  card "旗手": crad`,
		`               ^`,
	}
	if diff := cmp.Diff(want, strings.Split(found[0].String(), "\n")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}

func numbered(n int, format string) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, i, i+1)
	}
	return text.String()
}

// Each of these overflows the stack, or takes hours, in a compiler without limits.
func TestHostileSizesAreRefused(t *testing.T) {
	const many = 500_000
	repeat := strings.Repeat
	for name, text := range map[string]string{
		"open brackets":   "def d = " + repeat("(", many),
		"nested brackets": "def d = " + repeat("(", many/10) + "1" + repeat(")", many/10),
		"nested lists":    "def d = " + repeat("[", many/10) + repeat("]", many/10),
		"open braces":     "effect e " + repeat("{", many),
		"nested blocks":   "effect e {" + repeat("if true {", many/50) + repeat("}", many/50+1),
		"minus signs":     "def d = " + repeat("-", many) + "1",
		"nots":            "def d = " + repeat("not ", many/10) + "true",
		"a long sum":      "def d = 1" + repeat("+1", many),
		"dots":            "def d = n" + repeat(".n", many/10),
		"adjectives":      "def d = " + repeat("your ", many/10) + "card",
		"tags":            "def d = " + repeat("#t ", many/10) + "card",
		"quantifiers":     "effect e { delete " + repeat("each ", many/10) + "card }",
		"phrases":         "def d = " + repeat("can shuffle ", many/10),
		"else if":         "effect e { if true { }" + repeat(" else if true { }", 5000) + " }",
		"else if values":  "def d = " + repeat("if true then 1 else ", 5000) + "0",
		"a chain of defs": numbered(3000, "def d%d = d%d\n") + "def d3000 = 1",
		"many kinds":      numbered(1000, "kind k%d: k%d\n") + "kind k1000",
		"open effects":    numbered(10_000, "effect e%d_%d {\n"),
		"open variants":   numbered(10_000, "variant v%d_%d {\n"),
		"open sums":       numbered(5000, "def d%d = %d +\n"),
		"many cards":      `deck d { pending: 2000000000 "A" }` + "\ncard \"A\": card",
		"generated cards": `card "{a} {b} {c}" for a in 1..2000, b in 1..2000, c in 1..2000: card`,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			found := check(t, tiny+text)
			if len(found) == 0 {
				t.Fatal("it was accepted")
			}
			if shown := found[0].String(); len(shown) > 1000 {
				t.Errorf("the diagnostic takes %d bytes", len(shown))
			}
		})
	}
}

// Inlining, or checking once for each use, would double the work at every level of these.
func TestDoublingChainsCompile(t *testing.T) {
	const head = "game \"G\"\nvar n: int\nkind unit { level: int }\n"
	for name, text := range map[string]string{
		"defs":       numbered(60, "def d%d = d%d + d%[2]d\n") + "def d60 = n\nphase game { n = d0 }",
		"adjectives": numbered(60, "def d%d(u: unit) = d%d(u) or not d%[2]d(u)\n") + "def d60(u: unit) = u.level > n\nphase game { n = count(d0 unit) }",
		"effects":    numbered(60, "effect e%d { e%d; e%[2]d }\n") + "effect e60 { n = 1 }\nphase game { e0 }",
		"conditions": numbered(60, "event e%d { require (can e%d) and (can e%[2]d) }\n") + "event e60 { require n > 0 }\nphase game { e0 }",
		"selectors":  numbered(60, "effect e%d s: selector of unit { e%d s; e%[2]d s }\n") + "effect e60 s: selector of unit { n = count(s) }\nphase game { e0 unit }",
		"positions":  numbered(60, "position p%d { given p%d, p%[2]d }\n") + "position p60 { given { n = 1 } }\nphase game { }\nscenario \"s\" { given p0; expect true }",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			for _, d := range check(t, head+text) {
				if d.Code != "limit" {
					t.Errorf("got %v, want success or a limit", d)
				}
			}
		})
	}
}
