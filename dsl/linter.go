package dsl

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/fuda/fuda/dsl/internal/diag"
	"github.com/fuda/fuda/dsl/internal/lint"
	"github.com/fuda/fuda/dsl/internal/syntax"
	"github.com/fuda/fuda/dsl/internal/types"
	"github.com/fuda/fuda/internal/bytecode"
)

// Linter lints one version of a game after another, as an editor does. It parses only the declarations
// that have changed, and while those are cards or scenarios, it keeps its work on the other cards.
// Its zero value is ready for use, and it is safe to share.
type Linter struct {
	mutex    sync.Mutex
	revision *revision
}

// revision is what a Linter keeps. The trees of a ruleset that is parsed with it have places
// in archives; see [syntax.Revisions].
type revision struct {
	files   map[string]*syntax.Revisions
	choices map[string]*choiceMemory // by the variants' names
	room    int                      // for how many choices of variants
	isUnfit bool                     // for the files that it was last given
}

type choiceMemory struct {
	types types.Memory
	lint  lint.Memory
}

// maxRemembered bounds the bytes of source that a Linter keeps typed trees of, each choice of variants counted.
const maxRemembered = 8 << 20

// Lint gives what base.With(files...).Lint() does. base may be nil.
func (l *Linter) Lint(base *Ruleset, files ...File) []Diagnostic {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if base == nil {
		base = &Ruleset{}
	}
	v := l.revision
	if v == nil {
		v = &revision{choices: map[string]*choiceMemory{}}
	}
	l.revision = nil // in case of a panic
	found, ok := v.lint(base, files)
	l.revision = v
	if !ok {
		found, _ = base.With(files...).Lint() // only a choice of variants can fail
	}
	return found
}

// lint is false for a game that needs a check from the start.
func (v *revision) lint(base *Ruleset, files []File) (_ []Diagnostic, ok bool) {
	if !v.prepare(slices.Concat(base.files, files)) {
		return nil, false
	}
	r := base.with(v, files)
	if v.isUnfit || len(tableDeclarations(r.trees...)) > 0 {
		return nil, false
	}
	var archived, found diag.List
	if r.lint(nil, &archived) != nil {
		return nil, false
	}
	for _, d := range archived.Sorted() {
		if d.Code == "limit" || v.namesAPlace(d.Message) {
			return nil, false
		}
		found.Add(d.Moved(v.real))
	}
	// The census refuses no legal game, so it is needed only now.
	if found.Len() > 0 {
		if _, refusal := r.countSources(); refusal != nil {
			return nil, false
		}
	}
	return r.diagnostics(&found), true
}

// prepare is false for a huge game, and for one with a table, whose rows change other declarations.
func (v *revision) prepare(files []File) bool {
	last, size := v.files, 1
	v.files, v.isUnfit = map[string]*syntax.Revisions{}, false
	for _, file := range files {
		size += len(file.Text)
		if isTable(file) || v.files[file.Name] != nil || strings.HasPrefix(file.Name, bytecode.LibraryFolder) || size > maxRemembered/2 {
			*v = revision{choices: map[string]*choiceMemory{}}
			return false
		}
		v.files[file.Name] = cmp.Or(last[file.Name], &syntax.Revisions{})
	}
	for name, file := range last {
		if strings.HasPrefix(name, bytecode.LibraryFolder) {
			v.files[name] = file
		}
	}
	if v.room = maxRemembered / size; len(v.choices) > min(v.room, syntax.MaxVariants+1) {
		clear(v.choices)
	}
	return true
}

func (v *revision) parse(file File, errs *diag.List) *syntax.File {
	if v.files[file.Name] == nil {
		v.files[file.Name] = &syntax.Revisions{}
	}
	tree := v.files[file.Name].Parse(file.Name, file.Text, errs)
	if tree == nil {
		v.isUnfit, tree = true, &syntax.File{Name: file.Name}
	}
	return tree
}

// memory is nil where there is nothing to remember a choice of variants in.
func (v *revision) memory(variants []string) (*types.Memory, *lint.Memory) {
	if v == nil {
		return nil, nil
	}
	key := strings.Join(variants, "\n")
	if v.choices[key] == nil && len(v.choices) >= v.room {
		return nil, nil
	} else if v.choices[key] == nil {
		v.choices[key] = &choiceMemory{}
	}
	return &v.choices[key].types, &v.choices[key].lint
}

func (v *revision) real(at diag.Pos) diag.Pos {
	if file := v.files[at.Filename]; file != nil {
		return file.Real(at)
	}
	return at
}

// namesAPlace reports whether a message may have a line of an archive in it.
func (v *revision) namesAPlace(message string) bool {
	for name := range v.files {
		if strings.Contains(message, name+":") {
			return true
		}
	}
	return false
}
