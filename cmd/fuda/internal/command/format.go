package command

import (
	"fmt"
	"path/filepath"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
)

// Format lists the sources that are not in the one layout, and unless it only checks, rewrites them.
func Format(r *Request) error {
	var files []dsl.File
	for _, path := range r.Paths {
		more, err := load.Sources(path)
		if err != nil {
			return err
		}
		files = append(files, more...)
	}
	var failure error
	seen := map[string]bool{}
	for _, file := range files {
		if path := filepath.Clean(file.Name); !seen[path] {
			seen[path] = true
			if err := r.formatFile(file); err != nil {
				Report(r.Stderr, err)
				failure = errReported
			}
		}
	}
	return failure
}

func (r *Request) formatFile(file dsl.File) error {
	text, err := dsl.Format(file)
	if err != nil || text == file.Text {
		return err
	}
	if r.CheckOnly {
		fmt.Fprintln(r.Stdout, source.Printable(file.Name))
		return errReported
	}
	if err := store.Rewrite(store.Edit{Path: file.Name, Old: file.Text, New: text}); err != nil {
		return err
	}
	_, err = fmt.Fprintln(r.Stdout, source.Printable(file.Name))
	return err
}
