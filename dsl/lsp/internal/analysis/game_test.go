package analysis

import (
	_ "embed"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
)

//go:embed testdata/game.fuda
var skirmish string

const mark = "‸"

var table = dsl.File{Name: "units.csv", Text: "name,kind,Atk,colour\nWolf,unit,2,red\nBear,unit,bonus,red\n"}

func sample() *Game { return New(nil, []dsl.File{{Name: "game.fuda", Text: skirmish}, table}) }

// place finds the mark in a quotation of the sample.
func place(t *testing.T, quotation string) int {
	t.Helper()
	start := strings.Index(skirmish, strings.Replace(quotation, mark, "", 1))
	if start < 0 {
		t.Fatalf("the sample has no %q", quotation)
	}
	return start + strings.Index(quotation, mark)
}

// shown gives each span with the rest of its line.
func shown(g *Game, spans []Span) (lines []string) {
	for _, span := range spans {
		text := g.Document(span.File).Text
		rest, _, _ := strings.Cut(text[span.End:], "\n")
		lines = append(lines, fmt.Sprintf("%s «%s»%s", span.File, text[span.Start:span.End], rest))
	}
	return lines
}

func TestDefinition(t *testing.T) {
	g := sample()
	for quotation, want := range map[string][]string{
		"colour ‸blue":       {"game.fuda «blue» }"},
		"your ‸red unit":     {"game.fuda «red», blue }"},
		"the(‸hero in":       {"game.fuda «hero»: fighter"},
		"it.‸hero.life":      {"game.fuda «hero»(p: player) = the(", "game.fuda «hero»(p: player) = first("},
		"deal n to sour‸ce":  {"game.fuda «source»: unit"},
		"casts {‸c}":         {"game.fuda «c»: spell"},
		"Recruit {‸n}":       {"game.fuda «n» in 1..2"},
		"by ｂｏ‸ｏｓｔ":          {"game.fuda «boost» = 1"},
		"{ 鼓舞‸ u":            {"game.fuda «鼓舞» u: unit"},
		`20 "big s‸park"`:    {`game.fuda «Big Spark»" aka`},
		"#anc‸ient }":        {"game.fuda «ancient»"},
		"expect ‸boss":       {"game.fuda «boss» }"},
		"expect ‸fury":       {"game.fuda «fury» = 3"},
		"under ‸fierce":      {`game.fuda «fierce» "more`},
		`cites "4‸.2"`:       {`game.fuda «4.2»" "A spell`},
		"‸draw 1":            {"<stdlib>/drawing.fuda «draw»"},
		"override phase ‸tu": {"<stdlib>/turns.fuda «turn»"},
		"use turns, ‸prio":   {"<stdlib>/priority.fuda «»"},
		"‸empty(":            nil,
	} {
		if got := shown(g, g.Definition("game.fuda", place(t, quotation))); !slices.EqualFunc(got, want, strings.HasPrefix) {
			t.Errorf("%s: got %q, want %q", quotation, got, want)
		}
	}
	if got := g.Definition("game.fuda", place(t, "colour ‸blue")); got[0].Start != place(t, "red, ‸blue") {
		t.Errorf("blue is taken for the mood: %v", got)
	}
}

func TestReferences(t *testing.T) {
	g := sample()
	want := []string{"game.fuda «atk» += amount", "game.fuda «atk» n + bonus", "units.csv «Atk»,colour"}
	if got := shown(g, g.References("game.fuda", place(t, "‸atk: int"), false)); !slices.EqualFunc(got, want, strings.HasPrefix) {
		t.Errorf("got %q, want %q", got, want)
	}
	if got := g.References("game.fuda", place(t, `card "‸Big`), true); len(got) != 7 {
		t.Errorf("a card has 2 names and 5 uses, but got %q", shown(g, got))
	}
}

func TestHover(t *testing.T) {
	g := sample()
	for quotation, parts := range map[string][]string{
		"p1: ‸cast":         {"action cast c: spell in you.hand at priority {", "Casting is how a spell is used.", "**Rule 4.2** A spell costs its level."},
		`cites "‸4.2"`:      {"**Rule 4.2** A spell costs its level."},
		"gets ‸atk":         {"atk: int", "stat: a number", "How hard it hits."},
		"deal n to ‸source": {"source: a unit"},
		"where ‸it.hero":    {"it: a player"},
		"‸empty(":           {"empty(cards)"},
		"‸draw 1":           {"effect draw n: int", "the library's `drawing`"},
	} {
		got, _ := g.Hover("game.fuda", place(t, quotation))
		for _, part := range parts {
			if !strings.Contains(got, part) {
				t.Errorf("%s: no %q in\n%s", quotation, part, got)
			}
		}
	}
}

func TestOutline(t *testing.T) {
	text := "enum suit { a, b }\nzone\nkind unit {\n  hp: int // {\n}\nvariant v {\n  def x = 1 }\ncard \"札\": unit\n"
	var got []string
	var list func([]Heading)
	list = func(headings []Heading) {
		for _, h := range headings {
			got = append(got, h.Sort+" "+h.Name+": "+text[h.Whole.Start:h.Whole.End])
			list(h.Parts)
		}
	}
	list(New(nil, []dsl.File{{Name: "a.fuda", Text: text}}).Outline("a.fuda"))
	want := []string{
		"enum suit: enum suit { a, b }", "value a: a", "value b: b", "kind unit: kind unit {\n  hp: int // {\n}", "stat hp: hp",
		"variant v: v {\n  def x = 1 }", "def x: def x = 1", `card 札: card "札": unit`,
	}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}
