// Package dsl reads, checks and compiles games written in fuda.
//
//	files, _ := dsl.ReadDir(os.DirFS("."), "my-game")
//	program, err := dsl.Parse(files...).Compile()
//
// Package interp plays the result.
package dsl

import (
	"fmt"
	"runtime"
	"slices"
	"strings"
	"sync"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/table"
	"github.com/fuda/fuda/dsl/source"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/stdlib"
)

// Ruleset is a game's files, parsed, with the modules of the library that they use.
type Ruleset struct {
	files, library []File
	trees          []*syntax.File
	libraryTrees   []*syntax.File
	tables         map[string]*table.Table // by file name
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
	more.loadModule(syntax.Name{Text: prelude})
	if file, err := pastLimit(more.files); err != nil {
		more.refuse(file, "limit", err.Error())
		more.trees = []*syntax.File{{Name: file.Name}}
		return more
	}
	for i := len(r.files); i < len(more.files); i++ {
		more.files[i] = decoded(more.files[i])
	}
	more.trees = more.parse(slices.DeleteFunc(more.Files(), func(f File) bool { return source.IsTable(f.Name) }))
	more.limitVariants()
	for _, tree := range more.trees {
		more.loadUsed(tree)
	}
	more.parseTables()
	return more
}

// refuse records a mistake that is about a whole file.
func (r *Ruleset) refuse(file File, code, message string) {
	r.mistakes = append(r.mistakes, diag.Diagnostic{Pos: diag.Pos{Filename: file.Name, Line: 1, Column: 1}, Code: code, Message: message})
}

// Files returns the game's own files.
func (r *Ruleset) Files() []File { return slices.Clone(r.files) }

func (r *Ruleset) parse(files []File) []*syntax.File {
	trees, lists := make([]*syntax.File, len(files)), make([]diag.List, len(files))
	var parsers sync.WaitGroup
	running := make(chan struct{}, runtime.GOMAXPROCS(0)) // a file's tokens take far more memory than its text
	for i, file := range files {
		running <- struct{}{}
		parsers.Go(func() {
			trees[i] = syntax.Parse(file.Name, file.Text, &lists[i])
			<-running
		})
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
