package syntax

import (
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/internal/cardpool"
)

func TestAFoldedCardHasTheSameMembers(t *testing.T) {
	text := "\ufeff" + cardpool.Source(60) + "private card \"A\": unit\r\ncard \"B\": unit { level 1,\r\n  play { draw 1 } } // é"
	var errs diag.List
	whole, folded := Parse("f", text, &errs), ParseFolded("f", text, &errs)
	if errs.Len() > 0 {
		t.Fatal(errs.Sorted())
	}
	var scratch Scratch
	for i, want := range whole.Decls {
		got := folded.Decls[i]
		if got.Card.Members != nil {
			t.Fatalf("%s keeps its members", got.Card.Name.Text)
		}
		diff := cmp.Diff(want, got.Whole(), cmpopts.IgnoreUnexported(Card{})) + cmp.Diff(want.Card.Members, got.Card.BodyIn(&scratch))
		if diff != "" {
			t.Fatal(diff)
		}
	}
}
