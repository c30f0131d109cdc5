package fit

import (
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestWrapCountsWideCharactersTwice(t *testing.T) {
	want := []string{"a: " + strings.Repeat("札", 38), "  " + strings.Repeat("札", 12) + " end"}
	if diff := cmp.Diff(want, Text("a: ", "  ", strings.Repeat("札", 50)+" end")); diff != "" {
		t.Errorf("(-want +got):\n%s", diff)
	}
}
