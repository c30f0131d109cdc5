package analysis

import (
	"flag"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/rulesets"
)

var beforeTyping = New(nil, []dsl.File{{Name: "game.fuda", Text: skirmish}, {Name: "new.fuda"}})

func complete(typed string) (all, fitting []string, replaced string) {
	before, after, _ := strings.Cut(typed, mark)
	g := beforeTyping.Next(nil, []dsl.File{{Name: "game.fuda", Text: skirmish}, {Name: "new.fuda", Text: before + after}})
	completions, span := g.Complete("new.fuda", len(before))
	for _, c := range completions {
		if all = append(all, c.NewText); c.Fits {
			fitting = append(fitting, c.NewText)
		}
	}
	return all, fitting, (before + after)[span.Start:span.End]
}

func TestCompletion(t *testing.T) {
	const play = "card \"X\": unit {\n  play {\n    "
	// Each word must be offered: with * as a likely one, and with - not at all.
	for typed, words := range map[string]string{
		`ca‸`:                                                  "card zone -deal",
		"variant v {\n  override ‸\n}":                         "def card -deal",
		`use dice, ‸`:                                          "grid -dice -prelude",
		`zone z per player, ‸`:                                 "public ordered",
		`card "X": ‸`:                                          "*unit *spell -field -colour",
		`def f(u: ‸`:                                           "unit int colour",
		`override event ‸`:                                     "鼓舞 deal -field",
		`card "X": unit { ‸ }`:                                 "*atk *thorns *play on -life -attacks -draw",
		`card "X": hero { l‸`:                                  "*life -atk -thorns",
		`card "X": unit { colour ‸`:                            "*red *blue -calm -field -bonus -count",
		`card "X": unit { atk ‸, hp 1 }`:                       "*bonus -red",
		`card "X": unit { #‸`:                                  "ancient -atk",
		`card "X": unit { on ‸`:                                "*deal *cast -sink",
		`card "X": unit { on deal 1 ‸`:                         "*to *by -from",
		`card "X": unit { while in ‸`:                          "crypt hand -unit",
		`card "X": unit { each your ‸`:                         "*unit other red -field",
		`card "X": unit { self gets ‸`:                         "*atk *thorns -life",
		play + "‸":                                             "*draw *鼓舞 if self -atk -break",
		play + "move self to ‸":                                "*hand *crypt *field you -unit -main -red",
		play + "move self ‸":                                   "*to -unit",
		play + "let foe = opponent\n draw 1 for ‸":             "*foe *you *active self -field",
		play + "if true { let gone = 1 }\n draw ‸":             "*bonus -gone",
		play + "self.‸":                                        "*atk *attacks *controller your -life -hand -source",
		play + "if you.h‸ {\n draw 1 } } }":                    "*hand hero *score -atk",
		play + "let c = first(card); draw c.‸":                 "*owner -atk",
		play + "for c in card { if c is unit { c.‸":            "*atk",
		play + "if self.colour == ‸":                           "*red -calm",
		play + "if self is ‸":                                  "red your thorns unit -calm -spell",
		play + "draw count(u: unit where u.‸":                  "*level",
		play + "draw count(on deal this ‸":                     "turn main -field",
		play + "draw (if ‸":                                    "self during",
		play + "run ‸":                                         "*main -field",
		play + "ask you for ‸":                                 "priority -main",
		play + `create "‸" into you.hand`:                      "Captain 大火花 -draw",
		play + `create "Cap‸`:                                  `Captain"`,
		play + `says "鼓 {self.‸`:                               "*atk",
		play + `says "plain ‸`:                                 "-draw -Captain",
		play + "// dr‸":                                        "-draw",
		`deck d { ‸`:                                           "*field -draw",
		`deck d { deck: 2 "‸"`:                                 "Drum",
		`scenario "s" cites "‸"`:                               "4.2",
		`scenario "s" { ‸`:                                     "given expect p1",
		`scenario "s" { given ‸`:                               "ready spare",
		`scenario "s" { p1: ‸`:                                 "*cast pass -deal",
		`scenario "s" { given ready; expect ‸`:                 "boss p2 event -fury",
		`scenario "s" { under fierce { expect ‸`:               "fury",
		`position p { given { p1.‸`:                            "*field",
		`variant w requires fierce { def d = ‸`:                "fury",
		`variant w requires ‸`:                                 "fierce",
		"use dice\neffect e { ‸":                               "*roll",
		play + "if all(‸":                                      "unit thorns",
		play + "if any(#‸":                                     "ancient",
		`card "X": unit { while self.‸`:                        "*atk",
		`position p { not under ‸`:                             "fierce",
		"keyword k(c: colour, n: int)\ncard \"X\": unit { k(‸": "*red",
		`remove action ‸`:                                      "cast",
		// Other lines of the declaration are broken too.
		play + "let n = 1\n    deal 3 to\n    if n == ) {\n      draw ‸\n    ] }\n": "*n",
		play + "let n = 1\n    draw count(unit\n    self.‸\ncard \"Y\": unit":       "*atk",
		"card \"W\": unit { atk\ncard \"X\": unit { colour ‸":                       "*red",
		"\ufeffcard \"𠮷\": unit {\r\n  hp 1\r\n  colour ‸\r\n}\r\n":                 "*red",
	} {
		all, fitting, _ := complete(typed)
		for word := range strings.FieldsSeq(words) {
			list, wanted := all, word[0] != '-'
			if word[0] == '*' {
				list = fitting
			}
			if slices.Contains(list, strings.TrimLeft(word, "*-")) != wanted {
				t.Errorf("%q: want %s, got %.20q", typed, word, list[:min(len(list), 40)])
			}
		}
	}
}

