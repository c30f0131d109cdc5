package command

import (
	"bufio"
	"fmt"
	"os"
	"path/filepath"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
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
	if err := program.Dump(out); err != nil {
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
	if err := replaceFile(r.Output, data); err != nil {
		return err
	}
	fmt.Fprintf(r.Stderr, "wrote %s (%d bytes)\n", r.Output, len(data))
	return nil
}

// checkOutput keeps a slip of the keyboard from destroying an author's work.
func (r *Request) checkOutput(ruleset *dsl.Ruleset) error {
	if dsl.IsSource(r.Output) {
		return usage.Errorf("-o %s: a name that ends in %s is for source files; give the bundle another, such as game.bundle", r.Output, filepath.Ext(r.Output))
	}
	output, err := os.Stat(r.Output)
	if err != nil {
		return nil // there is nothing to destroy, and writing reports any other trouble
	}
	if !output.Mode().IsRegular() {
		return usage.Errorf("-o %s: that is a folder or a device; name a file", r.Output)
	}
	var inputs []string
	if !slices.Contains(load.BuiltIn(), r.Ruleset) {
		inputs = append(inputs, r.Ruleset)
	}
	for _, file := range ruleset.Files() {
		inputs = append(inputs, file.Name)
	}
	for _, path := range inputs {
		if input, err := os.Stat(path); err == nil && os.SameFile(input, output) {
			return usage.Errorf("-o %s: that would overwrite the input %s; choose another name", r.Output, path)
		}
	}
	return nil
}
