package dsl

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/prose"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/typed"
	"github.com/fuda/fuda/dsl/internal/types"
	"github.com/fuda/fuda/internal/bytecode"
)

var (
	fiveGames = []string{
		"rulesets/ange-unite", "rulesets/dimension-zero", "rulesets/gate-ruler", "rulesets/initiative-deck",
		"rulesets/kona-spiel",
	}
	wordedGames = append([]string{
		"examples/market", "examples/duel interp/testdata/corpus/duel", "interp/testdata/corpus/tavern",
	}, fiveGames...)
	bothLanguages = []string{"en", "ja"}
)

// gameIn reads the folders of a game, without its scenarios.
func gameIn(t testing.TB, folders string) *Ruleset {
	t.Helper()
	var files []File
	for folder := range strings.FieldsSeq(folders) {
		more, err := ReadDir(os.DirFS(".."), folder)
		if err != nil {
			t.Fatal(err)
		}
		files = append(files, more...)
	}
	isForScenarios := func(f File) bool {
		return strings.Contains(f.Text, "\nscenario ") || strings.HasSuffix(f.Name, "scenarios/ja.fuda")
	}
	return Parse(slices.DeleteFunc(files, isForScenarios)...)
}

func treeIn(t testing.TB, game *Ruleset, language string) *typed.Program {
	t.Helper()
	tree, err := game.checkedIn(language, nil)
	if err != nil {
		t.Fatal(err)
	}
	return tree
}

// flaw finds code, and the holes that a missing phrase leaves.
var flaw = regexp.MustCompile(`[{}\[\]_=<>|#*]|\pL\.\pL|` +
	`  | [,.:]|^[,.:。、]|[,、][.。]|\(\)|[\x{e000}-\x{e004}]|^$`)

var englishWord = regexp.MustCompile(`[A-Za-z][a-z]+`)

func TestEveryCardHasATextWithoutCode(t *testing.T) {
	t.Parallel()
	for _, folders := range wordedGames {
		game := gameIn(t, folders)
		for _, language := range bothLanguages {
			tree := treeIn(t, game, language)
			writer := prose.New(tree, language)
			for _, card := range tree.Cards {
				lines := writer.Rules(card)
				if len(lines) < len(card.Abilities) {
					t.Errorf("%s has %d abilities, but its text is %q", card.Name.Text, len(card.Abilities), lines)
				}
				for _, reminder := range writer.Reminders(card) {
					lines = append(lines, reminder.Text)
				}
				if language == "ja" && tree.Language("ja").Declared != nil && !strings.Contains(folders, "corpus") {
					if word := englishWord.FindString(strings.Join(lines, "")); word != "" {
						t.Errorf("%s has the English word %q: %q", card.Name.Text, word, lines)
					}
				}
				if i := slices.IndexFunc(lines, flaw.MatchString); i >= 0 {
					t.Errorf("%s in %s: %q has %q", card.Name.Text, language, lines[i], flaw.FindString(lines[i]))
				}
			}
		}
	}
}

// The rules of a game use far more of the language than its cards do.
func TestAnyCodeCanBeWorded(t *testing.T) {
	t.Parallel()
	for i, folders := range append([]string{"examples/hearts", "examples/leduc"}, wordedGames...) {
		language := bothLanguages[i%2]
		tree := treeIn(t, gameIn(t, folders), language)
		writer := prose.New(tree, language)
		for _, f := range slices.Concat(tree.Verbs, tree.Defs) {
			if lines := writer.Steps(f.Body); slices.ContainsFunc(lines, flaw.MatchString) {
				t.Errorf("%s in %s: %q", f.Name, language, lines)
			}
		}
	}
}

var editRounds = flag.Int("edit-rounds", 2, "how many changes to try for each word of each card")

// edit is a change to one word of a card.
type edit struct {
	sort     string
	at       diag.Pos
	old, new string
}

// editsOf lists changes to the numbers, selectors, verbs and durations of a card. Many will not compile.
func editsOf(tree *typed.Program, card *typed.Card, text string, random *rand.Rand) (edits []edit) {
	add := func(sort string, at diag.Pos, old string, others ...string) {
		if others = slices.DeleteFunc(others, func(s string) bool { return s == old }); len(others) > 0 {
			edits = append(edits, edit{sort, at, old, others[random.IntN(len(others))]})
		}
	}
	addPeriod := func(from diag.Pos, period *typed.Phase) {
		old := "this " + period.Name.Text
		from.Offset += max(strings.Index(text[from.Offset:], old), 0)
		add("duration", from, old, "", "until shuffle", "this "+tree.Phases[random.IntN(len(tree.Phases))].Name.Text)
	}
	visit := func(n typed.Node) bool {
		switch n := n.(type) {
		case *typed.Template:
			return false // a question, or a line of the log
		case *typed.Const:
			if value, ok := n.Value.(typed.Int); ok && n.From == nil {
				add("number", n.Pos(), fmt.Sprint(value), fmt.Sprint(value+1), strconv.Itoa(random.IntN(10)))
			}
		case *typed.Noun:
			name, other := n.Kind.Name.Text, tree.Kinds[random.IntN(len(tree.Kinds))]
			add("selector", n.Pos(), name, "your "+name, other.Name.Text)
		case *typed.Target:
			add("selector", n.Pos(), "target", "each", "a", "target up to 2", "may target")
		case *typed.Adjective:
			if n.Def != nil {
				add("selector", n.Pos(), n.Def.Name, "your", "enemy", "other", "")
			}
		case *typed.Do:
			add("verb", n.Pos(), n.Verb.Name, likeVerbs(tree, n.Verb)...)
		case *typed.Pattern:
			add("verb", n.Pos(), n.Event.Name, likeVerbs(tree, n.Event)...)
		case *typed.Gets:
			if n.Period != nil {
				addPeriod(n.Pos(), n.Period)
			}
		case *typed.Lasting:
			if n.Period != nil {
				addPeriod(n.Pos(), n.Period)
			}
		}
		return true
	}
	for _, a := range card.Abilities {
		typed.Inspect(a, visit)
	}
	return edits
}

