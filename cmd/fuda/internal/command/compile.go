package command

import (
	"bufio"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/input"
	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
)

// Compile writes a ruleset as a bundle, or prints its bytecode, or both.
func Compile(r *Request) error {
	if r.Output == "" && !r.Dump {
		return usage.Errorf("compile needs -o FILE to write a bundle, or --dump to print the bytecode")
	}
	program, err := r.program()
	if err != nil {
		return err
	}
	// Whoever opens the bundle can choose any of its variants.
	diagnostics, err := program.Ruleset().Check()
	if err != nil {
		return err
	} else if len(diagnostics) > 0 {
		return &dsl.Error{Diagnostics: diagnostics}
	}
	if r.Output != "" {
		if err := r.writeBundle(program); err != nil {
			return err
		}
	}
	if !r.Dump {
		return nil
	}
	out := bufio.NewWriter(r.Stdout)
	if err := bytecode.Unwrap(program).Dump(out); err != nil {
		return err
	}
	return out.Flush()
}

func (r *Request) writeBundle(program *dsl.Program) error {
	if err := r.checkOutput(program.Ruleset()); err != nil {
		return err
	}
	data, err := program.Bundle()
	if err != nil {
		return err
	}
	if err := store.Replace(r.Output, data); err != nil {
		return err
	}
	fmt.Fprintf(r.Stderr, "wrote %s (%d bytes)\n", r.Output, len(data))
	return nil
}

// checkOutput keeps a slip of the keyboard from destroying an author's work.
func (r *Request) checkOutput(ruleset *dsl.Ruleset) error {
	if input.IsSource(r.Output) {
		return usage.Errorf("-o %s: a name that ends in %s is for source files; give the bundle another, such as game.bundle", r.Output, filepath.Ext(r.Output))
	}
	if err := store.Check(r.Output, r.inputs(ruleset)); err != nil {
		return usage.Errorf("-o %s: %v", r.Output, err)
	}
	return nil
}

// inputs lists the paths that a ruleset may have been read from.
func (r *Request) inputs(ruleset *dsl.Ruleset) (paths []string) {
	if r.Ruleset != "" && !slices.Contains(load.BuiltIn(), r.Ruleset) {
		paths = append(paths, r.Ruleset)
	}
	for _, file := range ruleset.Files() {
		onDisk, _, _ := source.CutSheet(file.Name)
		paths = append(paths, onDisk)
	}
	return paths
}