func TestCompletionReplacesWhatWasTyped(t *testing.T) {
	for typed, want := range map[string]string{
		`effect e { 鼓‸舞 }`: "鼓", `deck d { deck: "Big S‸p" }`: "Big Sp", `deck d { deck: "Big S‸, "Drum" }`: "Big S", `card "X": unit { #an‸`: "an",
	} {
		if _, _, got := complete(typed); got != want {
			t.Errorf("%q: replaces %q, want %q", typed, got, want)
		}
	}
}

func builtIn(t testing.TB, name string) []dsl.File {
	files, err := dsl.ReadDir(rulesets.Files, name)
	if err != nil {
		t.Fatal(err)
	}
	return files
}

var (
	games = flag.String("games", "kona-spiel", "the built-in rulesets to cut short and to rename, between commas")
	cuts  = flag.Int("cuts", 32, "places at which each ruleset is cut short")
)

// coinsAlias matches before another name, which is new where it stands.
var coinsAlias = regexp.MustCompile(`aka (\w+ )?"$`)

// TestHalfTypedFiles cuts a file short, as if it were being typed. Inside a name that refers to
// something, that name must be on offer nearly always.
func TestHalfTypedFiles(t *testing.T) {
	random, asked, offered := rand.New(rand.NewPCG(6, 3)), 0, 0
	for _, name := range strings.Split(*games, ",") {
		files := builtIn(t, name)
		whole := New(nil, files)
		uses := slices.DeleteFunc(slices.Clone(whole.names().mentions), func(m *mention) bool {
			if !whole.Editable(m.File) || m.symbol != nil {
				return true
			}
			s := whole.source(m.File)
			return coinsAlias.MatchString(s.Text[s.Start(s.LineOf(m.Start)):m.Start])
		})
		for round := range *cuts {
			use := uses[random.IntN(len(uses))]
			i := slices.IndexFunc(files, func(f dsl.File) bool { return f.Name == use.File })
			text, cut := files[i].Text, slices.Clone(files)
			_, size := utf8.DecodeRuneInString(text[use.Start:])
			offset, anywhere := use.Start+size, round%8 == 0
			if anywhere {
				offset = random.IntN(len(text) + 1)
				cut[i].Text = text[:offset]
			} else {
				// What later declarations hold is not for the server to guess.
				s := whole.source(use.File)
				cut[i].Text = text[:offset] + "\n" + text[s.declarationAround(s.LineOf(offset)).End:]
			}
			g := whole.Next(nil, cut)
			completions, replaced := g.Complete(use.File, offset)
			if replaced.Start > offset || replaced.End > len(cut[i].Text) {
				t.Errorf("%s cut at %d: a completion replaces %v", use.File, offset, replaced)
			}
			if anywhere {
				g.Hover(use.File, offset)
				g.Outline(use.File)
				g.Findings()
			} else if asked++; slices.ContainsFunc(completions, func(c Completion) bool { return c.Name == use.name }) {
				offered++
			} else {
				t.Logf("%s: no %q after %q", whole.where(use.Span), use.name, text[whole.source(use.File).Start(whole.source(use.File).LineOf(offset)):offset])
			}
		}
	}
	if t.Logf("the name was offered at %d of %d cuts", offered, asked); offered*10 < asked*9 {
		t.Error("that is fewer than 9 in 10")
	}
}

// TestEveryOffset asks at each character of a little of everything, cut short there.
func TestEveryOffset(t *testing.T) {
	const text = "\ufeffgame \"𠮷\"\r\nvariant v { card \"札 {n}\" for n in [1]: card { #t, p { says \"\\\"{x.`a b`}\" } } } // 終\r"
	for offset := range len(text) + 1 {
		if offset < len(text) && !utf8.RuneStart(text[offset]) {
			continue
		}
		g := New(nil, []dsl.File{{Name: "a.fuda", Text: text[:offset]}})
		offset = max(offset, g.Document("a.fuda").Start(0))
		_, replaced := g.Complete("a.fuda", offset)
		_, hovered := g.Hover("a.fuda", offset)
		spans := []Span{replaced, hovered}
		for _, finding := range g.Findings() {
			spans = append(spans, finding.Span)
		}
		for _, span := range spans {
			if span.Start > span.End || span.End > len(g.Document(span.File).Text) {
				t.Errorf("cut at %d: %v is not in the file", offset, span)
			}
		}
	}
}
