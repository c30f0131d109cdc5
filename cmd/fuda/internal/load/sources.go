package load

import (
	"fmt"
	"os"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
)

// Sources reads a .fuda file, or those in and under a folder. Their names are their paths.
func Sources(path string) ([]dsl.File, error) {
	info, err := os.Stat(path)
	switch {
	case isMissing(err):
		return nil, usage.Errorf("there is no file or folder '%s'", path)
	case err != nil:
		return nil, cannotRead(path, err)
	case info.IsDir():
		files, err := readTexts(path, nil)
		files = slices.DeleteFunc(files, func(f dsl.File) bool { return !source.IsFuda(f.Name) })
		if err == nil && len(files) == 0 {
			err = fmt.Errorf("the folder %s has no .fuda files", path)
		}
		return files, err
	case !source.IsFuda(path):
		return nil, usage.Errorf("'%s' is not a .fuda file or a folder", path)
	}
	return readSource(path, nil)
}
