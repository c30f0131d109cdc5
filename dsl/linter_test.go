package dsl_test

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

	"github.com/google/go-cmp/cmp"

	"github.com/fuda/fuda/dsl"
)

var edits = flag.Int("edits", 6, "how many edits TestALinterAgreesWithALintFromTheStart makes to each game")

var (
	cardDeclaration = regexp.MustCompile(`(?m)^(private )?card ".*(\{\n(.+\n)*?\}|)\n`)
	withGame        = regexp.MustCompile(`^// with (\S+)`)
	digitRun        = regexp.MustCompile(`\b\d+\b`)
)

// edit changes a text as an author might. Most changes are to one card, and leave no error.
func edit(text string, random *rand.Rand) string {
	cards := cardDeclaration.FindAllStringIndex(text, -1)
	if len(cards) == 0 || random.IntN(12) == 0 {
		return mutate(text, random)
	}
	at, from := cards[random.IntN(len(cards))], cards[random.IntN(len(cards))]
	before, card, after, other := text[:at[0]], text[at[0]:at[1]], text[at[1]:], text[from[0]:from[1]]
	switch random.IntN(10) {
	case 0:
		card = mutate(card, random)
	case 1:
		card = ""
	case 2:
		card += strings.Replace(other, `card "`, fmt.Sprintf(`card "Copy %d `, random.IntN(1000)), 1)
	case 3:
		card = []string{"\n\n", "// lint:ignore text-term it is flavour\n", "  ", "// é\r\n"}[random.IntN(4)] + card
	case 4:
		return before + after + card
	case 5, 6:
		name, _, _ := strings.Cut(card, ": ")
		_, rest, _ := strings.Cut(other, ": ")
		card = name + ": " + rest
	default:
		card = digitRun.ReplaceAllStringFunc(card, func(n string) string {
			return []string{n, n, "0", strconv.Itoa(random.IntN(12))}[random.IntN(4)]
		})
	}
	return before + card + after
}

func TestALinterAgreesWithALintFromTheStart(t *testing.T) {
	follow := func(t *testing.T, base *dsl.Ruleset, file dsl.File, edits int) {
		var linter dsl.Linter
		random, lastGood := rand.New(rand.NewPCG(1, uint64(len(file.Text)))), file.Text
		for i := range edits {
			want, _ := base.With(file).Lint()
			if diff := cmp.Diff(want, linter.Lint(base, file)); diff != "" {
				t.Fatalf("after %d edits (-from the start +linter):\n%s\n%s", i, diff, file.Text)
			}
			if !slices.ContainsFunc(want, func(d dsl.Diagnostic) bool { return d.Severity == dsl.SeverityError }) {
				lastGood = file.Text
			}
			file.Text = edit(lastGood, random)
		}
	}
	t.Run("pool", func(t *testing.T) { follow(t, gateRuler(t), pool(40), 3**edits) })

	// The samples of lint have every sort of warning.
	duel, err := dsl.ReadDir(os.DirFS("../examples"), "duel")
	if err != nil {
		t.Fatal(err)
	}
	bases := map[string]*dsl.Ruleset{"duel": dsl.Parse(duel...), "gate-ruler": gateRuler(t)}
	samples, err := dsl.ReadDir(os.DirFS("internal/lint"), "testdata")
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range samples {
		t.Run(file.Name, func(t *testing.T) {
			base := &dsl.Ruleset{}
			if game := withGame.FindStringSubmatch(file.Text); game != nil {
				base = bases[game[1]]
			}
			if base != nil {
				follow(t, base, file, *edits)
			}
		})
	}
}
