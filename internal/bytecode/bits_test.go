package bytecode

import (
	"slices"
	"testing"

	"github.com/google/go-cmp/cmp"
)

func TestBitsAreComparable(t *testing.T) {
	low, high := BitsOf(1, 2), BitsOf(2, 999)
	for name, c := range map[string]struct{ got, want Bits }{
		"union":     {low.Union(high), BitsOf(999, 2, 1)},
		"intersect": {high.Intersect(low), BitsOf(2)},
		"except":    {high.Except(BitsOf(999)), BitsOf(2)},
		"emptied":   {high.Except(high), ""},
	} {
		if c.got != c.want {
			t.Errorf("%s: got %v, want %v", name, slices.Collect(c.got.All()), slices.Collect(c.want.All()))
		}
	}
	if !low.Meets(high) || low.Within(high) || !BitsOf(2).Within(high) || high.Len() != 2 || high.Has(-1) {
		t.Error("the tests on {1, 2} and {2, 999} are wrong")
	}
	if diff := cmp.Diff([]int64{2, 1 << 9}, BitsOf(1, 73).Words(2)); diff != "" {
		t.Error(diff)
	}
}
