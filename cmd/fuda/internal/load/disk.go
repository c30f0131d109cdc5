package load

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/fuda/fuda/dsl"
)

const (
	maxSourceMB   = 16
	maxBundleMB   = 256
	maxDeckListMB = 1
)

func readSource(path string) ([]dsl.File, error) {
	text, err := readAtMost(path, maxSourceMB)
	return []dsl.File{decoded(dsl.File{Name: path, Text: string(text)})}, err
}

// decoded turns a table into UTF-8. One that is not text is left for the compiler to report.
func decoded(file dsl.File) dsl.File {
	if dsl.IsTable(file.Name) {
		if text, ok := dsl.Decode([]byte(file.Text)); ok {
			file.Text = text
		}
	}
	return file
}

// DeckList reads the bytes of a deck list.
func DeckList(path string) ([]byte, error) { return readAtMost(path, maxDeckListMB) }

// folder is a folder on disk whose files are read up to the limit on sources.
type folder struct {
	fs.FS
	path string
}

func (f folder) ReadFile(name string) ([]byte, error) {
	return readAtMost(filepath.Join(f.path, name), maxSourceMB)
}

func readFolder(path string) ([]dsl.File, error) {
	files, err := dsl.ReadDir(folder{os.DirFS(path), path}, ".")
	if inside := (*fs.PathError)(nil); errors.As(err, &inside) {
		return nil, cannotRead(filepath.Join(path, inside.Path), err)
	} else if err != nil {
		return nil, err
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("the folder %s has no .fuda files or tables", path)
	}
	for i := range files {
		files[i] = decoded(files[i])
		files[i].Name = filepath.Join(path, files[i].Name)
	}
	return files, nil
}

func readAtMost(path string, megabytes int) ([]byte, error) {
	file, err := os.Open(path)
	if err != nil {
		return nil, cannotRead(path, err)
	}
	defer file.Close()
	limit := megabytes << 20
	data, err := io.ReadAll(io.LimitReader(file, int64(limit)+1))
	if err != nil {
		return nil, cannotRead(path, err)
	}
	if len(data) > limit {
		return nil, fmt.Errorf("%s is larger than %d MB, the most that fuda reads; split it into smaller files", path, megabytes)
	}
	return data, nil
}

// cannotRead leaves out the name of the system call, which means nothing to an author.
func cannotRead(path string, err error) error {
	if inner := errors.Unwrap(err); inner != nil {
		err = inner
	}
	return fmt.Errorf("cannot read %s: %w", path, err)
}
