package dsl

import (
	"slices"
	"strings"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/internal/bytecode"
	"github.com/fuda/fuda/stdlib"
)

const prelude = "prelude"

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
		r.mistakes = append(r.mistakes, diag.Diagnostic{Pos: module.Pos, Code: "unknown-module", Message: bytecode.Unknown("library module", module.Text, modules())})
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
