package dsl

import (
	"runtime"
	"slices"
	"sync"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/table"
)

// Ruleset is a game's files, parsed, with the modules of the library that they use. It comes from
// [Parse] or [OpenBundle], and never changes.
type Ruleset struct {
	forEditors
	forPrinting
	files, library []File
	trees          []*syntax.File
	libraryTrees   []*syntax.File
	tables         map[string]*table.Table // by file name
	mistakes       []diag.Diagnostic
	allowance      int      // of its census
	pinned         []File   // the library that a bundle was built with
	always         []string // the variants that it was built with
	reading        []string // the languages that it is checked for; see readIn
	// storedAs is the version of the bundle format that a file was first stored with, by name. A file
	// that came from no bundle has none.
	storedAs map[string]int
	revision *revision // only inside a Linter
	bench    *bench
	extended extended
}

// Parse reads a game. It never fails: Check and Compile report the mistakes.
func Parse(files ...File) *Ruleset { return (&Ruleset{}).With(files...) }

// With returns a new ruleset with more files, such as a user's cards or scenarios.
func (r *Ruleset) With(files ...File) *Ruleset {
	if more := r.withScenario(files); more != nil {
		return more
	}
	return r.with(nil, files)
}

func (r *Ruleset) with(v *revision, files []File) *Ruleset {
	more := &Ruleset{files: slices.Concat(r.files, files), pinned: r.pinned, always: r.always, storedAs: r.storedAs, revision: v, bench: &bench{}}
	more.forEditors, more.forPrinting = more.checkerInputs, more.readCatalogue
	if len(more.files) == 0 {
		more.files = []File{{Name: "(no files)"}}
	}
	more.loadModule(syntax.Name{Text: prelude})
	if file, err := pastLimit(more.files); err != nil {
		more.refuse(file, "limit", err.Error())
		more.giveUp(more.mistakes[0])
		return more
	}
	for i := len(r.files); i < len(more.files); i++ {
		more.files[i] = decoded(more.files[i])
	}
	census := &syntax.Census{}
	if v == nil {
		var refusal *diag.Diagnostic
		if census, refusal = more.countSources(); refusal != nil {
			more.giveUp(*refusal)
			return more
		}
	}
	more.trees = more.parse(slices.DeleteFunc(more.Files(), isTable))
	more.limitVariants()
	for _, tree := range more.trees {
		more.loadUsed(tree)
	}
	if v == nil {
		more.parseTables(census)
	}
	more.allowance = census.Allowance()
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
	parse := syntax.Parse
	if r.isHuge() {
		parse = syntax.ParseFolded
	}
	var parsers sync.WaitGroup
	running := make(chan struct{}, runtime.GOMAXPROCS(0)) // a file's tokens take far more memory than its text
	for i, file := range files {
		if r.revision != nil {
			trees[i] = r.revision.parse(file, &lists[i])
			continue
		}
		running <- struct{}{}
		parsers.Go(func() {
			trees[i] = parse(file.Name, file.Text, &lists[i])
			<-running
		})
	}
	parsers.Wait()
	for _, list := range lists {
		r.mistakes = append(r.mistakes, list.Sorted()...)
	}
	return trees
}

// isHuge reports whether memory matters more than a little time.
func (r *Ruleset) isHuge() bool {
	size := 0
	for _, file := range r.files {
		size += len(file.Text)
	}
	return size > 2<<20
}

// everyDecl lists a file's declarations, with those of its variants.
func everyDecl(tree *syntax.File) []*syntax.Decl {
	decls := slices.Clone(tree.Decls)
	for _, variant := range tree.Variants {
		decls = append(decls, variant.Decls...)
	}
	return decls
}
