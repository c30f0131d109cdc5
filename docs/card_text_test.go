package docs_test

import (
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/interp"
)

// testCardTexts compares each card's text with the comments under it.
func testCardTexts(t *testing.T, page dsl.File) {
	game, err := interp.New(compile(t, dsl.Parse(page)), interp.Setup{})
	if err != nil {
		t.Fatal(err)
	}
	name, want := "", map[[2]string][]string{}
	for line := range strings.Lines(page.Text) {
		if rest, ok := strings.CutPrefix(line, `card "`); ok {
			name, _, _ = strings.Cut(rest, `"`)
		} else if comment, ok := strings.CutPrefix(line, "// "); ok {
			language, text, _ := strings.Cut(strings.TrimSpace(comment), ": ")
			want[[2]string{name, language}] = append(want[[2]string{name, language}], text)
		}
	}
	for key, lines := range want {
		if err := game.SetViewerLanguage(interp.Spectator, key[1]); err != nil {
			t.Fatal(err)
		}
		if card, _ := game.Printed(interp.Spectator, key[0]); card.Text != strings.Join(lines, "\n") {
			t.Errorf("%s in %s reads:\n%s", key[0], key[1], card.Text)
		}
	}
}
