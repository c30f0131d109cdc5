package load

import (
	"embed"
	"strings"

	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/examples"
	"github.com/fuda/fuda/rulesets"
)

const examplesFolder = "examples/"

// BuiltIn lists the names of the rulesets that ship with fuda.
func BuiltIn() []string { return games(rulesets.Files, "") }

// Examples lists the paths of the examples, which work even where they are not on disk.
func Examples() []string { return games(examples.Files, examplesFolder) }

func games(embedded embed.FS, prefix string) (names []string) {
	entries, _ := embedded.ReadDir(".") // embedded, so it is there
	for _, entry := range entries {
		if files, _ := dsl.ReadDir(embedded, entry.Name()); len(files) > 0 {
			names = append(names, prefix+entry.Name())
		}
	}
	return names
}

func readBuiltIn(name string) ([]dsl.File, error) { return dsl.ReadDir(rulesets.Files, name) }

func readExample(path string) ([]dsl.File, error) {
	files, err := dsl.ReadDir(examples.Files, strings.TrimPrefix(path, examplesFolder))
	for i := range files {
		files[i].Name = examplesFolder + files[i].Name
	}
	return files, err
}
