package command

import (
	"bufio"
	"fmt"
	"path/filepath"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/input"
	"github.com/fuda/fuda/cmd/fuda/internal/store"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
	"github.com/fuda/fuda/internal/bytecode"
)

// Compile writes a ruleset as a bundle, or prints its bytecode, or both.
func Compile(r *Request) error {
	if r.Output == "" && !r.Dump {
		return usage.Errorf("compile needs -o FILE to write a bundle, or --dump to print the bytecode")
	}
	ruleset, err := r.load()
	if err != nil {
		return err
	}
	file, err := r.bundleFile(ruleset)
	if err != nil {
		return err
	}
	program, err := ruleset.Compile(r.Variants...)
	if err != nil {
		return err
	}
	// Whoever opens the bundle can choose any of its variants.
	diagnostics, err := program.Ruleset().Check()
	if err != nil {
		return err
	} else if slices.ContainsFunc(diagnostics, isError) {
		return &dsl.Error{Diagnostics: diagnostics}
	}
	if r.Output != "" {
		if err := r.writeBundle(file, program); err != nil {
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

// bundleFile is checked from the names of the sources alone, before they are compiled.
func (r *Request) bundleFile(ruleset *dsl.Ruleset) (destination, error) {
	file := r.destination("-o", r.Output, store.Bundle, r.inputs(ruleset))
	switch {
	case r.Output == "":
		return file, nil
	case input.IsSource(r.Output):
		return file, usage.Errorf("-o %s: a name that ends in %s is for source files; %s",
			r.Output, filepath.Ext(r.Output), "give the bundle another, such as game.bundle")
	}
	return file, file.check()
}

func (r *Request) writeBundle(file destination, program *dsl.Program) error {
	data, err := program.Bundle()
	if err != nil {
		return err
	}
	if err := file.write(data); err != nil {
		return err
	}
	fmt.Fprintf(r.Stderr, "wrote %s (%d bytes)\n", r.Output, len(data))
	return nil
}
