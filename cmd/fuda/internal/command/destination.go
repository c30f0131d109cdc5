package command

import (
	"errors"
	"maps"
	"os"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
)

// destination is the file that a flag names. A command calls check before its work, and write after.
type destination struct {
	flag string
	file store.Output
}

func (r *Request) destination(flag, path string, sort store.Sort, inputs []string) destination {
	return destination{flag, store.Output{Path: path, Sort: sort, Inputs: r.withStdin(inputs), Force: r.Force}}
}

func (d destination) check() error {
	if d.file.Path == "-" {
		return usage.Errorf("%s takes the name of a file, and cannot write to standard output", d.flag)
	}
	return d.reword(d.file.Check())
}

func (d destination) write(data []byte) error { return d.reword(d.file.Write(data)) }

func (d destination) reword(err error) error {
	refused, ok := errors.AsType[*store.RefusedError](err)
	switch {
	case !ok:
		return err
	case refused.Forcible:
		return usage.Errorf("%s %s: %v; choose another name, or replace it with --force", d.flag, d.file.Path, err)
	}
	return usage.Errorf("%s %s: %v", d.flag, d.file.Path, err)
}

// inputs lists the paths that a ruleset and its decks may have been read from.
func (r *Request) inputs(ruleset *dsl.Ruleset) []string {
	paths := slices.Concat(r.With, r.deckPaths, slices.Collect(maps.Keys(r.trained)))
	if r.Ruleset != "" && !slices.Contains(load.BuiltIn(), r.Ruleset) {
		paths = append(paths, r.Ruleset)
	}
	for _, file := range ruleset.Files() {
		paths = append(paths, file.Name)
	}
	for i, path := range paths {
		paths[i], _, _ = source.CutSheet(path)
	}
	return paths
}

// withStdin adds standard input, which a shell may have taken from a file.
func (r *Request) withStdin(inputs []string) []string {
	if file, ok := r.Stdin.(*os.File); ok {
		return append(slices.Clip(inputs), file.Name())
	}
	return inputs
}
