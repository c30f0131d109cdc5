// Package dsl reads, checks and compiles games written in fuda.
//
//	files, _ := dsl.ReadDir(os.DirFS("."), "my-game")
//	program, err := dsl.Parse(files...).Compile()
//
// Package interp plays the result.
package dsl

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/stdlib"
)

// File is a source file, or a table of cards if IsTable says so. Its name is the one that
// diagnostics show.
type File struct {
	Name string `json:"name"`
	Text string `json:"text"`
}

// IsSource reports whether a file is named like one of a game's: .fuda, or a table of cards.
func IsSource(name string) bool { return strings.EqualFold(path.Ext(name), ".fuda") || IsTable(name) }

// ReadDir reads the .fuda, .csv and .tsv files in and under a folder, in order of name.
func ReadDir(fsys fs.FS, dir string) (files []File, err error) {
	err = fs.WalkDir(fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case name != dir && strings.HasPrefix(entry.Name(), ".") && entry.IsDir():
			return fs.SkipDir
		case entry.IsDir() || strings.HasPrefix(entry.Name(), ".") || !IsSource(name):
			return nil
		}
		text, err := fs.ReadFile(fsys, name)
		files = append(files, File{name, string(text)})
		return err
	})
	return files, err
}

// Ruleset is a game's files, parsed, with the modules of the library that they use.
type Ruleset struct {
	files, library []File
	trees          []*syntax.File
	libraryTrees   []*syntax.File
	mistakes       []diag.Diagnostic
	pinned         []File   // the library that a bundle was built with
	always         []string // the variants that it was built with
}

// Parse reads a game. It never fails: Check and Compile report the mistakes.
func Parse(files ...File) *Ruleset { return (&Ruleset{}).With(files...) }

// With returns the ruleset with more files, such as a user's cards or scenarios.
func (r *Ruleset) With(files ...File) *Ruleset {
	more := &Ruleset{files: slices.Concat(r.files, files), pinned: r.pinned, always: r.always}
	if len(more.files) == 0 {
		more.files = []File{{Name: "(no files)"}}
	}
	more.trees = more.parse(slices.DeleteFunc(more.Files(), func(f File) bool { return IsTable(f.Name) }))
	more.loadModule(syntax.Name{Text: prelude})
	for _, tree := range more.trees {
		more.loadUsed(tree)
	}
	more.parseTables()
	return more
}

// parseTables comes last, because a cell is read by the type of its stat.
func (r *Ruleset) parseTables() {
	stats := statTypes(slices.Concat(r.libraryTrees, r.trees))
	for i, file := range r.files {
		if IsTable(file.Name) {
			var errs diag.List
			r.trees = slices.Insert(r.trees, i, parseTable(file, stats, &errs))
			r.mistakes = append(r.mistakes, errs.Sorted()...)
		}
	}
}

// Files returns the game's own files.
func (r *Ruleset) Files() []File { return slices.Clone(r.files) }

func (r *Ruleset) parse(files []File) []*syntax.File {
	trees, lists := make([]*syntax.File, len(files)), make([]diag.List, len(files))
	var parsers sync.WaitGroup
	for i, file := range files {
		parsers.Go(func() { trees[i] = syntax.Parse(file.Name, file.Text, &lists[i]) })
	}
	parsers.Wait()
	for _, list := range lists {
		r.mistakes = append(r.mistakes, list.Sorted()...)
	}
	return trees
}

const prelude = "prelude"

// everyDecl lists a file's declarations, with those of its variants.
func everyDecl(tree *syntax.File) []*syntax.Decl {
	decls := slices.Clone(tree.Decls)
	for _, variant := range tree.Variants {
		decls = append(decls, variant.Decls...)
	}
	return decls
}

func (r *Ruleset) loadUsed(tree *syntax.File) {
	for _, decl := range everyDecl(tree) {
		for _, module := range decl.Use {
			if !r.loadModule(module) {
				tree.Spoilt = append(tree.Spoilt, "use")
			}
		}
	}
}

// loadModule lists a module after those that it uses. The prelude is tied to the compiler, so
// a bundle cannot pin it.
func (r *Ruleset) loadModule(module syntax.Name) (found bool) {
	file := File{Name: bytecode.LibraryFolder + module.Text + ".fuda"}
	named := func(f File) bool { return f.Name == file.Name }
	if slices.ContainsFunc(r.library, named) {
		return true
	}
	if i := slices.IndexFunc(r.pinned, named); i >= 0 && module.Text != prelude {
		file = r.pinned[i]
	} else if text, err := stdlib.Files.ReadFile(module.Text + ".fuda"); err == nil {
		file.Text = string(text)
	} else {
		r.mistakes = append(r.mistakes, diag.Diagnostic{Pos: module.Pos, Code: "unknown-module", Message: unknown("library module", module.Text, modules())})
		return false
	}
	r.library = append(r.library, file)
	tree := r.parse([]File{file})[0]
	r.loadUsed(tree)
	r.libraryTrees = append(r.libraryTrees, tree)
	return true
}

func modules() (names []string) {
	entries, _ := stdlib.Files.ReadDir(".") // embedded, so it is there
	for _, entry := range entries {
		if name := strings.TrimSuffix(entry.Name(), ".fuda"); name != prelude {
			names = append(names, name)
		}
	}
	return names
}

func unknown(what, name string, choices []string) string {
	message := fmt.Sprintf("there is no %s '%s'", what, name)
	if near := bytecode.Nearest(name, choices); near != "" {
		message += fmt.Sprintf("; did you mean '%s'?", near)
	}
	if len(choices) == 0 {
		return message + "; this game has none"
	}
	return message + " (the choices are " + strings.Join(choices, ", ") + ")"
}
