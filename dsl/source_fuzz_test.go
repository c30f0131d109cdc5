package dsl_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/source"
)

func seedSources() []string {
	const head = "game \"G\"\nuse turns, priority, playing, damage, costs\noverride phase turn { priority }\n"
	return []string{
		"", "{", "effect e{f(0);}", "\xff\xfe", "variant v { variant w {", `card "A{n}" for n in 1..2: card { text "\q" }`,
		"\ufeffrule \"1\" \"a\" +\r\n\"b\" // c\rdef `∀`(a:int)=-a- -[1,\n2][1]..x.in;\n\n\nvar ﾀｰﾝ：int；// \x1b\n",
		"enum e { a,\nb }\neffect e {;link(6,2);draw (1)\nif(a){}\n// c\nelse{ x=f\n(1) };}",
		"card \"A\": card { #t,\nx gets a += 1,\nb\nplay { repeat(2) { rest a (y) } } }\nscenario \"s\" { expect(1\n>2) }",
		head + "def f(n: int): int = if n < 1 then 0 else f(n - 1)\nmeasure m = f(3) / 0",
		head + "zone z per player, public, in play\ncard \"A\": fighter { on deal ?n to self { draw n } }",
		head + "action go c: card in you.hand at priority { cost pay 1; may discard a you.hand }",
		head + "state rule r if turn_number > 2 { lose active }\nscenario \"s\" { pass until game_over; expect true }",
	}
}

// FuzzFormat only parses and formats, and so tries many more texts than FuzzSource.
func FuzzFormat(f *testing.F) {
	for _, text := range seedSources() {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		if err := formatsFaithfully(dsl.File{Name: "fuzz.fuda", Text: text}); err != nil {
			t.Fatal(err)
		}
	})
}

// FuzzSource takes a text through every stage: parse, check, lint, compile, play and format. Changed bytes
// seldom get past the parser, so slip, unless it is 0, also changes a word or adds a scenario of nonsense.
func FuzzSource(f *testing.F) {
	for _, text := range seedSources() {
		f.Add(text, uint64(0))
	}
	for _, game := range []string{"teams", "loops", "phases", "cards", "costs", "state_rules", "functions"} {
		text, err := os.ReadFile("../interp/testdata/" + game + ".fuda")
		if err != nil {
			f.Fatal(err)
		}
		f.Add(string(text), uint64(1))
	}
	f.Add(nonsenseGame, uint64(1))
	f.Fuzz(func(t *testing.T, text string, slip uint64) {
		if random := rand.New(rand.NewPCG(slip, uint64(len(text)))); slip > 0 && strings.HasPrefix(text, `game "Nonsense"`) {
			text += nonsenseScenario(random, 0)
		} else if slip > 0 {
			text = mutate(text, random)
		}
		file := dsl.File{Name: "fuzz.fuda", Text: text}
		if err := errors.Join(survive(file), formatsFaithfully(file)); err != nil {
			t.Fatal(err)
		}
	})
}

// formatsFaithfully wants a text that parses to be formatted, to the same tree, once and for all.
func formatsFaithfully(file dsl.File) error {
	if source.IsTable(file.Name) {
		return nil
	}
	var before, after diag.List
	want := syntax.Parse(file.Name, file.Text, &before)
	text, err := dsl.Format(file)
	if refusal, ok := errors.AsType[*dsl.Error](err); ok && before.Len() > 0 && refusal.Diagnostics[0].Code != "internal" {
		return nil
	} else if err != nil {
		return fmt.Errorf("it cannot be formatted: %w", err)
	}
	if again, err := dsl.Format(dsl.File{Name: file.Name, Text: text}); again != text {
		return fmt.Errorf("formatting again changes it: %v\n%s", err, cmp.Diff(text, again))
	}
	if before.Len() > 0 {
		return nil // its full-width punctuation was mended
	}
	got := syntax.Parse(file.Name, text, &after)
	if diff := cmp.Diff(want, got, cmpopts.IgnoreTypes(syntax.Pos{}), cmp.Exporter(func(reflect.Type) bool { return true })); diff != "" {
		return fmt.Errorf("formatting changes its tree:\n%s", diff)
	}
	return nil
}

func TestOnlyAnAdjacentBracketMakesACall(t *testing.T) {
	for text, want := range map[string]syntax.ExprKind{
		"f(x)":       syntax.Call,
		"ｶﾞｰﾄﾞ(x)":   syntax.Call, // its normal form is shorter
		"f (x)":      syntax.Adjective,
		"(f\n  (x))": syntax.Adjective, // in the next column, but on another line
	} {
		if e := syntax.ParseExpr(text, syntax.Pos{Line: 1, Column: 1}, &diag.List{}); e == nil || e.Kind != want {
			t.Errorf("%q: got %#v, want kind %d", text, e, want)
		}
	}
}
