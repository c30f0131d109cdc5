package console_test

import (
	"encoding/json"
	"slices"
	"strings"
	"testing"

	"github.com/fuda/fuda/cmd/fuda/internal/console"
)

func written(t *testing.T, text string, bytesAtOnce int) string {
	var out strings.Builder
	safe := console.Safe(&out, "a string")
	for part := range slices.Chunk([]byte(text), bytesAtOnce) {
		if n, err := safe.Write(part); n != len(part) || err != nil {
			t.Fatalf("writing %q gave %d, %v", part, n, err)
		}
	}
	return out.String()
}

func TestControlsAreSpeltOutWhereverAWriteEnds(t *testing.T) {
	const (
		text = "札\t🂡\x1b[2J\r\x00\x7f\u009b\u202e\u2066\u061c\x9b\xe6\x9c!\n"
		want = "札\t🂡" + `\u001b[2J\u000d\u0000\u007f\u009b\u202e\u2066\u061c` + "\ufffd\ufffd\ufffd!\n"
	)
	for size := 1; size <= len(text); size++ {
		if got := written(t, text, size); got != want {
			t.Errorf("%d bytes at once: got %q, want %q", size, got, want)
		}
	}
}

func TestJSONKeepsItsMeaning(t *testing.T) {
	var got string
	if err := json.Unmarshal([]byte(written(t, "\"\\\\\u202e\x7f\u0085\"", 64)), &got); err != nil || got != "\\\u202e\x7f\u0085" {
		t.Errorf("got %q, %v", got, err)
	}
}
