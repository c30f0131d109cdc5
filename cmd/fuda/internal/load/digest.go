package load

import (
	"crypto/sha256"
	"fmt"
	"os"
	"slices"
	"sync"

	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
)

var builtIn, shippedExamples = sync.OnceValue(BuiltIn), sync.OnceValue(Examples)

// Embedded reads a built-in ruleset or an example, and never the disk.
func Embedded(name string) (*dsl.Ruleset, error) {
	switch {
	case slices.Contains(builtIn(), name):
		return parsed(readBuiltIn(name))
	case slices.Contains(shippedExamples(), name):
		return parsed(readExample(name))
	}
	return nil, usage.Unknown("built-in ruleset", name, slices.Concat(builtIn(), shippedExamples()))
}

// Digest changes whenever Ruleset would read something else for a name, and costs no parsing.
func Digest(name string) (digest [sha256.Size]byte, err error) {
	if slices.Contains(builtIn(), name) {
		return digest, nil
	}
	info, err := os.Stat(name)
	switch {
	case err != nil:
		return digest, nil // it is an example, or Ruleset says what is wrong
	case !info.IsDir():
		data, err := readAtMost(name, source.MaxBundleMB)
		return sha256.Sum256(data), err
	}
	files, err := readFolder(name, nil)
	hash := sha256.New()
	for _, file := range files {
		fmt.Fprintf(hash, "%q %d %s", file.Name, len(file.Text), file.Text)
	}
	return [sha256.Size]byte(hash.Sum(nil)), err
}
