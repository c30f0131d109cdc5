package scaffold

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
)

func TestAFailureLeavesNothing(t *testing.T) {
	// No file system takes the last name, and the others are written before it.
	files := fstest.MapFS{"a.fuda": {}, "cards/b.fuda": {}, strings.Repeat("z", 300): {}}
	for _, dir := range []string{".", "games/mine"} {
		root := t.TempDir()
		if err := Write(filepath.Join(root, dir), files); err == nil || !strings.HasPrefix(err.Error(), "cannot write ") {
			t.Errorf("%s: got %v, want a failure to write", dir, err)
		}
		if left, err := os.ReadDir(root); err != nil || len(left) > 0 {
			t.Errorf("%s: left %v (%v), want the empty folder", dir, left, err)
		}
	}
}
