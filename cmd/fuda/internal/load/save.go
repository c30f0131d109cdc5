package load

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/input"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/interp"
)

// Game reads a save, and replays it.
func Game(path string) (*interp.Game, error) {
	data, err := readAtMost(path, source.MaxBundleMB)
	if err != nil {
		return nil, err
	}
	game, err := interp.Load(data)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return game, nil
}

var saveFormat = regexp.MustCompile(`"format"\s*:\s*"fuda-save"`)

// IsSave tells a saved game from a ruleset. It reads only the start, so that a save that is cut
// off is still reported as one.
func IsSave(name string) bool {
	if info, err := os.Stat(name); err != nil || !info.Mode().IsRegular() || input.IsSource(name) || slices.Contains(BuiltIn(), name) {
		return false
	}
	file, err := os.Open(name)
	if err != nil {
		return false
	}
	defer file.Close()
	start, _ := io.ReadAll(io.LimitReader(file, 4096)) // whoever reads it all reports the error
	return saveFormat.Match(start)
}
