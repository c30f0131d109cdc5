package command

import (
	"fmt"
	"slices"

	"github.com/fuda/fuda/cmd/fuda/internal/load"
	"github.com/fuda/fuda/cmd/fuda/internal/scaffold"
	"github.com/fuda/fuda/cmd/fuda/internal/usage"
	"github.com/fuda/fuda/dsl"
)

// New writes a small game, or a copy of one that ships with fuda, into a new folder.
func New(r *Request) error {
	dir := r.Ruleset
	files, err := scaffold.Source(r.From, dir)
	if err != nil {
		return err
	}
	language, err := r.language(dsl.Parse(files.Translations()...))
	if err != nil {
		return err
	}
	files.KeepLanguage(language)
	if err := scaffold.Write(dir, files); err != nil {
		return err
	}
	_, err = fmt.Fprintf(r.Stdout, "wrote %s; next:\n  fuda test %[2]s\n  fuda repl %[2]s --bots human,random\n", dir, asOperand(dir))
	return err
}

// asOperand spells a folder so that a shell, and then fuda, take it for that folder.
func asOperand(dir string) string {
	if slices.Contains(load.BuiltIn(), dir) {
		dir = "./" + dir
	}
	return usage.ShellPath(dir)
}
