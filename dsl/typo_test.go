package dsl_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/rulesets"
)

var typos = flag.Int("typos", 10, "how many places TestTypos tries")

// namePlace is one writing of a name in a game's file.
type namePlace struct {
	game         []dsl.File
	file, offset int
	name         string
}

// TestTypos swaps two letters of a name, at places drawn evenly from all names in the built-in
// rulesets. The full run lists the misses:
//
//	go test ./dsl -run TestTypos -typos 500 -v
func TestTypos(t *testing.T) {
	t.Parallel()
	places := namePlaces(t)
	random := rand.New(rand.NewPCG(*mutantSeed, 2))
	var byCheck, byLint, onItsLine, suggested, suggestedBack int
	for _, i := range random.Perm(len(places))[:*typos] {
		place := places[i]
		letters, at := []rune(place.name), swappable(place.name)
		j := at[random.IntN(len(at))]
		letters[j], letters[j+1] = letters[j+1], letters[j]
		files, typo := slices.Clone(place.game), string(letters)
		file := &files[place.file]
		line := 1 + strings.Count(file.Text[:place.offset], "\n")
		file.Text = file.Text[:place.offset] + typo + file.Text[place.offset+len(typo):]
		ruleset := dsl.Parse(files...)
		found, _ := ruleset.Lint() // the error is for variants that are asked for
		found = slices.DeleteFunc(found, func(d dsl.Diagnostic) bool { return d.File == "" || d.Line < 1 || d.Col < 1 })
		where := fmt.Sprintf("%s:%d: %s for %s", file.Name, line, typo, place.name)
		if len(found) == 0 {
			t.Logf("missed: %s\n%s", where, ruleset.Line(file.Name, line))
			continue
		} else if found[0].Severity == dsl.SeverityError {
			byCheck++
		} else {
			byLint++
		}
		here := slices.DeleteFunc(slices.Clone(found), func(d dsl.Diagnostic) bool { return d.File != file.Name || d.Line != line })
		if len(here) > 0 {
			onItsLine++
		}
		switch {
		case suggests(here, place.name):
			suggested++
		case suggests(found, typo):
			suggestedBack++
		default:
			t.Logf("no suggestion: %s: %s", where, append(here, found...)[0].Message)
		}
	}
	t.Logf("of %d typos among %d places, check reports %d and lint %d more, %d on their own line", *typos, len(places), byCheck, byLint, onItsLine)
	t.Logf("%d get the right name as the suggestion; %d more are in a declaration, which its uses suggest", suggested, suggestedBack)
	// Some misses exist, such as a label that nothing uses, so a small sample may hold one or two.
	if missed, allowed := *typos-byCheck-byLint, max(*typos*2/100, 2); missed > allowed {
		t.Errorf("%d are missed, want at most %d", missed, allowed)
	}
}

func suggests(found []dsl.Diagnostic, name string) bool {
	suggestion := regexp.MustCompile(`did you mean ['"]#?` + regexp.QuoteMeta(name) + `['"]`)
	return slices.ContainsFunc(found, func(d dsl.Diagnostic) bool { return suggestion.MatchString(d.Message) })
}

// swappable lists the letters that have a different letter after them.
func swappable(name string) (at []int) {
	letters := []rune(name)
	for i := range len(letters) - 1 {
		if unicode.IsLetter(letters[i]) && unicode.IsLetter(letters[i+1]) && letters[i] != letters[i+1] {
			at = append(at, i)
		}
	}
	return at
}

func namePlaces(t *testing.T) (places []namePlace) {
	entries, err := rulesets.Files.ReadDir(".")
	if err != nil {
		t.Fatal(err)
	}
	for _, entry := range entries {
		game, err := dsl.ReadDir(rulesets.Files, entry.Name())
		if err != nil {
			t.Fatal(err)
		}
		ruleset := dsl.Parse(game...)
		if found, err := ruleset.Lint(); len(found) > 0 || err != nil {
			t.Fatalf("%s has findings without a typo: %v %v", entry.Name(), found, err)
		}
		program, err := ruleset.Compile()
		if err != nil {
			t.Fatal(err)
		}
		cards := map[string]bool{}
		for _, card := range program.Cards() {
			for _, name := range append(card.Aliases, card.Name) {
				cards[name] = true
			}
		}
		for i, file := range game {
			if source.IsTable(file.Name) {
				continue
			}
			for _, span := range namesIn(file, cards) {
				if name := file.Text[span[0]:span[1]]; len(swappable(name)) > 0 {
					places = append(places, namePlace{game, i, span[0], name})
				}
			}
		}
	}
	return places
}

var (
	templatePattern = regexp.MustCompile(`\{[^}]*\}`)
	wordPattern     = regexp.MustCompile(`[\pL_][\pL\pN_]*`)
)

// namesIn finds identifiers, also inside a text's braces, and the names and aliases of cards. It
// leaves out keywords such as `card` and `expect`, in which a typo could not fail to be seen.
func namesIn(file dsl.File, cards map[string]bool) (spans [][2]int) {
	named := map[int]bool{}
	noteNames(reflect.ValueOf(syntax.Parse(file.Name, file.Text, &diag.List{})), named, cards)
	for _, l := range syntax.Lexemes(file.Text) {
		bare := strings.Trim(l.Text, "\"`#")
		start := l.Offset + strings.Index(l.Text, bare)
		switch isText := l.Text[0] == '"'; {
		case l.Class != syntax.Operand:
		case isText && cards[bare], !isText && named[l.Offset]:
			spans = append(spans, [2]int{start, start + len(bare)})
		case isText:
			for _, braces := range templatePattern.FindAllStringIndex(bare, -1) {
				inside, from := bare[braces[0]:braces[1]], start+braces[0]
				for _, word := range wordPattern.FindAllStringIndex(inside, -1) {
					if !slices.Contains(syntax.Reserved, inside[word[0]:word[1]]) {
						spans = append(spans, [2]int{from + word[0], from + word[1]})
					}
				}
			}
		}
	}
	return spans
}

func noteNames(v reflect.Value, named map[int]bool, cards map[string]bool) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			noteNames(v.Elem(), named, cards)
		}
	case reflect.Slice:
		for i := range v.Len() {
			noteNames(v.Index(i), named, cards)
		}
	case reflect.Struct:
		switch node := v.Interface().(type) {
		case syntax.Card:
			cards[node.Name.Text] = true // a private one, or a variant's
		case syntax.Expr:
			switch node.Kind {
			case syntax.Ident, syntax.TagLit, syntax.Call, syntax.Named, syntax.Select, syntax.During, syntax.Past:
				named[node.OpPos.Offset] = true
			case syntax.Bind:
				named[node.Pos.Offset+len("?")] = true
			}
		case syntax.Argument:
			noteNames(reflect.ValueOf(node.Value), named, cards)
			return
		default:
			if name := reflect.TypeFor[syntax.Name](); v.CanConvert(name) {
				named[v.Convert(name).Interface().(syntax.Name).Pos.Offset] = true
			}
		}
		for i := range v.NumField() {
			noteNames(v.Field(i), named, cards)
		}
	}
}
