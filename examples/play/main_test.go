package main

import (
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestASeedGivesOneGameWithAWinner(t *testing.T) {
	var first, again strings.Builder
	for _, out := range []*strings.Builder{&first, &again} {
		if err := play(out, 1); err != nil {
			t.Fatal(err)
		}
	}
	if !regexp.MustCompile(`(?s) attacks .*\nwinning seats: \[[01]\]\n$`).MatchString(first.String()) {
		t.Errorf("this is no game fought to a win:\n%s", &first)
	}
	if diff := cmp.Diff(first.String(), again.String()); diff != "" {
		t.Errorf("the same seed gave another game:\n%s", diff)
	}
}
