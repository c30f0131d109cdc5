package jsonsize

import (
	"testing"
)

func TestJSONParts(t *testing.T) {
	for text, want := range map[string]int{`1`: 0, `[1, 2]`: 2, `{"a": [1]}`: 3, `["\",[{:\\", 1]`: 2, `["\`: 1} {
		if got := Parts([]byte(text)); got != want {
			t.Errorf("%s has %d parts, want %d", text, got, want)
		}
	}
}
