package gamegen

import (
	"strings"
	"testing"

	"github.com/fuda/fuda/dsl"
)

// Only a game that brings a new form is checked, since checking costs far more than writing.
func TestEveryFormIsWrittenAndChecksClean(t *testing.T) {
	left := map[*form]string{}
	for sort, forms := range grammar {
		for _, f := range forms {
			left[f] = sort
		}
	}
	for seed := uint64(0); seed < 2000 && len(left) > 0; seed++ {
		before := len(left)
		text := write(seed, func(f *form) { delete(left, f) })
		if len(left) == before {
			continue
		}
		if _, err := dsl.Parse(dsl.File{Name: "generated.fuda", Text: text}).Compile(); err != nil {
			t.Errorf("seed %d: %v", seed, err)
		}
	}
	for f, sort := range left {
		t.Errorf("no game has the %s '%s'", sort, strings.Join(f.texts, "$"))
	}
}

func TestAGameDependsOnItsSeedAlone(t *testing.T) {
	first, again := Game(1), Game(1)
	_, rules, _ := strings.Cut(first, "\n")
	if first != again || strings.HasSuffix(Game(2), rules) {
		t.Error("want the same game for one seed, and another for the next")
	}
}