func likeVerbs(tree *typed.Program, verb *typed.Func) (names []string) {
	for _, f := range tree.Verbs {
		if len(f.Params) > 0 && len(verb.Params) > 0 && f.Params[0].Type.Base == verb.Params[0].Type.Base {
			names = append(names, f.Name)
		}
	}
	return names
}

// mutant is a card with one edit, under a new name and in a file of its own.
type mutant struct {
	edit
	original string
	file     File
}

func mutantsOf(game *Ruleset, tree *typed.Program, random *rand.Rand) (mutants []mutant) {
	for _, file := range game.files {
		if isTable(file) {
			continue
		}
		excerpts := syntax.NewExcerpts(file.Text)
		for _, decl := range syntax.Parse(file.Name, file.Text, &diag.List{}).Decls {
			isIt := func(c *typed.Card) bool { return decl.Card != nil && c.Pos == decl.Card.Name.Pos }
			i := slices.IndexFunc(tree.Cards, isIt)
			if i < 0 || decl.Card.Generators != nil {
				continue
			}
			card, source := tree.Cards[i], excerpts.Whole(decl.Pos)
			body, edits := strings.Index(source, ":"), []edit(nil)
			for range *editRounds {
				edits = append(edits, editsOf(tree, card, file.Text, random)...)
			}
			for _, e := range edits {
				at := e.at.Offset - decl.Pos.Offset
				if e.at.Filename != file.Name || at < body || at > len(source) || !strings.HasPrefix(source[at:], e.old) {
					continue // it stands in a verb or a keyword, or nobody wrote it
				}
				name := fmt.Sprint("Mutant ", len(mutants))
				text := "card " + bytecode.Quote(name) + source[body:at] + e.new + source[at+len(e.old):]
				mutants = append(mutants, mutant{e, card.Name.Text, File{Name: name + ".fuda", Text: text}})
			}
		}
	}
	return mutants
}

// compiling leaves the mutants that have no errors, and gives the game with those.
func compiling(game *Ruleset, mutants []mutant) (*Ruleset, []mutant) {
	for {
		var files []File
		for _, m := range mutants {
			files = append(files, m.file)
		}
		var errs diag.List
		whole, faulty := game.With(files...), map[string]bool{}
		types.Check(whole.checkerInput(nil), &errs, nil)
		for _, d := range append(errs.Sorted(), whole.mistakes...) {
			faulty[d.Pos.Filename] = true
		}
		before := len(mutants)
		if mutants = slices.DeleteFunc(mutants, func(m mutant) bool { return faulty[m.file.Name] }); len(mutants) == before {
			return whole, mutants
		}
	}
}

func TestAChangeToACardChangesItsText(t *testing.T) {
	t.Parallel()
	random, tried := rand.New(rand.NewPCG(17, 1)), map[string]map[string]bool{}
	for _, folders := range wordedGames {
		base := gameIn(t, folders)
		game, mutants := compiling(base, mutantsOf(base, treeIn(t, base, "en"), random))
		tree := treeIn(t, game, "ja")
		english, japanese, texts := prose.New(tree, "en"), prose.New(tree, "ja"), map[string][2]string{}
		for _, card := range tree.Cards {
			texts[card.Name.Text] = [2]string{strings.Join(english.Rules(card), " "), strings.Join(japanese.Rules(card), " ")}
		}
		for _, m := range mutants {
			if tried[m.sort] == nil {
				tried[m.sort] = map[string]bool{}
			}
			tried[m.sort][fmt.Sprint(m.at, m.new)] = true
			for i, text := range texts[strings.TrimSuffix(m.file.Name, ".fuda")] {
				if text == texts[m.original][i] {
					t.Errorf("%s: '%s' for '%s' leaves the text as it was: %s", m.original, m.new, m.old, text)
				}
			}
		}
	}
	total := 0
	for _, sort := range []string{"number", "selector", "verb", "duration"} {
		t.Logf("%s: %d", sort, len(tried[sort]))
		if total += len(tried[sort]); len(tried[sort]) < 50 {
			t.Errorf("only %d changes of a %s", len(tried[sort]), sort)
		}
	}
	if total < 1000 {
		t.Errorf("only %d different changes", total)
	}
}
