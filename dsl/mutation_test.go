package dsl_test

import (
	"errors"
	"flag"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"regexp"
	"runtime/debug"
	"slices"
	"strings"
	"testing"
	"unicode"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
	"github.com/fuda/fuda/interp/scenario"
)

var (
	mutants    = flag.Int("mutants", 80, "how many mutated games TestMutants tries")
	mutantSeed = flag.Uint64("mutant-seed", 0, "the seed of the first mutant")
)

// corpus is every shipped game, and the small games that test the runtime.
func corpus(t testing.TB) (games [][]dsl.File) {
	for _, fsys := range []fs.FS{os.DirFS("../rulesets"), os.DirFS("../examples"), os.DirFS("../interp/testdata")} {
		entries, err := fs.ReadDir(fsys, ".")
		if err != nil {
			t.Fatal(err)
		}
		for _, entry := range entries {
			files, err := dsl.ReadDir(fsys, entry.Name())
			if err != nil {
				t.Fatal(err)
			}
			if len(files) > 0 {
				games = append(games, files)
			}
		}
	}
	slices.SortStableFunc(games, func(a, b []dsl.File) int { return len(a) - len(b) })
	return games
}

var tokenPattern = regexp.MustCompile(`//.*|"[^"\n]*"|#?[\pL\pN_]+|[-+*=!<>]=|\.\.|->|\S`)

// mutate makes one slip of the kind that an author makes.
func mutate(text string, random *rand.Rand) string {
	spans := slices.DeleteFunc(tokenPattern.FindAllStringIndex(text, -1), func(s []int) bool { return strings.HasPrefix(text[s[0]:], "//") })
	if len(spans) < 2 {
		return text
	}
	at := random.IntN(len(spans) - 1)
	word := func(i int) string { return text[spans[i][0]:spans[i][1]] }
	before, token, after := text[:spans[at][0]], word(at), text[spans[at][1]:]
	switch random.IntN(10) {
	case 0:
		return before + after
	case 1:
		return before + token + " " + token + after
	case 2:
		return before + word(at+1) + text[spans[at][1]:spans[at+1][0]] + token + text[spans[at+1][1]:]
	case 3:
		letters := []rune(token)
		letters[random.IntN(len(letters))] = []rune("aeiost09_\"{(あ：")[random.IntN(14)]
		return before + string(letters) + after
	case 4:
		odd := strings.Fields(`none 0 -1 2147483647 [] self you it original true 1..0 card player "" ?x each`)
		return before + odd[random.IntN(len(odd))] + after
	case 5:
		lines := strings.SplitAfter(text, "\n")
		return strings.Join(slices.Insert(lines, random.IntN(len(lines)), lines[random.IntN(len(lines))]), "")
	}
	// A name for a name gets past the parser, and so tries the later stages.
	isName := regexp.MustCompile(`^[\pL_]`).MatchString
	other := random.IntN(len(spans))
	for tries := 0; tries < 20 && isName(word(other)) != isName(token); tries++ {
		other = random.IntN(len(spans))
	}
	return before + word(other) + after
}

func TestMutants(t *testing.T) {
	t.Parallel()
	games := corpus(t)
	for seed := *mutantSeed; seed < *mutantSeed+uint64(*mutants); seed++ {
		random := rand.New(rand.NewPCG(seed, 0))
		// The lesser of two picks favours the small games, which compile many times faster.
		files := slices.Clone(games[min(random.IntN(len(games)), random.IntN(len(games)))])
		file := &files[random.IntN(len(files))]
		original := file.Text
		file.Text = mutate(original, random)
		if err := errors.Join(survive(files...), formatsFaithfully(*file)); err != nil {
			t.Errorf("mutant %d, %s:%s\n%v", seed, file.Name, firstChange(original, file.Text), err)
		}
	}
}

func firstChange(original, changed string) string {
	old := strings.Split(original, "\n")
	for i, line := range strings.Split(changed, "\n") {
		if i >= len(old) || line != old[i] {
			return fmt.Sprintf("%d: %s", i+1, line)
		}
	}
	return ""
}

// survive takes any text as far as it goes. Mistakes may be reported, but only in an author's words.
func survive(files ...dsl.File) (err error) {
	defer func() {
		if thrown := recover(); thrown != nil {
			err = fmt.Errorf("panic: %v\n%s", thrown, debug.Stack())
		}
	}()
	ruleset := dsl.Parse(files...)
	found, _ := ruleset.Lint() // the error is for variants that conflict
	for _, d := range found {
		if d.Line < 1 || d.Col < 1 || strings.ContainsFunc(strings.ReplaceAll(d.String(), "\n", ""), unicode.IsControl) ||
			jargon.MatchString(d.Message) && !jargon.MatchString(d.Source) {
			return fmt.Errorf("a poor diagnostic: %s", d)
		}
	}
	if slices.ContainsFunc(found, func(d dsl.Diagnostic) bool { return d.Severity == dsl.SeverityError }) {
		return nil
	}
	program, err := ruleset.Compile()
	if err != nil {
		return fmt.Errorf("it passes the checks, but does not compile: %w", err)
	}
	_, _ = scenario.Run(ruleset, nil, nil) // a mutant may fail them
	for seed := range uint64(2) {
		playAWhile(program, seed)
	}
	return nil
}

// playAWhile stops at the first error, since a mutant's rules may well fail.
func playAWhile(program *dsl.Program, seed uint64) {
	game, err := interp.New(program, interp.Setup{Seed: seed})
	if err != nil {
		return
	}
	random := rand.New(rand.NewPCG(seed, 0))
	for n := 0; n < 150 && err == nil && !game.Over(); n++ {
		err = game.Choose(random.IntN(len(game.Decision().Options)))
	}
	_, _ = game.View(interp.Seat(0))
	game.Log(interp.Seat(0), 0)
}
